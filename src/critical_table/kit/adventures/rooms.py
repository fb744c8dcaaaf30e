"""Scenes that are rooms of a map: bringing the party there, placing their foes, and noticing who walks in."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import product
from math import ceil, dist, floor
from typing import TYPE_CHECKING, Any

from critical_table.engine import GM, Context
from critical_table.errors import TableError
from critical_table.kit.adventures import ADVENTURES, Adventure, Scene, whereabouts
from critical_table.kit.adventures.marching import march, square_at
from critical_table.kit.adventures.owning import hostile_foes
from critical_table.kit.cast import add_foes
from critical_table.kit.game import game_of
from critical_table.kit.mat import laying, looking, lurkers
from critical_table.kit.mat.placing import free_test, squares_near
from critical_table.kit.mat.plans import ground_of
from critical_table.kit.mat.sight import Area, area_seen, eyes_of, within
from critical_table.kit.names import find_room
from critical_table.kit.state import Spot, TableState
from critical_table.maps import known
from critical_table.maps.plan import MAPS, Plan

if TYPE_CHECKING:
    from shapely import Geometry

#: Ours: a room's foes stand about this far from the party.
_STAND_OFF = 4


def _shape_of(plan: Plan, room: str) -> "Geometry | None":
    import shapely

    found = find_room(room, (each for each in plan.rooms if len(each.outline) > 2)) if room else None
    return shapely.make_valid(shapely.Polygon(found.outline)) if found else None


@lru_cache(maxsize=1024)
def squares_of(plan: Plan, room: str) -> frozenset[Spot]:
    """The middle of each square of the room of this name. Empty if there is none."""
    import shapely

    if (shape := _shape_of(plan, room)) is None:
        return frozenset()
    left, top, right, bottom = shapely.bounds(shape)
    across = range(max(0, floor(left)), ceil(min(right, plan.width)))
    down = range(max(0, floor(top)), ceil(min(bottom, plan.height)))
    spots = [(x + 0.5, y + 0.5) for x, y in product(across, down)]
    inside = shapely.contains_xy(shape, spots) if spots else ()
    return frozenset(spot for spot, is_in in zip(spots, inside, strict=True) if is_in)


def _floor_of(ctx: Context[Any], scene: Scene) -> frozenset[Spot]:
    """Its room, if its map is on the table."""
    ground = ground_of(ctx) if scene.room else None
    in_play = ground and ground.plan.name.casefold() == scene.map.casefold()
    return squares_of(ground.plan, scene.room) if ground and in_play else frozenset()


def _holds_a_hero(ctx: Context[Any], squares: frozenset[Spot]) -> bool:
    spots = ctx.state.mat.spots
    return any(square_at(spots[id_]) in squares for id_ in ctx.state.heroes if id_ in spots)


def _rooms_in_play(ctx: Context[Any], adventure: Adventure) -> Iterator[tuple[Scene, frozenset[Spot]]]:
    """Where a room has several scenes, walking in begins the first."""
    seen = set()
    for scene in adventure.scenes:
        if scene.room.casefold() not in seen and (squares := _floor_of(ctx, scene)):
            seen.add(scene.room.casefold())
            yield scene, squares


def _occupied(ctx: Context[Any], adventure: Adventure) -> tuple[str, ...]:
    return tuple(each.room for each, squares in _rooms_in_play(ctx, adventure) if _holds_a_hero(ctx, squares))


def come_upon(ctx: Context[Any]) -> Scene | None:
    """Nothing begins while a fight or a step is being played.

    A room that was played waits until the present one is empty: whoever crosses it may only be catching up.
    With no GM nobody moves the companions, so there a player's own walk back is enough.
    """
    state, story = ctx.state, ctx.state.story
    busy = not state.mat.map or state.fight.on or story.awaiting is not None or story.beaten
    found, ground = (None, None) if busy else (whereabouts(story, ctx.content), ground_of(ctx))
    if not (found and ground):
        return None
    adventure, current = found
    before, story.rooms = story.rooms, _occupied(ctx, adventure)
    stays = (ctx.by_gm or not ctx.narrated) and _holds_a_hero(ctx, _floor_of(ctx, current))
    for scene, squares in sorted(_rooms_in_play(ctx, adventure), key=lambda e: e[0].name in story.visits):
        if (scene.map.casefold(), scene.room.casefold()) == (current.map.casefold(), current.room.casefold()):
            continue
        if scene.room in story.rooms and scene.room not in before:
            if not (stays and scene.name in story.visits):
                return scene
            if not ctx.narrated:
                story.rooms = tuple(each for each in story.rooms if each != scene.room)
        unvisited = scene.on_sight and scene.name not in story.visits
        if unvisited and within(area_seen(eyes_of(game_of(ctx), state, ground)), squares):
            return scene
    return None


def is_laid_out(state: TableState, plan: Plan) -> bool:
    return state.mat.on and state.mat.map == (plan.id or plan.name)


def leave_the_last_map(ctx: Context[Any], coming: Adventure) -> None:
    """A map of the adventure before is put away. Any other was laid out on purpose, and stays."""
    story = ctx.state.story
    last = ctx.content[ADVENTURES].find(story.ending.adventure if story.ending else story.adventure)
    names = {each.map for each in last.scenes} - {coming.scenes[0].map} if last else ()
    if any((plan := ctx.content[MAPS].find(name)) and is_laid_out(ctx.state, plan) for name in names):
        laying.set_mat(ctx, on=False)


def set_the_stage(ctx: Context[Any], scene: Scene, *, on_foot: bool, wake: bool) -> None:
    """Lay out the scene's map and walk the party to its room. `wake` brings on the foes that were placed there.

    A playtest does without the map, and takes only those foes from it.
    """
    state, plan = ctx.state, ctx.content[MAPS].find(scene.map) if scene.map else None
    if state.mat.map and not ctx.hasty and (found := whereabouts(state.story, ctx.content)):
        state.story.rooms = _occupied(ctx, found[0])  # In a scene off the map, nobody has just walked in.
    if plan is None:
        if scene.map:
            ctx.tell("The map {name} is missing.", name=scene.map, to=GM, tone="warning")
        return
    squares = squares_of(plan, scene.room)
    if ctx.hasty:
        for lurker in (each for each in plan.lurkers if wake and square_at(each.at) in squares):
            with suppress(TableError):
                add_foes(ctx, lurker.foe)
        return
    if not is_laid_out(state, plan):
        if scene.map_offered:
            return
        laying.use_map(ctx, plan.name, foes_follow=False)
    ground = ground_of(ctx)
    if ground and squares and state.heroes and not on_foot and not _holds_a_hero(ctx, squares):
        march(ctx, ground, squares, list(_areas_for_a_walk(ctx, plan, scene)))
    for each in lurkers.waiting(state.mat, plan) if wake else ():
        if square_at(each.at) in squares:
            with suppress(TableError):
                lurkers.wake_foes(ctx, *each.at)
    enemies = hostile_foes(ctx.game, state)
    state.story.foes = tuple(foe.id for foe in enemies if square_at(state.mat.spots[foe.id]) in squares)
    if found := whereabouts(state.story, ctx.content):
        state.story.rooms = _occupied(ctx, found[0])


def _areas_for_a_walk(ctx: Context[Any], plan: Plan, goal: Scene) -> Iterator[Area]:
    """Where a walk to a scene's room had best stay: out of the story's other rooms, or else of those still to come."""
    import shapely

    story = ctx.state.story
    if not (found := whereabouts(story, ctx.content)):
        return
    ends = [goal.room, *_occupied(ctx, found[0])]
    others = [scene for scene, _ in _rooms_in_play(ctx, found[0]) if scene.room not in ends]
    to_come = [scene for scene in others if scene.name not in story.visits]
    for scenes in filter(None, (others, to_come if to_come != others else [])):
        barred, free = (
            shapely.union_all([_shape_of(plan, name) for name in names])
            for names in ([each.room for each in scenes], ends)
        )
        yield known.of(shapely.box(0, 0, plan.width, plan.height) - (barred - free), plan.width, plan.height)


def foes_as_they_stand(ctx: Context[Any]) -> dict[str, Spot | None]:
    state = ctx.state
    return {
        id_: None if ctx.game.is_down(state, foe) else state.mat.spots.get(id_)
        for id_, foe in state.foes.items()
    }


def place_foes(
    ctx: Context[Any], scene: Scene, new: Sequence[str], before: Mapping[str, Spot | None]
) -> None:
    """In the scene's room: where the foes that they replace stood, and else a few steps from the party.

    A room that was dragged over a picture takes in rock as well, so squares that can be walked to come first.
    """
    state, mat, squares = ctx.state, ctx.state.mat, _floor_of(ctx, scene)
    party = [mat.spots[id_] for id_ in state.heroes if id_ in mat.spots]
    if not (squares and party) or state.fight.on or not (ground := ground_of(ctx)):
        return
    foremost = min(party, key=lambda at: min(dist(at, spot) for spot in squares))
    walkable = frozenset(squares_near(ground, foremost))
    vacated = [at for id_, at in before.items() if at and id_ not in state.foes and square_at(at) in squares]
    apart = sorted(squares, key=lambda spot: (abs(min(dist(spot, at) for at in party) - _STAND_OFF), spot))
    apart.sort(key=lambda spot: spot not in walkable)
    for id_ in new:
        del mat.spots[id_]
    for id_ in new:
        free = free_test(state, state.foes[id_], of_unseen=True)
        mat.spots[id_] = next(filter(free, (*vacated, *apart)), apart[0])
    looking.notice(ctx)


def leave_the_rest_waiting(ctx: Context[Any]) -> None:
    """Foes elsewhere on the map have no part in a scene's fight until they are seen."""
    state = ctx.state
    others = [
        foe for foe in hostile_foes(ctx.game, state) if foe.out_of_sight and foe.id not in state.story.foes
    ]
    if others and ground_of(ctx):
        lurkers.leave_waiting(ctx, others)
