"""Two evenings of a campaign, on a laptop, two phones and the TV."""

import pytest
from playwright.sync_api import expect

from tests.browser import hands
from tests.browser.pages import Night, one_by_default


@pytest.fixture
def look(axe):
    def at(device, _moment):
        assert not axe(device.caught_up().page)

    return at


def sitting_down(serve, visit, game):
    night = Night(serve(game), visit)
    night.clear_the_table()
    return night, night.gm(), [card["name"] for card in night.figures(hero=True)]


@pytest.mark.parametrize("game", one_by_default("westerly"))
def test_an_evening_starts_is_peopled_and_ends_and_the_absent_catch_up(serve, visit, look, game):
    night, gm, (first, second, *_) = sitting_down(serve, visit, game)
    phone, tv = night.player(second), night.tv()
    gm.menu("Start the evening")
    gm.press(second, within=gm.sheet)
    look(gm, "roll call")
    gm.press("Start the evening")
    expect(phone.page.locator(".play .absentee")).to_contain_text("At home")
    look(phone, "at home")

    gm.press("Stranger")
    [stranger] = night.state()["evening"]["cast"]
    gm.press("Cast").press("Write someone", within=gm.sheet)
    hands.type_into(gm.sheet.get_by_label("Name"), "Mayor <b>Oddy")
    hands.type_into(gm.sheet.get_by_label("Wants"), "To hide the body", then="Enter")
    expect(gm.sheet.locator(".cast-member")).to_have_count(2)
    look(gm, "cast")
    gm.press("Mayor <b>Oddy")
    look(gm, "person")
    gm.close_sheet()
    gm.close_sheet()
    for device, name in ((gm, "gm"), (phone, "phone"), (tv, "tv")):
        expect(device.page.locator(".play .troupe")).to_contain_text("Mayor <b>Oddy")
        assert ("hide the body" in device.page.content()) == (device is gm)
        look(device, f"scene {name}")
    gm.press(f"Make {stranger['name']} an enemy")
    expect(tv.card(stranger["name"])).to_be_visible()
    night.do("start_fight")
    look(tv, "fight tv")
    look(gm, "fight gm")
    night.post("/auto")

    gm.say("A goose watches")
    gm.tap(gm.page.get_by_label("About this entry").last)
    gm.press("Pin for the recap", within=gm.sheet)
    gm.menu("End the evening")
    expect(gm.sheet.locator(".recap-text strong")).to_contain_text("A goose watches")
    words = gm.sheet.get_by_label("Your words")
    expect(gm.sheet.locator(".recap-text")).to_contain_text("Met Mayor <b>Oddy")
    look(gm, "ending")
    hands.enter(words)
    gm.page.keyboard.press("ControlOrMeta+End")
    gm.page.keyboard.type(" The *end*.")
    gm.page.reload()
    gm.caught_up().menu("End the evening")
    expect(gm.sheet.locator(".recap-text")).to_contain_text("The end.")
    gm.press("Copy as text", "End the evening")
    hands.enter(gm.page.get_by_label("Chat"))
    gm.page.keyboard.press("ControlOrMeta+v")
    assert gm.page.get_by_label("Chat").input_value().endswith("The end.")
    expect(phone.sheet).to_contain_text("You missed this one")
    phone.press("Good night")

    look(gm, "between")
    gm.press("Start evening 2").press("Start the evening", within=gm.sheet)
    for device, name in ((phone, "phone"), (tv, "tv"), (gm, "gm")):
        expect(device.sheet).to_contain_text("The end.")
        look(device, f"previously {name}")
    assert {first, second} <= {card["name"] for card in night.figures(hero=True)}
    gm.press("Play on", "Stranger")
    expect(tv.sheet).to_have_count(0)


@pytest.mark.parametrize("game", one_by_default("westerly"))
def test_a_player_shops_gives_in_two_taps_and_looks_before_keeping_a_hero(serve, visit, look, game):
    night, gm, (first, second, *_) = sitting_down(serve, visit, game)
    phone, tv = night.player(first), night.tv()
    gm.press("Shops").press("New shop", within=gm.sheet)
    hands.type_into(gm.sheet.get_by_label("Its name"), "The Bent Nail", then="Enter")
    expect(gm.sheet).to_have_attribute("aria-label", "The Bent Nail")
    gm.press("Add a ware")
    hands.type_into(gm.sheet.get_by_label("What", exact=True), "Lucky nail")
    hands.type_into(gm.sheet.get_by_label("Price", exact=True), 0)
    hands.tick(gm.sheet.get_by_label("It can sell out"))
    look(gm, "ware")
    gm.press("Put it on sale", "Open the shop")
    look(gm, "shop gm")
    gm.close_sheet()
    look(gm, "shops")
    gm.close_sheet()
    night.begin_adventure()
    night.do("read_scene")
    night.do("make_stranger")
    expect(tv.page.locator(".shop-board")).to_contain_text("Lucky nail")
    for device, name in ((gm, "gm"), (phone, "phone"), (tv, "tv")):
        look(device, f"market {name}")
    phone.press("The Bent Nail")
    look(phone, "shop phone")
    phone.press("Buy Lucky nail")
    expect(phone.sheet).to_contain_text("Sold out")
    phone.close_sheet()

    gm.press("Things").press("Give something", within=gm.sheet)
    hands.type_into(gm.sheet.get_by_label("What", exact=True), "The mayor's seal")
    hands.tick(gm.sheet.get_by_label("Plot item"))
    gm.press("Give it")
    look(gm, "things")
    phone.press("Sheet")
    phone.button("The mayor's seal", phone.page.locator(".pack")).scroll_into_view_if_needed()
    look(phone, "pack")
    before = phone.taps
    phone.press("Lucky nail", within=phone.page.locator(".pack"))
    look(phone, "giving")
    phone.press(second)
    assert phone.taps - before == 2
    assert {each["name"]: each["holder"] for each in night.state()["evening"]["things"]} == {
        "Lucky nail": "h2",
        "The mayor's seal": "",
    }

    phone.press("Name and story")
    hands.type_into(phone.sheet.get_by_label("Name"), "Ann")
    look(phone, "mending")
    phone.press("Save")
    assert night.figures(hero=True)[0]["name"] == "Ann"
    phone.menu("Another character")
    phone.press("Deal me a hero" if game == "sanctuary" else "Random character")
    expect(phone.sheet.locator(".offered")).to_be_visible()
    phone.press("Another")
    look(phone, "random")
    shown, party = phone.sheet.locator(".close-up h3").inner_text(), len(night.figures(hero=True))
    phone.press("Keep this hero")
    assert [card["name"][: len(shown)] for card in night.figures(hero=True)[party:]] == [shown]


@pytest.mark.long
def test_the_gm_gives_coins_at_the_counter_and_an_ally_stands_with_the_party(serve, visit, look):
    night, gm, (first, *_) = sitting_down(serve, visit, "sanctuary")
    phone = night.player(first)
    night.do("add_person", name="Dorcas")
    night.do("set_up_shop", shop="Stall")
    night.do("stock_shop", shop="Stall", ware="Pie", price=3)
    night.do("open_shop", shop="Stall")
    gm.caught_up().press("Make Dorcas an ally")
    expect(gm.page.get_by_role("region", name="Party", exact=True)).to_contain_text("Dorcas")
    phone.caught_up().press("Stall")
    expect(phone.sheet).to_contain_text("The GM gives out Coins.")
    night.do("grant_thing", name="Coins", count=5)
    expect(phone.sheet).to_contain_text("The party's stash has Coins.")
    gm.press("Stall")
    gm.tap(gm.page.get_by_role("group", name="Give Coins").get_by_role("button", name=first))
    hands.type_into(gm.sheet.get_by_label("How many", exact=True), 10)
    gm.press("Give it")
    phone.caught_up().press("Buy Pie")
    expect(gm.sheet).to_contain_text(f"{first}: 7 coins")
    look(gm, "purses")


def test_a_recaps_link_opens_the_journal_and_news_opens_it_at_the_contents(serve, visit):
    night, _, (first, *_) = sitting_down(serve, visit, "d20")
    phone = night.player(first)
    for name in ("Mill", "Crypt"):
        night.post("/notebook/page", name=name, text=f"All about the {name}.")
    night.do("reveal_page", page="Mill")
    night.do("end_evening", recap="We found the [[Mill]].")
    phone.tap(phone.sheet.get_by_role("link", name="Mill"))
    expect(phone.sheet).to_contain_text("All about the Mill.")
    for name in ("Close", "Good night"):
        phone.tap(phone.button(name))
    night.do("reveal_page", page="Crypt")
    phone.tap(phone.page.get_by_role("button", name="Journal, with new pages"))
    expect(phone.sheet.get_by_role("button", name="Crypt").first).to_be_visible()
