"""Line-ups for this party. A foe's threat is one over how many of it make an even fight, as a few fights show."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import exp, hypot, log
from random import Random

from critical_table.errors import TableError
from critical_table.forecast.fights import Plan, play_block
from critical_table.generating.slots import harmless
from critical_table.kit.adventures import Move
from critical_table.kit.adventures.pages.phrases import NUMBER_WORDS

LineUp = Mapping[str, int]
_GAINS = (1.2, 0.9, 0.6, 0.45, 0.35)
_EACH_TRY = 3
#: Against one hero, the least that a foe counts for: however feeble, it takes a blow to be rid of.
_A_BODY = 0.16
#: As logarithms: how far a line-up may be from the threat that is wanted.
_NEAR = 0.3
_SPELT = {n: word for word, n in NUMBER_WORDS.items()}
_ENDINGS = (
    (r"(wol|el|dwar|cal)f$", r"\1ves"),
    (r"(thie)f$", r"\1ves"),
    (r"(kni|wi)fe$", r"\1ves"),
    (r"(?<!hu)(?<!sha)(m)an$", r"\1en"),
    (r"([ml])ouse$", r"\1ice"),
    (r"(child)$", r"\1ren"),
    (r"(g)oose$", r"\1eese"),
    (r"(fish|sheep|folk|dead|[^su]s)$", r"\1"),
    (r"([^aeiou])y$", r"\1ies"),
    (r"(s|x|z|ch|sh)$", r"\1es"),
    (r"$", "s"),
)


def moves_of(line_up: LineUp) -> list[Move]:
    return [Move("line_up", {"foes": dict(line_up)}), Move("start_fight")]


def threat_of(plan: Plan, foe: str, seed: int) -> float | None:
    """None for one that cannot be fought. The count follows each few fights' result, up or down, by less each time."""
    heroes = len(plan.state.heroes)
    even, most, beyond = log(max(1, heroes * 0.8)), 2 * heroes + 3, 0
    for attempt, gain in enumerate(_GAINS):
        count = min(max(1, round(exp(even))), most)
        try:
            found = play_block(replace(plan, stages=[moves_of({foe: count})]), seed, attempt, _EACH_TRY)
        except TableError:
            return None
        if found.results["stalemate"] + found.results["ended"] == _EACH_TRY and count == 1:
            return None
        standing = 1 - found.downed.total() / (heroes * _EACH_TRY)
        rounds = sum(each * times for each, times in found.rounds.items()) / _EACH_TRY
        margin = (2 * found.win - 1) * (0.5 + 0.5 * (standing if found.win > 0.5 else 1))
        # Where every fight goes one way, the shorter was the more uneven.
        even += gain * margin * (1 + (found.win in (0, 1)) / max(rounds, 1))
        beyond += (count, found.win) in ((1, 0), (most, 1))
        if beyond == 2:
            break
    return hypot(exp(-even), _A_BODY / heroes)


@dataclass(frozen=True, slots=True)
class Bestiary:
    """`threats` by name. Those that are the campaign's `own` keep their capitals."""

    threats: Mapping[str, float]
    own: Sequence[str]
    heroes: int

    def among(self, names: Iterable[str]) -> list[str]:
        known = {each.casefold(): each for each in self.threats}
        return list(dict.fromkeys(known[key] for each in names if (key := each.strip().casefold()) in known))

    def threat(self, line_up: LineUp) -> float:
        return sum(self.threats.get(name, 0) * count for name, count in line_up.items())

    def _count(self, name: str, threat: float) -> int:
        return min(max(1, int(threat / self.threats[name] + 0.4)), self.heroes + 2)

    def _miss(self, name: str, threat: float) -> float:
        return abs(log(self._count(name, threat) * self.threats[name] / threat))

    def suited(self, names: Iterable[str], threat: float) -> list[str]:
        """Those that come about as near to it as any foe at all."""
        best = min(self._miss(each, threat) for each in self.threats)
        return [each for each in names if self._miss(each, threat) <= best + _NEAR]

    def line_up(self, names: Sequence[str], threat: float, met: Sequence[str], rng: Random) -> LineUp:
        """Of `suited` names, and for choice those not `met` yet."""
        first, *others = sorted(names, key=lambda each: met.count(each) + 1.4 * rng.random())
        count = self._count(first, threat)
        if count < 2 or not others or rng.random() < 0.5:
            return {first: count}
        mixed = {first: count - count // 2}
        mixed[others[0]] = self._count(others[0], threat - self.threat(mixed))
        return mixed if self.threat(mixed) < threat * exp(_NEAR) else {first: count}

    def in_words(self, line_up: LineUp) -> str:
        """Such as "three wolves and a toll bandit"."""
        *most, last = (self._counted(name, count) for name, count in line_up.items())
        return f"{', '.join(most)} and {last}" if most else last

    def _counted(self, name: str, count: int) -> str:
        common = name not in self.own and name[1:].islower()
        words = harmless(name.lower() if common else name)
        bare = re.sub(r"^the ", "", words, flags=re.IGNORECASE)
        if count == 1:
            return f"the {bare}" if bare != words else f"a{'n' * (words[0].lower() in 'aeiou')} {words}"
        head, *rest = re.split(r"( (?:of|in|with|from|under|on|at) |-at-| \()", bare, maxsplit=1)
        ending, plural = next(each for each in _ENDINGS if re.search(each[0], head, re.IGNORECASE))
        return (
            f"{_SPELT.get(count, count)} {re.sub(ending, plural, head, count=1, flags=re.I)}{''.join(rest)}"
        )
