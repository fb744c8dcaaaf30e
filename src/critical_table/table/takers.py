"""A check for anyone is the hero's who has begun to roll it, for as long as that move waits."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from critical_table.engine.cloning import clone
from critical_table.kit import Game, TableState

if TYPE_CHECKING:
    from critical_table.table.campaign import Flight


def of(game: Game[Any], state: TableState, flights: "Iterable[Flight]") -> dict[object, str]:
    """The hero's id, by the check's."""
    takers: dict[object, str] = {}
    for flight in flights:
        if hero := state.heroes.get(flight.actor or ""):
            for check in filter(game.judging.is_anyones, state.open_checks()):
                move = game.adventuring.answer(state, check, hero)
                keys = [key for key, value in move.args.items() if value == check.id] if move else []
                if move and move.action == flight.action and check.id in map(flight.args.get, keys):
                    takers.setdefault(check.id, hero.id)
    return takers


def as_taken(game: Game[Any], state: TableState, takers: dict[object, str]) -> TableState:
    state = clone(state)
    for check in state.open_checks():
        if hero := state.heroes.get(takers.get(check.id, "")):
            game.judging.give(check, hero)
    return state
