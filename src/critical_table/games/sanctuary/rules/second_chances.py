"""What a hero can still do once the dice have fallen: a late bonus (S6) or one reroll (S14)."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar, Literal

from critical_table.games.sanctuary.rules.box import Box, Hand, Powers, X, hand_of
from critical_table.games.sanctuary.rules.numbers import chance_of, percent
from critical_table.games.sanctuary.rules.phrases import Phrase
from critical_table.games.sanctuary.rules.standing import Weighed
from critical_table.games.sanctuary.rules.terms import BENEFIT, OUTCOMES, Outcome
from critical_table.games.sanctuary.rules.throws import Throw, outcome_of
from critical_table.games.sanctuary.rules.tokens import no_token, spend_token
from critical_table.games.sanctuary.rules.uses import mark_use, unusable
from critical_table.games.sanctuary.state import Call, Ctx, Foe, Held, Hero
from critical_table.kit import Choice, Sum, Viewer, say

Way = Literal["d12", "d8", "both", "boost", "token"]
_ROLL_THE_D12, _ROLL_THE_D8 = ("d12", "both"), ("d8", "both", "token")
_REROLLED = {"d12": "the D12", "d8": "the D8", "both": "both dice"}


@dataclass(slots=True)
class Rescue:
    """One thing to try. With no `card` it is Support's reroll, or a Hero token."""

    way: Way
    card: tuple[Held, Powers] | None = None
    amount: int = 0

    @property
    def source(self) -> str:
        return self.card[1].name if self.card else "Hero token" if self.way == "token" else "Support"

    def faces(self, box: Box, throw: Throw) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """What the D12 and the D8 could show afterwards."""
        return (
            box.d12.die.faces if self.way in _ROLL_THE_D12 else (throw.d12,),
            box.d8.die.faces if self.way in _ROLL_THE_D8 else (throw.d8 or 0,),
        )

    def chance(self, box: Box, throw: Throw) -> Fraction:
        return chance_of(*self.faces(box, throw), throw.difficulty - throw.bonus - self.amount)

    def best(self, box: Box, throw: Throw, more: int) -> Outcome:
        """What it could bring, if further late bonuses added `more`."""
        d12 = box.d12.most if self.way in _ROLL_THE_D12 else throw.d12
        d8 = box.d8.most if self.way in _ROLL_THE_D8 else throw.d8
        return outcome_of(throw.bonus + more, throw.difficulty, throw.bare_criticals, d12, d8)


@dataclass(slots=True)
class SecondChance(Weighed[Rescue | None]):
    standing: ClassVar[str] = "Rerolls and late bonuses"
    free: ClassVar[str] = "keep"
    when_grave: ClassVar[str] = "after a failure"
    when_light: ClassVar[str] = "after a success"

    box: Box
    hero: Hero
    foe: Foe | None
    throw: Throw
    rescues: list[Rescue]

    def prompt(self, viewer: Viewer) -> str:
        throw = self.throw
        total = "an X" if throw.total is None else f"a total of {throw.total}"
        against = f" against difficulty {throw.difficulty}" if self._open_to(viewer) else ""
        template = "{hero} {hero:has/have} {total}{against}: a {outcome}. Keep it?"
        outcome = throw.outcome.replace("_", " ")
        return say(viewer, template, hero=self.hero, total=total, against=against, outcome=outcome)

    def choices(self, viewer: Viewer) -> Sequence[Choice[Rescue | None]]:
        choices: list[Choice[Rescue | None]] = [Choice("keep", "Keep it", None)]
        for rescue in self.rescues:
            if rescue.way == "token":
                key, label = "token", "Spend a Hero token and add the D8"
            elif rescue.way == "boost":
                key, label = rescue.source, f"{rescue.source}: add {rescue.amount}"
            else:
                key, label = (
                    f"{rescue.source} {rescue.way}",
                    f"{rescue.source}: reroll {_REROLLED[rescue.way]}",
                )
            odds = f"{percent(rescue.chance(self.box, self.throw))} to succeed" * self._open_to(viewer)
            if all(each.key != key.casefold() for each in choices):
                choices.append(Choice(key.casefold(), label, rescue, odds))
        return choices

    def held(self) -> Rescue | None:
        return None

    def bot(self, reckless: bool) -> Rescue | None:
        if not self.grave():
            return None
        best = self.rescues[0]
        if self.rescues[1:]:
            best = max(self.rescues, key=lambda rescue: rescue.chance(self.box, self.throw))
        return best if best.chance(self.box, self.throw) else None

    def grave(self) -> bool:
        return not BENEFIT[self.throw.outcome]

    def signature(self) -> str:
        """Only the dice: what friends do meanwhile must not unsettle an answer."""
        return f"SecondChance({self.throw.d12},{self.throw.d8})"

    def _open_to(self, viewer: Viewer) -> bool:
        return self.foe is None or viewer.knows(self.foe)


def late_bonuses(box: Box, hero: Hero, call: Call) -> int:
    """The most that the hero's cards could add to a called check after the roll."""
    cards = _cards(box, hero, hand_of(box, hero), (call.skill, call.attribute), in_turn=False)
    return sum(phrase.amount for _, phrase in cards)


def _cards(
    box: Box, hero: Hero, hand: Hand, tested: tuple[str, str], *, in_turn: bool
) -> list[tuple[tuple[Held, Powers], Phrase]]:
    cards = []
    for held, card in hand.held(hero, "after_roll"):
        for phrase in card.after_roll:
            if phrase.subject in ("", *tested) and not unusable(box, hero, held, card, in_turn=in_turn):
                cards.append(((held, card), phrase))
    return cards


def offer_second_chances(
    ctx: Ctx,
    box: Box,
    hero: Hero,
    hand: Hand,
    throw: Throw,
    bonus: Sum,
    tested: tuple[str, str],
    foe: Foe | None,
    call: Call | None,
    best: Outcome = "critical_success",
) -> Sum:
    """Changes `throw` until the hero keeps it or it is the `best` worth having, and returns the bonus then.

    `tested` is the skill and the attribute.
    """
    in_turn = ctx.state.fight.on and call is None
    rerolled = False
    boosted: list[str] = []
    while (outcome := throw.outcome) not in ("critical_success", best):
        cards = _cards(box, hero, hand, tested, in_turn=in_turn)
        if not (cards or hero.support or ctx.state.rules.late_token):
            break
        rescues, more = [], 0
        for each in _rescues(ctx, box, hero, cards, throw, call):
            if not (each.source in boosted if each.way == "boost" else rerolled and each.way != "token"):
                rescues.append(each)
                more += each.amount
        better = OUTCOMES[: OUTCOMES.index(outcome)]
        rescues = [each for each in rescues if each.best(box, throw, more) in better]
        chosen = ctx.ask(hero, SecondChance(box, hero, foe, throw.copy(), rescues)) if rescues else None
        if chosen is None:
            break
        if chosen.card:
            mark_use(ctx, hero, *chosen.card, in_turn=in_turn)
        if chosen.way == "boost":
            boosted.append(chosen.source)
            bonus = bonus.plus(chosen.source, chosen.amount)
            throw.bonus = bonus.total
        elif chosen.way == "token":
            spend_token(ctx, box, hero, call)
            if ctx.wordy:
                ctx.needs(throw.difficulty, bonus=throw.bonus + throw.d12)
            throw.d8 = ctx.roll(box.d8, hero, "the Hero token")
        else:
            rerolled = True
            if ctx.wordy:
                kept = {"d12": throw.d8 or 0, "d8": throw.d12}.get(chosen.way, 0)
                ctx.needs(throw.difficulty, bonus=throw.bonus + kept)
            if chosen.way != "d8":
                throw.d12 = ctx.roll(box.d12, hero, "a reroll")
            if chosen.way != "d12":
                throw.d8 = ctx.roll(box.d8, hero, "a reroll")
    return bonus


def _rescues(
    ctx: Ctx,
    box: Box,
    hero: Hero,
    cards: Sequence[tuple[tuple[Held, Powers], Phrase]],
    throw: Throw,
    call: Call | None,
) -> list[Rescue]:
    rerolls: tuple[Way, ...] = ("d12",) if throw.d8 is None else ("d12", "d8", "both")
    rescues = list(map(Rescue, rerolls)) if hero.support else []
    for card, phrase in cards:
        if phrase.verb == "reroll":
            for way in rerolls:
                rescues.append(Rescue(way, card))
        elif throw.d12 != X:
            rescues.append(Rescue("boost", card, phrase.amount))
    if ctx.state.rules.late_token and throw.d8 is None and not no_token(box, ctx.state, hero, call):
        rescues.append(Rescue("token"))
    return rescues
