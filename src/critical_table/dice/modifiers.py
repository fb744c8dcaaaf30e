"""Reads what follows dice or a group: rerolls, explosions, clamps, keeps, counts and labels."""

import math
import re

from .errors import DiceError
from .scanner import SIGN, Scanner
from .tree import Condition, DieRules, PoolRules

# A number that begins dice or a decimal is no target: `1d20>=1d20` compares two totals.
_TARGET = r"(?:- *)?[0-9]+(?![0-9.]|d[0-9%f(])"
_MODIFIER = re.compile(
    r"(?P<drop>d(?![hl]))(?P<dropped>[0-9]*)"
    r"| *(?:(?P<pick>[kdp][hl]|k)(?P<picked>[0-9]*)"
    r"|(?P<word>!!?(?:p(?![hl]))?|r[or]?|e|min?|max?|cs|f)"
    rf"|(?P<count>(?=(?:{SIGN}) *{_TARGET}))"
    r"|(?P<label>(?=\[)))"
)
_CONDITION = re.compile(rf"(?: *({SIGN}) *)?((?:- *)?[0-9]+)")
_AFTER_BANG = re.compile(rf"[0-9]|{SIGN}")
_LOOSE_SIGN = re.compile(rf" +(?:{SIGN})")
_PICKS = {"k": "kh", "ph": "dh", "pl": "dl"}


class Modifiers:
    """The modifiers of one term. `faces` is None for a group."""

    __slots__ = ("bare_count", "each", "faces", "labels", "pool", "scanner")

    def __init__(self, scanner: Scanner, faces: range | None) -> None:
        self.scanner = scanner
        self.faces = faces
        self.each: DieRules | None = None
        self.pool: PoolRules | None = None
        self.labels: list[str] = []
        self.bare_count: tuple[int, int] | None = None  # The span of a count written without `cs`.
        start = scanner.at
        while found := scanner.take(_MODIFIER):
            if found["pick"]:
                self._pick(_PICKS.get(found["pick"], found["pick"]), found["picked"])
            elif found["drop"]:
                self._pick("dl", found["dropped"])
            elif found["label"] is not None:
                self.labels.append(scanner.label())
            elif found["word"] in (None, "cs", "f"):
                self._count(found["word"])
            else:
                self._change_die(found["word"], found.start("word"))
        if self.each and faces:
            _check_it_stops(self.each, faces, start)

    def _condition(self, word: str) -> Condition:
        found = self.scanner.take(_CONDITION)
        if not found:
            raise DiceError(f'"{word}" needs a number or a comparison, as in {word}1.', self.scanner.at)
        return Condition(self.scanner.sign(found[1] or "="), self.scanner.whole(found[2]))

    def _pick(self, pick: str, digits: str) -> None:
        self.pool = self.pool or PoolRules()
        self.pool.picks += ((pick, self.scanner.whole(digits) if digits else 1),)

    def _count(self, word: str | None) -> None:
        self.pool = pool = self.pool or PoolRules()
        start = self.scanner.at
        condition = self._condition(word or "cs")
        if word == "f":
            if pool.success is None:
                raise DiceError("Failures need a count of successes first, as in 5d10cs>=8f1.", start - 1)
            pool.failures |= condition
            return
        if pool.success is not None:
            raise DiceError("A term can be counted once. To test its count, write {5d10>=8}>=3.", start)
        pool.success = condition
        if word is None:
            self.bare_count = (start, self.scanner.at)

    def _change_die(self, word: str, start: int) -> None:
        if self.faces is None:
            raise DiceError(f'"{word}" works on dice, not on a group. Move it inside the braces.', start)
        self.each = each = self.each or DieRules()
        if word == "ro":
            each.reroll_once |= self._condition(word)
        elif word[0] == "r":
            each.reroll |= self._condition(word)
            if word == "r":
                self.scanner.note("r rerolls until the die is clear; Foundry's r is ro here.")
        elif word[0] == "m":
            self._clamp(each, word, start)
        else:
            self._explode(each, word, start, self.faces[-1])

    def _clamp(self, each: DieRules, word: str, start: int) -> None:
        sign, bound = self._condition(word)
        if sign != "=":
            raise DiceError(f'"{word}" takes a plain number, as in {word}2.', start)
        if word.startswith("mi"):
            each.least = bound if each.least is None else max(bound, each.least)
        else:
            each.most = bound if each.most is None else min(bound, each.most)
        if each.least is not None and each.most is not None and each.least > each.most:
            raise DiceError(f"No die can be at least {each.least} and at most {each.most}. Swap them.", start)

    def _explode(self, each: DieRules, word: str, start: int, highest: int) -> None:
        style = (word.startswith("!!"), int(word.endswith("p")))
        if each.explode and style != (each.compound, each.penalty):
            raise DiceError("A term can explode in one way only. Choose !, !! or !p.", start)
        each.compound, each.penalty = style
        text, at = self.scanner.text, self.scanner.at
        if word == "e" or _AFTER_BANG.match(text, at):
            each.explode |= self._condition(word)
            if word != "e" and not text[at].isdigit():
                self.scanner.note(f"The comparison after {word} says when to explode; to count, add cs.")
        elif _LOOSE_SIGN.match(text, at):
            raise DiceError(
                "This comparison could explode dice or count them. "
                f"Write {word}>=5 with no space to explode, or {word}cs>=5 to count.",
                at + 1,
            )
        else:
            each.explode |= Condition("=", highest)


def _check_it_stops(each: DieRules, faces: range, position: int) -> None:
    landings = each.landings(faces)
    if not landings:
        raise DiceError("Every face is rerolled, so this could never stop. Reroll fewer faces.", position)
    if all(run.start in each.explode for run, _ in landings):
        raise DiceError("Every face explodes, so this could never stop. Explode on fewer faces.", position)


def names_a_face(condition: Condition, faces: range, each: DieRules | None) -> bool:
    """Whether a count's target is within one die's reach, and some die could meet it."""
    low: float = faces[0]
    high: float = faces[-1]
    if each:
        low -= each.penalty
        if each.compound:
            low, high = (-math.inf if low < 0 else low), math.inf
        if each.least is not None:
            low, high = min(low, each.least), max(high, each.least)
        if each.most is not None:
            low, high = min(low, each.most), min(high, each.most)
    return low <= condition.target <= high and condition not in ((">", high), ("<", low))
