"""The TV as a stage. Nobody can scroll it, so all of it must be in sight."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import Night, one_by_default

OUT_OF_SIGHT = """() => [...document.querySelectorAll(".cast .figure-card, .revealed")].filter(node => {
  const box = node.getBoundingClientRect(), room = (node.closest(".pane") ?? document.body).getBoundingClientRect();
  return box.top < room.top || box.bottom > room.bottom || box.left < room.left || box.right > room.right;
}).map(node => node.textContent)"""


def test_the_sides_face_each_other_and_a_scene_brings_its_picture_and_title(serve, visit):
    night = Night(serve("d20"), visit)
    night.do("add_foes", foe="Wolf", count=14)
    tv = night.tv(viewport={"width": 1920, "height": 1080})
    party, foes = (
        tv.page.get_by_role("region", name=name).bounding_box() for name in ("The party", "The foes")
    )
    assert party["x"] + party["width"] < foes["x"]
    assert tv.page.evaluate(OUT_OF_SIGHT) == []

    night.do("begin_adventure", adventure="The Thirteenth Stroke")
    picture, title = tv.caught_up().page.locator(".backdrop"), tv.page.locator(".title-card")
    assert "town-day" not in picture.get_attribute("data-place")
    expect(title).to_have_count(0)
    night.do("read_scene")
    expect(title).to_have_text("Noon, Again")
    assert "town-day" in picture.get_attribute("data-place")
    assert title.is_hidden()  # With reduced motion.
    assert tv.page.evaluate(OUT_OF_SIGHT) == []


@pytest.mark.parametrize("game", one_by_default("sanctuary"))
def test_the_dice_keep_below_the_corner_with_the_tallies(game, serve, visit):
    night = Night(serve(game), visit)
    night.clear_the_table()
    night.do("set_mat")
    page = night.tv(viewport={"width": 1280, "height": 720}).page
    night.post("/say", text="/roll 2d6")
    page.wait_for_function("""() => {
      const [corner, tray] = [".top", ".tray"].map((each) => document.querySelector(each)?.getBoundingClientRect());
      return tray?.top >= corner.bottom;
    }""")
