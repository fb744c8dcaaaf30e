"""Distributions as whole-number weights, and the ways to combine independent ones."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import accumulate, repeat
from math import comb, gcd, lcm, log2
from operator import add, mul
from typing import TypeAlias, cast

from ..arithmetic import BINARY, Number, checked
from .budget import Budget, product_steps
from .polynomials import Dense, Sparse, add_product, differences, power_product

Weights: TypeAlias = dict[Number, int]  # No weight is 0.

_FRACTION_STEPS = 40


def bits_of(weights: Weights | Sparse) -> float:
    return log2(sum(weights.values()))


def is_whole(weights: Weights) -> bool:
    return set(map(type, weights)) == {int}


def outcome_steps(*tables: Weights) -> int:
    """The price of one sum or comparison of outcomes: fractions are far slower than integers."""
    return 1 if all(map(is_whole, tables)) else _FRACTION_STEPS


def mapped(weights: Weights, function: Callable[[Number], Number], budget: Budget) -> Weights:
    budget.spend(len(weights) * (4 + 2 * outcome_steps(weights)))
    result: Weights = {}
    for outcome, weight in weights.items():
        outcome = function(outcome)
        result[outcome] = result.get(outcome, 0) + weight
    return result


def reduced(weights: Weights) -> Weights:
    common = gcd(*weights.values())
    return {outcome: weight // common for outcome, weight in weights.items()} if common > 1 else weights


def dense(weights: Sparse, low: int, high: int, step: int = 1) -> Dense:
    return [weights.get(outcome, 0) for outcome in range(low, high + 1, step)]


def spread(coefficients: Iterable[int], low: int, step: int = 1) -> Weights:
    """The weights whose outcomes start at `low` and rise by `step`."""
    return {low + index * step: weight for index, weight in enumerate(coefficients) if weight}


def add_up(parts: list[tuple[Weights, int]], budget: Budget) -> Weights:
    """The sum of so many independent copies of each part."""
    if all(is_whole(weights) for weights, _ in parts):
        return _add_whole(cast("list[tuple[Sparse, int]]", parts), budget)
    unit = 1
    for weights, _ in parts:
        budget.spend(len(weights) * _FRACTION_STEPS)
        for outcome in weights:
            unit = lcm(unit, outcome.denominator)
            budget.spend(unit.bit_length() / 20)
    scaled = [({int(key * unit): weight for key, weight in each.items()}, copies) for each, copies in parts]
    total = _add_whole(scaled, budget)
    budget.spend(len(total) * (3 * _FRACTION_STEPS + unit.bit_length() / 4))
    return mapped(total, lambda outcome: checked(Fraction(outcome, unit), budget.position), budget)


def _add_whole(parts: list[tuple[Sparse, int]], budget: Budget) -> Weights:
    lowest = span = step = size = 0
    bits = 1.0
    varied = []
    for weights, copies in parts:
        low, high = min(weights), max(weights)
        lowest += low * copies
        if low < high:
            span += (high - low) * copies
            size += len(weights)
            bits += bits_of(weights) * copies
            step = 1 if step == 1 or low + 1 in weights else gcd(step, *[key - low for key in weights])
            varied.append((weights, copies, low, high))
    budget.spend(60 + 4 * size)
    if not varied:
        return {lowest: 1}
    if len(varied) == 1 and varied[0][1] == 1:
        weights, _, low, _ = varied[0]
        return {outcome + lowest - low: weight for outcome, weight in weights.items()}
    length = span // step + 1
    if length > 1000 and (ways := _ways(varied, length)) * 4 < length:
        budget.allow(ways, bits)
        total: Sparse = {lowest: 1}
        for weights, copies, low, _ in varied:
            shifted = {outcome - low: weight for outcome, weight in weights.items()}
            for _ in range(copies):
                budget.spend(len(total) * len(weights) * 2 * product_steps(bits, bits_of(weights)))
                total = add_product({}, shifted, total)
        return cast("Weights", total)
    budget.allow(length, bits)
    budget.spend(2 * length)
    factors = [(dense(weights, low, high, step), copies) for weights, copies, low, high in varied]
    return spread(power_product(factors, length, int(bits), budget), lowest, step)


def _ways(parts: list[tuple[Sparse, int, int, int]], enough: int) -> int:
    """How many outcomes the sum would have if no two coincided, or `enough` if it is more."""
    ways = 1
    for weights, copies, _, _ in parts:
        if min(copies, len(weights)) > 40:
            return enough
        ways *= comb(len(weights) + copies - 1, copies)
    return min(ways, enough)


def combined(left: Weights, operator: str, right: Weights, budget: Budget) -> Weights:
    """Every pair of outcomes, multiplied or divided."""
    left_bits, right_bits = bits_of(left), bits_of(right)
    outcome = 2 * _FRACTION_STEPS if operator == "/" else 2 * outcome_steps(left, right)
    budget.spend(len(left) * len(right) * (outcome + product_steps(left_bits, right_bits)))
    function = BINARY[operator]
    result: Weights = {}
    for first, first_weight in left.items():
        for second, weight in right.items():
            key = function(first, second)
            result[key] = result.get(key, 0) + first_weight * weight
        budget.allow(len(result), left_bits + right_bits)
    return mapped(result, lambda outcome: checked(outcome, budget.position), budget)


def compared(left: Weights, sign: str, right: Weights, budget: Budget) -> Weights:
    """1 where the comparison holds, else 0."""
    left_bits, right_bits = bits_of(left), bits_of(right)
    budget.allow(2, left_bits + right_bits)
    search = (len(left) + len(right)) * (5 + log2(len(right)) * outcome_steps(left, right) / 2)
    budget.spend(search + len(left) * product_steps(left_bits, right_bits))
    outcomes = sorted(right)
    below = [0, *accumulate(right[outcome] for outcome in outcomes)]
    holds = 0
    for outcome, weight in left.items():
        start, end = below[bisect_left(outcomes, outcome)], below[bisect_right(outcomes, outcome)]
        holds += weight * (
            (0 if "=" not in sign else end - start)
            + (start if ">" in sign else below[-1] - end if "<" in sign else 0)
        )
    fails = sum(left.values()) * below[-1] - holds
    return {outcome: weight for outcome, weight in ((0, fails), (1, holds)) if weight}


def random_sum(counts: Sparse, die: Sparse, budget: Budget) -> Weights:
    """The sum of a rolled number of copies of the die: a polynomial of a polynomial, by Horner's rule."""
    low, high, most, total = min(0, *die), max(0, *die), max(counts), sum(die.values())
    length, bits = most * (high - low) + 1, most * log2(total) + bits_of(counts)
    budget.allow(max(length, high - low), bits)
    steps = differences(dense(die, low, high))
    budget.spend((length / 2 * product_steps(bits / 2, log2(total)) / 1.5 + 15) * most * (len(steps) + 2))
    sums, scale = [counts[most]], 1
    for count in range(most - 1, -1, -1):
        product = [0] * (len(sums) + high - low + 1)
        for shift, step in steps.items():
            place = slice(shift, shift + len(sums))
            product[place] = map(add, product[place], map(mul, sums, repeat(step)))
        sums, scale = list(accumulate(product[:-1])), scale * total
        sums[(count - most) * low] += counts.get(count, 0) * scale
    return spread(sums, most * low)


def mixture(cases: list[tuple[int, Weights]], budget: Budget) -> Weights:
    """One of the distributions, chosen in proportion to the number beside it."""
    totals = [sum(weights.values()) for _, weights in cases]
    common = 1
    for total in totals:
        budget.spend(4 * product_steps(log2(total), max(log2(common) - log2(total), 30)))
        common = lcm(common, total)
    bits = log2(common * sum(share for share, _ in cases))
    result: Weights = {}
    for (share, weights), total in zip(cases, totals, strict=True):
        budget.spend(len(weights) * product_steps(log2(total), bits - log2(total)))
        scale: Weights = {0: share * (common // total)}
        add_product(result, scale, weights)
        budget.allow(len(result), bits)
    return result
