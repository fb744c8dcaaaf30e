"""Wounds and Statuses in three slots, Exhaustion, and healing."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar

from critical_table.games.sanctuary.kinds import STATUSES
from critical_table.games.sanctuary.rules.box import Box, Hand, Powers, box_of, hand_of
from critical_table.games.sanctuary.rules.entries import Ending
from critical_table.games.sanctuary.rules.numbers import free_slots
from critical_table.games.sanctuary.rules.rolling import require_present
from critical_table.games.sanctuary.rules.standing import Weighed
from critical_table.games.sanctuary.rules.uses import mark_use, unusable
from critical_table.games.sanctuary.state import Ctx, Held, Hero
from critical_table.kit import (
    GM,
    Actions,
    Choice,
    Harm,
    Library,
    Name,
    Viewer,
    between,
    named,
    say,
)

MOVES = Actions()
EXHAUSTED = "Exhausted"
Cards = Annotated[int, between(1, 99)]
_Ward = tuple[Held, Powers, int]


@dataclass(slots=True)
class UseWard(Weighed[_Ward | None]):
    standing: ClassVar[str] = "Ignore Wounds with a card"
    free: ClassVar[str] = "no"
    when_grave: ClassVar[str] = "when the blow would bring Exhaustion"
    when_light: ClassVar[str] = "unless the blow would bring Exhaustion"

    hero: Hero
    wounds: int
    room: int
    wards: list[_Ward]

    def prompt(self, viewer: Viewer) -> str:
        danger = ", enough for Exhaustion" if self.grave() else ""
        template = "{hero} {hero:is/are} about to take {n:Wound/Wounds}{danger}. Use a card?"
        return say(viewer, template, hero=self.hero, n=self.wounds, danger=danger)

    def choices(self, viewer: Viewer) -> Sequence[Choice[_Ward | None]]:
        choices: list[Choice[_Ward | None]] = [Choice("no", "Take the blow", None)]
        for ward in self.wards:
            _, card, ignored = ward
            if all(each.key != card.name.casefold() for each in choices):
                choices.append(Choice(card.name.casefold(), f"{card.name}: ignore {ignored}", ward))
        return choices

    def held(self) -> _Ward | None:
        return None

    def bot(self, reckless: bool) -> _Ward | None:
        best = max(self.wards, key=lambda ward: ward[2])
        return best if self.grave() or (best[2] > 1 and not reckless) else None

    def grave(self) -> bool:
        return self.wounds > self.room

    def signature(self) -> str:
        return f"UseWard({self.wounds})"


def hurt(ctx: Ctx, box: Box, hero: Hero, wounds: int, hand: Hand | None = None) -> None:
    """One damage event. S16: the fourth card brings Exhaustion, and any more are dropped."""
    state = ctx.state
    room = free_slots(state, hero)
    wards: list[_Ward] = []
    for held, card in (hand or hand_of(box, hero)).held(hero, "wards"):
        if not unusable(box, hero, held, card, in_turn=False):
            wards.append((held, card, min(card.wards[0].amount or wounds, wounds)))
    if wards and (chosen := ctx.ask(hero, UseWard(hero, wounds, room, wards))):
        held, card, ignored = chosen
        mark_use(ctx, hero, held, card, in_turn=False)
        ctx.tell("{hero} {hero:shrugs/shrug} off {n:Wound/Wounds}.", hero=hero, n=ignored, tone="good")
        wounds -= ignored
    if wounds > room:
        ctx.tell("{hero} {hero:takes/take} {n:Wound/Wounds}.", hero=hero, n=wounds, tone="bad")
        if ctx.wordy:
            ctx.cue(Harm(hero, wounds, felled=True))
        exhaust(ctx, hero)
    elif wounds:
        # The wording is only colour, so the cards come in turn and cost no draw.
        for _ in range(wounds):
            hero.wounds.append(box.wounds[state.wounds_dealt % len(box.wounds)])
            state.wounds_dealt += 1
        if ctx.wordy:
            template = "{hero} {hero:takes/take} {n:Wound/Wounds}: {cards}."
            ctx.tell(template, hero=hero, n=wounds, cards=hero.wounds[-wounds:], tone="bad")
            ctx.cue(Harm(hero, wounds))


def afflict(ctx: Ctx, box: Box, hero: Hero, status: str) -> None:
    """S15. A Status that the content lacks still fills its slot."""
    card = ctx.content[STATUSES].find(status)
    name = card.name if card else status
    if name.casefold() == EXHAUSTED.casefold():
        exhaust(ctx, hero)
    elif name in hero.statuses:
        ctx.tell("{hero} {hero:is/are} {status} already.", hero=hero, status=name)
        if ctx.state.rules.duplicate_status == "wound":
            hurt(ctx, box, hero, 1)
    else:
        effect = card.summary if card and ctx.wordy else ""
        ctx.tell("{hero} {hero:is/are} {status}. {effect}", hero=hero, status=name, effect=effect, tone="bad")
        if free_slots(ctx.state, hero) > 0:
            hero.statuses.append(name)
        else:
            exhaust(ctx, hero)


def exhaust(ctx: Ctx, hero: Hero) -> None:
    """S16 and S17. A second Exhaustion adds nothing but starts the count again."""
    state = ctx.state
    hero.wounds, hero.statuses = [], []
    hero.exhausted = 1 if state.episode and not state.playing else 2
    leave_scene(hero)
    state.fight.fell(hero)
    ctx.tell(
        "{hero} {hero:is/are} Exhausted and out of this scene. Wounds and Statuses are cleared, "
        "and every check is 1 harder until the next episode ends.",
        hero=hero,
        tone="critical",
    )


def leave_scene(hero: Hero) -> None:
    hero.out = True
    drop_guard(hero)


def drop_guard(hero: Hero) -> None:
    """Forget what only means something in a fight."""
    hero.cover, hero.off_balance, hero.spent, hero.felt = 0, False, [], []


def held_statuses(hero: Hero) -> list[str]:
    return [*hero.statuses, EXHAUSTED] if hero.exhausted else hero.statuses


def ending_with(content: Library, hero: Hero, *endings: Ending) -> list[str]:
    shelf = content[STATUSES]
    return [name for name in hero.statuses if (card := shelf.find(name)) and card.ends in endings]


def end_statuses(ctx: Ctx, hero: Hero, *endings: Ending) -> None:
    if hero.statuses:
        for name in ending_with(ctx.content, hero, *endings):
            remove_status(ctx, hero, name)


def mend(ctx: Ctx, hero: Hero, cards: int, *, statuses: bool = False) -> None:
    """S18: Wounds first. With `statuses`, what is left over removes those, but never Exhausted."""
    healed = min(cards, len(hero.wounds))
    if healed:
        del hero.wounds[:healed]
        ctx.tell("{hero} {hero:heals/heal} {n:Wound/Wounds}.", hero=hero, n=healed, tone="good")
    end_statuses(ctx, hero, "healing")
    for name in hero.statuses[: cards - healed] if statuses else ():
        remove_status(ctx, hero, name)


@MOVES.add("Deal Wounds")
def wound(ctx: Ctx, hero: Hero, count: Cards = 1) -> None:
    require_present(hero)
    hurt(ctx, box_of(ctx.content), hero, count)


@MOVES.add("Give a Status")
def give_status(ctx: Ctx, hero: Hero, status: Name) -> None:
    require_present(hero)
    name = status if status.casefold() == EXHAUSTED.casefold() else ctx.content[STATUSES][status].name
    afflict(ctx, box_of(ctx.content), hero, name)


@MOVES.add("Remove a Status")
def remove_status(ctx: Ctx, hero: Hero, status: Name) -> None:
    name = named(status, held_statuses(hero), "Status on this hero")
    if name in hero.statuses:
        hero.statuses.remove(name)
    else:
        hero.exhausted = 0
    ctx.tell("{hero} {hero:is/are} no longer {status}.", hero=hero, status=name, tone="good")


@MOVES.add("Heal")
def heal(ctx: Ctx, heroes: Sequence[Hero] = (), count: Cards = 1, statuses: bool = False) -> None:
    """With no `heroes`, everyone."""
    patients = heroes or ctx.state.heroes.values()
    needed = any(hero.wounds or hero.statuses for hero in patients)
    ctx.tell("Time to heal: up to {n:card/cards} each.", n=count, to=None if needed else GM)
    for hero in patients:
        mend(ctx, hero, count, statuses=statuses)
