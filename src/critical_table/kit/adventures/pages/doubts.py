"""What an author would want to hear of an adventure whose every move is sound."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from critical_table.content import Library
from critical_table.content.faults import Path
from critical_table.errors import BadInput
from critical_table.kit.adventures import Adventure, Branch, Move, Scene, Step
from critical_table.kit.adventures.pages.lines import Lines
from critical_table.kit.adventures.pages.phrases import Slip, near, not_among
from critical_table.kit.game import Game
from critical_table.kit.names import find, find_room
from critical_table.maps.plan import MAPS

Doubt = tuple[Path, Exception | str, bool]
"""Where, what, and whether it is a mistake for certain."""
_UNREACHED: Doubt = (
    (),
    "Nothing leads to this scene. Link to it from another, or jump to it in play.",
    False,
)
_MOST_COMPARED = 200


def doubts(
    game: Game[Any], content: Library, adventure: Adventure, *, certain: bool = False
) -> Iterator[Doubt]:
    """Looking for what was meant is slow, so each is found only when asked for. `certain` leaves out most of them."""
    moves = [move for scene in adventure.scenes for _, each in scene.move_lists() for move in each]
    named = (
        each.args.get({"remember": "fact", "grant_thing": "name"}.get(each.action, "")) for each in moves
    )
    facts = {
        str(each).casefold(): str(each) for each in (*named, *(s.name for s in adventure.scenes)) if each
    }
    reached = reachable(adventure)
    for s, scene in enumerate(adventure.scenes):
        found = _place(content, scene)
        if not certain:
            lost = [] if scene.name in reached else [_UNREACHED]
            found = chain(found, _conditions(scene, facts), _names(game, content, scene), _fork(scene), lost)
        yield from ((("scenes", s, *path), doubt, mistake) for path, doubt, mistake in found)


def reachable(adventure: Adventure) -> set[str]:
    """By links from the first scene, or on foot."""
    left = [*adventure.scenes[:1], *(each for each in adventure.scenes if each.room)]
    reached = {each.name for each in left}
    while left:
        for _, name in left.pop().links():
            if (scene := adventure.scene(name)) and scene.name not in reached:
                reached.add(scene.name)
                left.append(scene)
    return reached


def _place(content: Library, scene: Scene) -> Iterator[Doubt]:
    plan = content[MAPS].find(scene.map)
    if scene.room and not scene.map:
        yield ("room",), "Say which map this room is on, with a line such as Map: The cellar.", True
    elif scene.map and plan is None:
        fix = "Bring it in under Maps. Until then the scene is played without it."
        yield ("map",), not_among("map called", scene.map, [each.name for each in content[MAPS]], fix), False
    elif plan and scene.room and not find_room(scene.room, plan.rooms):
        rooms = [each.name for each in plan.rooms if each.name]
        fix = "" if rooms else "Draw one under Maps: edit this map, and use its Room tool."
        yield ("room",), not_among("room called", scene.room, rooms, fix), False


def _conditions(scene: Scene, facts: dict[str, str]) -> Iterator[Doubt]:
    parts: dict[Path, Step | Branch] = {("steps", n): each for n, each in enumerate(scene.steps)}
    parts |= {("branches", n): each for n, each in enumerate(scene.branches)}
    for path, part in parts.items():
        for fact in (each for each in (*part.needs, *part.unless) if each.casefold() not in facts):
            meant = near(fact, islice(facts.values(), _MOST_COMPARED), 0.8)
            never = f'Nothing on this page makes "{fact}" so. Write Remember: {fact} where it happens.'
            yield path, Slip(fact, meant) if meant else never, False


def _fork(scene: Scene) -> Iterator[Doubt]:
    """With no GM, a scene's name is kept from players until they have heard it, so it cannot label a way."""
    if sum(not (each.needs or each.unless) for each in scene.branches) < 2:
        return
    heard = " ".join([scene.text, *(each.text for each in scene.steps)]).casefold()
    for n, way in enumerate(scene.branches):
        if way.name.casefold() == way.scene.casefold() and way.name.casefold() not in heard:
            fix = f"Give each way words of its own, as in [[{way.scene}|Take the stairs]]."
            yield ("branches", n), f"With no GM, players would choose blind here. {fix}", False
            return


def _names(game: Game[Any], content: Library, scene: Scene) -> Iterator[Doubt]:
    for place, moves in scene.move_lists():
        for n, move in enumerate(moves):
            if doubt := misspelt(game, content, move):
                yield (*place, n), doubt, False
            if move.action == "give_handout" and not find(str(move.args.get("handout")), scene.handouts):
                yield (*place, n), "This scene has no such handout. Write it under a Handout: line.", False


def misspelt(game: Game[Any], content: Library, move: Move) -> BadInput | None:
    """A check of something that the game does not know, or a thing that is nearly one of its own."""
    words = game.adventuring.check
    if words and move.action == words.action and move.args.get(words.ability):
        try:
            Lines(game, content).ability(str(move.args[words.ability]))
        except BadInput as error:
            return error
    if move.action == "grant_thing" and not game.downtime.fresh(content, name := str(move.args.get("name"))):
        meant = near(name, (each.name for each in game.downtime.goods(content)), 0.85)
        return Slip(name, meant) if meant else None
    return None
