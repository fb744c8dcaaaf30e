"""A player far away, behind a stand-in for cloudflared and a proxy on loopback that is slow and drops things."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import hands
from tests.browser.layout import assert_accessible
from tests.browser.pages import Device, Night
from tests.browser.test_exploring import Map, crypt, upload
from tests.browser.test_mat import near, put, spot_of
from tests.far import Proxy, in_background
from tests.serving import HOST, on_the_networks_in

QUIET = {"phone": True, "reduced_motion": "reduce", "ignore_https_errors": True}


@pytest.fixture
def far(serve, visit, cloudflared, tmp_path):
    """A night whose tunnel, once it is asked for, leads through its `proxy`."""
    night = Night(serve("westerly", public_url=False), visit)
    night.proxy = Proxy(night.server.port, tmp_path, delay=0)
    night.address = f"https://{HOST}:{night.proxy.port}"
    yield night
    night.proxy.close()


def test_from_one_tap_to_a_seat_and_the_gm_is_told_when_the_link_dies(far, visit, cloudflared, axe):
    gm = far.gm()
    gm.press("Invite")
    expect(gm.sheet).to_contain_text("passes through Cloudflare")
    gm.tap(gm.button("Someone is far away"))
    expect(gm.sheet).to_contain_text("Making a link")
    cloudflared.starts().says("failed to request quick Tunnel").dies()
    expect(gm.sheet.get_by_role("alert")).to_contain_text("Check that this computer is on the internet")
    gm.tap(gm.button("Someone is far away"))
    cloudflared.starts().names(far.address).connects()
    link = gm.sheet.get_by_label("Link to send them").input_value()
    assert link.startswith(far.address)
    assert_accessible(gm.page, axe)

    # A script of each page is turned away once.
    far.proxy.faults += [("GET /static/js/door.js", 429), ("GET /static/js/table/player.js", 502)]
    phone = Device(visit(link, **QUIET), far.client)
    phone.button("Hilda").wait_for()
    phone.tap(phone.button("Hilda"))
    number = phone.page.locator(".asking b.display", has_text=re.compile(r"\d")).inner_text()
    asking = gm.sheet.get_by_role("group", name="Someone asks to join")
    expect(asking).to_contain_text(re.compile(f"asks to play Hilda.* {number}"))
    assert not axe(phone.page)
    gm.press("Let them in", within=asking).close_sheet()
    phone.page.wait_for_selector(".frame")
    assert far.proxy.faults == []

    cloudflared.dies()
    expect(gm.page.get_by_role("alert")).to_contain_text("The link for far-away players has stopped")
    gm.tap(gm.button("Make a new link"))
    cloudflared.starts().names("https://another.test").connects()
    expect(gm.sheet.get_by_label("Link to send them")).to_have_value(re.compile("^https://another.test/"))
    far.proxy.flowing.clear()
    far.proxy.cut()
    expect(phone.page.locator(".offline")).to_contain_text("ask for a new link")


def test_a_request_outlasts_a_reload_and_can_be_withdrawn_and_a_double_click_answers_one(serve, visit):
    night = Night(serve("d20"), visit)
    first, second = (card["name"] for card in night.figures(hero=True)[:2])
    night.post("/settings", admitting=True)
    gm, friend, stranger = night.gm(), night.scan(), night.scan()
    numbers = gm.page.locator(".knock b")

    def number_of(phone):
        return phone.page.locator(".asking b.display", has_text=re.compile(r"\d")).inner_text()

    friend.tap(friend.button(first))
    number = number_of(friend)
    friend.page.reload()
    assert number_of(friend) == number
    stranger.tap(stranger.button(second))
    expect(numbers).to_have_text([number, number_of(stranger)])

    place = hands.middle(gm.button("Let them in"))
    gm.page.mouse.click(*place)
    expect(numbers).to_have_count(1)
    gm.page.mouse.down(click_count=2)
    gm.page.mouse.up(click_count=2)
    friend.page.wait_for_selector(".frame")
    stranger.tap(stranger.button("Never mind"))
    expect(numbers).to_have_count(0)
    assert [seat["name"] for seat in night.screen()["seats"] if seat["occupied"]] == [first]


def test_play_at_300_ms_with_dropped_connections(far, visit, cloudflared):
    in_background(lambda: cloudflared.starts().names(far.address).connects())
    far.post("/tunnel", open=True)
    far.clear_the_table()
    far.do("use_map", map=upload(far, "crypt.dd2vtt", crypt()))
    put(far, h1=(8.5, 4.5), h2=(8.5, 5.5), h3=(8.5, 6.5), h4=(8.5, 7.5))
    far.do("fog", forget=True)
    key = far.client.get("/seats").json()[0]["key"]
    phone = Device(visit(f"{far.address}/t/{far.server.file.stem}/#key={key}", **QUIET), far.client)
    page, proxy, ground = phone.page, far.proxy, Map(phone).settled()
    proxy.delay = 0.3

    # The first answer about the way comes, and then none while the token is carried on.
    with page.expect_response("**/mat/route?*") as answer:
        ground.hold((8.5, 4.5), (10.5, 4.5))
    answer.value.finished()
    proxy.flowing.clear()
    page.mouse.move(*ground.point((10.5, 2.5)), steps=3)
    expect(ground.reading).to_have_text("…")
    assert hands.middle(page.locator(".mat-ghost")) == pytest.approx(ground.point((10.5, 2.5)), abs=8)
    proxy.faults.append(("/api/do ", "dropped"))
    page.mouse.up()
    expect(page.locator(".mat-ghost")).to_be_visible()
    proxy.flowing.set()
    ground.shows("h1", (10.5, 2.5))
    phone.caught_up()
    far.post("/undo")
    assert spot_of(far, "h1") == near(8.5, 4.5)

    # The first line fails in four ways while the others wait, and all arrive once and in order.
    phone.tap(page.locator(".tab-log"))
    box, lines = page.get_by_label("Chat"), ["one", "two", "three", "four"]
    proxy.flowing.clear()
    proxy.faults += [("/api/say ", fate) for fate in (502, "replaced", 429, "dropped")]
    hands.type_into(box, lines[0])
    phone.tap(page.get_by_role("button", name="Send", exact=True))
    expect(page.locator("button[data-sending]")).to_have_accessible_name("Send")
    for line in lines[1:]:
        hands.type_into(box, line, then="Enter")
    proxy.flowing.set()
    expect(phone.log).to_contain_text("two")
    proxy.cut()
    expect(phone.log).to_contain_text("four")
    phone.caught_up()
    expect(page.locator("[data-sending]")).to_have_count(0)
    said = [line["text"].rpartition(" ")[2] for line in far.client.get("/feed").json()]
    assert ([each for each in said if each in lines], proxy.faults) == (lines, [])
    expect(page.locator(".toast.bad")).to_have_count(0)


def test_a_tap_repeated_while_the_screen_is_behind_acts_once(serve, visit):
    """The socket dies without a word, and no new one is heard until the second tap."""
    night, sockets, deaf = Night(serve("d20"), visit), [], []
    gm = night.gm()

    def relay(socket):
        sockets.append(socket)
        socket.connect_to_server().on_message(lambda message: deaf or socket.send(message))

    gm.page.route_web_socket("**/socket", relay)
    gm.page.reload()
    gm.caught_up().press("New character")
    deaf.append(True)
    with gm.page.expect_response("**/api/do") as reply:
        gm.tap(gm.button("Random character"))
    reply.value.finished()
    expect(gm.page.locator("[data-sending]")).to_have_count(1)
    gm.tap(gm.button("Random character"))
    sockets[-1].close()
    deaf.clear()
    gm.caught_up()
    assert len(night.figures(hero=True)) == 5


def test_after_a_restart_the_gm_is_told_that_phones_are_shut_out(serve, visit, tmp_path):
    """A seat is taken, and the table is as it starts."""
    wifi = tmp_path / "addresses"
    wifi.write_text("127.0.0.2")
    night = Night(serve("d20", public_url=False, prelude=on_the_networks_in(wifi)), visit)
    with night.server.client(night.server.join_url.partition("#key=")[2]) as guest:
        guest.post("/join", json={"name": "Ann"}).raise_for_status()
    gm = night.gm()
    alert = gm.page.get_by_role("alert")
    expect(alert).to_contain_text("phones cannot reach the table")
    gm.press("Open the table to phones", within=alert)
    expect(alert).to_be_empty()

    wifi.write_text("127.0.0.3")
    gm.press("Show the code", within=alert)
    expect(gm.sheet.get_by_label("Link for players")).to_have_value(re.compile("^http://127.0.0.3:"))
