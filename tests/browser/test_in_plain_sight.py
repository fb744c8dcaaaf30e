"""What a player needs next is on their phone's screen, with no looking for it."""

import pytest
from playwright.sync_api import expect

from critical_table.table import Table
from tests.browser.pages import Night, one_by_default


def test_a_shop_says_why_nothing_can_be_bought_and_asks_for_real_dice_in_its_sheet(serve, visit, axe):
    night = Night(serve("personae"), visit)
    night.clear_the_table()
    night.do("set_up_shop", shop="Stall")
    night.do("stock_shop", shop="Stall", ware="Lamp", price=2)
    night.do("open_shop", shop="Stall")
    night.do("set", who="h1", key="spheres", value=[])
    phone = night.player(night.figures(hero=True)[0]["name"])
    phone.tap(phone.press("Menu").sheet.get_by_label("I roll real dice"))
    phone.close_sheet()
    phone.press("Stall")
    expect(phone.sheet).to_contain_text(
        "Everything here costs more than that. Your limit is your resource cap"
    )
    night.do("set", who="h1", key="spheres", value=[{"name": "Land", "kind": "resource", "level": 3}])
    expect(phone.sheet).not_to_contain_text("costs more")
    phone.press("Buy Lamp")
    expect(phone.sheet.locator(".pad")).to_be_in_viewport(ratio=1)
    assert not axe(phone.page)
    phone.close_sheet()
    expect(phone.question).to_be_visible()
    phone.press("Menu").enter_dice(10)
    expect(phone.question).to_have_count(0)
    assert "Lamp" in [each["name"] for each in night.screen()["evening"]["packs"]["h1"]["things"]]


FALLEN = {
    "encounter": ("condition", "dead"),
    "d20": ("health", 0),
    "personae": ("status", "negated"),
    "westerly": ("fortitude", -3),
    "sanctuary": ("out", True),
}


@pytest.mark.parametrize("game", one_by_default("encounter"))
def test_a_phone_turns_from_a_fallen_hero_to_the_new_one(serve, visit, game):
    night = Night(serve(game), visit)
    night.clear_the_table()
    phone = night.player(night.figures(hero=True)[0]["name"])
    night.do("set", who="h1", key=FALLEN[game][0], value=FALLEN[game][1])
    phone.menu("Another character")
    phone.press("Take a ready character").submit()
    newcomer = night.figures(hero=True)[-1]["name"]
    expect(phone.page.locator(".play .me")).to_contain_text(newcomer)
    phone.page.reload()
    expect(phone.page.locator(".play .me")).to_contain_text(newcomer)


def test_every_phone_is_told_of_a_tied_vote(serve, visit, tmp_path):
    night = Night(serve("d20"), visit)
    night.clear_the_table()
    page = "# Fork\n## Start\n> Two ways.\n\n- [[Left]]\n- [[Right]]\n\n## Left\n> Wet.\n\n## Right\n> Dry.\n"
    (tmp_path / "fork.md").write_text(page, encoding="utf-8")
    phones = [night.player(card["name"]) for card in night.figures(hero=True)[:2]]
    with Table.open(night.server.file) as table:
        table.import_file(tmp_path / "fork.md", "adventures")
        table.narrator.begin("Fork", heroes=[])
    for phone, way in zip(phones, ("first way", "second way"), strict=True):
        phone.tap(phone.page.locator(".choices .way", has_text=way))
    for phone in phones:
        expect(phone.page.locator(".toast")).to_contain_text("The vote is tied")
