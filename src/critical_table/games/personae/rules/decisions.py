"""The issuer's two decisions: before the answer (P13) and after it (P14)."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import ClassVar, NamedTuple

from critical_table.games.personae.rules.hands import (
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
from critical_table.games.personae.rules.odds import Roll, challenge_ways, countable
from critical_table.games.personae.state import Hand, Identity
from critical_table.kit import Choice, Question, Viewer, say

_RANK = {FAILURE: 0, TIE: 1, COSTLY: 2, CLEAR: 3}


class Opposition(NamedTuple):
    """An answer still to be rolled. `edge` is the issuer's additions less the answerer's."""

    who: Identity | None
    roll: Roll
    edge: int


@dataclass(slots=True)
class BuySuccess(Question[bool]):
    """Asked with the issuer's dice on the table and the answer unrolled."""

    standing: ClassVar[str] = "Buy automatic success"
    who: Identity
    hand: Hand
    bonus: int
    bank: int
    roll: Roll
    opposition: Sequence[Opposition]
    tie: str

    def chance(self, against: Opposition, trades: int) -> Fraction:
        """Of any success, holding on and then making up to this many of the best trades."""
        return Fraction(*self._ways(against, trades))

    def is_sure(self, against: Opposition) -> bool:
        """Whether the dice cannot fail as they stand."""
        wins, ways = self._ways(against, 0)
        return wins == ways

    def _ways(self, against: Opposition, trades: int) -> tuple[int, int]:
        """That chance, as so many in so many."""
        return _ways(self.roll, self.hand, trades, against.roll, against.edge, self.tie)

    def prompt(self, viewer: Viewer) -> str:
        best = f"the highest die, {self.hand[0]}," if self.hand[1:] else "that"
        added = f"{'plus' if self.bonus > 0 else 'less'} {abs(self.bonus)} makes" if self.bonus else "makes"
        rolled = f"rolled {_listed(self.hand)}: {best} {added} a total of {self.hand[0] + self.bonus}"
        rolled = rolled if viewer.knows(self.who) else "rolled"
        return say(
            viewer,
            "{who} {rolled}. Spend a critical on automatic success? Once the answer is rolled, it is too late.",
            who=self.who,
            rolled=rolled,
        )

    def choices(self, viewer: Viewer) -> Sequence[Choice[bool]]:
        chances = " ".join(self._chances(viewer, each) for each in self.opposition)
        return [
            Choice("no", "Hold on", False, chances),
            Choice("yes", "Buy automatic success", True, "A clear success for 1 critical."),
        ]

    def held(self) -> bool:
        return False

    def recall(self, remembered: str) -> str | None:
        """“Always buy” is never spent unasked on a roll that cannot fail."""
        sure = all(_is_open(each.who) and self.is_sure(each) for each in self.opposition)
        return None if remembered == "yes" and sure else remembered

    def bot(self, reckless: bool) -> bool:
        wins, ways = self._ways(self.opposition[0], 0 if reckless else 1)
        return 4 * wins < 3 * ways if reckless else 2 * wins < ways

    def expert(self) -> bool:
        """A critical does more as a trade, once the answer is known."""
        return self.bot(False)

    def _chances(self, viewer: Viewer, against: Opposition) -> str:
        whom = f"Against {viewer.name(against.who)}: " if against.who and len(self.opposition) > 1 else ""
        if not _open_to(viewer, self.who, against.who):
            return f"{whom}The chorus keeps the chances hidden."
        holding, trades = self.chance(against, 0), min(self.bank, len(self.hand) - self.hand.count(TEN))
        chances = f"{whom}{percent(holding)} to win as the dice stand"
        if holding == 1:
            chances += ", though perhaps at a cost"
        elif trades:
            criticals = "1 critical" if trades == 1 else f"up to {trades} criticals"
            chances += f", or {percent(self.chance(against, trades))} if you then trade {criticals}"
        return chances + ("." if countable(self.roll, against.roll) else ", rerolls aside.")


@dataclass(slots=True)
class Trade(Question[int]):
    """The answer is the face to turn into a 10, or 0 to stand. `answer` is what `opponent` rolled."""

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
        if not _open_to(viewer, self.who, self.opponent):
            return f"{stands} {ask}"
        whose = f"{viewer.name(self.opponent)}'s " if self.opponent else ""
        totals = f"{self.hand[0] + self.bonus} against {whose}{self.answer[0] + self.bonus - self.edge}."
        hopeless = "" if self.improves(self.bank) else " No trade can win this."
        return f"{totals} {stands} {ask}{hopeless}"

    def choices(self, viewer: Viewer) -> Sequence[Choice[int]]:
        known = _open_to(viewer, self.who, self.opponent)
        hopeless = known and not self.improves(self.bank)
        trades: list[Choice[int]] = []
        for face in sorted(set(self.hand) - {TEN}):
            after = replaced(self.hand, self.hand.index(face), TEN)
            detail = f"{_listed(after)}: {WORDS[self.result(after)]}." if known else ""
            best = "" if trades or hopeless else " (best)"
            trades.append(Choice(str(face), f"Turn the {face} into a 10{best}", face, detail))
        stand = Choice("no", "Let it stand", 0, "Keep the criticals.")
        return [stand, *trades] if hopeless else [*trades, stand]

    def held(self) -> int:
        return 0

    def remember(self, key: str) -> str:
        """What the trade was for, not the face that it took."""
        return key if key == "no" else "cost" if self.result(self.hand) == COSTLY else "win"

    def recall(self, remembered: str) -> str | None:
        """Unasked, only one critical is spent, and only if that does what the remembered trade was for."""
        if remembered == "no":
            return remembered
        if not _is_open(self.opponent):
            return None
        if not self.improves(self.bank):
            return "no"
        now, after = self.result(self.hand), self.result(best_trades(self.hand, 1))
        as_agreed = (now == COSTLY) == (remembered == "cost")
        return str(self.hand[-1]) if as_agreed and after != now and after in (CLEAR, COSTLY) else None

    def standing_words(self, remembered: str) -> str:
        words = {"no": "Let it stand", "cost": "Trade one critical when that takes away a cost"}
        return words.get(remembered, "Trade one critical when that wins")

    def bot(self, reckless: bool) -> int:
        losing = self.result(self.hand) == FAILURE
        return self.hand[-1] if (losing or reckless) and self.improves(self.bank if reckless else 1) else 0


@dataclass(slots=True)
class RecoveryTrade(Trade):
    """A recovery has no cost to trade away."""

    def result(self, hand: Hand) -> str:
        result = Trade.result(self, hand)
        return CLEAR if result == COSTLY else result


@lru_cache(maxsize=16384)
def _ways(roll: Roll, hand: Hand, trades: int, answer: Roll, edge: int, tie: str) -> tuple[int, int]:
    if not countable(roll, answer):
        roll, answer = Roll(roll.dice), Roll(answer.dice)
    ways = challenge_ways(Roll(len(hand), hand=best_trades(hand, trades)), answer, edge)
    wins = ways.clear + ways.costly
    if tie == TIE and ways.tied:
        again = 1 - challenge_ways(roll, answer, edge).odds(TIE)[FAILURE]
        return wins * again.denominator + ways.tied * again.numerator, ways.total * again.denominator
    return wins + ways.tied * (tie == COSTLY), ways.total


def _is_open(opponent: Identity | None) -> bool:
    return opponent is None or not (opponent.veiled or opponent.unseen)


def _open_to(viewer: Viewer, issuer: Identity, opponent: Identity | None) -> bool:
    return viewer.knows(issuer) and (opponent is None or viewer.knows(opponent))


def percent(chance: Fraction) -> str:
    """Only certainty reads as 0% or 100%."""
    whole = round(chance * 100)
    if whole in (0, 100) and chance not in (0, 1):
        return "over 99%" if whole else "under 1%"
    return f"{whole}%"


def _listed(hand: Hand) -> str:
    return ", ".join(map(str, hand))
