"""Keeping and dropping in any pool: unlike dice, a varying number of them, or a slice from the middle."""

from math import comb, log2, prod
from typing import TypeAlias

from ..tree import PoolRules
from .budget import Budget, product_steps
from .polynomials import add_product
from .weights import Weights, outcome_steps

Counts: TypeAlias = tuple[int, ...]  # How many dice there are of each kind.
# The dice not yet placed, how many places are still to be skipped, and how many then kept.
_State: TypeAlias = tuple[Counts, int, int]


def keep_mixed(kinds: list[Weights], pools: dict[Counts, int], rules: PoolRules, budget: Budget) -> Weights:
    """The total of a pool that is one of `pools`, each with its weight.

    Values are dealt out from one end, so dice take their sorted places in turn, and a pool is done
    as soon as its kept places are full.
    """
    undealt = [sum(kind.values()) for kind in kinds]
    bits = log2(len(pools)) + max(
        log2(weight) + sum(count * log2(total) for count, total in zip(counts, undealt, strict=True) if count)
        for counts, weight in pools.items()
    )
    budget.allow(1, bits)
    per_outcome = outcome_steps(*kinds)
    per_term = product_steps(bits / 2, bits / 2) + 2 * per_outcome
    per_move = 50 + 3 * product_steps(bits / 2, bits / 2)
    budget.spend(
        sum(map(len, kinds)) * (30 + 10 * per_outcome) + len(pools) * (per_move + 2 * len(rules.picks))
    )

    largest = max(map(sum, pools))
    low, high = rules.window(largest)
    downwards = largest - high <= low
    result: Weights = {}
    states: dict[_State, Weights] = {}
    for counts, weight in pools.items():
        low, high = rules.window(sum(counts))
        if low < high:
            states[counts, sum(counts) - high if downwards else low, high - low] = {0: weight}
        else:
            result[0] = result.get(0, 0) + weight * prod(map(pow, undealt, counts))

    values = [(value, index, weight) for index, kind in enumerate(kinds) for value, weight in kind.items()]
    for value, index, weight in sorted(values, reverse=downwards):
        if not states:
            break
        undealt[index] -= weight
        budget.spend(
            sum(
                (min(counts[index], skip + take) + 1 if undealt[index] else 1)
                * (per_move + len(sums) * per_term)
                + 2 * len(counts)
                for (counts, skip, take), sums in states.items()
            )
        )
        score = rules.score(value)
        following: dict[_State, Weights] = {}
        for (counts, skip, take), sums in states.items():
            count, rest = counts[index], undealt[index]
            others = (*counts[:index], 0, *counts[index + 1 :])
            finishing = (weight + rest) ** count
            for dealt in range(0 if rest else count, min(count + 1, skip + take)):
                ways = comb(count, dealt) * weight**dealt
                finishing -= ways * rest ** (count - dealt)
                kept = max(0, dealt - skip)
                left = (*counts[:index], count - dealt, *counts[index + 1 :])
                state = (left, max(0, skip - dealt), take - kept)
                add_product(following.setdefault(state, {}), {kept * score: ways}, sums)
            if finishing:
                add_product(result, {take * score: finishing * prod(map(pow, undealt, others))}, sums)
        states = following
        budget.allow(len(result), bits)
    return result
