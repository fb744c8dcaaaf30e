"""Walking the whole party to a room, when the story takes it there."""

from collections.abc import Sequence
from itertools import product
from math import dist, floor
from typing import Any

from critical_table.engine import Context, Refused
from critical_table.kit.mat import looking, walking
from critical_table.kit.mat.plans import Ground, door_state, ground_of
from critical_table.kit.mat.routes import paces
from critical_table.kit.mat.sight import Area
from critical_table.kit.state import Spot

_PLAINEST_FIRST = (("shut",), ("shut", "locked"), ("shut", "locked", "secret"))


def square_at(spot: Spot) -> Spot:
    return floor(spot[0]) + 0.5, floor(spot[1]) + 0.5


def march(ctx: Context[Any], ground: Ground, squares: frozenset[Spot], areas: Sequence[Area]) -> None:
    """By the plainest doors that lead there, which are left open, and in the first of the `areas` with a way."""
    import shapely

    mat, trails = ctx.state.mat, ctx.state.mat.trails.copy()
    start = mat.spots[next(iter(ctx.state.heroes))]
    xs, ys = zip(*squares, strict=True)
    goal = min(sorted(squares), key=lambda spot: dist(spot, (sum(xs) / len(xs), sum(ys) / len(ys))))
    for passable, area in product(_PLAINEST_FIRST, (*areas, None)):
        doors = [door for door in ground.plan.doors if door_state(mat, door) in passable]
        way = ground.terrain.way(start, goal, ground.opened | {door.id for door in doors}, area)
        if way and len(way) > 1:
            path = shapely.LineString(way)
            for door in doors:
                if path.distance(shapely.LineString([door.line[:2], door.line[2:]])) < 0.2:
                    mat.doors[door.id] = "open"
            goal = [*(spot for spot in map(square_at, paces(way, 1)) if spot in squares), goal][:2][-1]
            break
    else:  # Its middle may be a pillar or rock.
        every_door = frozenset(door.id for door in ground.plan.doors)
        walkable = squares.intersection(ground.terrain.spots_near(start, every_door))
        if walkable and goal not in walkable:
            march(ctx, ground, walkable, areas)
            return
    try:
        walking.move_tokens(ctx, *goal)
    except Refused:
        walking.move_tokens(ctx, *goal, freely=True)
    if area and (now := ground_of(ctx)):
        for id_, trail in mat.trails.items():
            if trail is not trails.get(id_) and (
                way := now.terrain.way(trail[0], trail[-1], now.opened, area)
            ):
                mat.trails[id_] = walking.as_trail(way, trail[-1])
    looking.look(ctx, trails)
