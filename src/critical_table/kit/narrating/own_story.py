"""What a party with no GM can choose to do when no page leads it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from critical_table.content import Library
from critical_table.kit.adventures import ADVENTURES, Adventure, Move, whereabouts
from critical_table.kit.adventures.owning import hostile_foes
from critical_table.kit.adventures.rooms import is_laid_out
from critical_table.kit.game import Game
from critical_table.kit.narrating.judging import Way
from critical_table.kit.narrating.trying import tried
from critical_table.kit.state import TableState
from critical_table.maps.plan import MAPS

_FIGHTS = (("An easy fight", 0.95), ("A fair fight", 0.8), ("A hard fight", 0.55))
_MOST_ADVENTURES = 40


def beginning(adventure: Adventure) -> Move:
    return Move("begin_lesson" if adventure.is_lesson else "begin_adventure", {"adventure": adventure.name})


def asides(state: TableState, content: Library) -> Iterator[Way]:
    """In an adventure: its map, if that waits to be wanted, and the way out."""
    found = whereabouts(state.story, content)
    plan = content[MAPS].find(found[1].map) if found and found[1].map else None
    if plan and not is_laid_out(state, plan):
        yield Way("Lay out the map", Move("lay_out_scene"), icon="boot", aside=True)
    label = "Leave the lesson" if state.before_lesson else "Leave the adventure"
    yield Way(label, Move("own_scene"), icon="flag", aside=True)


def attack(game: Game[Any], state: TableState, content: Library) -> list[Way]:
    """If enemies are in sight, and the scene is not the one that tells of the party's defeat."""
    if (found := whereabouts(state.story, content)) and found[1].defeat:
        return []
    move, seen = Move("start_fight"), any(not foe.unseen for foe in hostile_foes(game, state))
    return [Way("Attack", move, icon="sword")] if seen and not tried(game, state, content, move).error else []


def ways(game: Game[Any], state: TableState, content: Library) -> Iterator[Way]:
    """The adventure that has not just been played leads, and the lesson follows it."""
    # The foes who won are still on the table, and must not make a rematch the way on from the ending.
    lost = bool(state.story.ending and state.story.ending.defeat)
    yield from (replace(way, aside=lost) for way in attack(game, state, content))
    standing = any(not game.is_down(state, hero) for hero in state.heroes.values())
    ended = state.story.ending.adventure if state.story.ending else ""
    shelf = sorted(content[ADVENTURES], key=lambda each: (each.is_lesson, each.name == ended))
    stories = [each for each in shelf if not each.is_lesson][:_MOST_ADVENTURES]
    for each in (*stories, *(each for each in shelf[len(stories) :] if each.is_lesson)) if standing else ():
        detail = "A five-minute lesson" if each.is_lesson else "An adventure"
        yield Way(each.name, beginning(each), detail, "star" if each.is_lesson else "book", aside=True)
    for label, win in _FIGHTS if standing else ():
        yield Way(
            label,
            detail=f"Foes that bots beat about {win:.0%} of the time",
            icon="sword",
            win=win,
            aside=True,
        )
    yield Way("Meet a stranger", Move("make_stranger"), icon="person", aside=True)
    for person in (each for each in state.evening.cast if each.present):
        if person.wants and not person.known:
            learn = Move("change_person", {"person": person.name, "known": True})
            yield Way(f"Learn what {person.name} wants", learn, icon="speech", aside=True)
        yield Way(
            f"Fall out with {person.name}",
            Move("take_sides", {"person": person.name}),
            icon="fist",
            aside=True,
        )
    yield Way("A new scene", Move("own_scene"), aside=True)
    if rest := game.downtime.rest_does(state):
        yield Way("Rest", Move("own_scene", {"rest": True}), rest, "bed", aside=True)
