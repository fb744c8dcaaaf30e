"""Every game's adventure, played from its first scene to its end by the GM's big button alone."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser import hands
from tests.browser.pages import Night, one_by_default

MOST_PRESSES = 150
PAGE = """# The Cellar

## The stairs
> It is **dark**.

Handout: The note
> Do *not* go down.

Step: Go down
> The door slams behind you.
Remember: shut in
Then: [[Below]]

## Below
> It is wet.

- [[The stairs|Back up]] unless shut in
- [[Supper]]

## Supper
> Supper is still warm.
"""


@pytest.mark.parametrize("game", one_by_default("sanctuary"))
def test_the_adventure_is_played_to_its_end_by_the_big_button(game, serve, visit):
    night = Night(serve(game), visit)
    night.clear_the_table()
    gm, phone = night.gm(), night.player(night.figures(hero=True)[0]["name"])
    hands.puts_prizes_away(gm.page)
    gm.take(gm.button("Begin an adventure"))
    title, big = night.state()["story"]["adventure"], gm.page.locator(".dock .lead")

    for _ in range(MOST_PRESSES):
        screen = night.screen()
        if "scene" not in screen["story"]:
            break
        if screen["fight"]["on"]:
            night.post("/auto")
            gm.caught_up()
        elif screen["questions"]:
            asked = phone if phone.caught_up().question.count() else gm
            asked.take(asked.question.first.locator(".answer").first)
            gm.caught_up()
        else:
            expect(big).to_have_count(1)
            gm.take(big)
            expect(gm.page.locator(".toast.bad")).to_have_count(0)

    for device in (gm, phone):
        expect(device.page.locator(".finale")).to_contain_text(title)


def test_each_screen_follows_the_words_the_handouts_and_the_ending(serve, visit, axe):
    night = Night(serve("d20"), visit)
    night.clear_the_table()
    night.post("/adventures/page", text=PAGE)
    night.do("begin_adventure", adventure="The Cellar")
    name = night.figures(hero=True)[0]["name"]
    gm, phone, tv = night.gm(), night.player(name), night.tv()
    dock, held, shown = (
        gm.page.locator(".dock"),
        phone.page.locator(".scene > .revealed"),
        tv.page.locator(".words"),
    )

    gm.press("Show to all", "Hand out", within=dock)
    expect(shown.locator("em")).to_have_text("not")
    phone.press("Put The note with my handouts")
    expect(held).to_have_count(1)
    expect(held.locator("strong")).to_have_text("dark")

    picture = io.BytesIO()
    Image.new("RGB", (60, 40), "tan").save(picture, "PNG")
    gm.press("More", "Show a picture")
    hands.choose_file(gm.page.locator("#picture input[type=file]"), "a.png", picture.getvalue())
    gm.press(name, f"Show to {name}")
    expect(held.locator("img")).to_have_js_property("naturalWidth", 60)
    expect(tv.caught_up().page.locator(".words img")).to_have_count(0)
    gm.press("More")
    expect(gm.sheet.locator(".revealed", has_text="A picture")).to_contain_text(f"Only {name}")
    gm.close_sheet()

    night.do("add_foes", foe="Wolf")
    gm.caught_up().press("Start the fight", within=dock)
    assert night.screen()["fight"]["on"]
    night.clear_the_table()
    gm.caught_up().press("Go", within=dock)
    for words in (shown, held, gm.page.locator(".script .aloud").first):
        expect(words).to_contain_text("The door slams behind you.")
    gm.press("Show to all", within=dock)
    expect(gm.page.locator(".branches")).to_contain_text("unless shut in")
    assert axe(gm.page) == []
    gm.press("Forget: shut in")
    expect(gm.button("Back up", dock)).to_be_visible()
    gm.press("Supper", "Show to all", "The end", within=dock)
    for device in (gm, phone, tv):
        expect(device.page.locator(".finale")).to_contain_text("Supper is still warm.")
    expect(phone.page.locator(".stage .headline")).to_have_text("The adventure is over.")
    assert axe(phone.page) == []


def test_on_a_map_the_scene_hides_nothing_and_two_big_buttons_can_be_read(serve, visit):
    night = Night(serve("westerly"), visit)
    night.clear_the_table()
    page = "# Toll\n## Bridge\nMap: The Road to Upper Hopping\n\nCheck: Smile 5, everyone: Charm him\n"
    night.post("/adventures/page", text=page)
    night.do("begin_adventure", adventure="Toll")
    night.do("run_step", step="Charm him")
    night.do("add_foes", foe="Toll Goblin")
    night.do("start_fight")
    night.hero_to_act()
    gm = night.gm()
    leads = gm.page.locator(".dock .lead")
    expect(leads).to_have_count(2)
    assert all(each.bounding_box()["width"] > 200 for each in leads.all())
    scene, mat = (gm.page.locator(f".playing > .{each}").bounding_box() for each in ("scene", "mat-holder"))
    assert scene["x"] + scene["width"] <= mat["x"] + 1
