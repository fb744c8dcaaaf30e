"""Finding the line-ups of some foes that come nearest to a wanted win chance."""

from collections.abc import Generator, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from heapq import heappop, heappush
from typing import Any

from critical_table.errors import BadInput
from critical_table.forecast.fights import Plan
from critical_table.forecast.running import forecast
from critical_table.kit.adventures import Move

MOST_KINDS = 4
_LARGEST_LINE_UP = 40
_MOST_TRIED = 70
_ROUGH, _FINE = 50, 400
_SHORTLIST, _SHOWN = 6, 4

Counts = tuple[int, ...]


def tune(
    plan: Plan, foes: Sequence[str], win: float, seed: int = 0, executor: Executor | None = None
) -> Generator[list[dict[str, Any]], None, None]:
    """The nearest line-ups so far, nearest first, after each one tried. Close it to cancel.

    It grows line-ups a foe at a time while the party still wins more than wanted, judging each
    roughly, and then measures the nearest few again with more fights.
    """
    kind = plan.game.kind("foes")
    names = list(dict.fromkeys(kind.key_of(plan.content[kind][name]) for name in foes))
    if not 1 <= len(names) <= MOST_KINDS or not 0 < win < 1:
        raise BadInput(f"Choose 1 to {MOST_KINDS} kinds of foe and a win chance between 1% and 99%.")
    tried: dict[Counts, dict[str, Any]] = {}

    def measure(counts: Counts, fights: int) -> float:
        line_up = {name: count for name, count in zip(names, counts, strict=True) if count}
        moves = [Move("add_foes", {"foe": name, "count": count}) for name, count in line_up.items()]
        result = forecast(replace(plan, stages=[moves]), fights, seed + fights, executor)
        tried[counts] = {"foes": line_up, **result.as_json()}
        return result.win

    def nearest(among: Sequence[Counts]) -> list[Counts]:
        return sorted(among, key=lambda counts: abs(tried[counts]["win"] - win))

    frontier: list[tuple[float, int, Counts]] = [(0.0, 0, (0,) * len(names))]
    while frontier and len(tried) < _MOST_TRIED:
        *_, counts = heappop(frontier)
        for index in range(len(names)):
            grown = tuple(count + (place == index) for place, count in enumerate(counts))
            if grown in tried:
                continue
            chance = measure(grown, _ROUGH)
            if chance >= win - 0.05 and sum(grown) < _LARGEST_LINE_UP:
                heappush(frontier, (chance, -sum(grown), grown))
            yield [tried[each] for each in nearest(list(tried))[:_SHOWN]]
    shortlist = nearest(list(tried))[:_SHORTLIST]
    for counts in shortlist:
        measure(counts, _FINE)
        yield [tried[each] for each in nearest(shortlist)[:_SHOWN]]
