"""Finding a token a place: in its side's ranks on a plain mat, and on free floor on a map."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain, islice, product
from math import dist
from typing import Any

from critical_table.engine import Context, Figure
from critical_table.kit.game import game_of
from critical_table.kit.mat.plans import Ground, ground_of
from critical_table.kit.mat.sight import area_seen, area_shown, around, eyes_of, shown_test, within
from critical_table.kit.state import Spot, TableState
from critical_table.maps.keeping import kept_with_plan
from critical_table.maps.plan import Plan

_SPACING = 2.5
#: Ours: foes turn up this far from the nearest hero, where there is room.
_STAND_OFF = 6
_MOST_SQUARES = 400


def place(ctx: Context[Any], figure: Figure, near: Spot | None = None) -> None:
    """Give a figure the first free spot on its side: the party to the left, its enemies to the right.

    On a map the party stands together, `near` a spot if one is given, and its enemies a little way off in its sight.
    Unseen foes take up no room from those that are seen, since a gap in the ranks would show where they are.
    """
    state, mat = ctx.state, ctx.state.mat
    if not mat.on or figure.id in mat.spots:
        return
    friendly = figure.id in state.heroes or game_of(ctx).is_friend(state, figure)
    if ground := ground_of(ctx):
        mat.spots[figure.id] = _on_the_map(ctx, ground, figure, near, friendly=friendly)
        return
    free = free_test(state, figure)
    for spot in _ranks(state, -1 if friendly else 1):
        if free(spot):
            break
    mat.spots[figure.id] = spot


def _on_the_map(
    ctx: Context[Any], ground: Ground, figure: Figure, near: Spot | None, *, friendly: bool
) -> Spot:
    state, plan = ctx.state, ground.plan
    heroes = [state.mat.spots[id_] for id_ in state.heroes if id_ in state.mat.spots]
    anchor = nearest_floor(plan, near or next(iter(heroes), None) or start_of(plan))
    facing = () if friendly or near else _facing(ctx, ground, anchor, heroes or [anchor])
    shown = shown_test(game_of(ctx), state, ground)
    seems_free, is_free = free_test(state, figure), free_test(state, figure, of_unseen=True)
    for spot in chain(facing, _floor_near(ground, anchor)):
        if seems_free(spot) and (figure.id in state.heroes or shown(spot, 1) or is_free(spot)):
            return spot
    return ground.terrain.landing(anchor)


def _facing(ctx: Context[Any], ground: Ground, anchor: Spot, heroes: list[Spot]) -> list[Spot]:
    """The squares in the party's sight, best first: beside the foes that it can see, and not at its elbow."""
    game, state = game_of(ctx), ctx.state
    seen, shown = area_seen(eyes_of(game, state, ground)), area_shown(game, state, ground)
    squares = [spot for spot in squares_near(ground, anchor) if within(seen, [spot])]
    if not squares:
        return []
    apart = {spot: abs(min(dist(spot, hero) for hero in heroes) - _STAND_OFF) for spot in squares}
    others = (
        state.mat.spots[each.id]
        for each in state.foes.values()
        if each.id in state.mat.spots
        and not (each.unseen or game.is_friend(state, each) or game.is_down(state, each))
    )

    def elbow_room(spot: Spot) -> int:
        return sum((spot[0] + x, spot[1] + y) in apart for x, y in product((-1, 0, 1), repeat=2))

    first = next(others, None) or min(squares, key=lambda spot: apart[spot] - elbow_room(spot) / 2)
    return sorted(
        squares, key=lambda spot: (not within(shown, [spot]), apart[spot] + dist(spot, first), spot)
    )


@lru_cache(maxsize=8)
def squares_near(ground: Ground, anchor: Spot) -> tuple[Spot, ...]:
    """The nearest floor that can be walked to from here without opening a door."""
    squares = islice(ground.terrain.spots_near(anchor, ground.opened), _MOST_SQUARES)
    return tuple(spot for spot in squares if on_floor(ground.plan, spot))


def _floor_near(ground: Ground, spot: Spot) -> Iterator[Spot]:
    """Squares that can be walked to from here, nearest first, and then those behind doors."""
    for opened in (ground.opened, frozenset(door.id for door in ground.plan.doors)):
        squares = islice(ground.terrain.spots_near(spot, opened), 4 * _MOST_SQUARES)
        yield from (each for each in squares if on_floor(ground.plan, each))


def start_of(plan: Plan) -> Spot:
    """Where the party arrives. Failing a word from the plan, rooms, lamps and doors show where there is floor."""
    if plan.start and on_floor(plan, plan.start):
        return plan.start
    if plan.rooms and len(plan.rooms[0].outline) > 2:
        import shapely

        inside = shapely.Polygon(plan.rooms[0].outline).point_on_surface()
        return inside.x, inside.y
    beside_doors = (
        ((x + x2 + y2 - y) / 2, (y + y2 + x - x2) / 2) for x, y, x2, y2 in (d.line for d in plan.doors)
    )
    hints = chain((lamp.at for lamp in plan.lamps), beside_doors)
    return next((spot for spot in hints if on_floor(plan, spot)), (plan.width / 2, plan.height / 2))


@lru_cache(maxsize=2048)
def on_floor(plan: Plan, spot: Spot) -> bool:
    """Only a map that is drawn from its rooms knows floor from rock."""
    if not (0 <= spot[0] <= plan.width and 0 <= spot[1] <= plan.height):
        return False
    if plan.picture or not plan.rooms:
        return True
    import shapely

    return any(shapely.intersects_xy(_floor(plan), *near) for near in around(spot, 0.01))


def nearest_floor(plan: Plan, spot: Spot) -> Spot:
    spot = min(max(spot[0], 0), plan.width), min(max(spot[1], 0), plan.height)
    if on_floor(plan, spot):
        return spot
    import shapely

    inner = _floor(plan).buffer(-0.3) & shapely.box(0, 0, plan.width, plan.height)
    if not inner.area:
        return start_of(plan)
    x, y = shapely.shortest_line(inner, shapely.Point(spot)).coords[0]
    return x, y


@kept_with_plan()
def _floor(plan: Plan) -> Any:
    import shapely

    rooms = [shapely.Polygon(room.outline) for room in plan.rooms if len(room.outline) > 2]
    floor = shapely.union_all(shapely.make_valid(rooms))
    shapely.prepare(floor)
    return floor


def free_test(state: TableState, figure: Figure, *, of_unseen: bool = False) -> Callable[[Spot], bool]:
    """Whether its token would stand clear of the others at a spot."""
    mat = state.mat
    own = mat.sizes.get(figure.id, 1)
    taken = [
        (mat.spots[each.id], (own + mat.sizes.get(each.id, 1)) / 2 - 0.02)
        for each in state.figures()
        if each.id in mat.spots and each is not figure and (of_unseen or figure.hidden or not each.unseen)
    ]
    return lambda spot: all(dist(spot, other) > room for other, room in taken)


def _ranks(state: TableState, side: int) -> Iterator[Spot]:
    """Columns of spots from a side's front line back to the edge; then, for a crowd, every square of its half."""
    mat = state.mat
    for spacing, front in ((_SPACING, mat.width / 6), (1, 0.5)):
        rows = max(1, int(mat.height / spacing) - 1)
        for column in range(int((mat.width / 2 - 0.5 - front) / spacing) + 1):
            x = mat.width / 2 + side * (front + column * spacing)
            for row in range(rows):
                yield on_mat(state, (x, mat.height / 2 + (row + 1) // 2 * (-1) ** row * spacing))


def on_mat(state: TableState, spot: Spot) -> Spot:
    x, y = spot
    return round(min(max(x, 0.5), state.mat.width - 0.5), 2), round(
        min(max(y, 0.5), state.mat.height - 0.5), 2
    )
