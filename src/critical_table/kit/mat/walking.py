"""The moves that shift tokens."""

from itertools import chain, islice, pairwise, product
from math import dist
from typing import Annotated, Any

from critical_table.content.values import between
from critical_table.engine import GM, Actions, Context, Refused
from critical_table.kit.game import game_of
from critical_table.kit.mat import looking
from critical_table.kit.mat.placing import on_mat
from critical_table.kit.mat.plans import Ground, ground_of, require_mat
from critical_table.kit.mat.routes import cut, length, measure, nearest_on, paces, route
from critical_table.kit.mat.sight import area_known, around, within
from critical_table.kit.state import Combatant, Spot

MOVES = Actions()
_MOST_TRIES = 8
_NO_WAY = "There is no way there: walls or shut doors stand between. Open a door, or move the token freely."
_NO_KNOWN_WAY = "You know of no way there. Go where you can see, or open a door."


@MOVES.add("Move on the mat", actor="who")
def move_token(
    ctx: Context[Any], who: Combatant, x: float, y: float, freely: bool = False, partway: bool = False
) -> None:
    """On a map it goes round walls and shut doors. The GM may move a token `freely`, whatever the game allows.

    Players walk only where the party knows the map. With `partway`, a step into the unknown stops at its edge.
    """
    state = ctx.state
    require_mat(state)
    was_unseen = who.out_of_sight
    goal = _edge_of_the_known(ctx, who, on_mat(state, (x, y))) if partway and not ctx.by_gm else (x, y)
    far = _go(ctx, who, goal, freely=freely and ctx.by_gm)
    if state.mat.map:
        looking.notice(ctx)
    if ctx.wordy:
        words, to = "{who} {who:moves/move} {far}.", GM if was_unseen else None
        ctx.tell(words, who=who, far=measure(ctx, f"{far:.1f}"), to=to, tone="detail", **_exploring(ctx))


def _edge_of_the_known(ctx: Context[Any], who: Combatant, goal: Spot) -> Spot:
    """The known square with a way to it that is nearest to a goal in the unknown, if that is any nearer."""
    start, area = ctx.state.mat.spots[who.id], area_known(ctx.state.mat)
    if within(area, around(goal)):
        return goal
    squares = {
        (x // 1 + across + 0.5, y // 1 + down + 0.5)
        for x, y in paces([goal, start], 1)
        for across, down in product(range(-2, 3), repeat=2)
    }
    nearer = (spot for spot in squares if dist(spot, goal) < dist(start, goal) - 0.5 and within(area, [spot]))
    best = sorted(nearer, key=lambda spot: (dist(spot, goal), spot))[:_MOST_TRIES]
    return next((spot for spot in best if route(ctx, start, spot)), goal)


def _exploring(ctx: Context[Any]) -> dict[str, Any]:
    """The log keeps only the latest line that has this fact."""
    return {"passing": 1} if ctx.state.mat.map and not ctx.state.fight.on else {}


def _go(ctx: Context[Any], who: Combatant, to: Spot, *, freely: bool) -> float:
    """Returns the inches gone."""
    state, mat = ctx.state, ctx.state.mat
    start, goal = mat.spots[who.id], on_mat(state, to)
    if not mat.map or (ground := ground_of(ctx)) is None:
        mat.spots[who.id] = goal if freely else on_mat(state, game_of(ctx).walk(ctx, who, goal))
        return dist(start, mat.spots[who.id])
    goal = ground.terrain.landing(goal)
    if freely:
        mat.spots[who.id] = goal
        mat.trails.pop(who.id, None)
        return dist(start, goal)
    way = route(ctx, start, goal)
    if way is None:
        raise Refused(_NO_WAY if ctx.by_gm else _NO_KNOWN_WAY)
    if mat.last_seen and not ctx.by_gm and not ctx.previewing:
        way = _until_stopped(ground, way)
    way = _as_far_as(way, game_of(ctx).walk(ctx, who, way[-1]))
    end = way[-1] if way[-1] == goal else ground.terrain.landing(_rounded(way[-1]))
    mat.spots[who.id], mat.trails[who.id] = end, as_trail(way, end)
    return length(way)


def _until_stopped(ground: Ground, way: list[Spot]) -> list[Spot]:
    """A door that the party left open may have been shut since."""
    for one, other in pairwise(paces(way, 0.5)):
        if not ground.clear(one, other):
            return _as_far_as(way, one)
    return way


def _as_far_as(way: list[Spot], end: Spot) -> list[Spot]:
    """A game that knows nothing of walls answers with a spot on the straight line, which stands for a distance."""
    if end == way[-1]:
        return way
    for index, leg in enumerate(pairwise(way), 1):
        if dist(nearest_on(*leg, end), end) < 0.02:
            return [*way[:index], end]
    return cut(way, dist(way[0], end))


def as_trail(way: list[Spot], end: Spot) -> tuple[Spot, ...]:
    """As the mat keeps it."""
    return *map(_rounded, way[:-1]), end


def _rounded(spot: Spot) -> Spot:
    return round(spot[0], 2), round(spot[1], 2)


@MOVES.add("Move several on the mat")
def move_tokens(
    ctx: Context[Any], x: float, y: float, who: list[Combatant] | None = None, freely: bool = False
) -> None:
    """The first of `who` goes to the spot, and the others keep their places around it where there is room.

    With no `who` it is the party, led by whoever is nearest. Those who cannot go stay behind.
    """
    game, state, mat = game_of(ctx), ctx.state, ctx.state.mat
    require_mat(state)
    friends = (
        foe for foe in state.foes.values() if game.is_friend(state, foe) and not game.is_down(state, foe)
    )
    group = who or sorted(
        [*state.heroes.values(), *friends], key=lambda each: (each.unseen, dist(mat.spots[each.id], (x, y)))
    )
    if not group:
        raise Refused("There is nobody to move. Add a hero first.")
    moved: list[Combatant] = []
    stayed: list[Combatant] = []
    refusal = Refused()
    for figure, goal in zip(group, _formation(ctx, group, on_mat(state, (x, y))), strict=True):
        try:
            _go(ctx, figure, goal, freely=freely)
            moved.append(figure)
        except Refused as error:
            refusal = refusal if stayed else error
            stayed.append(figure)
    if not moved:
        raise refusal
    looking.notice(ctx)
    seen = [each for each in moved if not each.unseen] or moved
    words = "{who} move." if len(seen) > 1 else "{who} {who:moves/move}."
    ctx.tell(words, who=seen if len(seen) > 1 else seen[0], tone="detail", **_exploring(ctx))
    if stayed:
        ctx.tell("Left behind: {who}. {why}", who=stayed, why=str(refusal), to=GM, tone="warning")


def _formation(ctx: Context[Any], group: list[Combatant], goal: Spot) -> list[Spot]:
    state, mat, ground = ctx.state, ctx.state.mat, ground_of(ctx)
    x, y = mat.spots[group[0].id]
    kept = [
        on_mat(state, (goal[0] + at[0] - x, goal[1] + at[1] - y)) for at in (mat.spots[e.id] for e in group)
    ]
    if ground is None:
        return kept
    goal, terrain = ground.terrain.landing(goal), ground.terrain
    others = (each for each in state.figures() if each not in group and not each.unseen)
    taken = [(mat.spots[each.id], mat.sizes.get(each.id, 1)) for each in others]
    squares = list(islice(terrain.spots_near(goal, ground.opened), 4 * len(group) + len(taken)))
    places: list[Spot] = []
    for figure, wanted in zip(group, kept, strict=True):
        size = mat.sizes.get(figure.id, 1)
        near = dist(goal, wanted) <= 2 + len(group) and ground.clear(goal, wanted)
        free = (
            spot
            for spot in chain([wanted] * near, squares)
            if all(dist(spot, other) > (size + room) / 2 - 0.02 for other, room in taken)
        )
        places.append(next(free, goal) if places else goal)
        if not figure.unseen or group[0].unseen:
            taken.append((places[-1], size))
    return places


@MOVES.add("Set a token's size")
def token_size(ctx: Context[Any], who: Combatant, size: Annotated[float, between(0.5, 8)] = 1) -> None:
    """In squares across."""
    require_mat(ctx.state)
    ctx.state.mat.sizes[who.id] = size
    ctx.tell("{who's} token is {size} across.", who=who, size=measure(ctx, f"{size:g}"), to=GM, tone="detail")
