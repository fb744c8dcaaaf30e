"""Finding the installed games."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from critical_table.errors import BadInput, unknown
from critical_table.kit.game import Game


@cache
def _installed() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="critical_table.games")}


def game_ids() -> list[str]:
    return list(_installed())


def find_game(name: str) -> Game[Any]:
    point = _installed().get(name.strip().casefold())
    if point is None:
        raise unknown("game", name, _installed())
    try:
        game: Game[Any] = point.load()
    except (ImportError, AttributeError) as error:
        raise BadInput(f'The game "{point.name}" does not load ({error}). Install it again.') from error
    return game
