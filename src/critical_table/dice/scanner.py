"""A cursor over the text of an expression."""

import re

from . import limits
from .errors import DiceError, printable

# One character for one, so that positions hold. Other scripts' letters and digits are left to be refused.
_PLAIN = str.maketrans(
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ−‐‑‒–—―×✕⋅·∗÷",
    "abcdefghijklmnopqrstuvwxyz-------*****/",
)
END = "\0"
SIGNS = {"<=": "<=", ">=": ">=", "==": "=", "<": "<", ">": ">", "=": "=", "≤": "<=", "≥": ">="}
SIGN = "|".join(SIGNS)
_LABEL = re.compile(r"\[([^\[\]]*)\]")


class Scanner:
    """`shown` is the text as typed, `text` the same in plain lower case, and `at` the next index."""

    __slots__ = ("at", "notes", "shown", "text")

    def __init__(self, typed: str) -> None:
        self.shown = shown = printable(typed)
        self.text = (shown.lower() if shown.isascii() else shown.translate(_PLAIN)) + END
        self.at = 0
        self.notes: list[str] = []

    def peek(self) -> str:
        """Skip spaces and show the next character."""
        while (char := self.text[self.at]) == " ":
            self.at += 1
        return char

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Step over the pattern if it comes next."""
        found = pattern.match(self.text, self.at)
        if found:
            self.at = found.end()
        return found

    def label(self) -> str:
        found = self.take(_LABEL)
        if not found:
            raise DiceError('This label is not closed. End it with "]".', self.at)
        return self.shown[found.start(1) : found.end(1)].strip()

    def whole(self, digits: str) -> int:
        """The number just read, unless it is past the limit."""
        value = int(digits.replace(" ", ""))
        if len(digits) > 15 and abs(value) > limits.NUMBER:
            reason = f"This number is past the limit of {limits.NUMBER:,}. Use a smaller one."
            raise DiceError(reason, self.at - len(digits))
        return value

    def sign(self, typed: str) -> str:
        """The comparison just read, with a note if other rollers read it differently."""
        if typed in "<>":
            self.note(f"{typed} is strict here; Roll20 reads it as {typed}=.")
        return SIGNS[typed]

    def note(self, note: str) -> None:
        if note not in self.notes:
            self.notes.append(note)

    def unexpected(self, wanted: str) -> DiceError:
        """The error for whatever comes next."""
        char = self.peek()
        if char == END:
            return DiceError(f"The expression ends too soon. Add {wanted}.", self.at)
        if char == "x":
            reason = '"x" could mean times or explode. Write * to multiply (2d6*10) or ! to explode (2d6!).'
            return DiceError(reason, self.at)
        found = self.shown[self.at : self.at + 20].split()[0]
        return DiceError(f'"{found}" is not understood here. Write {wanted}.', self.at)
