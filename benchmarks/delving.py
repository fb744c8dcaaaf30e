"""Dark dungeons, and a party's moves through every room of them, worked out before the clock starts."""

from dataclasses import replace
from itertools import count, cycle
from math import dist
from random import Random

from critical_table.kit.mat.routes import nearest_on, paces
from critical_table.maps.chambers import Look
from critical_table.maps.digging import dig
from critical_table.maps.terrain import Terrain
from critical_table.table.files import maps

ROOMS = 20
_WORDS = ("", "", "", "small", "small", "large columns", "long", "round", "octagon", "cross", "cave", "water")
#: Squares past the leader that each goes. So one of four heroes walks six.
_FURTHER = 1.5
_PACE = 0.25


def dungeon(name, rng):
    """As `ctable generate` digs them, but with no foes and no locks."""
    looks = [Look(f"Room {n}", frozenset(rng.choice(_WORDS).split())) for n in range(ROOMS)]
    plan = dig(name, looks[1:], looks[0], [], rng)
    return replace(plan, dark=True, doors=tuple(replace(door, state="shut") for door in plan.doors))


def tour(plan):
    """Spots close together, from the way in to the nearest room not yet entered, and so on."""
    terrain, opened = Terrain(plan), frozenset(door.id for door in plan.doors)
    outlines = (zip(*room.outline, strict=True) for room in plan.rooms if room.name)
    rooms, way = [tuple((min(each) + max(each)) / 2 for each in sides) for sides in outlines], [plan.start]
    while rooms:
        rooms.sort(key=lambda room: dist(room, way[-1]))
        near = {room: list(paces(terrain.way(way[-1], room, opened), _PACE)) for room in rooms[:3]}
        rooms.remove(nearest := min(near, key=lambda room: len(near[room])))
        way += near[nearest][1:]
    return way


def through(plan, heroes):
    """The hindmost hero walks to the front and a little further, and opens any door that stops them."""
    shut, walkers, gone = list(plan.doors), cycle(heroes), 0
    for x, y in tour(plan):
        gone += _PACE
        door = next((e for e in shut if dist((x, y), nearest_on(e.line[:2], e.line[2:], (x, y))) < 0.6), None)
        if door or gone >= _FURTHER:
            who, gone = next(walkers), 0
            yield who, "move_token", {"who": who, "x": round(x, 2), "y": round(y, 2), "partway": True}
        if door:
            shut.remove(door)
            left, top, right, bottom = door.line
            yield who, "door", {"who": who, "x": (left + right) / 2, "y": (top + bottom) / 2}


def prepare(table, name, steps):
    """Lays out the first level. Returns at least so many moves, each with its hero, or None for the GM."""
    table.do("clear_foes")
    heroes, rng, moves = list(table.view()["state"]["heroes"]), Random(name), []
    levels = (dungeon(f"Level {level}", rng) for level in count(1))
    while len(moves) <= steps:
        plan = maps.save(table.campaign, next(levels), "Dig a level")
        moves += [(None, "use_map", {"map": plan.name}), *through(plan, heroes)]
    table.do(*moves[0][1:])
    return moves[1:]
