"""Sanctuary as the table sees it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar

from critical_table.games.sanctuary import bot, options
from critical_table.games.sanctuary.characters.downtime import Between
from critical_table.games.sanctuary.kinds import KINDS
from critical_table.games.sanctuary.moves import MOVES
from critical_table.games.sanctuary.rules import harm, npcs, rulings, tokens, turns
from critical_table.games.sanctuary.rules.adventuring import Episodes
from critical_table.games.sanctuary.rules.box import box_of
from critical_table.games.sanctuary.rules.checks import CALLING, close, settle_calls
from critical_table.games.sanctuary.rules.entries import Npc
from critical_table.games.sanctuary.rules.judging import NoScreen
from critical_table.games.sanctuary.rules.numbers import free_slots
from critical_table.games.sanctuary.rules.terms import HEALTH_SLOTS, MELEE_METRES, MOST_TOKENS
from critical_table.games.sanctuary.rules.throws import CHECKS
from critical_table.games.sanctuary.screens.board import board
from critical_table.games.sanctuary.screens.cards import hero_card
from critical_table.games.sanctuary.screens.foe_card import npc_card
from critical_table.games.sanctuary.screens.holdings import holdings
from critical_table.games.sanctuary.state import Call, Ctx, Foe, Held, Hero, State
from critical_table.kit import (
    Board,
    Card,
    Game,
    Holding,
    Library,
    Look,
    Play,
    Refused,
    View,
    add_foes,
    add_hero,
    find,
)

_SAMPLE_PARTY = {
    "Brannoch": ("Healing draught", "Iron Hide"),
    "Wren": ("Lucky coin", "Dead Eye"),
    "Isaude": ("Ring of Fire", "Mending Sigil"),
}
_SAMPLE_FOES = {"Cursed gorilla": 2, "Captain": 1}


class Sanctuary(Game[State]):
    id = "sanctuary"
    title = "Critical: Sanctuary"
    blurb = (
        "Half-hour fantasy episodes with one twelve-sided die, shared Hero tokens and three slots of Health."
    )
    credit = (
        "Critical: Sanctuary is a boxed game published by Gigamic, with no open licence. "
        "The cards and the episode here are stand-ins of our own."
    )
    look = Look(hue=175, icon="star", lettering="serif")
    mat_unit = "m"
    bots_walk = True
    passing = "end_turn"

    state_type = State
    moves = MOVES
    checks = CHECKS
    calling = CALLING
    downtime = Between()
    adventuring = Episodes()
    judging = NoScreen()
    kinds = KINDS
    modifiable: ClassVar[Mapping[str, str]] = {
        "checks": "on a hero's checks",
        "difficulty": "difficulty",
        "damage": "damage dealt",
    }

    def make_foe(self, ctx: Ctx, entry: Npc) -> Foe:
        return npcs.make_foe(ctx.state, entry)

    def sample(self, ctx: Ctx) -> None:
        for name, (item, ability) in _SAMPLE_PARTY.items():
            add_hero(ctx, name)
            hero = [*ctx.state.heroes.values()][-1]
            hero.equipment.append(Held(item))
            hero.abilities.append(Held(ability))
        ctx.state.playing = True  # As episode 0, so that a first adventure is still episode 1.
        for name, count in _SAMPLE_FOES.items():
            add_foes(ctx, name, count)
        turns.start_fight(ctx)
        turns.set_initiative(ctx, "heroes")

    def start_fight(self, ctx: Ctx) -> None:
        turns.start_fight(ctx)

    def end_fight(self, ctx: Ctx) -> None:
        turns.finish_fight(ctx, "ended")

    def settle(self, ctx: Ctx) -> None:
        state = ctx.state
        for hero in state.heroes.values():
            if len(hero.wounds) + len(hero.statuses) >= HEALTH_SLOTS and free_slots(state, hero) < 0:
                harm.exhaust(ctx, hero)
        for foe in state.foes.values():
            if foe.full_health != foe.settled_full:
                npcs.follow_maximum(foe)
        self.settle_turn(ctx)

    def settle_turn(self, ctx: Ctx) -> None:
        state = ctx.state
        if state.calls:
            settle_calls(ctx)
        if state.spotlight:
            state.spotlight = [
                id_ for id_ in state.spotlight if id_ in state.heroes and not state.heroes[id_].out
            ]
        if state.fight.on:
            turns.advance(ctx)

    def due(self, state: State) -> Sequence[str]:
        return state.calls[0].waiting if state.calls else turns.to_act(state)

    def is_friend(self, state: State, foe: Foe) -> bool:
        return foe.ally

    def options(self, view: View[State], figure: Hero | Foe) -> Iterable[Play]:
        return options.options(view, figure)

    def forget_secrets(self, state: State, content: Library) -> bool:
        options.forget_secrets(state)
        return True

    def is_down(self, state: State, figure: Hero | Foe) -> bool:
        return not turns.can_act(figure)

    def pose(self, ctx: Ctx, foe: Foe, like: Foe | None) -> Foe:
        return npcs.pose(foe, like)

    def close_check(self, ctx: Ctx, check: Call, passed: bool | None) -> None:
        close(ctx, check, passed)

    def adjust_health(self, ctx: Ctx, figure: Hero | Foe, by: int) -> None:
        rulings.adjust_health(ctx, figure, by)

    def bot_turn(self, ctx: Ctx) -> None:
        bot.play(ctx)

    def arrive(self, ctx: Ctx, figure: Hero | Foe) -> None:
        state = ctx.state
        if isinstance(figure, Hero):
            harm.drop_guard(figure)
            figure.out, figure.support, figure.struggled = False, 0, []
            weapon = find(figure.weapon, figure.equipment)
            figure.weapon = weapon.name if weapon else ""
            self._party_changed(ctx, len(state.heroes) - 1)
            for call in state.calls:
                if call.group:
                    call.waiting.append(figure.id)
        turns.join_late(state, figure)

    def depart(self, ctx: Ctx, figure: Hero | Foe) -> None:
        state = ctx.state
        if isinstance(figure, Hero):
            self._party_changed(ctx, len(state.heroes) + 1)
            for call in state.calls:
                call.waiting = [id_ for id_ in call.waiting if id_ != figure.id]
                call.results.pop(figure.id, None)

    @staticmethod
    def _party_changed(ctx: Ctx, players_before: int) -> None:
        tokens.follow_party(ctx.state, players_before)
        npcs.fit_to_party(ctx, players_before)

    def walk(self, ctx: Ctx, figure: Hero | Foe, to: tuple[float, float]) -> tuple[float, float]:
        """The rules give no speed, so only a Status limits a move."""
        if isinstance(figure, Hero) and (status := box_of(ctx.content).barred(figure, "move")):
            raise Refused(f"{status} rules out moving. Get rid of it first.")
        return to

    def reach(self, view: View[State], figure: Hero | Foe) -> Mapping[str, float]:
        return {"Melee": MELEE_METRES}

    def holdings(self, view: View[State], hero: Hero | None) -> Iterable[Holding]:
        return holdings(view, hero)

    def resources(self, state: State) -> Mapping[str, int]:
        heroes = state.heroes.values()
        return {
            "Health slots": sum(0 if hero.out else max(free_slots(state, hero), 0) for hero in heroes),
            "Hero tokens": state.tokens,
        }

    def faults(self, state: State) -> Sequence[str]:
        faults = [] if 0 <= state.tokens <= MOST_TOKENS else [f"The pool holds {state.tokens} Hero tokens."]
        for hero in state.heroes.values():
            if free_slots(state, hero) < 0:
                faults.append(f"{hero.name} holds more cards than Health slots.")
            if len(set(hero.statuses)) < len(hero.statuses):
                faults.append(f"{hero.name} has a Status twice.")
            if not state.fight.on and (hero.cover or hero.off_balance or hero.spent):
                faults.append(f"{hero.name} keeps part of a fight that is over.")
        faults += [f"{foe.name} has negative Health." for foe in state.foes.values() if foe.health < 0]
        faults += [f"The check of {call.skill} waits for nobody." for call in state.calls if not call.waiting]
        return faults

    def card(self, view: View[State], figure: Hero | Foe) -> Card:
        return hero_card(view, figure) if isinstance(figure, Hero) else npc_card(view, figure)

    def board(self, view: View[State]) -> Board:
        return board(view)


GAME = Sanctuary()
