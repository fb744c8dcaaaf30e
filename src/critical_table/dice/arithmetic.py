"""Exact arithmetic, with one meaning for the roller and the odds."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import TypeAlias

from . import limits
from .errors import DiceError

Number: TypeAlias = int | Fraction

COMPARISONS: dict[str, Callable[[Number, Number], bool]] = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
BINARY: dict[str, Callable[[Number, Number], Number]] = {
    "*": operator.mul,
    "/": Fraction,
    "//": operator.floordiv,
}
UNARY: dict[str, Callable[[Number], Number]] = {
    "-": lambda value: -value,
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda value: (2 * value + 1) // 2,
    "abs": lambda value: max(value, -value),
}


def checked(value: Number, position: int | None = None) -> Number:
    """The value, as an int if it is whole, unless it is past the limits."""
    if not -limits.NUMBER <= value <= limits.NUMBER:
        raise DiceError(f"A number is past the limit of {limits.NUMBER:,}. Use smaller ones.", position)
    if value.denominator == 1:
        return value.numerator
    if value.denominator > limits.DENOMINATOR:
        raise DiceError("A fraction is past the limit of 30 digits below the line. Round it.", position)
    return value
