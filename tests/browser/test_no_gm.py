"""An evening with no GM: a laptop for all to see, and two phones."""

import json

import pytest
from playwright.sync_api import expect

from critical_table.table import Table
from tests.browser import hands
from tests.browser.pages import Night, one_by_default
from tests.kit.adventures.test_rooms import PLAN

PAGE = """# The Cellar
## The stairs
> Something **scratches** below.

The cook did it.

- [[The cook's lair|Go down]]
- [[Home|Go home]]

## The cook's lair
> It is dark.

Check: {check}, one hero: Find the lamp
Success: Light.
Do: reveal title=Wicks
Failure: Gloom.
Do: reveal title=Wicks

[[Home]]

## Home
> Supper is warm.
"""
CHECKS = {
    "d20": "easy",
    "westerly": "Smarts easy",
    "sanctuary": "Perception easy",
    "encounter": "Clue +30",
    "personae": "Discern easy",
}


def way(device, words):
    return device.page.locator(".choices .way", has_text=words)


@pytest.mark.parametrize("game", one_by_default("d20"))
def test_two_phones_vote_their_way_through_an_adventure(game, serve, visit, axe, tmp_path):
    night = Night(serve(game), visit)
    (tmp_path / "cellar.md").write_text(PAGE.format(check=CHECKS[game]), encoding="utf-8")
    with Table.open(night.server.file) as table:
        table.import_file(tmp_path / "cellar.md", "adventures")
    first, second, companion, *_ = (card["name"] for card in night.figures(hero=True))
    host, ann, bo = night.gm(), night.player(first), night.player(second)
    host.menu("Play with no GM")
    host.tap(host.sheet.locator(".tale", has_text="The Cellar"))
    assert not axe(host.page)
    host.tap(host.button("Nobody"))
    for device in (host, ann, bo):
        expect(device.page.locator(".book strong")).to_have_text("scratches")
        assert "cook" not in device.page.content()
    expect(host.page.locator(".standing-code")).to_contain_text("Scan to take a seat")
    newcomer = night.scan().page
    expect(newcomer.locator(".seat", has_text=companion)).to_be_visible()
    expect(newcomer.locator(".seat", has_text="Host")).to_have_count(0)
    newcomer.close()
    host.menu("Invite")
    expect(host.sheet.locator(".invite")).to_have_css("display", "grid")
    host.close_sheet()

    ann.tap(way(ann, "Go down"))
    expect(way(bo, "Go down").locator(".voters")).to_have_text(first)
    expect(ann.page.locator(".held-up")).to_contain_text(f"Waiting for {second}")
    assert not axe(ann.page)
    bo.tap(way(bo, "Go down"))
    expect(way(ann, companion).locator(".odds")).to_contain_text("%")
    host.tap(host.button("Undo"))
    expect(way(bo, "Go home")).to_be_visible()
    ann.tap(way(ann, "Go down"))
    ann.tap(ann.button("Don't wait"))
    ann.tap(way(ann, companion))
    expect(way(bo, companion).locator(".voters")).to_have_text(first)
    assert way(bo, companion).locator(".offer-words").bounding_box()["width"] > 80
    bo.tap(way(bo, companion))
    expect(bo.page.locator(".book .handout")).to_contain_text("Wicks")
    expect(bo.page.locator(".passage.more > .news")).to_contain_text(companion)

    bo.page.close()
    host.menu("Seats")
    expect(host.sheet.get_by_role("group", name=f"Seat of {second}")).to_contain_text("Away")
    host.close_sheet()
    for words in ("Go on", "The end"):
        ann.tap(way(ann, words))
    expect(host.page.locator(".finale")).to_contain_text("Supper is warm.")
    host.menu("Hand the table to a GM")
    host.tap(host.button("Show me everything"))
    expect(host.page.locator("html")).to_have_attribute("data-role", "gm")


@pytest.mark.parametrize(
    ("ending", "title"), [("victory", "The End"), pytest.param("defeat", "Defeat", marks=pytest.mark.long)]
)
def test_the_ending_opens_over_the_map_on_every_phone(ending, title, serve, visit, tmp_path):
    night = Night(serve("sanctuary"), visit)
    page = f"# Row\nMap: Row\n\n## Porch\nRoom: West\n> Supper is warm.\n\nEnding: {ending}\n"
    (tmp_path / "row.md").write_text(page, encoding="utf-8")
    (tmp_path / "row.json").write_text(json.dumps({"maps": [PLAN | {"lurkers": []}]}), encoding="utf-8")
    first, second, *_ = (card["name"] for card in night.figures(hero=True))
    with Table.open(night.server.file) as table:
        table.import_file(tmp_path / "row.json")
        table.import_file(tmp_path / "row.md", "adventures")
    ann, bo = night.player(first), night.player(second)
    with Table.open(night.server.file) as table:
        table.narrator.begin("Row")
    for phone in (ann, bo):
        expect(phone.page.locator(".book")).to_contain_text("Supper is warm.")
    bo.tap(bo.button("Map"))
    expect(bo.page.locator(".book")).to_have_count(0)
    for phone in (ann, bo):
        phone.tap(phone.page.locator(".choices .way"))
    for phone in (ann, bo):
        expect(phone.page.locator(".finale h3")).to_have_text(title)
        expect(phone.page.locator(".finale").get_by_text("Supper is warm.")).to_be_in_viewport(ratio=1)


def test_a_settled_choice_is_not_offered_while_its_dice_are_still_rolling(serve, visit):
    ways = """async (ballot) => {
      const { withheld } = await import("/static/js/show/withheld.js");
      const before = { feed: [], cards: [], questions: [], fight: {}, narration: { ballot: "a", ways: ["Go on"] } };
      const line = { id: 1 };
      return withheld({ ...before, feed: [line], narration: { ballot } }, before, [{ cue: {}, line }]).narration.ways;
    }"""
    page = visit(serve().gm_url, reduced_motion="reduce")
    assert [page.evaluate(ways, ballot) for ballot in "ab"] == [["Go on"], []]


LONG = "The stairs go down a long way, and the walls are wet. " * 6


def alone_in(page, night, tmp_path, **options):
    """The phone of the one player of that adventure."""
    (tmp_path / "page.md").write_text(f"# Cellar\n{page}", encoding="utf-8")
    hero = night.figures(hero=True)[0]["name"]
    phone = night.player(hero, **options)
    with Table.open(night.server.file) as table:
        table.import_file(tmp_path / "page.md", "adventures")
        table.narrator.begin("Cellar", heroes=[hero])
    return phone.caught_up()


def test_a_slow_double_tap_on_go_on_spends_no_hero_token(serve, visit, tmp_path):
    night = Night(serve("sanctuary"), visit)
    phone = alone_in(f"## Stairs\n> {LONG}\n\nCheck: Perception easy: Find the lamp\n", night, tmp_path)

    def spent():
        return any("spend a Hero token" in line["text"] for line in night.screen()["feed"])

    hands.double_tap(way(phone, "Go on"), seconds=0.6)
    phone.caught_up()
    assert not spent()
    phone.press("Roll with a Hero token")
    assert spent()


@pytest.mark.parametrize("game", one_by_default("sanctuary"))
def test_a_double_tap_on_to_arms_presses_nothing_beneath(game, serve, visit):
    night = Night(serve(game), visit)
    hero = night.hero_to_act()["name"]
    phone = night.player(hero)
    with Table.open(night.server.file) as table:
        table.narrator.begin(heroes=[hero])
    phone.page.evaluate("window.clicks = 0; document.addEventListener('click', () => clicks++)")
    hands.double_tap(way(phone, "To arms!"), seconds=0.3)
    assert phone.page.evaluate("clicks") == 1
    expect(way(phone.caught_up(), "To arms!")).to_have_count(0)
    expect(phone.sheet).to_have_count(0)


#: Notes it if the outcome's words are ever drawn before the rolls that go above them.
WATCH_THE_ORDER = """() => new MutationObserver(() => {
  const words = [...document.querySelectorAll(".passage")].find((each) => each.textContent.includes("So it goes"));
  window.early ||= Boolean(words && !words.querySelector(".news"));
}).observe(document.body, { childList: true, subtree: true })"""


@pytest.mark.parametrize("game", one_by_default("westerly"))
def test_an_outcome_that_ends_its_scene_follows_its_rolls_and_is_in_sight(game, serve, visit, tmp_path):
    night = Night(serve(game), visit)
    night.clear_the_table()
    outcomes = "".join(f"{each}: So it goes.\n[[Home]]\n" for each in ("Success", "Failure"))
    page = f"## Stairs\n> {LONG}\n\nCheck: {CHECKS[game]}: Find the lamp\n{outcomes}\n## Home\n> Supper.\n"
    phone = alone_in(
        page, night, tmp_path, reduced_motion="no-preference", viewport={"width": 375, "height": 600}
    )
    phone.page.evaluate(WATCH_THE_ORDER)
    with Table.open(night.server.file) as table:
        while not any("So it goes" in line["text"] for line in table.feed()):
            drawn = table.narrator.page()
            if drawn["waits_for"]:
                table.narrator.stand_in(drawn["waits_for"][0]["id"], seed=1)
            else:
                table.narrator.choose(seed=1)
    expect(phone.page.locator(".news + .revealed").get_by_text("So it goes.")).to_be_in_viewport(ratio=0.9)
    assert not phone.page.evaluate("window.early")


@pytest.mark.parametrize("game", one_by_default("d20"))
def test_after_a_lesson_the_host_can_have_an_evening_made(game, serve, visit):
    night = Night(serve(game), visit)
    night.clear_the_table()
    lesson = next(each["name"] for each in night.client.get("/narrator/shelf").json() if each["lesson"])
    with Table.open(night.server.file) as table:
        table.narrator.begin(lesson)
        table.narrator.choose("Leave the lesson")
    host = night.gm(phone=True)
    host.tap(host.button("Make me an evening"))
    host.tap(host.button("Go to the maker"))
    expect(host.page.get_by_role("button", name="Make my evening")).to_be_visible()
    host.page.reload()
    expect(host.caught_up().page.locator(".frame")).to_be_visible()
    expect(host.sheet).to_have_count(0)
