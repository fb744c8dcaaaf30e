"""Prices work on big integers and refuses what is past the limits."""

from .. import limits
from ..errors import DiceError

_FIX = "Use fewer or smaller dice, or a smaller depth for explosions."


class Budget:
    """The steps left to one expression. `position` is the term being worked on."""

    __slots__ = ("left", "position")

    def __init__(self) -> None:
        self.left: float = limits.STEPS
        self.position = 0

    def spend(self, steps: float) -> None:
        self.left -= steps
        if self.left < 0:
            raise self._refusal(f"take more than the limit of {limits.STEPS:,} steps")

    def foresee(self, steps: float) -> None:
        """Refuse now if that much more could not be spent later."""
        self.spend(steps)
        self.left += steps

    def allow(self, outcomes: int, bits: float) -> None:
        """Refuse a table of that many weights of that many bits, if it is too large."""
        if outcomes > limits.OUTCOMES:
            raise self._refusal(f"have more than the limit of {limits.OUTCOMES:,} outcomes")
        if bits > limits.WEIGHT_BITS:
            raise self._refusal(f"need fractions past the limit of {limits.WEIGHT_BITS:,} bits")
        if outcomes * bits > limits.ANSWER_BITS:
            raise self._refusal(f"fill more than the limit of {limits.ANSWER_BITS:,} bits")

    def _refusal(self, excess: str) -> DiceError:
        return DiceError(f"The exact odds would {excess}. {_FIX}", self.position)


def product_steps(bits: float, other_bits: float) -> float:
    """The price of multiplying two integers and adding the product to a third."""
    small = bits if bits < other_bits else other_bits
    long_multiplication = bits * other_bits / 50_000
    if small > 2100:  # From here on, Python multiplies by Karatsuba's method.
        long_multiplication *= (2100 / small) ** 0.415
    return 1.5 + (bits + other_bits) / 900 + long_multiplication
