"""The sum of the highest of many dice that are all alike, by closed forms over a threshold face."""

from itertools import accumulate, pairwise
from math import comb, log2
from operator import add

from .budget import Budget, product_steps
from .polynomials import Dense, Sparse, add_product, differences, power_product


def keep_highest(die: Dense, count: int, keep: int, budget: Budget) -> Dense:
    """The weights of the sum of the highest `keep` of `count` dice, where 0 < keep < count."""
    span, bits = len(die) - 1, log2(sum(die)) * count
    budget.allow(keep * span + 1, bits)
    faces = len(die) - die.count(0)
    if keep == 1:
        budget.spend(len(die) * 4 + faces * product_steps(bits / 2, bits / 2) * 2)
        at_most = [0, *(total**count for total in accumulate(die))]
        return [high - low for low, high in pairwise(at_most)]
    terms = len(differences(die))
    power_terms = keep * span / 5 + 2
    if min(keep, terms) < 30:
        power_terms = min(power_terms, comb(keep + terms - 1, terms) / keep)
    steps = product_steps(bits * keep / count / 2, bits)
    by_kept = keep * (
        faces * (power_terms * (2 * terms + steps) + 20 + 4 * steps) + keep * (span + 1) * (1 + bits / 1500)
    )
    by_dropped = faces * (count - keep) * (200 + count * span * (terms + 2) * product_steps(bits, 100) / 1.5)
    if by_dropped < by_kept:
        budget.foresee(by_dropped / 2)
        return _by_highest_dropped(die, count, keep, budget)
    budget.spend(by_kept)
    return _by_lowest_kept(die, count, keep)


def _by_lowest_kept(die: Dense, count: int, keep: int) -> Dense:
    """Sum over the lowest kept face t and the number j < keep of dice above it: ways · x^(t·keep) · Aʲ.

    A holds the faces above t. It is D / (1 − x) with D short, so the Dʲ are gathered in row j,
    and Horner's rule then divides by 1 − x, which is a running sum.
    """
    length, drop = keep * (len(die) - 1) + 1, count - keep
    rows = [[0] * (length + keep) for _ in range(keep)]
    choices = [comb(count, above) for above in range(keep)]
    edges = differences(die)
    below = 0
    for face, weight in enumerate(die):
        if not weight:
            continue
        # ways[i]: of drop + 1 + i dice, none is above this face and at most `drop` are below it.
        at_most = below + weight
        running, overflow, ways = at_most**drop, below ** (drop + 1), []
        for extra in range(1, keep + 1):
            running = running * at_most - overflow
            overflow = overflow * weight * (drop + extra) // extra
            ways.append(running)
        below = at_most
        rows[0][face * keep] += ways.pop()
        if face == len(die) - 1:
            break
        higher = {index - face: step for index, step in edges.items() if index > face + 1}
        if die[face + 1]:
            higher[1] = die[face + 1]
        power: Sparse = {face * keep: 1}
        for above in range(1, keep):
            power = add_product({}, higher, power)
            row, scale = rows[above], choices[above] * ways.pop()
            for index, coefficient in power.items():
                row[index] += coefficient * scale
    total = rows.pop()
    while rows:
        total = list(map(add, accumulate(total), rows.pop()))
    return total[:length]


def _by_highest_dropped(die: Dense, count: int, keep: int, budget: Budget) -> Dense:
    """Sum over the highest dropped face t: fewer than `drop` dice are below t, but not so of those up to t.

    Both cases are powers of the die's top faces, so this suits many dice with few dropped.
    """
    length = keep * (len(die) - 1) + 1
    total = [0] * length
    below, previous = 0, None
    for face, weight in enumerate(die):
        if not weight:
            continue
        top = die[face:]
        for under in range(count - keep if below else 1):
            rest = count - under
            size, bits = rest * (len(top) - 1) + 1, int(rest * log2(sum(top))) + 1
            power = power_product([(top, rest)], size, bits, budget)
            scale = comb(count, under) * below**under
            budget.spend(200 + size * 2 * product_steps(bits, scale.bit_length()))
            _add_at(total, face * keep, power, scale)
            if previous is not None:
                _add_at(total, previous * keep + (face - previous) * rest, power, -scale)
        below, previous = below + weight, face
    return total


def _add_at(total: Dense, start: int, coefficients: Dense, scale: int) -> None:
    """Whatever falls past the end of `total` is left out: it cancels."""
    end = start + len(coefficients)
    total[start:end] = [old + new * scale for old, new in zip(total[start:end], coefficients, strict=False)]
