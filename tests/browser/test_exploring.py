"""A map in play, by mouse, finger and keyboard.

The crypt is 24 by 10 squares. The party starts in its grey hall, and a door at 12, 4.5 leads to a magenta vault.
"""

import base64
import io
import json
import re
import time
from math import hypot

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from tests.browser import hands
from tests.browser.layout import assert_accessible
from tests.browser.pages import Night, one_by_default
from tests.browser.test_mat import Mat, near, put, spot_of
from tests.maps.files import webps_in
from tests.serving import HOST

PER_SQUARE = 32
DOOR, VAULT = (12, 4.5), (18, 4.5)
#: Every canvas that the page has made, whether it is shown or only kept.
KEEP_CANVASES = """() => {
  const make = HTMLCanvasElement.prototype.getContext;
  window.canvases = new Set();
  HTMLCanvasElement.prototype.getContext = function (...how) {
    return canvases.add(this), make.apply(this, how);
  };
}"""
MARKED_CANVASES = """() => [...canvases].filter(({ width, height }) => width && height).filter((canvas) => {
  const pen = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
  pen.drawImage(canvas, 0, 0);
  const { data } = pen.getImageData(0, 0, canvas.width, canvas.height);
  for (let at = 0; at < data.length; at += 4) if (Math.min(data[at], data[at + 2]) - data[at + 1] > 150) return true;
}).length"""


def crypt():
    picture, png = Image.new("RGB", (24 * PER_SQUARE, 10 * PER_SQUARE), "grey"), io.BytesIO()
    ImageDraw.Draw(picture).rectangle((12 * PER_SQUARE, 0, *picture.size), "magenta")
    picture.save(png, "PNG")

    def line(*points):
        return [{"x": x, "y": y} for x, y in points]

    return {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 24, "y": 10}, "pixels_per_grid": 32},
        "line_of_sight": [line((12, 0), (12, 4)), line((12, 5), (12, 10)), line((6, 0), (6, 7))],
        "portals": [{"position": {"x": 12, "y": 4.5}, "bounds": line((12, 4), (12, 5)), "closed": True}],
        "lights": [],
        "image": base64.b64encode(png.getvalue()).decode(),
    }


def marked(picture):
    """How many pixels lean to magenta at all, transparent ones too."""
    colours = Image.open(io.BytesIO(picture)).convert("RGBA").getcolors(1 << 24)
    return sum(count for count, (red, green, blue, _) in colours if min(red, blue) - green > 24)


def upload(night, name, content):
    reply = night.client.post("/maps", params={"name": name}, content=json.dumps(content))
    assert reply.is_success, reply.text
    return reply.json()["id"]


class Map(Mat):
    def tap(self, spot):
        (self.page.touchscreen.tap if hands.by_touch(self.page) else self.page.mouse.click)(*self.point(spot))
        self.device.caught_up()

    def settled(self):
        self.device.caught_up()
        expect(self.page.locator(".mat-tiles:not([data-loading]) > canvas").first).to_be_attached()
        return self

    def thing(self, name):
        return self.view.get_by_role("button", name=re.compile(f"^{name}"))

    def colour(self, spot):
        x, y = self.point(spot)
        shot = self.page.screenshot(clip={"x": x, "y": y, "width": 1, "height": 1})
        return Image.open(io.BytesIO(shot)).convert("RGB").getpixel((0, 0))


@pytest.fixture
def night(serve, visit):
    """Go Westerly with no foes. Hilda (h1) stands at 8.5, 4.5, and the others in a row below her."""
    night = Night(serve("westerly"), visit)
    night.clear_the_table()
    night.map = upload(night, "crypt.dd2vtt", crypt())
    night.do("use_map", map=night.map)
    put(night, h1=(8.5, 4.5), h2=(8.5, 5.5), h3=(8.5, 6.5), h4=(8.5, 7.5))
    night.do("fog", forget=True)
    return night


def test_a_phone_gets_no_pixel_of_a_room_until_it_is_seen_and_keeps_none_after_undo(night):
    night.post(f"/maps/{night.map}/edit", edit={"do": "put_foe", "foe": "Affronted Goose", "at": VAULT})
    device, replies, frames = night.player("Hilda"), [], []
    page = device.page
    page.add_init_script(f"({KEEP_CANVASES})()")
    page.on("response", lambda reply: replies.append(reply))
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    cut = []

    def record(route):
        """Chromium keeps no copy of a body that the page reads as a blob."""
        reply = route.fetch(url=route.request.url.replace(HOST, "127.0.0.1"))
        cut.extend(webps_in(reply.body()))
        route.fulfill(response=reply)

    page.route("**/tiles/**", record)
    page.reload()
    phone = Map(device).settled()
    hands.drag(page, phone.token("h1"), phone.point((11.5, 4.5)))
    phone.shows("h1", (11.5, 4.5))
    x, y = hands.middle(phone.view)
    phone.settled().swipe(((x, y - 120), (x, y - 30)), ((x, y + 120), (x, y + 30)))
    phone.settled()

    def pictures():
        others = (each for each in replies if "/tiles/" not in each.url)
        return cut + [
            e.body() for e in others if re.match("image/(?!svg)", e.headers.get("content-type", ""))
        ]

    tiles = [each.url for each in replies if "/tiles/" in each.url]
    assert len({url.split("/tiles/")[1][0] for url in tiles}) == 2
    assert [marked(each) for each in pictures()] == [0] * len(pictures())
    texts = [each.text() for each in replies if "/api/" in each.url and each.url not in tiles]
    assert frames
    assert not [text for text in frames + texts if "Goose" in text or "base64" in text]

    page.touchscreen.tap(*hands.middle(phone.thing("Door, shut")))
    expect(phone.page.locator(".mat-token.foe")).to_have_accessible_name(re.compile("^Affronted Goose"))
    phone.settled()
    assert any(marked(each) for each in pictures())
    assert page.evaluate(MARKED_CANVASES)
    page.route("**/tiles/**", lambda route: route.abort())
    night.post("/undo")
    expect(phone.page.locator(".mat-token.foe")).to_have_count(0)
    assert page.evaluate(MARKED_CANVASES) == 0


#: The names of what is drawn over the first selector's nodes, among the second's.
COVERED = """([under, over]) => [...document.querySelectorAll(under)].flatMap((low) =>
  [...document.querySelectorAll(over)].filter((high) => {
    const [a, b] = [low, high].map((node) => node.getBoundingClientRect());
    const apart = a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top;
    return !apart && high.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  }).map((high) => high.className))"""


def test_nothing_covers_a_fight_on_the_tv_or_what_a_phone_has_in_hand(night):
    put(night, h1=(10.5, 0.5), h2=(7.5, 9.5))
    night.do("add_foes", foe="Toll Goblin")
    put(night, **{night.figures(hero=False)[0]["id"]: (8.5, 2.5)})
    tv, phone = Map(night.tv()), Map(night.player("Hilda"))
    night.do("start_fight")
    night.post("/say", text="/roll 3d6")
    for each in (tv, phone):
        each.settled()
    assert tv.page.evaluate(COVERED, [".mat-token", ".stage, .top, .tv-tray"]) == []
    dice = [".mat-strip", ".playing > .tray-holder"]
    expect(phone.page.locator(dice[1])).to_be_visible()
    # For their few seconds the dice lie on the opening hint, so as to lie on no token.
    assert phone.page.evaluate(COVERED, [".mat-token, .mat button", dice[1]]) == []
    hands.tap(phone.page.locator(".mat-token.foe"))
    expect(phone.strip).to_contain_text("Toll Goblin")
    night.post("/say", text="/roll 3d6")
    expect(phone.device.caught_up().page.locator(dice[1])).to_be_visible()
    assert phone.page.evaluate(COVERED, dice) == []


def test_tokens_snap_and_walk_round_walls_alone_or_together(night):
    gm = Map(night.gm())
    gm.hold((8.5, 4.5), (3.3, 4.7))
    # Round the wall is twice hypot(2.5, 2.5), or 7.07. The way comes a moment after the hand.
    expect(gm.reading).to_have_text(re.compile(r"^(6\.[5-9]|7(\.[0-6])?)″"))
    gm.page.mouse.up()
    gm.shows("h1", (3.5, 4.5))
    gm.drag((3.5, 4.5), (18.5, 4.5))
    expect(gm.strip).to_contain_text("no way there")
    gm.tool("Cancel").click()
    gm.tool("Party").click()
    gm.drag((8.5, 5.5), (10.5, 2.5))
    gm.shows("h2", (10.5, 2.5))
    assert [spot_of(night, each) for each in ("h3", "h4")] == [near(10.5, 3.5), near(10.5, 4.5)]
    assert spot_of(night, "h1")[0] > 6
    put(night, h1=(3.5, 4.5))
    gm.tool("Select").click()
    gm.drag((9.2, 5.8), (11.3, 3))
    expect(gm.strip).to_contain_text("2 selected")
    gm.drag((10.5, 3.5), (8.5, 3.5))
    gm.shows("h4", (8.5, 4.5))
    assert spot_of(night, "h2") == near(10.5, 2.5)


def test_the_gm_works_locks_fog_and_light_and_sees_what_players_do(night, axe):
    gm, tv = Map(night.gm()).settled(), Map(night.tv()).settled()
    gm.tool("Locks").click()
    gm.tap(DOOR)
    gm.tool("Locked").click()
    expect(gm.thing("Door, locked")).to_be_visible()
    gm.tool("Secret").click()
    expect(gm.thing("Secret door")).to_be_visible()
    assert_accessible(gm.page, axe)
    gm.tool("Players' view").click()
    expect(gm.thing("Secret door")).to_have_count(0)
    assert max(gm.settled().colour(VAULT)) < 30
    gm.tool("Fog").click()
    gm.tap(VAULT)
    red, green, _ = gm.settled().colour(VAULT)
    assert 100 < red < 200
    assert green < 30
    gm.tool("Hide").click()
    gm.drag((16, 4.5), (20, 4.5))
    assert max(gm.settled().colour(VAULT)) < 30
    lit = sum(tv.settled().colour((6.8, 0.8)))
    gm.tool("Light").click()
    gm.tool("Dark").click()
    gm.device.caught_up()
    assert sum(tv.settled().colour((6.8, 0.8))) < lit - 30
    assert axe(tv.page) == []


@pytest.mark.long
def test_pings_reach_everyone_and_the_gm_steers_the_tv(night):
    tv = Map(night.tv(screen={"width": 1366, "height": 768}))
    gm, phone, revision = Map(night.gm()), Map(night.player("Hilda")), night.screen()["revision"]
    phone.tool("Ping").tap()
    phone.tap((10, 2))
    for mat in (gm, tv):
        assert hands.middle(mat.page.locator(".mat-ping")) == pytest.approx(mat.point((10, 2)), abs=4)
    gm.tool("TV").click()
    gm.tap((20, 3))
    hands.tick(gm.page.get_by_role("checkbox", name="True inches"))
    hands.type_into(gm.strip.get_by_role("spinbutton"), 32)
    inch = hypot(1366, 768) / 32
    expect(tv.ground).to_have_attribute("style", re.compile(f"--inch: {inch:.2f}"[:-1]))
    tv.page.reload()
    expect(tv.ground).to_have_attribute("style", re.compile(f"--inch: {inch:.2f}"[:-1]))
    assert tv.point((20, 3)) == pytest.approx((683, 384), abs=4)
    assert night.screen()["revision"] == revision


def test_the_keyboard_alone_walks_opens_a_door_and_draws(night, axe):
    mat = Map(night.player("Hilda", phone=False))
    hands.tab_to(mat.token("h1"))
    mat.keys(*["ArrowRight"] * 3, "Enter")
    mat.shows("h1", (11.5, 4.5))
    hands.tab_to(mat.thing("Door, shut"), then="Enter")
    expect(mat.thing("Door, open")).to_be_focused()
    hands.tab_to(mat.tool("Draw"), then="Enter")
    hands.tab_to(mat.tool("Circle"), then="Enter")
    assert_accessible(mat.page, axe)
    hands.tab_to(mat.view, then="Space")
    mat.keys("ArrowLeft", "ArrowLeft", "ArrowLeft")
    expect(mat.reading).to_have_text("3″ radius")
    mat.keys("Space")
    expect(mat.reading).to_have_count(0)
    assert [mark["radius"] for mark in night.state()["mat"]["marks"]] == [3]


STAGE = """() => {
  const { width, height } = document.querySelector(".mat-view").getBoundingClientRect();
  const { scrollWidth, scrollHeight } = document.documentElement;
  return [(width * height) / innerWidth / innerHeight, scrollWidth > innerWidth || scrollHeight > innerHeight];
}"""


@pytest.mark.parametrize("game", one_by_default("westerly"))
def test_the_map_is_the_stage_on_every_screen(game, serve, visit):
    night = Night(serve(game), visit)
    night.do("use_map", map=upload(night, "crypt.dd2vtt", crypt()))
    phone = night.player(night.hero_to_act()["name"])
    for device, least in ((phone, 0.5), (night.gm(), 0.6), (night.tv(), 1)):
        share, scrolls = Map(device).page.evaluate(STAGE)
        assert (share >= least, scrolls) == (True, False)


def test_a_tapped_foe_shows_the_odds_against_it_and_stays_in_view(night):
    night.do("line_up", foes={"Toll Goblin": 1, "Off-Duty Ogre": 1})
    goblin, ogre = night.figures(hero=False)
    put(night, **{goblin["id"]: (10.5, 0.5), ogre["id"]: (10.5, 9.5)})
    night.do("start_fight")
    hero = night.hero_to_act()
    put(night, **{goblin["id"]: (10.5, 0.5), ogre["id"]: (10.5, 9.5)})
    phone, shown = Map(night.player(hero["name"])), set()
    for foe in (ogre, goblin):
        phone.page.touchscreen.tap(*hands.middle(phone.token(foe["id"])))
        expect(phone.strip).to_contain_text(foe["name"])
        attack = phone.strip.locator(".main")
        shown.add(odds := attack.locator(".odds-key b").first.inner_text())
        box, (_, y) = phone.strip.bounding_box(), hands.middle(phone.token(foe["id"]))
        assert not box["y"] < y < box["y"] + box["height"]
        expect(phone.page.locator("dialog[open]")).to_have_count(0)
        phone.device.tap(attack)
        expect(phone.device.sheet.locator(".odds-key b").first).to_have_text(odds)
        phone.device.close_sheet()
        phone.device.tap(phone.tool(f"Let go of {foe['name']}"))
    assert len(shown) == 2


def test_the_button_says_map_as_soon_as_a_scene_opens_over_it(night):
    phone = night.player("Hilda")
    Map(phone).settled()
    night.do("reveal", title="The hall", text="Dust hangs in the air.")
    scene = phone.page.get_by_role("group", name="The scene")
    expect(scene).to_contain_text("Dust hangs")
    turn = phone.page.locator(".deck > [aria-expanded]").first
    assert turn.inner_text() == "Map"
    phone.tap(turn)
    expect(scene).to_have_count(0)


def test_the_tv_keeps_the_party_clear_of_the_words_that_are_read_aloud(night):
    put(night, h1=(0.5, 4.5), h2=(1.5, 5.5))
    night.do("fog", mode="off")
    tv = Map(night.tv(viewport={"width": 1280, "height": 720})).settled()
    for sentences in (5, 60):
        night.do("reveal", title=f"Hall {sentences}", text="Dust hangs in the air. " * sentences)
        words = tv.page.locator(".words", has_text=f"Hall {sentences}")
        card = words.bounding_box()
        assert card["y"] >= 0
        assert card["y"] + card["height"] <= 720
        for hero in ("h1", "h2", "h3", "h4"):
            assert card["x"] + card["width"] < hands.middle(tv.token(hero))[0] < 1280


def test_the_ghost_of_a_refused_move_goes_with_the_scene(night):
    gm = Map(night.gm()).settled()
    gm.drag((8.5, 4.5), VAULT)
    expect(gm.tool("Move there anyway")).to_be_visible()
    night.do("move_token", who="h2", x=9.5, y=5.5)
    gm.settled()
    expect(gm.tool("Move there anyway")).to_be_visible()
    night.begin_adventure()
    gm.device.caught_up()
    assert night.state()["mat"]["map"]
    expect(gm.page.get_by_text("No way there")).to_have_count(0)
    expect(gm.page.locator(".mat-strip.planned")).to_have_count(0)


def test_a_double_tap_on_a_door_leaves_it_open(night):
    put(night, h1=(11.5, 4.5))
    phone = Map(night.player("Hilda")).settled()
    x, y = hands.middle(phone.thing("Door, shut"))
    screen, now = phone.page.context.new_cdp_session(phone.page), time.time()
    for after in (0, 0.2):  # The taps carry their own times, so that the table can answer between them.
        for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
            screen.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": now + after}
            )
        phone.settled()
    assert list(night.state()["mat"]["doors"].values()) == ["open"]


def test_the_partys_tokens_are_on_the_table_page_while_a_map_hides_them(serve, visit):
    night = Night(serve("sanctuary"), visit)
    night.do("use_map", map=upload(night, "crypt.dd2vtt", crypt()))
    phone = night.player("Wren")
    hands.tap(phone.page.get_by_role("navigation").get_by_text("Table"))
    expect(phone.page.locator(".everyone .meter", has_text="Hero tokens")).to_be_in_viewport()
