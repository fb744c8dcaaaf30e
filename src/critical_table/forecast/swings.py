"""The party's chance at each moment of a fight that has been played, and where it turned."""

from collections.abc import Sequence
from concurrent.futures import Executor

from critical_table.forecast.fights import Plan
from critical_table.forecast.rollouts import Job, Trials, play_all

_EFFORT = 80_000
"""Simulated turns for one chart."""
_GLANCE, _FEWEST, _MOST = 2, 30, 200
_SUSPECTS = 2
_WORTH_TELLING = 0.08


def most_moments(turns: int) -> int:
    """How many can be measured in a fight of so many turns. On average, half of it is still to be played."""
    return max(6, 2 * _EFFORT // (_FEWEST * max(1, turns)))


def chances(moments: Sequence[Plan], result: str, executor: Executor | None = None) -> list[float]:
    """Every moment meets the same dice. The biggest swings are measured again, so that noise is not taken for one."""
    trials = {place: Trials() for place, plan in enumerate(moments) if plan.state.fight.on}

    def measure(places: Sequence[int], stop: int) -> list[float]:
        jobs = [Job(moments[place], None, len(trials[place]), stop) for place in places]
        for place, more in zip(places, play_all(jobs, 0, executor), strict=True):
            trials[place].add(more)
        return [trials[n].tally.win if n in trials else float(result == "won") for n in range(len(moments))]

    measure(list(trials), _GLANCE)
    turns = sum(each.tally.turns for each in trials.values()) or 1
    fights = min(max(_EFFORT * _GLANCE // turns, _FEWEST), _MOST)
    rough = measure(list(trials), fights)
    swung = (place for place in range(1, len(rough)) if _swing(rough, place, result) > 0)
    suspects = sorted(swung, key=lambda place: -_swing(rough, place, result))[:_SUSPECTS]
    return measure(
        sorted({each for place in suspects for each in (place - 1, place)} & trials.keys()), 3 * fights
    )


def turning_point(line: Sequence[float], result: str) -> int | None:
    """The moment that moved the chance furthest towards the result, unless none moved it much."""
    place = max(range(1, len(line)), key=lambda place: _swing(line, place, result), default=None)
    return place if place and _swing(line, place, result) >= _WORTH_TELLING else None


def _swing(line: Sequence[float], place: int, result: str) -> float:
    change = line[place] - line[place - 1]
    return change if result == "won" else -change if result == "lost" else abs(change)
