"""The gallery, the drawing desk and fitting a grid, by mouse, finger and keyboard."""

import pytest
from playwright.sync_api import expect

from tests.browser import hands
from tests.browser.desk import Desk, battle_map, gallery, new_map
from tests.browser.pages import Night

ROOMS = [
    ((6, 5), (12, 9)),
    ((17, 4), (23, 10)),
    ((28, 5), (33, 9)),
    ((17, 15), (23, 20)),
    ((6, 15), (11, 21)),
]
CORRIDORS = [((9, 7), (19, 7)), ((21, 7), (30, 7)), ((20, 8), (20, 17)), ((19, 17), (8, 17))]


def five_rooms(desk):
    for corners in ROOMS:
        desk.drag(*corners)
    desk.press("Corridor")
    for ends in CORRIDORS:
        desk.drag(*((x + 0.5, y + 0.5) for x, y in ends))


def test_a_dungeon_is_drawn_furnished_undone_and_put_on_the_table(serve, visit, axe):
    night = Night(serve("d20"), visit)
    gm = night.gm()
    desk = new_map(gm)
    five_rooms(desk)
    plan = desk.plan()
    assert (desk.gestures, sum(bool(room["name"]) for room in plan["rooms"]), len(plan["doors"])) == (
        10,
        5,
        8,
    )

    desk.press("Door")
    desk.press("Secret")
    desk.tap((28.1, 7.5))
    desk.press("Start")
    desk.tap((7.4, 6.4))
    desk.press("Select")
    desk.drag((33, 6.5), (35, 6.5))
    plan = desk.plan()
    assert [door["line"] for door in plan["doors"] if door["state"] == "secret"] == [[28, 7, 28, 8]]
    assert [35, 9] in plan["rooms"][2]["outline"]
    gm.page.keyboard.press("Control+z")
    assert [33, 9] in desk.plan()["rooms"][2]["outline"]
    assert not axe(gm.page)
    assert not night.state()["mat"]["on"]

    desk.press("Put on the table")
    expect(gm.sheet).to_have_count(0)
    state = night.state()
    assert [7.5, 6.5] in [state["mat"]["spots"][hero] for hero in state["heroes"]]


def test_by_finger_and_by_keys_with_notes_that_outlast_a_reload(serve, visit, axe):
    night = Night(serve("westerly"), visit)
    gm = night.gm(phone=True)
    desk = new_map(gm)
    desk.drag((16, 10), (21, 14))
    assert desk.plan()["rooms"][0]["outline"] == [[16, 10], [21, 10], [21, 14], [16, 14]]
    for key in ["w", "Space", *["ArrowDown"] * 6, "Space"]:
        gm.page.keyboard.press(key)
    assert len(desk.plan()["walls"]) == 5

    desk.press("Select")
    desk.tap((17, 11))
    assert not axe(gm.page)
    gm.page.route("**/edit", lambda route: route.abort())
    hands.type_into(gm.page.get_by_label("Room's notes"), "A rat <b>king</b>")
    gm.page.reload()
    gm.page.unroute("**/edit")
    gallery(gm.caught_up()).press("Edit: New map")
    assert Desk(gm).plan()["rooms"][0]["notes"] == "A rat <b>king</b>"


def test_a_name_typed_at_a_new_room_names_it_and_changes_no_tool(serve, visit):
    gm = Night(serve("d20"), visit).gm()
    desk = new_map(gm)
    desk.drag((6, 5), (12, 9))
    desk.plan()
    desk.tap((8, 7))
    expect(gm.page.get_by_label("Room's name")).to_be_visible()
    gm.page.keyboard.type("Wine cellar")
    expect(gm.page.get_by_label("Room's name")).to_have_value("Wine cellar")
    gm.page.keyboard.press("Escape")
    expect(gm.page.locator('[aria-keyshortcuts="r"]')).to_have_attribute("aria-pressed", "true")
    gm.page.keyboard.press("W")
    expect(gm.page.locator('[aria-keyshortcuts="w"]')).to_have_attribute("aria-pressed", "true")
    assert [room["name"] for room in desk.plan()["rooms"]] == ["Wine cellar"]


def assert_all_in_view(desk, size):
    (left, top), (right, bottom), box = desk.point((0, 0)), desk.point(size), desk.view.bounding_box()
    assert box["x"] <= left < right <= box["x"] + box["width"]
    assert box["y"] <= top < bottom <= box["y"] + box["height"]


def test_a_rough_drag_fits_a_grid_and_a_bad_file_is_refused(serve, visit, axe):
    night = Night(serve("d20"), visit)
    gm = gallery(night.gm())
    hands.choose_file(gm.button("Bring in a map"), "notes.dd2vtt", b"{ not a map")
    expect(gm.sheet.get_by_role("alert")).to_contain_text("notes.dd2vtt was not added")
    hands.choose_file(gm.button("Bring in a map"), "Glade.png", battle_map((1300, 900), 52.3, (20, 31)))
    desk = Desk(gm)
    assert_all_in_view(desk, (1300, 900))
    desk.drag((20 + 3 * 52.3 + 4, 31 + 2 * 52.3 - 3), (20 + 7 * 52.3 - 3, 31 + 6 * 52.3 + 5))
    expect(gm.sheet).to_contain_text("4 squares wide")
    assert not axe(gm.page)
    desk.press("It fits")
    expect(gm.button("Edit: Glade")).to_be_visible()
    expect(gm.sheet).not_to_contain_text("does not say where its grid is")
    plan = night.client.get(f"/maps/{night.client.get('/maps').json()[-1]['id']}").json()
    assert plan["crop"][:2] == pytest.approx([20, 31], abs=1.5)
    assert plan["width"] == pytest.approx(1280 / 52.3, abs=0.04)
    assert not axe(gm.page)
    gm.press("Edit: Glade")
    desk = Desk(gm)
    assert_all_in_view(desk, (plan["width"], plan["height"]))
    for name in ("Zoom in", "Zoom in"):
        desk.press(name)
    gm.page.mouse.move(*desk.point((8, 6)))
    gm.page.mouse.wheel(0, -600)
    desk.press("Show the whole map")
    assert_all_in_view(desk, (plan["width"], plan["height"]))


def test_a_wall_a_window_and_the_start_are_moved_and_deleted(serve, visit):
    night = Night(serve("d20"), visit)
    desk = new_map(night.gm())
    for tool, y in (("Wall", 6), ("Window", 9)):
        desk.press(tool)
        desk.drag((10, y), (16, y))
    desk.press("Start")
    desk.tap((20.5, 6.5))
    desk.plan()
    desk.press("Select")
    for start, end in (((13, 6), (13, 4)), ((13, 9), (13, 12)), ((20.5, 6.5), (22.5, 8.5))):
        desk.drag(start, end)
        plan = desk.plan()
    assert [plan["walls"], plan["windows"], plan["start"]] == [
        [[10, 4, 16, 4]],
        [[10, 12, 16, 12]],
        [22.5, 8.5],
    ]
    desk.tap((13, 4))
    desk.page.keyboard.press("Delete")
    assert desk.plan()["walls"] == []
