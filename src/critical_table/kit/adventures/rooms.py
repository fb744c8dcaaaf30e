"""Scenes that are rooms of a map: bringing the party there, placing their foes, and noticing who walks in."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import product
from math import ceil, dist, floor
from typing import Any

from critical_table.engine import GM, Context, Refused
from critical_table.errors import TableError
from critical_table.kit.adventures import ADVENTURES, Adventure, Scene, whereabouts
from critical_table.kit.adventures.owning import hostile_foes
from critical_table.kit.cast import add_foes
from critical_table.kit.game import game_of
from critical_table.kit.mat import laying, looking, lurkers, walking
from critical_table.kit.mat.placing import free_test, squares_near
from critical_table.kit.mat.plans import Ground, door_state, ground_of
from critical_table.kit.mat.routes import paces
from critical_table.kit.mat.sight import area_seen, eyes_of, within
from critical_table.kit.names import find_room
from critical_table.kit.state import Spot, TableState
from critical_table.maps.plan import MAPS, Plan

#: Ours: a room's foes stand about this far from the party.
_STAND_OFF = 4


@lru_cache(maxsize=1024)
def squares_of(plan: Plan, room: str) -> frozenset[Spot]:
    """The middle of each square of the room of this name. Empty if there is none."""
    import shapely

    found = find_room(room, (each for each in plan.rooms if len(each.outline) > 2)) if room else None
    if found is None:
        return frozenset()
    shape = shapely.make_valid(shapely.Polygon(found.outline))
    left, top, right, bottom = shapely.bounds(shape)
    across = range(max(0, floor(left)), ceil(min(right, plan.width)))
    down = range(max(0, floor(top)), ceil(min(bottom, plan.height)))
    spots = [(x + 0.5, y + 0.5) for x, y in product(across, down)]
    inside = shapely.contains_xy(shape, spots) if spots else ()
    return frozenset(spot for spot, is_in in zip(spots, inside, strict=True) if is_in)


def _square(spot: Spot) -> Spot:
    return floor(spot[0]) + 0.5, floor(spot[1]) + 0.5


def _floor_of(ctx: Context[Any], scene: Scene) -> frozenset[Spot]:
    """Its room, if its map is on the table."""
    ground = ground_of(ctx) if scene.room else None
    in_play = ground and ground.plan.name.casefold() == scene.map.casefold()
    return squares_of(ground.plan, scene.room) if ground and in_play else frozenset()


def _holds_a_hero(ctx: Context[Any], squares: frozenset[Spot]) -> bool:
    spots = ctx.state.mat.spots
    return any(_square(spots[id_]) in squares for id_ in ctx.state.heroes if id_ in spots)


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
        for lurker in (each for each in plan.lurkers if wake and _square(each.at) in squares):
            with suppress(TableError):
                add_foes(ctx, lurker.foe)
        return
    if not is_laid_out(state, plan):
        if scene.map_offered:
            return
        laying.use_map(ctx, plan.name, foes_follow=False)
    ground = ground_of(ctx)
    if ground and squares and state.heroes and not on_foot and not _holds_a_hero(ctx, squares):
        _walk_to(ctx, ground, squares)
    for each in lurkers.waiting(state.mat, plan) if wake else ():
        if _square(each.at) in squares:
            with suppress(TableError):
                lurkers.wake_foes(ctx, *each.at)
    enemies = hostile_foes(ctx.game, state)
    state.story.foes = tuple(foe.id for foe in enemies if _square(state.mat.spots[foe.id]) in squares)
    if found := whereabouts(state.story, ctx.content):
        state.story.rooms = _occupied(ctx, found[0])


def _walk_to(ctx: Context[Any], ground: Ground, squares: frozenset[Spot]) -> None:
    """By the plainest doors that lead there, which are left open."""
    import shapely

    mat, trails = ctx.state.mat, ctx.state.mat.trails.copy()
    start = mat.spots[next(iter(ctx.state.heroes))]
    xs, ys = zip(*squares, strict=True)
    goal = min(sorted(squares), key=lambda spot: dist(spot, (sum(xs) / len(xs), sum(ys) / len(ys))))
    for passable in (("shut",), ("shut", "locked"), ("shut", "locked", "secret")):
        doors = [door for door in ground.plan.doors if door_state(mat, door) in passable]
        way = ground.terrain.way(start, goal, ground.opened | {door.id for door in doors})
        if way and len(way) > 1:
            path = shapely.LineString(way)
            for door in doors:
                if path.distance(shapely.LineString([door.line[:2], door.line[2:]])) < 0.2:
                    mat.doors[door.id] = "open"
            goal = [*(spot for spot in map(_square, paces(way, 1)) if spot in squares), goal][:2][-1]
            break
    else:  # Its middle may be a pillar or rock.
        every_door = frozenset(door.id for door in ground.plan.doors)
        walkable = squares.intersection(ground.terrain.spots_near(start, every_door))
        if walkable and goal not in walkable:
            _walk_to(ctx, ground, walkable)
            return
    try:
        walking.move_tokens(ctx, *goal)
    except Refused:
        walking.move_tokens(ctx, *goal, freely=True)
    looking.look(ctx, trails)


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
    vacated = [at for id_, at in before.items() if at and id_ not in state.foes and _square(at) in squares]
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
