"""The odds of one dice term, for any number of dice."""

from itertools import pairwise
from math import log2
from typing import cast

from ..arithmetic import Number
from ..tree import Dice, DieRules, PoolRules
from .budget import Budget, product_steps
from .keep_alike import keep_highest
from .keep_mixed import Counts, keep_mixed
from .polynomials import Sparse, add_product
from .weights import Weights, bits_of, dense, mapped, reduced, spread

_PLAIN = DieRules()
_ALL = PoolRules()


class Term:
    """A dice term. With `settled_only`, its odds are those given that no die would have gone on."""

    def __init__(self, node: Dice, depth: int, settled_only: bool, budget: Budget) -> None:
        self.each = each = node.each or _PLAIN
        self.pool = node.pool or _ALL
        self.depth = depth
        self.settled_only = settled_only
        self.budget = budget
        budget.allow(len(node.faces), 1)
        budget.spend(100 + 4 * len(node.faces))
        # The weights of the faces that end a die, and of those that explode.
        self.stop: Weights = {}
        self.go: Weights = {}
        for run, weight in each.landings(node.faces) if node.each else [(node.faces, 1)]:
            (self.go if run.start in each.explode else self.stop).update(dict.fromkeys(run, weight))
        self.throw = sum(self.stop.values()) + sum(self.go.values())
        # Added dice that can be kept or dropped one by one make pools of varying size.
        self.grows = bool(self.go and self.pool.picks and not each.compound)
        if not self.grows:
            self.die = self._die()

    def settles(self) -> tuple[int, int]:
        """The chance that one die stops within the depth, as a numerator and a denominator."""
        if not self.go:
            return 1, 1
        total = self.throw ** (self.depth + 1)
        return total - sum(self.go.values()) ** (self.depth + 1), total

    def parts(self, count: int) -> tuple[Weights, int]:
        """Weights, and how many independent copies of them add up to the term."""
        if self.grows:
            return self._growing_pool(count), 1
        if not self.pool.picks:
            return self.die, count
        low, high = self.pool.window(count)
        if low == high:
            return {0: 1}, 1
        die = self.die
        if self.pool.success:
            die = self._scored(die)
        if high - low == count or len(die) == 1:
            return die, high - low
        if (low and high < count) or (self.pool.success and not self._scores_rise()):
            return keep_mixed([self.die], {(count,): 1}, self.pool, self.budget), 1
        whole = cast("Sparse", die)
        least, most, keep = min(whole), max(whole), high - low
        self.budget.allow(most - least + 1, 1)
        way = 1 if low else -1  # The lowest dice are the highest of the die turned round.
        kept = keep_highest(dense(whole, least, most)[::way], count, keep, self.budget)
        self.budget.spend(2 * len(kept))
        return spread(kept[::way], least * keep), 1

    def _scores_rise(self) -> bool:
        return all(low <= high for low, high in pairwise(map(self.pool.score, sorted(self.die))))

    def _scored(self, weights: Weights) -> Weights:
        self.budget.spend(12 * len(weights))
        return reduced(mapped(weights, self.pool.score, self.budget))

    def _clamped(self, weights: Weights, penalty: int = 0) -> Weights:
        if not weights or (not penalty and self.each.least is None and self.each.most is None):
            return weights
        return mapped(weights, lambda face: self.each.clamp(int(face) - penalty), self.budget)

    def _kinds(self) -> list[Weights]:
        """The values of a first die that stops, one that explodes, and the same for an added die."""
        penalties = (0, self.each.penalty)
        if self.each.compound:
            return [
                {face - less: weight for face, weight in faces.items()}
                for less in penalties
                for faces in (self.stop, self.go)
            ]
        return [self._clamped(faces, less) for less in penalties for faces in (self.stop, self.go)]

    def _die(self) -> Weights:
        """What one die, with all it adds, is worth: its score, or its value if dice are yet to be picked."""
        counts = self.pool.success is not None and not self.pool.picks
        if self.go and not self.each.compound:
            kinds = self._kinds()
            return self._chain(
                [mapped(kind, self.pool.score, self.budget) for kind in kinds] if counts else kinds
            )
        die = self._clamped(self._chain(self._kinds()) if self.go else self.stop)
        return self._scored(die) if counts else die

    def _chain(self, kinds: list[Weights]) -> Weights:
        """The sum of a die and those it adds."""
        stop, go, added_stop, added_go = kinds
        bits = log2(self.throw) * (self.depth + 1)
        self.budget.allow(1, bits)
        steps = product_steps(bits / 2, bits / 2)
        result: Weights = {}
        going: Weights = {0: 1}
        for left in range(self.depth, -1, -1):
            self.budget.spend(20 + len(going) * (len(stop) + len(go)) * steps)
            add_product(result, going, stop, self.throw**left)
            going = add_product({}, going, go)
            stop, go = added_stop, added_go
            self.budget.allow(len(result), bits)
        return result if self.settled_only else add_product(result, {0: 1}, going)

    def _growing_pool(self, count: int) -> Weights:
        """Count how many dice of each kind the explosions leave, then pick among them."""
        kinds = self._kinds()[: 4 if self.each.penalty else 2]
        base = count * (self.depth + 1) + 1
        places = [base**index for index in range(len(kinds))]
        # Each kind is one digit of a number, so adding numbers adds up the dice of every kind.
        chain = self._chain([{places[index % len(kinds)]: 1} for index in range(4)])
        steps = 2 * product_steps(count * bits_of(chain) / 2, bits_of(chain))
        self.budget.foresee(count**3 * self.depth * len(chain) * steps / 6)
        tallies: dict[Number, int] = {0: 1}
        for _ in range(count):
            self.budget.spend(len(tallies) * len(chain) * steps)
            tallies = add_product({}, chain, tallies)
        self.budget.spend(len(tallies) * 50)
        pools: dict[Counts, int] = {
            tuple(int(tally) // place % base for place in places): weight for tally, weight in tallies.items()
        }
        return keep_mixed(kinds, pools, self.pool, self.budget)
