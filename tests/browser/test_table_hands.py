"""What a hand does at the table by slip or by habit must not cost a character, a build or a roll."""

import pytest
from playwright.sync_api import expect

from critical_table.table import Table
from tests.browser import hands
from tests.browser.layout import cut_off
from tests.browser.pages import Night, one_by_default


def newcomer(night, **options):
    phone = night.scan(**options)
    hands.type_into(phone.page.get_by_label("Your name"), "Ann")
    phone.tap(phone.button("Join and make a character"))
    expect(phone.page.get_by_text("Welcome, Ann")).to_be_visible()
    return phone


def test_a_build_outlasts_a_tap_beside_it_escape_back_and_a_reload(serve, visit):
    night = Night(serve("personae", sample=False), visit)
    ann = newcomer(night, phone=False)
    page, name = ann.page, ann.sheet.get_by_role("textbox", name="Name", exact=True).first
    builder = page.locator(".ways .lead", has_text="Build").first
    ann.tap(builder)
    hands.type_into(name, "Wren of the Marsh")
    for slip in (lambda: page.mouse.click(5, 400), lambda: page.keyboard.press("Escape"), page.go_back):
        slip()
        expect(ann.sheet).to_have_count(0)
        ann.tap(builder)
        expect(name).to_have_value("Wren of the Marsh")
    ann.close_sheet()
    page.reload()
    ann.tap(builder)
    expect(name).to_have_value("Wren of the Marsh")
    ann.press("Start over")
    expect(name).not_to_have_value("Wren of the Marsh")

    # With nothing open, Back is the browser's again.
    ann.close_sheet()
    page.evaluate("history.back()")
    page.wait_for_url("about:blank")


def test_the_step_after_rolling_stats_is_in_sight(serve, visit):
    ann = newcomer(Night(serve("encounter"), visit), viewport={"width": 390, "height": 664})
    hands.type_into(ann.press("Roll stats, then choose").sheet.get_by_role("textbox"), "Zed")
    ann.submit()
    expect(ann.button("Finish Zed")).to_be_in_viewport(ratio=1)


def test_a_signed_number_is_a_change_and_a_plain_one_the_total(serve, visit):
    night = Night(serve("d20"), visit)
    foe = night.figures(hero=False)[0]
    for key, value in (("max_health", 10), ("health", 10), ("defense", 12)):
        night.do("set", who=foe["id"], key=key, value=value)
    night.do("add_effect", who=foe["id"], name="Warded", amount=2, on="defense")
    gm = night.gm()
    gm.tap(gm.card(foe["name"]))

    def held(key):
        return gm.caught_up() and night.state()["foes"][foe["id"]][key]

    for part, typed, key, value in (
        ("Health", "-3", "health", 7),
        ("Health", "+ 2", "health", 9),
        ("Health", "4", "health", 4),
        ("Defense", "15", "defense", 13),
        ("Defense", "−1", "defense", 12),
        ("To hit", "=-2", "to_hit", -2),
    ):
        hands.type_into(gm.press(part).sheet.get_by_role("spinbutton"), typed, then="Enter")
        assert held(key) == value
    gm.press("To hit", "Set")
    assert held("to_hit") == -2

    hands.type_into(gm.press("Health").sheet.get_by_role("spinbutton"), "lots", then="Enter")
    expect(gm.sheet.locator(".fault")).to_contain_text("Type a number")
    gm.close_sheet()
    hands.type_into(gm.press("Set any value").sheet.get_by_label("Health", exact=True), "-1", then="Tab")
    assert held("health") == 3
    gm.close_sheet()
    gm.close_sheet()
    hero = night.figures(hero=True)[0]["name"]
    gm.tap(gm.card(hero))
    gm.press("Remove")
    expect(gm.sheet.get_by_role("heading", name=f"Remove {hero}?")).to_be_visible()


def test_a_fault_is_told_under_its_field_until_that_is_filled(serve, visit):
    night = Night(serve("westerly"), visit)
    gm = night.gm()
    gm.tap(gm.card(night.figures(hero=True)[0]["name"]))
    gm.press("Timed modifier")
    for key, role, blank, filled in (("amount", "spinbutton", "e", "2"), ("name", "textbox", "", "Lucky")):
        slot = gm.sheet.locator(f"[data-field={key}]")
        hands.type_into(slot.get_by_role(role), blank, then="Enter")
        expect(slot.locator(".fault")).to_be_visible()
        expect(gm.sheet.locator(".refusal")).to_contain_text(f"{key.title()}: ")
        hands.type_into(slot.get_by_role(role), filled)
        expect(gm.sheet.locator(".fault, .refusal")).to_have_count(0)
    gm.submit()
    expect(gm.sheet).to_contain_text("Lucky +2")

    row = gm.sheet.locator(".row", has=gm.page.get_by_role("button", name="Lose")).first
    item = row.locator(".row-label").text_content().removesuffix("†")
    gm.press("Lose", within=row)
    expect(gm.sheet.get_by_role("heading", name=f"Lose “{item}”?")).to_be_visible()


def test_a_double_tap_enters_no_face_of_the_next_die(serve, visit):
    gm = Night(serve("d20"), visit).gm()
    gm.client.post("/seat", json={"real_dice": True})
    gm.say("/roll d12+d8")
    gm.page.mouse.click(*hands.middle(gm.question.get_by_role("button", name="5", exact=True)))
    expect(gm.question.locator(".pad > button")).to_have_count(8)
    gm.page.mouse.move(*hands.middle(gm.question.get_by_role("button", name="3", exact=True)))
    gm.page.mouse.down(click_count=2)
    gm.page.mouse.up(click_count=2)
    gm.caught_up().enter_dice(8)
    expect(gm.page.locator(".throw").last).to_contain_text("= 13")


def test_a_double_tap_on_a_move_throws_no_switch_of_its_form(serve, visit):
    night = Night(serve("sanctuary"), visit)
    phone = night.player(night.hero_to_act()["name"], phone=False)
    token = phone.press("Attack").sheet.get_by_label("Spend a Hero token")
    expect(phone.sheet.locator(".sheet-foot")).to_contain_text("%")  # The odds move the switch as they come.
    token.hover()
    phone.page.mouse.down(click_count=2)
    phone.page.mouse.up(click_count=2)
    expect(token).not_to_be_checked()
    hands.tick(token)


def test_a_double_tap_on_level_up_picks_no_ability(serve, visit):
    night = Night(serve("sanctuary"), visit)
    night.clear_the_table()
    night.do("level_up")
    phone = night.player("Wren", phone=False)
    last = phone.press("Level up").sheet.locator(".option").last
    last.hover()
    phone.page.mouse.down(click_count=2)
    phone.page.mouse.up(click_count=2)
    expect(last.locator("input")).not_to_be_checked()
    hands.tick(last.locator("input"))


def test_a_double_tap_that_brings_a_question_sets_no_standing_answer(serve, visit):
    night = Night(serve("sanctuary"), visit)
    phone = night.player("Wren", phone=False)
    with Table.open(night.server.file) as table:
        table.do("attack", {"foe": "Captain"}, as_="Wren", dice=["X"])
    always = phone.question.get_by_label("Always answer this way")
    always.hover()
    phone.page.mouse.down(click_count=2)
    phone.page.mouse.up(click_count=2)
    expect(always).not_to_be_checked()
    hands.tick(always)


def test_the_page_stays_with_whoever_is_asked_and_a_victory_with_its_scene(serve, visit):
    night = Night(serve("d20"), visit)
    hero = night.hero_to_act()
    phone = night.player(hero["name"])
    phone.tap(phone.press("Menu").sheet.get_by_label("I roll real dice"))
    phone.close_sheet()
    phone.roll()
    for _ in range(5):
        if not phone.question.count():
            break
        expect(phone.page.locator(".stage")).to_contain_text("Your turn!")
        expect(phone.page.locator(".order [aria-current]")).to_have_attribute("title", hero["name"])
        others = [card["name"] for card in night.screen()["cards"] if card["id"] != hero["id"]]
        assert not any(name in phone.page.locator(".headline").inner_text() for name in others)
        phone.take(phone.question.locator(".pad > button, .answer").last)

    night.do(
        "harm", who=[foe["id"] for foe in night.figures(hero=False) if not foe.get("down")], damage="999"
    )
    expect(phone.page.locator(".stage")).to_contain_text("Victory")
    night.begin_adventure()
    expect(phone.caught_up().page.get_by_text("Victory", exact=True)).to_have_count(0)


@pytest.mark.parametrize("game", one_by_default("encounter"))
def test_no_words_are_cut_off(game, serve, visit):
    night = Night(serve(game), visit)
    night.do("set_mat")
    found = set()
    for device in (night.gm(), night.player(night.hero_to_act()["name"], phone=False)):
        for width in (1366, 1280, 390):
            device.page.set_viewport_size({"width": width, "height": 768})
            found |= {(width, words) for words in cut_off(device.page)}
        for tab in device.page.locator(".tabs > button").all():
            device.tap(tab)
            found |= {(390, words) for words in cut_off(device.page)}
    assert found == set()
