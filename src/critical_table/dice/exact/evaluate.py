"""Walks a tree and works out the weights of its totals."""

from functools import reduce
from math import floor, log2
from typing import cast

from .. import limits
from ..arithmetic import UNARY
from ..errors import DiceError
from ..tree import Call, Comparison, Dice, Group, Labelled, Node, PoolRules, Product, Sum
from .budget import Budget, product_steps
from .keep_mixed import keep_mixed
from .polynomials import Sparse
from .terms import Term
from .weights import Weights, add_up, combined, compared, mapped, mixture, outcome_steps, random_sum

_PICK_ONE = {"min": PoolRules((("kl", 1),)), "max": PoolRules((("kh", 1),))}


class Evaluator:
    """`settled` out of `cases` is the chance that no die met so far would have gone past the depth."""

    __slots__ = ("budget", "cases", "depth", "settled", "settled_only")

    def __init__(self, depth: int, budget: Budget, *, settled_only: bool = False) -> None:
        self.depth = depth
        self.budget = budget
        self.settled_only = settled_only
        self.settled = self.cases = 1

    def weights(self, node: Node) -> Weights:
        budget = self.budget
        match node:
            case Dice() | Sum():
                return self.total(self.parts(node))
            case Product(first, steps):
                result = self.weights(first)
                for operator, right, position in steps:
                    operand = self.weights(right)
                    if operator != "*" and 0 in operand:
                        raise DiceError(
                            "This could divide by zero. Guard the divisor with max(1, ...).", position
                        )
                    budget.position = position
                    result = combined(result, operator, operand, budget)
                return result
            case Call(name, [argument]) if name in UNARY:
                return mapped(self.weights(argument), UNARY[name], budget)
            case Call(name, arguments):
                rules = _PICK_ONE[name]
                return reduce(lambda a, b: self.pick([a, b], rules), map(self.weights, arguments))
            case Comparison(left, sign, right):
                return compared(self.weights(left), sign, self.weights(right), budget)
            case Group(members, pool):
                totals = [self.weights(member) for member in members]
                if pool.picks:
                    return self.pick(totals, pool)
                if pool.success:
                    totals = [mapped(total, pool.score, budget) for total in totals]
                return self.total([(total, 1) for total in totals])
            case Labelled(inner):
                return self.weights(inner)
            case _:
                return {node: 1}

    def parts(self, node: Node) -> list[tuple[Weights, int]]:
        """The node as a sum of copies of independent parts, so that a whole sum is worked out in one go."""
        match node:
            case Dice():
                return [self.dice(node)]
            case Sum(terms):
                return [part for term in terms for part in self.parts(term)]
            case Call("-", [inner]):
                return [(mapped(part, UNARY["-"], self.budget), copies) for part, copies in self.parts(inner)]
            case Labelled(inner):
                return self.parts(inner)
            case _:
                return [(self.weights(node), 1)]

    def total(self, parts: list[tuple[Weights, int]]) -> Weights:
        if len(parts) == 1 and parts[0][1] == 1:
            return parts[0][0]
        return add_up(_gathered([part for part in parts if part[1]], self.budget), self.budget)

    def pick(self, totals: list[Weights], rules: PoolRules) -> Weights:
        kinds, counts = zip(*_gathered([(total, 1) for total in totals], self.budget), strict=True)
        return keep_mixed(list(kinds), {counts: 1}, rules, self.budget)

    def dice(self, node: Dice) -> tuple[Weights, int]:
        count = node.count
        if type(count) is not int:
            return self.some_dice(node), 1
        term = self.term(node, count, count)
        parts = term.parts(count)
        if term.go:
            settled, cases = term.settles()
            self.budget.allow(1, count * log2(cases))
            self.record(settled**count, cases**count)
        return parts

    def some_dice(self, node: Dice) -> Weights:
        """A term whose number of dice is itself rolled."""
        budget, before = self.budget, self.cases
        counts = mapped(self.weights(node.count), floor, budget)
        most = int(max(counts))
        term = self.term(node, int(min(counts)), most)
        if term.go:
            # More dice are likelier to go on, so this chance is tied to that of the count itself.
            given = counts
            if self.cases != before and not self.settled_only:
                given = mapped(
                    Evaluator(self.depth, budget, settled_only=True).weights(node.count), floor, budget
                )
            settled, cases = term.settles()
            bits = most * log2(cases)
            budget.allow(len(given), bits)
            budget.spend(len(given) * 3 * product_steps(bits, bits))
            shares: Weights = {
                n: weight * settled ** int(n) * cases ** (most - int(n)) for n, weight in given.items()
            }
            self.record(sum(shares.values()), sum(given.values()) * cases**most)
            if self.settled_only:
                counts = shares
        if (
            not term.pool.picks
            and most < 4 * len(counts)
            and max(max(term.die), -min(term.die)) < 4 * len(term.die)
        ):
            return random_sum(cast("Sparse", counts), cast("Sparse", term.die), budget)
        outcomes: list[tuple[int, Weights]] = []
        for count in sorted(counts, reverse=True):
            left = budget.left
            outcomes.append((counts[count], self.total([term.parts(int(count))])))
            if len(outcomes) == 1:
                budget.foresee((left - budget.left) * len(counts) / 4)
        return mixture(outcomes, budget)

    def term(self, node: Dice, fewest: int, most: int) -> Term:
        self.budget.position = node.start
        if fewest < 0:
            raise DiceError(
                f"This could ask for {fewest} dice. Guard the count with max(0, ...).", node.start
            )
        if most > limits.THROWS:
            raise DiceError(f"This is past the limit of {limits.THROWS:,} dice. Use fewer.", node.start)
        return Term(node, self.depth, self.settled_only, self.budget)

    def record(self, settled: int, cases: int) -> None:
        bits = self.cases.bit_length() + cases.bit_length()
        self.budget.allow(1, bits)
        self.budget.spend(product_steps(bits, bits))
        self.settled *= settled
        self.cases *= cases


def _gathered(parts: list[tuple[Weights, int]], budget: Budget) -> list[tuple[Weights, int]]:
    """The parts, with the copies of equal ones counted together."""
    if len(parts) < 2:
        return parts
    gathered: dict[frozenset[object], tuple[Weights, int]] = {}
    for weights, copies in parts:
        budget.spend(5 * len(weights) * outcome_steps(weights))
        key: frozenset[object] = frozenset(weights.items())
        gathered[key] = (weights, copies + gathered.get(key, (weights, 0))[1])
    return list(gathered.values())
