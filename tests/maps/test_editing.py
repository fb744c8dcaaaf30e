"""Editing a map. What is enclosed and what is joined are worked out here from the floors and walls alone."""

from dataclasses import replace
from math import cos, dist, pi, sin

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from critical_table.content.values import load
from critical_table.errors import TableError
from critical_table.maps.editing.applying import apply
from critical_table.maps.editing.edits import Edit
from critical_table.maps.plan import MOST_WALLS, Plan

BLANK = Plan(name="Cellar")
PICTURE = Plan(name="Inn", picture="inn")
quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)


def do(plan, what, **values):
    return apply(plan, load(Edit, {"do": what, **values}))


def box(left, top, across, down):
    return [(left, top), (left + across, top), (left + across, top + down), (left, top + down)]


def oval(left, top, across, down):
    turns = [2 * pi * n / 24 for n in range(24)]
    return [(left + across * (1 + cos(each)) / 2, top + down * (1 + sin(each)) / 2) for each in turns]


def room(plan, *place, shape=box, **values):
    return do(plan, "draw_room", outline=shape(*place), **values)


def inked(lines, width=0.01):
    return shapely.union_all([shapely.LineString([each[:2], each[2:]]).buffer(width) for each in lines])


def solid(plan):
    return [*plan.walls, *plan.windows, *(door.line for door in plan.doors)]


def floor(plan):
    return shapely.union_all([shapely.Polygon(each.outline) for each in plan.rooms])


def joined(plan, one, other, *, through_doors=True):
    spaces = shapely.box(-5, -5, 205, 205) - inked(plan.walls if through_doors else solid(plan))
    return any(each.contains(shapely.MultiPoint([one, other])) for each in shapely.get_parts(spaces))


def total(lines):
    return sum(dist(each[:2], each[2:]) for each in lines)


def test_a_corridor_dragged_between_rooms_has_a_door_at_each_end():
    plan = do(room(room(BLANK, 1, 1, 4, 4), 10, 8, 4, 4), "draw_corridor", corners=[(2, 2), (11, 2), (11, 9)])
    assert [door.line for door in plan.doors] == [(5, 2, 5, 3), (11, 8, 12, 8)]
    assert [each.name for each in plan.rooms] == ["Room 1", "Room 2", ""]
    assert total(plan.walls) == 15 + 15 + 2 * 12
    assert joined(plan, (2, 2), (12, 10))
    assert not joined(plan, (2, 2), (12, 10), through_doors=False)


def test_a_corridor_opens_into_what_it_stops_at_but_not_what_it_runs_beside():
    plan = room(room(room(BLANK, 1, 1, 4, 4), 12, 1, 4, 4), 7, 3, 3, 3)
    plan = do(plan, "draw_corridor", corners=[(5, 2), (11, 2)], doors=False)
    assert not plan.doors
    assert joined(plan, (2, 2), (13, 2))
    assert not joined(plan, (2, 2), (8, 4))


def test_corridors_meet_with_no_door():
    plan = do(BLANK, "draw_corridor", corners=[(1, 5), (9, 5)])
    plan = do(plan, "draw_corridor", corners=[(5, 1), (5, 9)])
    assert not plan.doors
    assert joined(plan, (5.5, 1.5), (5.5, 9.5))
    assert total(plan.walls) == 36


def test_rooms_that_overlap_are_one_and_rooms_side_by_side_share_a_wall_with_a_door():
    annexed = room(room(BLANK, 1, 1, 4, 4), 4, 1, 4, 2)
    assert (total(annexed.walls), annexed.doors) == (22, ())
    pair = room(room(BLANK, 1, 1, 4, 3), 5, 1, 4, 3)
    assert [door.line for door in pair.doors] == [(5, 2, 5, 3)]
    assert total(pair.walls) == 22 + 2


def test_a_room_moves_with_its_things_and_the_corridor_that_it_leaves_is_closed():
    plan = do(room(BLANK, 1, 1, 4, 4), "draw_corridor", corners=[(2, 2), (9, 2)])
    plan = do(do(plan, "put_door", line=(2, 5, 3, 5), state="locked"), "put_lamp", at=(3, 3))
    plan = do(plan, "move_room", id=plan.rooms[0].id, by=(0, 10))
    assert [(door.line, door.state) for door in plan.doors] == [((2, 15, 3, 15), "locked")]
    assert plan.lamps[0].at == (3, 13)
    assert total(plan.walls) == 15 + 12


def test_a_door_in_open_floor_leaves_no_wall():
    plan = do(BLANK, "draw_corridor", corners=[(1, 1), (6, 1)])
    with_door = do(plan, "put_door", line=(3, 1, 3, 2))
    assert do(with_door, "erase", ids=[with_door.doors[0].id]).walls == plan.walls


def test_a_moved_wall_keeps_its_corners_joined():
    plan = do(PICTURE, "draw_walls", lines=[(1, 1, 5, 1), (5, 1, 5, 5), (5, 5, 1, 5)])
    plan = do(plan, "move_wall", line=(5, 1, 5, 5), to=(7, 1, 7, 5))
    assert set(plan.walls) == {(1, 1, 7, 1), (7, 1, 7, 5), (7, 5, 1, 5)}


def test_on_a_picture_a_room_is_found_from_its_walls_and_adds_none():
    plan = do(PICTURE, "draw_walls", lines=[(1, 1, 5, 1), (5, 1, 5, 4), (5, 4, 1, 4), (1, 4, 1, 1.02)])
    marked = do(do(plan, "put_door", line=(2, 1, 3, 1)), "mark_room", at=(2, 2))
    assert (floor(marked) ^ shapely.box(1, 1, 5, 4)).area < 0.05
    assert do(marked, "mark_room", at=(3, 3)).rooms == marked.rooms
    assert room(plan, 8, 8, 3, 3).walls == plan.walls


def test_paper_grows_to_hold_a_room_and_is_added_on_the_left():
    plan = room(BLANK, 28, 1, 6, 3)
    assert (plan.width, plan.height) == (36, 20)
    assert do(plan, "resize", width=41, height=20, shift=(5, 0)).rooms[0].outline[0] == (33, 1)


@pytest.mark.parametrize(
    ("plan", "what", "values", "words"),
    [
        (BLANK, "draw_room", {"outline": [(0, 0), (3, 3), (3, 0), (0, 3)]}, "sides cross"),
        (BLANK, "draw_room", {"outline": box(198, 0, 5, 5)}, "at most 200"),
        (BLANK, "draw_room", {"outline": box(-1, 0, 5, 5)}, "Add paper"),
        (BLANK, "draw_walls", {"lines": [(1, 1, 1, 1)]}, "no length"),
        (BLANK, "put_lamp", {"at": (float("nan"), 1)}, "at, number 1"),
        (BLANK, "move_room", {"id": "gone", "by": (1, 1)}, "no longer"),
        (room(BLANK, 1, 1, 9, 4), "resize", {"width": 8, "height": 8}, "needs 10 by 5"),
        (PICTURE, "mark_room", {"at": (3, 3)}, "No walls close"),
        (PICTURE, "put_start", {"at": (50, 3)}, "off the picture"),
        (
            replace(PICTURE, walls=((0, 0, 1, 0),) * MOST_WALLS),
            "draw_walls",
            {"lines": [(1, 1, 2, 2)]},
            "20,000",
        ),
    ],
)
def test_refusals(plan, what, values, words):
    with pytest.raises(TableError, match=words):
        do(plan, what, **values)


near, side, pick = st.integers(4, 14), st.integers(1, 6), st.integers(0, 99)
places, cells, nudges = st.tuples(near, near, side, side), st.tuples(near, near), st.integers(-1, 3)
steps = st.one_of(
    st.tuples(st.just("room"), places, st.sampled_from([box, box, oval]), st.booleans()),
    st.tuples(st.just("corridor"), cells, cells, st.booleans()),
    st.tuples(st.just("move"), pick, nudges, nudges),
    st.tuples(st.just("resize"), pick, places),
    st.tuples(st.sampled_from(["door", "window", "move door"]), pick, pick),
    st.tuples(st.sampled_from(["rooms", "doors", "windows"]), pick),
)


def take(plan, step):
    def one(things, number):
        return things[number % len(things)]

    def stretch(number):
        x, y, to_x, to_y = line = one(plan.walls, number)
        share = min(1, 1 / total([line]))
        return x, y, x + (to_x - x) * share, y + (to_y - y) * share

    match step:
        case "room", place, shape, doors:
            return room(plan, *place, shape=shape, doors=doors)
        case "corridor", start, stop, doors:
            return do(plan, "draw_corridor", corners=[start, stop], doors=doors)
        case "move", number, across, down if plan.rooms and floor(plan).bounds[:2] > (0, 0):
            by = [
                max(far, -int(least)) for far, least in zip((across, down), floor(plan).bounds, strict=False)
            ]
            return do(plan, "move_room", id=one(plan.rooms, number).id, by=by)
        case "resize", number, place if plan.rooms:
            return do(plan, "reshape_room", id=one(plan.rooms, number).id, outline=box(*place))
        case "door" | "window" | "move door", number, _ if not plan.walls or total([stretch(number)]) < 0.1:
            return plan
        case "door", number, _:
            return do(plan, "put_door", line=stretch(number))
        case "window", number, _:
            return do(plan, "cut_wall", line=stretch(number), window=True)
        case "move door", number, other if plan.doors:
            return do(plan, "put_door", id=one(plan.doors, other).id, line=stretch(number))
        case "rooms" | "doors" as what, number if getattr(plan, what):
            return do(plan, "erase", ids=[one(getattr(plan, what), number).id])
        case "windows", number if plan.windows:
            return do(plan, "erase", lines=[one(plan.windows, number)])
    return plan


@quick
@given(st.lists(steps, min_size=4, max_size=14))
def test_a_drawn_floor_is_enclosed_after_any_edit_and_no_wall_is_left_in_the_rock(story):
    plan = BLANK
    for step in story:
        plan = take(plan, step)
        ground = floor(plan).buffer(0.001).buffer(-0.001)
        assert ground.is_empty or (ground.boundary - inked(solid(plan))).length == 0
        assert (inked(plan.walls, 0.001) - floor(plan).buffer(0.02)).area == 0
        assert (inked(plan.walls, 0.001) & inked(solid(plan)[len(plan.walls) :], 0.001)).area < 0.0005


@quick
@given(
    st.lists(steps, min_size=3, max_size=8), st.lists(st.tuples(near, near, side, st.booleans()), max_size=4)
)
def test_walls_drawn_by_hand_outlast_the_rooms(story, strokes):
    drawn = [(x, y, x + far * across, y + far * (not across)) for x, y, far, across in strokes]
    plan = do(BLANK, "draw_walls", lines=drawn)
    for step in story:
        if step[0] == "room":
            plan = take(plan, (*step[:3], False))
    gaps = inked(drawn, 0.001) - inked(plan.walls)
    plan = do(plan, "erase", ids=[each.id for each in plan.rooms])
    assert (inked(plan.walls, 0.001) - inked(drawn)).area == 0
    assert (inked(drawn, 0.001) - inked(plan.walls) - gaps.buffer(0.05)).area == 0


@quick
@given(st.floats(0, 2 * pi), st.floats(0, 4), st.floats(0.5, 2))
def test_a_door_cuts_its_gap_exactly_and_erasing_it_mends_the_wall(turn, start, width):
    def at(far):
        return round(10 + far * cos(turn), 3), round(10 + far * sin(turn), 3)

    wall = do(PICTURE, "draw_walls", lines=[(*at(-1), *at(7))])
    plan = do(wall, "put_door", line=(*at(start), *at(start + width)))
    assert plan.walls == ((*at(-1), *at(start)), (*at(start + width), *at(7)))
    mended = do(plan, "erase", ids=[plan.doors[0].id])
    assert (inked(wall.walls, 0.001) - inked(mended.walls)).area == 0
    assert total(mended.walls) == pytest.approx(8, abs=0.01)


@quick
@given(places, places, st.sampled_from([box, oval]), st.sampled_from([box, oval]))
def test_a_corridor_joins_any_two_rooms(one, other, first, second):
    one, other = ((x, y, across + 2, down + 2) for x, y, across, down in (one, other))
    plan = room(room(BLANK, *one, shape=first), *other, shape=second)
    ends = [(x + across // 2, y + down // 2) for x, y, across, down in (one, other)]
    plan = do(plan, "draw_corridor", corners=ends)
    assert joined(plan, *((x + 0.5, y + 0.5) for x, y in ends))
