"""Dice notation: roll an expression, or work out its exact odds."""

import random
from collections.abc import Sequence
from math import floor
from typing import cast

from . import limits
from .arithmetic import checked
from .chances import Bar, Odds
from .errors import DiceError, MoreDice
from .exact.budget import Budget
from .exact.evaluate import Evaluator
from .exact.weights import is_whole, mapped
from .parser import parse
from .roller import HandRoller, Roller
from .rolls import Die, Roll

__all__ = ["Bar", "DiceError", "Die", "MoreDice", "Odds", "Roll", "odds", "roll"]


def roll(
    expr: str,
    *,
    seed: int | None = None,
    rng: random.Random | None = None,
    faces: Sequence[int] | None = None,
) -> Roll:
    """Roll an expression with hand-rolled `faces` if given, else with `rng`, else from `seed`."""
    expression = parse(expr)
    if faces is not None:
        roller: Roller = HandRoller(faces)
    elif rng is not None:
        roller = Roller(rng.random)
    else:
        roller = Roller(random.random if seed is None else random.Random(seed).random)
    total = roller.value(expression.root)
    if type(total) is not int or abs(total) > limits.NUMBER:
        total = floor(checked(total))
    if type(roller) is HandRoller:
        roller.check_all_used()
    return Roll(expression, total, roller.handfuls)


def odds(expr: str, *, depth: int = 10) -> Odds:
    """The exact odds of an expression. An exploding die gets at most `depth` extra rolls."""
    expression = parse(expr)
    if not 0 <= depth <= limits.DEPTH:
        raise DiceError(f"The depth runs from 0 to the limit of {limits.DEPTH:,}. Choose one of those.")
    evaluator = Evaluator(depth, Budget())
    weights = evaluator.weights(expression.root)
    if not is_whole(weights):
        weights = mapped(weights, floor, evaluator.budget)
    totals = sorted(weights)
    checked(max(totals[-1], -totals[0]))
    if totals != list(weights):
        weights = {total: weights[total] for total in totals}
    unresolved = (evaluator.cases - evaluator.settled, evaluator.cases)
    return Odds(expression, cast("dict[int, int]", weights), unresolved)
