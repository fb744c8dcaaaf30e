"""Go Westerly as the table sees it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

from critical_table.games.westerly import bot, options
from critical_table.games.westerly.characters.creation import catalogue_foe, pose
from critical_table.games.westerly.characters.downtime import Between
from critical_table.games.westerly.kinds import CHARACTERS, FOES, IDEAS, ITEMS, POTIONS, TWISTS
from critical_table.games.westerly.moves import MOVES
from critical_table.games.westerly.rules import (
    corrections,  # noqa: F401  (adds its move)
    turns,
)
from critical_table.games.westerly.rules.adventuring import Quests
from critical_table.games.westerly.rules.checks import CALLING, close
from critical_table.games.westerly.rules.harm import adjust_health
from critical_table.games.westerly.rules.judging import BehindTheBar
from critical_table.games.westerly.rules.knockouts import shortfall
from critical_table.games.westerly.rules.rolling import CHECKS
from critical_table.games.westerly.screens.board import board
from critical_table.games.westerly.screens.cards import hero_card
from critical_table.games.westerly.screens.foe_card import foe_card
from critical_table.games.westerly.screens.holdings import holdings
from critical_table.games.westerly.state import Call, Ctx, Foe, Hero, State
from critical_table.kit import Board, Card, Game, Holding, Library, Look, Play, View, add_foes, add_hero

_SAMPLE_PARTY = ("Hilda Anvilbottom", "Pim Quickfinger", "Osric the Adequate", "Lark Evensong")
_SAMPLE_FOES = (("Toll Goblin", 3), ("Unlicensed Wizard", 1), ("Off-Duty Ogre", 1))
_SAMPLE_ADVANCE = 8


class Westerly(Game[State]):
    id = "westerly"
    title = "Critical!: Go Westerly"
    blurb = "Comic fantasy on two dice, where AC is Alcohol Content and the Bartender takes bribes."
    credit = (
        "Critical!: Go Westerly is by Geoff Bottone and Jonathan Lavallee, and its text is licensed under "
        "Creative Commons Attribution-ShareAlike (CC BY-SA). The wording, stand-ins and quest here are our "
        "own, under CC BY-SA 4.0."
    )
    gm_title = "Bartender"
    look = Look(hue=70, icon="mug", lettering="serif")
    bots_walk = True
    passing = "pass"

    state_type = State
    moves = MOVES
    checks = CHECKS
    calling = CALLING
    downtime = Between()
    adventuring = Quests()
    judging = BehindTheBar()
    kinds = (FOES, CHARACTERS, ITEMS, POTIONS, TWISTS, IDEAS)
    modifiable: ClassVar[Mapping[str, str]] = {
        "to_hit": "To Hit",
        "damage": "Damage",
        "be_hit": "Be Hit",
        "armour": "Armour",
    }

    def make_foe(self, ctx: Ctx, entry: Any) -> Foe:
        return catalogue_foe(ctx, entry)

    def pose(self, ctx: Ctx, foe: Foe, like: Foe | None) -> Foe:
        return pose(foe, like)

    def is_friend(self, state: State, foe: Foe) -> bool:
        return foe.role == "friend"

    def options(self, view: View[State], figure: Hero | Foe) -> Iterable[Play]:
        return options.options(view, figure)

    def forget_secrets(self, state: State, content: Library) -> bool:
        options.forget_secrets(state)
        return True

    def is_down(self, state: State, figure: Hero | Foe) -> bool:
        return not figure.active

    def sample(self, ctx: Ctx) -> None:
        for name in _SAMPLE_PARTY:
            add_hero(ctx, name)
        for hero in ctx.state.heroes.values():
            hero.gold += _SAMPLE_ADVANCE
        template = "The innkeeper pays everyone {gold} gold to see about the new toll on the old bridge."
        ctx.tell(template, gold=_SAMPLE_ADVANCE, tone="story")
        for name, count in _SAMPLE_FOES:
            add_foes(ctx, name, count)
        turns.start(ctx)

    def start_fight(self, ctx: Ctx) -> None:
        turns.start(ctx)

    def end_fight(self, ctx: Ctx) -> None:
        turns.finish(ctx, "ended")

    def settle(self, ctx: Ctx) -> None:
        turns.settle(ctx)

    def close_check(self, ctx: Ctx, check: Call, passed: bool | None) -> None:
        close(ctx, check, passed)

    def adjust_health(self, ctx: Ctx, figure: Hero | Foe, by: int) -> None:
        adjust_health(ctx, figure, by)

    def bot_turn(self, ctx: Ctx) -> None:
        bot.take_turn(ctx)

    def arrive(self, ctx: Ctx, figure: Hero | Foe) -> None:
        if isinstance(figure, Hero):
            figure.fate, figure.out_since = "", 0
            figure.aid, figure.imposed, figure.used_habits, figure.drunk = [], [], [], []
        turns.join(ctx, figure)

    def depart(self, ctx: Ctx, figure: Hero | Foe) -> None:
        turns.forget(ctx, figure)

    def card(self, view: View[State], figure: Hero | Foe) -> Card:
        return hero_card(view, figure) if isinstance(figure, Hero) else foe_card(view, figure)

    def board(self, view: View[State]) -> Board:
        return board(view)

    def holdings(self, view: View[State], hero: Hero | None) -> Iterable[Holding]:
        return holdings(view, hero)

    def resources(self, state: State) -> Mapping[str, int]:
        heroes = state.heroes.values()
        return {
            "Fortitude": sum([max(0, hero.fortitude) for hero in heroes]),
            "Gold": sum([hero.gold for hero in heroes]),
            "Potions": sum([len(hero.potions) for hero in heroes]),
        }

    def faults(self, state: State) -> Sequence[str]:
        faults = [f"{each.id} is in debt" for each in state.heroes.values() if each.gold < 0]
        for hero in state.heroes.values():
            short = shortfall(state.rules, hero.fortitude, hero.ac)
            if bool(short) != bool(hero.out) or short != hero.out_by:
                faults.append(f"{hero.id} is {short} short but out for {hero.out} rounds")
            if any(aid.helper not in state.heroes for aid in hero.aid):
                faults.append(f"{hero.id} has help from someone who has left")
        for foe in state.foes.values():
            if (foe.fortitude <= 0) != (foe.fate == "dead"):
                faults.append(f"{foe.id} has {foe.fortitude} Fortitude but is {foe.fate or 'fighting'}")
        due = state.figure(state.fight.current)
        if state.fight.on and not (due and due.active and state.monsters()):
            faults.append("the fight is on, but waits for nobody who can act or has no monster left")
        return faults
