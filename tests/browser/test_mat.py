"""The battle mat, by mouse, finger and keyboard. A new mat is 36 by 24 inches, with the first hero at 12, 12."""

import io
import re
from math import dist

import pytest
from PIL import Image
from playwright.sync_api import expect

from critical_table.table import Table
from tests.browser import hands
from tests.browser.layout import assert_accessible
from tests.browser.pages import Night, one_by_default

NARROW = {"viewport": {"width": 320, "height": 640}}
SMALL_TARGETS = """() => [...document.querySelectorAll('.mat button')]
  .filter(node => node.checkVisibility() && Math.min(node.offsetWidth, node.offsetHeight) < 44).length"""


class Mat:
    """The mat on one device. Spots are in inches."""

    def __init__(self, device):
        self.device, self.page = device, device.page
        self.view, self.ground = self.page.locator(".mat-view"), self.page.locator(".mat-ground")
        self.strip, self.reading = self.page.locator(".mat-strip"), self.page.locator(".mat-reading")
        self.toast = self.page.locator(".toast").first
        self.ground.wait_for()

    def token(self, id_):
        return self.page.locator(f'[data-token="{id_}"]')

    def tool(self, name):
        return self.page.locator(".mat").get_by_role("button", name=name, exact=True)

    def full(self):
        hands.tap(self.tool("Full screen"))
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        return self

    def inch(self):
        across = float(self.ground.evaluate("ground => ground.style.getPropertyValue('--across')"))
        return self.ground.bounding_box()["width"] / across

    def point(self, spot):
        box, inch = self.ground.bounding_box(), self.inch()
        return box["x"] + spot[0] * inch, box["y"] + spot[1] * inch

    def hold(self, start, goal):
        self.page.mouse.move(*self.point(start))
        self.page.mouse.down()
        self.page.mouse.move(*self.point(goal), steps=3)

    def drag(self, start, goal):
        self.hold(start, goal)
        self.page.mouse.up()

    def swipe(self, *paths):
        """One finger along each `(start, goal)`, in pixels."""
        moments = [
            [(x0 + (x1 - x0) * step / 8, y0 + (y1 - y0) * step / 8) for (x0, y0), (x1, y1) in paths]
            for step in range(9)
        ]
        hands.touch(self.page, moments)

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def shows(self, id_, spot):
        """Waits until the token is drawn there, with no move on its way."""
        there = """([id, x, y]) => {
          const { style } = document.querySelector(`[data-token="${id}"]`);
          const off = Math.hypot(style.getPropertyValue("--x") - x, style.getPropertyValue("--y") - y);
          return off < 0.12 && document.getElementById("page").dataset.revision;
        }"""
        self.page.wait_for_function(there, arg=[id_, *spot], polling=20)


def spot_of(night, id_):
    return night.state()["mat"]["spots"][id_]


def near(*spot):
    return pytest.approx(spot, abs=0.12)


def put(night, **places):
    for who, (x, y) in places.items():
        night.do("move_token", who=who, x=x, y=y, freely=True)


@pytest.fixture
def night(serve, visit):
    """Go Westerly, which lets tokens go anywhere. Hilda is h1, and the foe f5 stands at 24, 12."""
    night = Night(serve("westerly"), visit)
    night.do("set_mat")
    return night


@pytest.fixture
def battle(serve, visit):
    """Encounter Critical in the party's movement. Vorlag (h2), at 12, 9.5, is unarmoured and moves 7 inches."""
    night = Night(serve("encounter"), visit)
    with Table.open(night.server.file) as table:
        table.do("end_fight")
        table.do("set_mat")
        table.do("start_fight", dice=[6, 1])
    return night


@pytest.mark.parametrize("game", one_by_default("encounter"))
def test_every_game_has_the_mat_on_every_screen(game, serve, visit, axe):
    night = Night(serve(game), visit)
    night.do("end_fight")
    gm = night.gm()
    gm.menu("Battle mat")
    hero = night.figures(hero=True)[0]
    mats = [Mat(gm), Mat(night.player(hero["name"])), Mat(night.tv())]
    mats[0].drag((12, 12), (15, 16))
    for mat in mats:
        mat.shows(hero["id"], (15, 16))
        expect(mat.page.locator(".mat-token")).to_have_count(len(night.screen()["cards"]))
    assert spot_of(night, hero["id"]) == near(15, 16)
    assert_accessible(gm.page, axe)
    gm.press("Undo")
    for mat in mats:
        mat.shows(hero["id"], (12, 12))
    expect(mats[2].page.locator(".mat :is(button, [tabindex])")).to_have_count(0)
    gm.tap(gm.page.locator(".tab-foes"))
    expect(gm.page.locator(".pane.foes").get_by_role("button", name="Add foes", exact=True)).to_be_visible()


def test_the_mat_is_accessible_in_every_state(battle, axe):
    battle.do("conceal", who="f5", hidden=True)
    phone, gm = Mat(battle.player("Vorlag", **NARROW)), Mat(battle.gm())
    phone.token("f6").tap()
    assert_accessible(phone.page, axe)
    phone.device.press("Let go of")
    hands.tab_to(phone.full().token("h2"), then="ArrowRight")
    assert_accessible(phone.page, axe)
    gm.full().tool("Ruler").click()
    gm.keys("ArrowDown")
    assert_accessible(gm.page, axe)
    gm.page.set_viewport_size(NARROW["viewport"])
    assert [mat.page.evaluate(SMALL_TARGETS) for mat in (phone, gm)] == [0, 0]
    gm.tool("Set up the mat").click()
    assert_accessible(gm.page, axe)
    assert_accessible(Mat(battle.tv()).page, axe)


def test_a_drag_shows_its_distance_and_outlasts_other_moves(night):
    mat = Mat(night.gm())
    mat.hold((12, 12), (15, 16))
    expect(mat.reading).to_have_text("5″")
    put(night, f5=(22, 12), f6=(35, 1))
    night.post("/say", text="/roll 3d6")
    mat.shows("f5", (22, 12))
    mat.device.caught_up()
    expect(mat.reading).to_be_visible()
    mat.page.mouse.move(*mat.point((16, 12)))
    expect(mat.reading).to_have_text("4″")
    mat.page.mouse.up()
    mat.shows("h1", (16, 12))
    assert spot_of(night, "h1") == near(16, 12)


def test_escape_or_letting_go_off_the_mat_cancels_a_drag(night):
    mat, steps = Mat(night.gm()), night.screen()["revision"]
    mat.hold((12, 12), (15, 16))
    mat.keys("Escape")
    mat.page.mouse.up()
    mat.hold((12, 12), (15, 16))
    mat.page.mouse.move(5, 400)
    expect(mat.reading).to_have_count(0)
    mat.page.mouse.up()
    mat.shows("h1", (12, 12))
    assert night.screen()["revision"] == steps


def test_the_rules_cut_a_move_short_and_then_refuse_one(battle):
    mat = Mat(battle.player("Vorlag", phone=False)).full()
    expect(mat.page.locator(".mat-ring.allowance circle").last).to_have_attribute("r", "7")
    mat.hold((12, 9.5), (21, 9.5))
    expect(mat.reading).to_have_text("9″ · only 7″")
    mat.page.mouse.up()
    expect(mat.toast).to_contain_text("Vorlag stops after 7″")
    assert spot_of(battle, "h2") == near(19, 9.5)
    mat.hold((19, 9.5), (19, 4))
    expect(mat.reading).to_have_text("No movement left")
    mat.page.mouse.up()
    expect(mat.toast).to_contain_text("no movement left")
    mat.shows("h2", (19, 9.5))


def test_an_enemys_reach_halts_a_move_unless_the_gm_moves_freely(battle):
    put(battle, f6=(16, 9.5))
    mat = Mat(battle.gm()).full()
    mat.drag((12, 9.5), (18, 9.5))
    expect(mat.toast).to_contain_text("Vorlag stops after 3″")
    mat.tool("Move freely").click()
    mat.drag((15, 9.5), (33, 3))
    mat.shows("h2", (33, 3))
    assert spot_of(battle, "h2") == near(33, 3)
    mat.tool("Undo").click()
    mat.shows("h2", (15, 9.5))


def test_a_tapped_foe_gives_its_distance_the_moves_against_it_and_its_card(battle):
    put(battle, f7=(20, 15.5))
    mat = Mat(battle.player("Vorlag"))
    mat.token("f7").tap()
    expect(mat.strip).to_contain_text("10″ from Vorlag")
    mat.token("f7").tap()
    expect(mat.page.get_by_role("dialog", name="Chrome Skeleton 2")).to_be_visible()
    mat.device.close_sheet()
    mat.tool("Close with another").tap()
    mat.device.submit()
    assert spot_of(battle, "h2") == near(12 + 7 * 0.8, 9.5 + 7 * 0.6)


def test_the_keyboard_moves_measures_and_zooms(night):
    mat = Mat(night.player("Hilda", phone=False))
    hands.tab_to(mat.view)
    mat.keys("Tab", *["ArrowRight"] * 3, *["ArrowDown"] * 4)
    expect(mat.page.locator(".announcer")).to_contain_text("5 inches.")
    mat.keys("Shift+ArrowLeft", "Shift+ArrowLeft", "Enter")
    mat.shows("h1", (14.5, 16))
    expect(mat.token("h1")).to_be_focused()
    expect(mat.token("h1")).to_have_accessible_name(re.compile("14.5 across and 16 down"))
    mat.keys("ArrowUp", "Escape")
    expect(mat.reading).to_have_count(0)

    hands.tab_to(mat.tool("Ruler"), then="Enter")
    mat.keys(*["ArrowUp"] * 4, "Shift+Tab", *["ArrowLeft"] * 3)
    expect(mat.reading).to_have_text("5″")
    mat.keys("Escape")
    expect(mat.view).to_be_focused()
    inch = mat.inch()
    mat.keys("+")
    assert mat.inch() > inch
    assert spot_of(night, "h1") == [14.5, 16]

    hands.tab_to(mat.tool("Full screen"), then="Enter")
    expect(mat.tool("Leave full screen")).to_be_focused()
    mat.keys("Escape")
    expect(mat.token("h1")).to_have_attribute("aria-pressed", "false")
    mat.keys("Escape")
    expect(mat.tool("Full screen")).to_be_focused()


def test_the_ruler_measures_from_token_to_token_and_moves_neither(night):
    mat = Mat(night.gm())
    mat.tool("Ruler").click()
    mat.drag((15, 8), (21, 16))
    expect(mat.reading).to_have_text("10″")
    mat.drag((12.3, 12.2), (23.7, 12))
    expect(mat.reading).to_have_text("12″")
    assert spot_of(night, "h1") == [12, 12]


def test_a_finger_drags_a_token_or_taps_where_it_should_go(night):
    mat = Mat(night.player("Hilda"))
    corner = mat.point((0, 0))
    mat.swipe((mat.point((12, 12)), mat.point((16, 15))))
    mat.shows("h1", (16, 15))
    assert mat.point((0, 0)) == corner
    mat.page.touchscreen.tap(*mat.point((18, 10)))
    mat.tool("Move here").tap()
    mat.shows("h1", (18, 10))
    assert spot_of(night, "h1") == near(18, 10)


@pytest.mark.long
def test_a_finger_on_the_ground_pans_and_the_wheel_zooms(night):
    phone, laptop = Mat(night.player("Hilda")), Mat(night.gm())
    x, y = phone.point((18, 12))
    phone.swipe(((x, y), (x + 30, y + 50)))
    assert dist(phone.point((18, 12)), (x + 30, y + 50)) < 2
    inch, point = laptop.inch(), laptop.point((20, 10))
    laptop.page.mouse.move(*point)
    laptop.page.mouse.wheel(0, -100)
    expect(laptop.tool("Zoom out")).to_have_attribute("aria-disabled", "false")
    assert laptop.inch() > inch
    assert dist(laptop.point((20, 10)), point) < 2


def test_on_the_full_screen_fingers_pinch_and_pan(night):
    mat = Mat(night.player("Hilda")).full()
    inch, (x, y) = mat.inch(), mat.point((18, 12))
    mat.swipe(((x, y - 40), (x, y - 80)), ((x, y + 40), (x, y + 80)))
    assert mat.inch() == pytest.approx(2 * inch, rel=0.05)
    x, y = mat.point((18, 12))
    mat.swipe(((x, y), (x + 60, y - 50)))
    assert dist(mat.point((18, 12)), (x + 60, y - 50)) < 2
    for _ in range(5):  # A browser may spend the tap that follows a quick swipe on stopping it.
        mat.tool("Show everyone").tap()
        mat.page.wait_for_timeout(500)
        if mat.inch() == pytest.approx(inch):
            break
    assert mat.inch() == pytest.approx(inch)
    night.do("set_mat", on=False)
    expect(mat.page.locator("dialog, .mat")).to_have_count(0)


def test_a_hidden_token_is_a_ghost_to_the_gm_and_nothing_to_others(night):
    night.do("conceal", who="f5", alias="<b>A shape</b>")
    gm, others = Mat(night.gm()), [Mat(night.player("Hilda")), Mat(night.tv())]
    gm.token("f5").click()
    gm.tool("Hide").click()
    expect(gm.token("f5")).to_have_accessible_name(re.compile("hidden"))
    expect(gm.token("f5").locator(".medal")).to_have_css("opacity", "0.4")
    for mat in others:
        expect(mat.token("f5")).to_have_count(0)
    gm.tool("Reveal").click()
    for mat in others:
        expect(mat.token("f5")).to_have_accessible_name(re.compile("^<b>A shape</b>, foe"))


def test_each_token_of_a_pile_can_be_tapped(night):
    pile = ("h1", "h2", "f5", "f6", "f7")
    put(night, **dict.fromkeys(pile, (18, 12)))
    mat = Mat(night.player("Hilda"))
    for id_ in pile:
        box = mat.token(id_).bounding_box()
        mat.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(mat.token(id_)).to_have_attribute("aria-pressed", "true")


def test_the_mat_takes_the_shape_of_its_picture(night):
    gm, phone, png = Mat(night.gm()), Mat(night.player("Hilda")), io.BytesIO()
    Image.new("RGB", (800, 400), "darkgreen").save(png, "PNG")
    gm.tool("Set up the mat").click()
    chooser, width = gm.page.get_by_label("Choose a picture"), gm.page.get_by_role("spinbutton", name="Width")
    hands.choose_file(chooser, "map.png", b"words")
    expect(gm.toast).to_contain_text("not a readable picture")
    hands.choose_file(chooser, "map.png", png.getvalue())
    expect(gm.page.get_by_role("spinbutton", name="Height")).to_have_value("18")
    hands.type_into(width, "8", then="Enter")
    expect(gm.toast).to_contain_text("6 to 200 inches")
    hands.type_into(width, "23")
    expect(gm.device.sheet.locator(".notice")).to_contain_text("would be off a mat of this size")
    gm.keys("Escape")
    gm.tool("Set up the mat").click()
    expect(width).to_have_value("23")
    expect(gm.page.get_by_alt_text("The mat's picture")).to_have_js_property("naturalWidth", 800)
    hands.type_into(width, "40", then="Enter")
    expect(phone.view).to_have_accessible_name("The mat, 40 by 20 inches")
    picture = phone.page.locator(".mat-picture")
    expect(picture).to_have_js_property("naturalWidth", 800)
    box = picture.bounding_box()
    assert box["width"] == pytest.approx(2 * box["height"], rel=0.01)

    gm.tool("Set up the mat").click()
    gm.device.press("Remove the picture", "Save")
    expect(picture).to_have_count(0)
    gm.device.press("Undo")
    expect(picture).to_have_count(1)


def test_the_mat_slides_along_under_a_drag_at_the_edge(night):
    mat = Mat(night.gm()).full()
    mat.tool("Zoom in").click()
    box, (x, y) = mat.view.bounding_box(), mat.point((12, 12))
    assert mat.point((35, 12))[0] > box["x"] + box["width"]
    mat.page.mouse.move(x, y)
    mat.page.mouse.down()
    mat.page.mouse.move(box["x"] + box["width"] - 2, y, steps=3)
    expect(mat.reading).to_have_text("23.5″")
    mat.page.mouse.up()
    mat.shows("h1", (35.5, 12))


def test_a_drag_that_ends_near_the_edge_goes_as_far_as_the_hand_did(night):
    mat = Mat(night.gm()).full()
    mat.tool("Zoom in").click()
    box = mat.view.bounding_box()
    edge = round((box["x"] + box["width"] - 22 - mat.point((0, 0))[0]) / mat.inch(), 1)
    mat.hold((12, 12), (edge, 12))
    mat.page.wait_for_timeout(1000)
    mat.page.mouse.up()
    mat.shows("h1", (edge, 12))


def test_a_picture_of_another_shape_moves_no_token(night):
    put(night, f5=(24, 22))
    spots, png = night.state()["mat"]["spots"], io.BytesIO()
    Image.new("RGB", (900, 300), "darkgreen").save(png, "PNG")
    gm = Mat(night.gm())
    gm.tool("Set up the mat").click()
    hands.choose_file(gm.page.get_by_label("Choose a picture"), "map.png", png.getvalue())
    expect(gm.page.get_by_role("spinbutton", name="Height")).to_have_value("23")
    gm.device.press("Save")
    expect(gm.view).to_have_accessible_name("The mat, 69 by 23 inches")
    assert night.state()["mat"]["spots"] == spots


def test_a_shot_at_a_tapped_foe_takes_its_range_from_the_mat(battle):
    """Vorlag's bolt is at short range up to 12 inches."""
    put(battle, f5=(24, 9.5), f7=(25, 12))
    for _side in ("the party", "the foes"):
        battle.do("next_phase")
    mat = Mat(battle.player("Vorlag", phone=False)).full()
    for foe, long in (("f5", False), ("f7", True)):
        mat.token(foe).click()
        mat.device.press("Choose an attack", within=mat.strip)
        preview = mat.page.locator(".preview")
        expect(preview).to_contain_text("Magical Attack")
        assert ("long range" in preview.inner_text()) == long
        mat.device.close_sheet()

    revision = battle.screen()["revision"]
    offers = battle.client.get("/card/h2").json()["offers"]
    shot = next(each for each in offers if each["rolls"] and "target" in each["args"])
    mat.tool("Let go of Chrome Skeleton 2").click()
    mat.token(shot["args"]["target"]).click()
    mat.device.press(shot["label"], within=mat.strip)
    expect(mat.device.sheet.locator(".form-lead")).not_to_be_empty()
    expect(mat.device.sheet.locator(".odds-key")).to_contain_text("% hit")
    assert battle.screen()["revision"] == revision
    mat.page.go_back()
    expect(mat.page.locator("#move")).to_have_count(0)
    mat.page.go_back()
    expect(mat.tool("Full screen")).to_be_visible()
