"""Dice notation: roll an expression, or work out its exact odds."""

import random
from collections.abc import Sequence
from math import floor

from .arithmetic import checked
from .errors import DiceError, MoreDice
from .parser import parse
from .roller import HandRoller, Roller
from .rolls import Die, Roll

__all__ = ["DiceError", "Die", "MoreDice", "Roll", "roll"]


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
    total = floor(checked(roller.value(expression.root)))
    if type(roller) is HandRoller:
        roller.check_all_used()
    return Roll(expression, total, roller.handfuls)
