"""Dice notation: roll an expression, or work out its exact odds."""

import random
from collections.abc import Sequence
from math import floor
from typing import TYPE_CHECKING

from . import limits
from .arithmetic import checked
from .errors import DiceError, MoreDice
from .parser import parse
from .roller import HandRoller, Roller
from .rolls import Die, Roll

if TYPE_CHECKING:
    from .chances import Bar, Odds, odds
else:

    def __getattr__(name):
        """Load the odds on first use, so that a plain roll starts quickly."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from . import chances

        globals()[name] = getattr(chances, name)
        return globals()[name]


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
