"""Finding the last fight that is won as often as is wanted. Threats suggest what to try, and trials decide."""

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, replace
from math import exp, sqrt

from critical_table.generating.fitting import Fit
from critical_table.generating.foes import Bestiary, LineUp
from critical_table.generating.trials import BLOCK, Trials

_MOST_TRIED, _MOST_KINDS = 30, 4
#: In the measure of `Fit.misses`: what a foe from outside the theme costs, and each foe of a crowd.
_STRANGER, _CROWD = 0.15, 0.012
#: A line-up this near is kept, once its share is known about as closely.
_NEAR, _SURE = 0.034, 0.017
#: The search ends after this many times the fights that make one line-up sure.
_PATIENCE = 2


@dataclass(slots=True)
class Tried:
    line_up: Counter[str]
    won: int = 0
    fought: int = 0

    @property
    def share(self) -> float:
        return self.won / max(1, self.fought)


def tuned(
    trials: Trials, foes: Bestiary, suited: Sequence[str], first: LineUp, wanted: float
) -> Generator[float, None, Tried]:
    """It yields how far it has got, from 0 to 1. More fights go only to a line-up that may yet be the one."""
    wanted = min(wanted, 0.995)
    spread = sqrt(max(wanted * (1 - wanted), 0.05))
    enough, tried = (spread / _SURE) ** 2, [Tried(Counter(first))]
    near, blocks, spent = min(_NEAR / max(trials.reach, 0.7), 0.012 + (1 - wanted) / 4), 0, 0

    def miss(each: Tried) -> float:
        return abs(each.share - wanted)

    def doubt(each: Tried) -> float:
        return spread / sqrt(each.fought) if each.fought < enough else 0

    while True:
        best = tried[-1]
        if best.fought and miss(best) > max(near, near / 2 + doubt(best)):
            best = min(tried, key=lambda each: miss(each) + 0.5 * doubt(each))
            patience = _PATIENCE * (1 + (miss(best) > 1.4 * near))
            searching = len(tried) < _MOST_TRIED and spent < patience * enough
            if searching and (following := _next_to_try(tried, foes, suited, wanted)):
                tried.append(best := Tried(following))
        if best.fought >= enough:
            return best
        more = min(max(1, best.fought // BLOCK), 6)
        won, fought = trials.fight(best.line_up, blocks, more)
        blocks, spent, best.won, best.fought = (
            blocks + more,
            spent + fought,
            best.won + won,
            best.fought + fought,
        )
        yield 1 - exp(-spent / enough)


def _next_to_try(
    tried: list[Tried], foes: Bestiary, suited: Sequence[str], wanted: float
) -> Counter[str] | None:
    """The change to one of the nearest so far that is likeliest to be right."""
    fit = Fit(foes.threats, [(e.line_up, e.won, e.fought) for e in tried], wanted)
    seen = [each.line_up for each in tried]
    bases = sorted(zip(fit.misses(seen), range(len(seen)), strict=True))[:2]
    revised = replace(foes, threats=fit.threats)
    known = {frozenset(each.items()) for each in seen}
    changes = [e for _, n in bases for e in _changes(seen[n], revised) if frozenset(e.items()) not in known]

    def cost(miss: float, line_up: Counter[str]) -> float:
        crowd = max(0, line_up.total() - foes.heroes - 2)
        return miss + _STRANGER * sum(each not in suited for each in line_up) + _CROWD * crowd

    costs = list(map(cost, fit.misses(changes), changes)) if changes else []
    return changes[costs.index(min(costs))] if costs else None


def _changes(line_up: Counter[str], foes: Bestiary) -> Iterator[Counter[str]]:
    """With one, half or all of a kind gone, or everyone, and enough of another to make a threat of 1."""
    most = 3 * foes.heroes + 4
    gone = [
        Counter({name: n}) for name, count in line_up.items() for n in sorted({1, count // 2, count}) if n
    ]
    for kept in (line_up, *(line_up - each for each in gone), Counter[str]()):
        yield from [kept] if kept else []
        for name in foes.threats if len(kept) < _MOST_KINDS else kept:
            fewer = max(0, int((1 - foes.threat(kept)) / foes.threats[name]))
            counts = {min(n, most - kept.total()) for n in (fewer, fewer + 1)}
            yield from (kept + Counter({name: n}) for n in sorted(counts) if n > 0)
