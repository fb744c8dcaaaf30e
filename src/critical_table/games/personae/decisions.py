"""The issuer's two decisions: before the answer (P13) and after it (P14)."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from critical_table.games.personae.hands import (
    CLEAR,
    COSTLY,
    FAILURE,
    TEN,
    TIE,
    WORDS,
    best_trades,
    compare,
    replaced,
)
from critical_table.games.personae.odds import Roll, challenge_ways, hand_ways
from critical_table.games.personae.state import Hand, Identity
from critical_table.kit import Choice, Question, Viewer, say

_RANK = {FAILURE: 0, TIE: 1, COSTLY: 2, CLEAR: 3}


@dataclass(slots=True)
class BuySuccess(Question[bool]):
    """Asked with the issuer's dice on the table and the answer unrolled. The chances are against `opponent`."""

    standing: ClassVar[str] = "Buy automatic success"
    who: Identity
    hand: Hand
    bonus: int
    bank: int
    roll: Roll
    opponent: Identity | None
    answer: Roll
    edge: int
    tie: str

    def chance(self, trades: int) -> Fraction:
        """Of any success, holding on and then making up to this many of the best trades."""
        answer = self.answer if self.answer.countable else Roll(self.answer.dice)
        ways = hand_ways(best_trades(self.hand, trades), answer, self.edge)
        on_a_tie = Fraction(self.tie == COSTLY)
        if self.tie == TIE and ways.tied:
            fresh = challenge_ways(self.roll, answer, self.edge)
            fresh = fresh or challenge_ways(Roll(self.roll.dice), Roll(answer.dice), self.edge)
            on_a_tie = 1 - fresh.odds(TIE)[FAILURE] if fresh else on_a_tie
        return (ways.clear + ways.costly + ways.tied * on_a_tie) / ways.total

    def prompt(self, viewer: Viewer) -> str:
        rolled = f"rolled {_listed(self.hand)} for a total of {self.hand[0] + self.bonus}"
        rolled = rolled if viewer.knows(self.who) else "rolled"
        return say(
            viewer,
            "{who} {rolled}. Spend a critical on automatic success? Once the answer is rolled, it is too late.",
            who=self.who,
            rolled=rolled,
        )

    def choices(self, viewer: Viewer) -> Sequence[Choice[bool]]:
        chances = "The chorus keeps the chances hidden."
        if viewer.knows(self.who) and (self.opponent is None or viewer.knows(self.opponent)):
            trades = min(self.bank, len(self.hand) - self.hand.count(TEN))
            chances = f"{percent(self.chance(0))} to win as the dice stand"
            if trades:
                criticals = "1 critical" if trades == 1 else f"up to {trades} criticals"
                chances += f", {percent(self.chance(trades))} trading {criticals} afterwards"
            chances += "." if self.answer.countable else ", rerolls of the answer aside."
        return [
            Choice("no", "Hold on", False, chances),
            Choice("yes", "Buy automatic success", True, "A clear success for 1 critical."),
        ]

    def held(self) -> bool:
        return False

    def bot(self, reckless: bool) -> bool:
        return self.chance(0) < 0.75 if reckless else self.chance(1) < 0.5


@dataclass(slots=True)
class Trade(Question[int]):
    """The answer is the face to turn into a 10, or 0 to stand. `answer` is the best of the opponents' rolls."""

    standing: ClassVar[str] = "Trade criticals for 10s"
    who: Identity
    hand: Hand
    bonus: int
    bank: int
    opponent: Identity | None
    answer: Hand
    edge: int
    tie: str

    def result(self, hand: Hand) -> str:
        result = compare(hand, self.answer, self.edge)
        return self.tie if result == TIE else result

    def improves(self, trades: int) -> bool:
        return _RANK[self.result(best_trades(self.hand, trades))] > _RANK[self.result(self.hand)]

    def prompt(self, viewer: Viewer) -> str:
        stands = f"As it stands: {WORDS[self.result(self.hand)]}."
        ask = "Trade a critical to turn one die into a 10?"
        if not self._open_to(viewer):
            return f"{stands} {ask}"
        totals = f"{self.hand[0] + self.bonus} against {self.answer[0] + self.bonus - self.edge}."
        hopeless = "" if self.improves(self.bank) else " No trade can win this."
        return f"{totals} {stands} {ask}{hopeless}"

    def choices(self, viewer: Viewer) -> Sequence[Choice[int]]:
        known = self._open_to(viewer)
        trades: list[Choice[int]] = []
        for face in sorted(set(self.hand) - {TEN}):
            after = replaced(self.hand, self.hand.index(face), TEN)
            detail = f"{_listed(after)}: {WORDS[self.result(after)]}." if known else ""
            best = "" if trades else " (best)"
            trades.append(Choice(str(face), f"Turn the {face} into a 10{best}", face, detail))
        stand = Choice("no", "Let it stand", 0, "Keep the criticals.")
        return [stand, *trades] if known and not self.improves(self.bank) else [*trades, stand]

    def held(self) -> int:
        return 0

    def bot(self, reckless: bool) -> int:
        losing = self.result(self.hand) == FAILURE
        return self.hand[-1] if (losing or reckless) and self.improves(self.bank if reckless else 1) else 0

    def _open_to(self, viewer: Viewer) -> bool:
        return viewer.knows(self.who) and (self.opponent is None or viewer.knows(self.opponent))


def percent(chance: Fraction) -> str:
    """Only certainty reads as 0% or 100%."""
    whole = round(chance * 100)
    if whole in (0, 100) and chance not in (0, 1):
        return "over 99%" if whole else "under 1%"
    return f"{whole}%"


def _listed(hand: Hand) -> str:
    return ", ".join(map(str, hand))
