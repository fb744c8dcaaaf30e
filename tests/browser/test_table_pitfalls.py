"""Faults that people have met at other tables, as far as they show in a browser."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser import hands
from tests.browser.pages import Night, one_by_default

MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>'
# Lets a test cut the page's socket off without closing it, as a sleeping phone does.
SILENCER = """
window.sockets = [];
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    sockets.push(this);
    this.addEventListener("message", (event) => this.dead && event.stopImmediatePropagation());
  }
};
"""


@pytest.fixture
def night(serve, visit):
    return Night(serve("d20"), visit)


def test_real_dice_in_the_chat_and_on_a_sheet(night):
    gm = night.gm()
    gm.say("/roll 100000000d20")
    expect(gm.page.locator(".toast")).to_contain_text("dice")
    expect(gm.page.get_by_label("Chat")).to_have_value("/roll 100000000d20")
    gm.say("/roll 1d1!")
    expect(gm.page.locator(".toast")).to_have_count(2)
    expect(gm.log).not_to_contain_text("1d1!")
    night.post("/seat", real_dice=True)

    gm.say("/roll 2d20kh1+3")
    gm.enter_dice(6, 15)
    tray = gm.page.locator(".throw").last
    expect(tray).to_contain_text("= 18")
    assert [die.get_attribute("aria-label") for die in tray.get_by_role("img").all()] == [
        "d20: 6, dropped",
        "d20: 15",
    ]

    for dice, faces, total in (
        ("3d6kh2dl1", (5, 3, 3), 5),
        ("1D20+2", (11,), 13),
        ("1d10!", (10, 10, 4), 24),
    ):
        gm.say(f"/roll {dice}").enter_dice(*faces)
        expect(tray).to_contain_text(f"= {total}")

    gm.say("/roll 2d6").tap(gm.question.locator(".prompt"))
    gm.page.keyboard.type("16")
    expect(tray).to_contain_text("= 7")

    for tens, units, total in (("00", "7", 7), ("00", "0", 100), ("90", "0", 90)):
        gm.say("/roll d100")
        expect(gm.question).to_contain_text("00 and 0 is 100")
        gm.enter_dice(tens, units)
        expect(tray.get_by_role("img")).to_have_attribute("aria-label", f"d100: {total}")

    phone = night.player(night.hero_to_act()["name"])
    phone.tap(phone.press("Menu").sheet.get_by_label("I roll real dice"))
    phone.close_sheet()
    phone.press("Attack").submit()
    expect(phone.question).to_contain_text("Roll d20")
    phone.press("Take back")
    expect(phone.question).to_have_count(0)
    expect(phone.page.get_by_text("Your turn!")).to_be_visible()


def test_typing_outlasts_others_moves_and_a_reload(night):
    phone = night.player(night.hero_to_act()["name"], viewport={"width": 390, "height": 560})
    phone.press("Try something")
    phone.tap(phone.sheet.get_by_text("More options"))
    box, body = phone.sheet.get_by_role("textbox", name="What else hurts"), phone.sheet.locator(".sheet-body")
    hands.type_into(box, "mud and rain", then="ArrowLeft")
    expect(phone.sheet.locator(".preview")).to_contain_text("mud and rain")
    scrolled = body.evaluate("node => node.scrollTop")
    assert scrolled > 0

    night.post("/say", text="/roll 3d6")
    night.do("reveal", title="A new scene", text="Thunder.")
    phone.caught_up()
    expect(box).to_be_focused()
    assert box.evaluate("node => [node.value, node.selectionStart]") == ["mud and rain", 11]
    assert body.evaluate("node => node.scrollTop") == scrolled

    phone.page.reload()
    phone.caught_up().tap(phone.sheet.get_by_text("More options"))
    expect(box).to_have_value("mud and rain")
    phone.submit()
    for question in night.screen()["questions"]:
        night.post("/answer", question=question["id"], value=question["options"][0]["value"])
    expect(phone.log).to_contain_text("mud and rain")
    assert [each["title"] for each in night.state()["story"]["revealed"]] == ["A new scene"]


def test_a_phone_that_slept_through_three_turns_wakes_at_the_same_seat(night):
    name = night.hero_to_act()["name"]
    phone = night.player(name)
    phone.page.add_init_script(SILENCER)
    phone.page.reload()
    phone.caught_up().page.evaluate("sockets[0].dead = true")
    for _ in range(3):
        night.do("bot_turn")
    night.post("/say", text="Wake up!")
    expect(phone.log).not_to_contain_text("Wake up!")

    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(phone.log).to_contain_text("Wake up!")
    expect(phone.page.locator(".play .me")).to_contain_text(name)
    expect(phone.page.get_by_text("Connection lost")).to_have_count(0)
    assert phone.page.evaluate("sockets[0].dead && sockets.length > 1")


def test_a_double_tap_and_a_lost_reply_each_act_once(night):
    gm = night.gm()
    gm.press("New character").button("Random character").dblclick(delay=100)
    gm.caught_up()
    assert len(night.figures(hero=True)) == 5

    def deliver_but_lose_the_reply(route):
        night.post("/do", **json.loads(route.request.post_data))
        route.abort()

    gm.page.route("**/api/do", deliver_but_lose_the_reply, times=1)
    gm.press("Random character")
    assert len(night.figures(hero=True)) == 6


def test_a_hidden_foe_is_missing_from_the_order_and_undo_restores_what_was(night):
    hero, foe = night.hero_to_act(), night.figures(hero=False)[0]
    night.do("set", who=foe["id"], key="name", value="Lurker")
    night.do("conceal", who=foe["id"], hidden=True)
    night.do("set", who=hero["id"], key="health", value=4)
    gm, phone = night.gm(), night.player(hero["name"])
    expect(gm.page.get_by_label("Turn order")).to_contain_text("Lurker")
    expect(phone.page.locator(".order [aria-current]")).to_contain_text(hero["name"])
    assert "Lurker" not in phone.page.content()

    night.do("harm", who=[hero["id"]], damage="9")
    expect(gm.card(hero["name"]).locator(".meter-value b")).to_have_text("0")
    gm.press("Undo")
    expect(gm.card(hero["name"]).locator(".meter-value b")).to_have_text("4")
    expect(phone.page.get_by_text("Your turn!")).to_be_visible()
    assert phone.log.locator("s").count() > 0


def test_the_turn_marker_and_timed_effects_go_forward_and_back(night):
    gm = night.gm()
    marked = gm.page.locator(".order [aria-current]")
    first, *_, last = order = [slot["id"] for slot in night.screen()["fight"]["order"]]
    names = {card["id"]: card["name"] for card in night.screen()["cards"]}
    night.do("add_effect", who=first, name="Blessed", amount=1, rounds=1)
    night.do("set", key="fight.waiting", value=order[1:])
    night.do("remove", who=order[2])
    expect(marked).to_have_attribute("title", names[order[1]])

    night.do("set", key="fight.waiting", value=[last])
    night.do("remove", who=last)
    expect(marked).to_have_attribute("title", names[first])
    expect(gm.page.locator(".round-mark b")).to_have_text("2")
    expect(gm.card(names[first])).not_to_contain_text("Blessed")
    gm.press("Undo")
    expect(marked).to_have_attribute("title", names[last])
    expect(gm.card(names[first])).to_contain_text("Blessed")


def test_zero_is_a_value_and_a_secret_roll_reaches_no_player(night):
    hero = night.hero_to_act()
    gm, phone = night.gm(), night.player(hero["name"])
    gm.tap(gm.card(hero["name"]))
    hands.type_into(gm.press("Defense").sheet.get_by_role("spinbutton"), "0")
    gm.press("Set", "Defense")
    expect(gm.sheet.get_by_role("spinbutton")).to_have_value("0")
    expect(phone.page.locator(".own .stat", has_text="Defense").locator(".stat-value")).to_have_text("0")

    night.post("/say", text="/gmroll 1d2+7000")
    expect(gm.log).to_contain_text("7000")
    night.post("/say", text="Moving on.")  # Of the roll alone, the phone is sent nothing to wait for.
    expect(phone.log).to_contain_text("Moving on.")
    assert "7000" not in re.sub(r"blob:[^\"]+", "", phone.page.content())


def test_markup_stays_text(night):
    hero = night.hero_to_act()
    night.do("set", who=hero["id"], key="name", value=MARKUP)
    night.do("add_effect", who=hero["id"], name=MARKUP)
    night.do("reveal", title=MARKUP, text=MARKUP)
    night.post("/settings", name=MARKUP)
    night.post("/say", text=MARKUP)
    devices = [night.scan(), night.gm(), night.tv(), night.player(MARKUP)]
    devices[1].tap(devices[1].card(MARKUP))
    devices[3].press("Attack")
    for device in devices:
        expect(device.page.locator("h1")).to_have_text(MARKUP)
        assert device.page.locator("img[src=x], b:text-is('bold')").count() == 0
        assert MARKUP in device.page.title()
    expect(devices[1].log).to_contain_text(f"GM: {MARKUP}")


def test_a_second_big_button_has_room_for_its_words_on_a_laptop(serve, visit):
    night = Night(serve("sanctuary"), visit)
    night.clear_the_table()
    player = night.player(
        night.figures(hero=True)[0]["name"], phone=False, viewport={"width": 1366, "height": 768}
    )
    night.do("call_check", skill="Athletics", difficulty=2)
    words = player.page.locator(".dock .lead", has_text="Hero token").locator(".offer-words").bounding_box()
    assert words["width"] > words["height"]


def test_a_form_whose_target_has_gone_says_so_without_its_id(serve, visit):
    night = Night(serve("sanctuary"), visit)
    night.clear_the_table()
    night.do("add_foes", foe="Marsh wolf", count=2)
    night.do("start_fight")
    night.do("set_initiative", first="heroes")
    phone = night.player("Brannoch")
    phone.tap(phone.page.locator(".play .lead[aria-haspopup]").first)
    expect(phone.page.locator("#move")).to_be_visible()
    night.clear_the_table()
    expect(phone.sheet.locator(".refusal")).to_contain_text("Play has moved on")


def test_on_a_phone_a_stray_back_stays_at_the_table_and_a_second_leaves(night):
    phone = night.player(night.figures(hero=True)[0]["name"])
    page, table = phone.page, phone.page.url
    warning = page.locator(".toast", has_text="once more to leave")

    def stray_back():
        page.go_back()
        expect(warning).to_be_visible()
        page.wait_for_function("() => history.state.sheets === 0")
        assert page.url == table

    stray_back()
    phone.tap(warning)
    phone.press("Menu")
    page.go_back()
    expect(phone.sheet).to_have_count(0)
    expect(warning).to_have_count(0)
    phone.press("Menu", "Close")
    page.reload()
    phone.caught_up()
    stray_back()
    page.go_back()
    expect(page).not_to_have_url(table)


@pytest.mark.parametrize("game", one_by_default("d20"))
def test_neither_a_side_pane_nor_the_dice_cover_the_maps_tools(game, serve, visit):
    def covered(device, selector):
        over = device.page.locator(selector).bounding_box()
        boxes = [each.bounding_box() for each in device.page.locator(".mat-bar:visible").all()]
        assert len(boxes) >= 2
        axes = (("x", "width"), ("y", "height"))
        return [
            b for b in boxes if all(over[at] - b[size] < b[at] < over[at] + over[size] for at, size in axes)
        ]

    night = Night(serve(game), visit)
    night.do("set_mat")
    gm, phone = night.gm(), night.player(night.hero_to_act()["name"])
    expect(gm.page.locator(".mat-tools")).to_be_visible()
    assert not covered(gm.press("Foes", within=gm.page.locator(".tabs")), ".pane.foes")
    phone.tap(phone.page.locator(".mat-token.own"))
    night.post("/say", text="/roll 3d6")
    assert not covered(phone.caught_up(), ".playing > .tray-holder")


@pytest.mark.parametrize("game", one_by_default("sanctuary"))
def test_on_a_phone_the_dice_of_a_fight_cover_no_token(game, serve, visit):
    night = Night(serve(game), visit)
    night.do("set_mat")
    hero, foe = (night.figures(hero=each)[0] for each in (True, False))
    night.do("move_token", who=hero["id"], x=18, y=4, freely=True)
    night.do("move_token", who=foe["id"], x=16, y=20, freely=True)
    phone = night.player(hero["name"], viewport={"width": 390, "height": 664})
    expect(phone.page.locator(".mat-token").first).to_be_visible()
    night.post("/say", text="/roll 12d6")
    tray = phone.caught_up().page.locator(".playing > .tray-holder").bounding_box()
    for token in phone.page.locator(".mat-token").all():
        assert not tray["y"] - 10 < hands.middle(token)[1] < tray["y"] + tray["height"] + 10


def test_the_words_that_stand_in_for_a_map_can_be_read(night, axe):
    phone = night.player(night.figures(hero=True)[0]["name"], color_scheme="light")
    phone.page.route("**/js/mat.js*", lambda route: None)
    night.do("set_mat")
    expect(phone.page.get_by_text("Unrolling the map")).to_be_visible()
    assert not axe(phone.page)
