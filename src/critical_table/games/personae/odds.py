"""Exact chances of a challenge, without listing its rolls.

Comparing two sorted rolls die by die is the same as going down the totals and stopping at the first
that one side rolled more often than the other. Until then both sides have used the same number of
dice, so that number is all that has to be remembered.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, groupby, pairwise
from math import comb
from typing import NamedTuple

from critical_table.games.personae.hands import CLEAR, COSTLY, FAILURE, TEN, rerolled, to_reroll
from critical_table.games.personae.state import Hand
from critical_table.kit import Dice

MOST_LISTED = 6
"""Rerolls break the closed form, so pools that have them are listed, up to this size."""


class Ways(NamedTuple):
    """How many of `total` equally likely rolls win at once, win by breaking a tie, and tie on every die."""

    clear: int
    costly: int
    tied: int
    total: int

    def odds(self, tie: str = FAILURE) -> dict[str, Fraction]:
        """`tie` is the outcome of a tie on every die. Anything else means that it is rolled again."""
        clear, costly, tied, total = self
        if tie == COSTLY:
            costly += tied
        elif tie != FAILURE:
            total -= tied
        return {
            CLEAR: Fraction(clear, total),
            COSTLY: Fraction(costly, total),
            FAILURE: Fraction(total - clear - costly, total),
        }


class Roll(NamedTuple):
    """A pool, with the levels of its owner's reroll and of the one forced on it."""

    dice: int
    reroll: int = 0
    forced: int = 0

    @property
    def plain(self) -> bool:
        return not (self.reroll or self.forced)

    @property
    def countable(self) -> bool:
        return self.plain or self.dice <= MOST_LISTED


def pool_ways(pool: int, vs_pool: int, edge: int) -> Ways:
    """Two plain pools. `edge` is the issuer's additions less the answerer's."""
    total = TEN ** (pool + vs_pool)
    if abs(edge) >= TEN:
        return Ways(total if edge > 0 else 0, 0, 0, total)
    own, other = min(TEN, TEN - edge), min(TEN, TEN + edge)
    clear = wins = (TEN**pool - own**pool) * TEN**vs_pool
    most = min(pool, vs_pool)
    matched = [1] + [0] * most
    while own and other:
        clear += (own**pool - (own - 1) ** pool) * (other - 1) ** vs_pool
        own, other = own - 1, other - 1
        onward = [0] * (most + 1)
        for used, ways in enumerate(matched):
            mine, theirs, fewer = pool - used, vs_pool - used, 0
            for count in range(mine + 1):
                wins += ways * comb(mine, count) * own ** (mine - count) * fewer
                if count <= theirs:
                    fewer += comb(theirs, count) * other ** (theirs - count)
                    onward[used + count] += ways * comb(mine, count) * comb(theirs, count)
        matched = onward
    if pool > vs_pool:
        wins += matched[most] * own ** (pool - vs_pool)
    return Ways(clear, wins - clear, matched[most] if pool == vs_pool else 0, total)


def challenge_ways(roll: Roll, answer: Roll, edge: int) -> Ways | None:
    """Before anything is rolled. None if a pool with rerolls is too big to list."""
    if roll.plain and answer.plain:
        return pool_ways(roll.dice, answer.dice, edge)
    if roll.dice > MOST_LISTED or not answer.countable:
        return None
    return _listed_ways(roll, answer, edge)


def hand_ways(hand: Hand, answer: Roll, edge: int) -> Ways:
    """With the issuer's dice on the table and the answer, which must be `countable`, still to come."""
    needed = tuple(face + edge for face in hand)
    if not answer.plain:
        hands, below = _listed(answer)
        clear, wins = below[bisect_left(hands, needed[:1])], below[bisect_left(hands, needed)]
        return Ways(clear, wins - clear, below[bisect_right(hands, needed)] - wins, below[-1])
    left, total = answer.dice, TEN**answer.dice
    if needed[0] > TEN:
        return Ways(total, 0, 0, total)
    clear, wins, matched = max(needed[0] - 1, 0) ** left, 0, 1
    for face, run in groupby(needed):
        count = len(tuple(run))
        if face < 1:
            return Ways(clear, wins - clear + (0 if left else matched), 0, total)
        wins += matched * sum(comb(left, n) * (face - 1) ** (left - n) for n in range(min(count, left + 1)))
        matched, left = matched * comb(left, count), max(left - count, 0)
    return Ways(clear, wins - clear, 0 if left else matched, total)


@lru_cache(maxsize=256)
def _listed_ways(roll: Roll, answer: Roll, edge: int) -> Ways:
    hands, below = _listed(roll)
    weights = [high - low for low, high in pairwise(below)]
    columns = zip(*(hand_ways(hand, answer, edge) for hand in hands), strict=True)
    return Ways(*(sum(map(int.__mul__, column, weights)) for column in columns))


@lru_cache(maxsize=32)
def _listed(roll: Roll) -> tuple[list[Hand], list[int]]:
    """Every hand after its rerolls, worst first, and the weight of all those before each."""
    weights = Counter({hand[::-1]: ways for hand, ways in Dice.of(roll.dice, TEN).hands()})
    for level, forced in ((roll.reroll, False), (roll.forced, True)):
        if level:
            before, weights = weights, Counter()
            for hand, ways in before.items():
                place = to_reroll(hand, level, forced=forced)
                if place is None:
                    weights[hand] += ways * TEN
                    continue
                for face in range(1, TEN + 1):
                    weights[rerolled(hand, place, face, level, forced=forced)] += ways
    hands = sorted(weights)
    return hands, list(accumulate((weights[hand] for hand in hands), initial=0))
