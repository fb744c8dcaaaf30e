"""`apply(plan, edit)` gives the plan after an edit. A drawn map grows to hold what is drawn on it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import singledispatch
from itertools import count
from math import ceil
from typing import TypeVar

import shapely

from critical_table.errors import BadInput, Refused
from critical_table.maps.editing import edits, floors, lines
from critical_table.maps.editing.floors import new_id
from critical_table.maps.plan import (
    LONGEST_SIDE,
    MOST_WALLS,
    Door,
    Lamp,
    Lurker,
    Plan,
    Point,
    Room,
    Segment,
    Stairs,
)

T = TypeVar("T", bound=Door | Room | Stairs | Lurker)
_SHORTEST = 0.05
_GONE = "That is no longer on the map. Choose it again."


def apply(plan: Plan, edit: edits.Edit) -> Plan:
    after = _done(edit, plan)
    if len(after.walls) > MOST_WALLS:
        raise BadInput(f"A map holds {MOST_WALLS:,} walls. Erase some, or carry on in another map.")
    return after if isinstance(edit, edits.Resize) else _grown(plan, after)


def _points(plan: Plan, walls: Sequence[Segment]) -> Iterator[Point]:
    yield from (end for line in (*walls, *floors.gaps(plan)) for end in lines.ends(line))
    yield from (corner for room in plan.rooms for corner in room.outline)
    yield from (each.at for some in (plan.lamps, plan.stairs, plan.lurkers) for each in some)
    yield from [plan.start] if plan.start else []


def _grown(before: Plan, plan: Plan) -> Plan:
    walls = () if plan.walls is before.walls else list(set(plan.walls).difference(before.walls))
    if not (new := set(_points(plan, walls)).difference(_points(before, ()))):
        return plan
    xs, ys = zip(*new, strict=True)
    if plan.picture:
        if min(*xs, *ys) < -1 or max(xs) > plan.width + 1 or max(ys) > plan.height + 1:
            raise BadInput("That is off the picture. Keep within its edges.")
        return plan
    if min(*xs, *ys) < 0:
        raise BadInput("That is off the top or the left of the map. Add paper on that side first.")
    if max(*xs, *ys) > LONGEST_SIDE:
        raise BadInput(f"A map is at most {LONGEST_SIDE} squares a side. Carry on in another, by stairs.")
    width, height = (
        side if max(far) <= side else min(LONGEST_SIDE, ceil(max(far)) + 2)
        for side, far in ((plan.width, xs), (plan.height, ys))
    )
    return replace(plan, width=width, height=height)


def _place(things: Sequence[T], id_: str) -> int:
    for place, each in enumerate(things):
        if each.id == id_:
            return place
    raise Refused(_GONE)


def _put(things: Sequence[T], id_: str, new: T) -> tuple[T, ...]:
    """In place of the one with that id, or else at the end."""
    place = _place(things, id_) if id_ else len(things)
    return (*things[:place], new, *things[place + 1 :])


def _long_enough(line: Segment) -> Segment:
    if lines.length(line) < _SHORTEST:
        raise BadInput("That has no length. Drag from one end of it to the other.")
    return line


def _sound(outline: floors.Outline) -> floors.Outline:
    drawn = shapely.Polygon(outline)
    if not drawn.is_valid or drawn.area < 0.2:
        raise BadInput("That room has no floor, or its sides cross. Drag it out from corner to corner.")
    return outline


def _carried(plan: Plan, by: Point, goes: Callable[[Point], bool]) -> Plan:
    """Moves what stands on the floor."""

    def to(at: Point) -> Point:
        return _shifted(at, by) if goes(at) else at

    return replace(
        plan,
        start=plan.start and to(plan.start),
        lamps=tuple(replace(each, at=to(each.at)) for each in plan.lamps),
        stairs=tuple(replace(each, at=to(each.at)) for each in plan.stairs),
        lurkers=tuple(replace(each, at=to(each.at)) for each in plan.lurkers),
        columns=tuple(map(to, plan.columns)),
        water=tuple(_shifted(at, by) if goes(_shifted(at, (0.5, 0.5))) else at for at in plan.water),
    )


def _shifted(at: Point, by: Point) -> Point:
    return round(at[0] + by[0], 3), round(at[1] + by[1], 3)


def _slid(line: Segment, by: Point) -> Segment:
    return (*_shifted(line[:2], by), *_shifted(line[2:], by))


@singledispatch
def _done(edit: object, plan: Plan) -> Plan:
    raise NotImplementedError(edit)


@_done.register
def _(edit: edits.DrawRoom, plan: Plan) -> Plan:
    ground, taken = floors.shape(_sound(edit.outline)), {room.name for room in plan.rooms}
    name = next(name for n in count(1) if (name := f"Room {n}") not in taken)
    annex = any(room.name and (floors.shape(room.outline) & ground).area > 0.1 for room in plan.rooms)
    nameless = not plan.picture and (annex or floors.is_narrow(edit.outline))
    plan = floors.refloored(plan, [*plan.rooms, Room(new_id(), edit.outline, "" if nameless else name)])
    return floors.linked(plan, len(plan.rooms) - 1, edit.doors)


@_done.register
def _(edit: edits.MarkRoom, plan: Plan) -> Plan:
    if not plan.picture or not (outline := floors.walled_in(plan, edit.at)):
        raise Refused("No walls close in that spot. Drag over the room instead.")
    if any(room.outline == outline[:2000] for room in plan.rooms):
        return plan
    return _done(edits.DrawRoom(do="draw_room", outline=outline[:2000]), plan)


@_done.register
def _(edit: edits.DrawCorridor, plan: Plan) -> Plan:
    if plan.picture:
        raise Refused("A picture has its own floor. Trace the corridor's walls instead.")
    path = list(floors.cells_along(edit.corners))
    if len(set(path)) < len(path):
        raise BadInput("That corridor runs over itself. Draw it in two goes.")
    return floors.tunnelled(plan, path, edit.doors)


@_done.register
def _(edit: edits.MoveRoom, plan: Plan) -> Plan:
    room = plan.rooms[_place(plan.rooms, edit.id)]
    ground, moved = floors.shape(room.outline), tuple(_shifted(at, edit.by) for at in room.outline)
    if not plan.picture:
        plan = _carried(plan, edit.by, lambda at: ground.contains(shapely.Point(at)))
    return _reshaped(plan, room, moved)


@_done.register
def _(edit: edits.ReshapeRoom, plan: Plan) -> Plan:
    return _reshaped(plan, plan.rooms[_place(plan.rooms, edit.id)], _sound(edit.outline))


def _reshaped(plan: Plan, room: Room, outline: floors.Outline) -> Plan:
    """A door or window in one of its outside walls goes where that wall goes."""
    place, outer = plan.rooms.index(room), floors.edges(plan).outer
    sides = list(zip(lines.round_about(room.outline), lines.round_about(outline), strict=False))

    shifts = {_shifted(new[:2], (-old[0], -old[1])) for old, new in sides}

    def follows(line: Segment) -> Segment | None:
        if len(shifts) == 1 and lines.curve_behind(line, [old for old, _ in sides]):
            return _slid(line, *shifts)
        for old, new in sides if lines.common([line], outer) else ():
            if lines.shared(line, old) and not lines.shared(line, new):
                for by in ((new[n] - old[n], new[n + 1] - old[n + 1]) for n in (0, 2)):
                    if all(lines.touches(new, end) for end in lines.ends(_slid(line, by))):
                        return _slid(line, by)
        return None

    going = {
        line: to for line in lines.near(floors.gaps(plan), [old for old, _ in sides]) if (to := follows(line))
    }
    doors, windows = plan.doors, plan.windows
    plan = _erased(
        plan, [door.id for door in doors if door.line in going], [w for w in windows if w in going]
    )
    plan = floors.refloored(plan, _put(plan.rooms, room.id, replace(room, outline=outline)))
    now = floors.edges(plan)
    wall = now.outer + now.inner
    going = {
        old: new for old, new in going.items() if lines.common([new], wall) or lines.curve_behind(new, wall)
    }
    for line in going.values():
        plan = floors.opened(plan, line)
    plan = replace(
        plan,
        doors=(*plan.doors, *(replace(door, line=going[door.line]) for door in doors if door.line in going)),
        windows=(*plan.windows, *(going[line] for line in windows if line in going)),
    )
    return floors.linked(plan, place, doors=True)


@_done.register
def _(edit: edits.DescribeRoom, plan: Plan) -> Plan:
    room = replace(
        plan.rooms[_place(plan.rooms, edit.id)], **edit.model_dump(exclude={"do"}, exclude_none=True)
    )
    return replace(plan, rooms=_put(plan.rooms, edit.id, room))


@_done.register
def _(edit: edits.Describe, plan: Plan) -> Plan:
    return replace(plan, **edit.model_dump(exclude={"do"}, exclude_none=True))


@_done.register
def _(edit: edits.DrawWalls, plan: Plan) -> Plan:
    new = lines.cut([_long_enough(line) for line in edit.lines], floors.gaps(plan))
    there = set(plan.walls) - set(floors.edges(plan).outer)
    new = [line for line in new if line not in there and (*line[2:], *line[:2]) not in there]
    return replace(plan, walls=(*plan.walls, *new))


@_done.register
def _(edit: edits.MoveWall, plan: Plan) -> Plan:
    to = _long_enough(edit.to)
    if edit.line in plan.windows:
        return _done(edits.CutWall(do="cut_wall", line=to, window=True), _erased(plan, [], [edit.line]))
    if edit.line not in plan.walls:
        raise Refused(_GONE)
    rest, found = _erased(plan, [], [edit.line]).walls, floors.edges(plan)
    goes = dict(zip(lines.ends(edit.line), lines.ends(to), strict=True))

    def stretched(line: Segment) -> Segment:
        if (line[:2] in goes or line[2:] in goes) and not lines.common([line], found.outer + found.inner):
            return (*goes.get(line[:2], line[:2]), *goes.get(line[2:], line[2:]))
        return line

    plan = replace(
        plan,
        windows=tuple(filter(lines.length, map(stretched, plan.windows))),
        doors=tuple(
            replace(door, line=line) for door in plan.doors if lines.length(line := stretched(door.line))
        ),
    )
    walls = [line for line in map(stretched, rest) if line[:2] != line[2:]]
    return replace(plan, walls=(*walls, *lines.cut([to], floors.gaps(plan))))


def _cleared(plan: Plan, gap: Segment) -> Plan:
    """Of wall, window and any door."""
    in_the_way = [door.id for door in plan.doors if lines.shared(gap, door.line)]
    return floors.opened(_erased(plan, in_the_way, []), _long_enough(gap))


@_done.register
def _(edit: edits.CutWall, plan: Plan) -> Plan:
    plan = _cleared(plan, edit.line)
    return replace(plan, windows=(*plan.windows, edit.line)) if edit.window else plan


@_done.register
def _(edit: edits.PutDoor, plan: Plan) -> Plan:
    door = Door(edit.id or new_id(), edit.line, edit.state, edit.bars)
    if edit.id and plan.doors[_place(plan.doors, edit.id)].line == edit.line:
        return replace(plan, doors=_put(plan.doors, edit.id, door))
    plan = _cleared(_erased(plan, [door.id], []), edit.line)
    return replace(plan, doors=(*plan.doors, door))


@_done.register
def _(edit: edits.PutStairs, plan: Plan) -> Plan:
    if edit.facing == (0, 0):
        raise BadInput("Stairs must go down in some direction. Give one, such as 0, 1.")
    return replace(
        plan, stairs=_put(plan.stairs, edit.id, Stairs(edit.id or new_id(), edit.at, edit.to, edit.facing))
    )


@_done.register
def _(edit: edits.PutFoe, plan: Plan) -> Plan:
    return replace(plan, lurkers=_put(plan.lurkers, edit.id, Lurker(edit.id or new_id(), edit.foe, edit.at)))


@_done.register
def _(edit: edits.PutLamp, plan: Plan) -> Plan:
    others = (lamp for lamp in plan.lamps if lamp.at not in (edit.instead_of, edit.at))
    return replace(plan, lamps=(*others, Lamp(edit.at, edit.reach, edit.colour)))


@_done.register
def _(edit: edits.PutStart, plan: Plan) -> Plan:
    return replace(plan, start=edit.at)


@_done.register
def _(edit: edits.Erase, plan: Plan) -> Plan:
    plan, ids = _erased(plan, edit.ids, edit.lines), set(edit.ids)
    rooms = [room for room in plan.rooms if room.id not in ids]
    lost = floors.shape(())
    if len(rooms) < len(plan.rooms):
        if not plan.picture:
            was, now = (
                shapely.union_all([floors.shape(r.outline) for r in some]) for some in (plan.rooms, rooms)
            )
            lost = was.difference(now)
        plan = floors.refloored(plan, rooms)

    def stays(at: Point) -> bool:
        return not lost.contains(shapely.Point(at))

    return replace(
        plan,
        start=plan.start if plan.start and not edit.start and stays(plan.start) else None,
        lamps=tuple(each for each in plan.lamps if each.at not in edit.lamps and stays(each.at)),
        stairs=tuple(each for each in plan.stairs if each.id not in ids and stays(each.at)),
        lurkers=tuple(each for each in plan.lurkers if each.id not in ids and stays(each.at)),
        columns=tuple(filter(stays, plan.columns)),
        water=tuple(at for at in plan.water if stays(_shifted(at, (0.5, 0.5)))),
    )


def _erased(plan: Plan, ids: Sequence[str], gone: Sequence[Segment]) -> Plan:
    """Without those doors, windows and walls."""
    owed, walls = set(gone), []
    for line in plan.walls if gone else ():
        if line in owed:
            owed.remove(line)
        else:
            walls.append(line)
    holes = [door.line for door in plan.doors if door.id in ids] + [w for w in plan.windows if w in owed]
    plan = replace(
        plan,
        walls=tuple(walls) if gone else plan.walls,
        doors=tuple(door for door in plan.doors if door.id not in ids),
        windows=tuple(line for line in plan.windows if line not in owed),
    )
    for hole in holes:
        plan = floors.mended(plan, hole)
    return plan


@_done.register
def _(edit: edits.Resize, plan: Plan) -> Plan:
    if plan.picture:
        raise Refused("A picture's size in squares comes from its grid. Fit the grid instead.")
    if any(by := edit.shift):
        plan = replace(
            _carried(plan, by, lambda _: True),
            walls=tuple(_slid(line, by) for line in plan.walls),
            windows=tuple(_slid(line, by) for line in plan.windows),
            doors=tuple(replace(door, line=_slid(door.line, by)) for door in plan.doors),
            rooms=tuple(replace(r, outline=tuple(_shifted(at, by) for at in r.outline)) for r in plan.rooms),
        )
    xs, ys = zip((0, 0), *_points(plan, plan.walls), strict=True)
    if min(*xs, *ys) < 0 or max(xs) > edit.width or max(ys) > edit.height:
        raise Refused(
            f"That would cut off some of the drawing, which needs {ceil(max(xs))} by {ceil(max(ys))} squares. "
            "Move or erase that part first."
        )
    return replace(plan, width=edit.width, height=edit.height)
