"""Encounter Critical as the table sees it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

from critical_table.games.encounter import bot, options
from critical_table.games.encounter.characters import monsters
from critical_table.games.encounter.characters.advancement import points_left
from critical_table.games.encounter.characters.downtime import Between
from critical_table.games.encounter.kinds import KINDS
from critical_table.games.encounter.moves import MOVES
from critical_table.games.encounter.rules import allies, movement, rulings, turns
from critical_table.games.encounter.rules.adventuring import Journeys
from critical_table.games.encounter.rules.arms import longest_missile
from critical_table.games.encounter.rules.checks import CALLING, close, settle_request
from critical_table.games.encounter.rules.harm import join_in, set_free
from critical_table.games.encounter.rules.judging import Unmastered
from critical_table.games.encounter.rules.names import ABILITIES, label
from critical_table.games.encounter.rules.percentile import CHECKS
from critical_table.games.encounter.rules.positions import melee_range
from critical_table.games.encounter.rules.survey import kept
from critical_table.games.encounter.screens.board import board
from critical_table.games.encounter.screens.cards import hero_card
from critical_table.games.encounter.screens.foe_card import foe_card
from critical_table.games.encounter.screens.holdings import holdings
from critical_table.games.encounter.state import LOYAL, Ctx, Foe, Hero, Request, State, Unit
from critical_table.kit import Board, Card, Game, Holding, Library, Look, Play, View, add_foes, add_hero

_SAMPLE_PARTY = ("Brakka", "Vorlag", "Pib", "Tock")
_SAMPLE_FOES = (("Slag Ogre", 1), ("Chrome Skeleton", 2), ("Space Pirate", 2))


class EncounterCritical(Game[State]):
    id = "encounter"
    title = "Encounter Critical"
    blurb = "Science-fantasy on percentile dice: Wookies, warlocks and ray guns, with every table looked up for you."
    credit = (
        "Encounter Critical is by S. John Ross, Cumberland Games & Diversions, where it is free to download with "
        "its tables. It has no open licence. The tables, equipment and monsters here are our own stand-ins."
    )
    gm_title = "Journey Master"
    look = Look(hue=265, icon="planet", lettering="mono")
    bots_walk = True
    passing = "hold"

    state_type = State
    moves = MOVES
    checks = CHECKS
    calling = CALLING
    downtime = Between()
    adventuring = Journeys()
    judging = Unmastered()
    kinds = KINDS
    modifiable: ClassVar[Mapping[str, str]] = {
        "attacks": "All attacks",
        "extra_attacks": "Attacks each round",
        "damage": "Damage",
        "move": "Move",
        **{key: label(key) for key in ABILITIES},
    }

    def make_foe(self, ctx: Ctx, entry: Any) -> Foe:
        return monsters.make_foe(ctx, entry)

    def sample(self, ctx: Ctx) -> None:
        """The first charge has been made, and the party leads."""
        state = ctx.state
        for name in _SAMPLE_PARTY:
            add_hero(ctx, name)
        for name, count in _SAMPLE_FOES:
            add_foes(ctx, name, count)
        for foe in state.foes.values():
            foe.armour = []
        turns.begin(ctx, party_leads=True)
        champion = next(iter(state.heroes.values()))
        for unit in (champion, *list(state.foes.values())[:2]):
            unit.place = "melee"
        for unit in state.figures():
            unit.halted = True
        self.settle(ctx)

    def start_fight(self, ctx: Ctx) -> None:
        turns.begin(ctx)

    def end_fight(self, ctx: Ctx) -> None:
        turns.finish(ctx, "ended")

    def settle(self, ctx: Ctx) -> None:
        survey = kept(ctx, "quiet", "stirred")
        if survey.fresh:
            rulings.reconcile(ctx)
            allies.follow_fates(ctx)
            if ctx.state.mat.on:
                movement.lay_out_melee(ctx)
        if ctx.state.request:
            settle_request(ctx, ctx.state.request)
        if ctx.state.fight.on:
            turns.catch_up(ctx, survey)

    def close_check(self, ctx: Ctx, check: Request, passed: bool | None) -> None:
        close(ctx, check, passed)

    def adjust_health(self, ctx: Ctx, figure: Unit, by: int) -> None:
        rulings.adjust_health(ctx, figure, by)

    def bot_turn(self, ctx: Ctx) -> None:
        bot.take_turn(ctx)

    def due(self, state: State) -> Sequence[str]:
        return [unit.id for unit in turns.due(state)]

    def arrive(self, ctx: Ctx, figure: Unit) -> None:
        if isinstance(figure, Hero):
            set_free(figure)
            turns.stand_down(figure)
            figure.thrown, figure.killed = [], False
        join_in(ctx, figure)

    def has_acted(self, state: State, figure: Unit) -> bool:
        return turns.has_acted(state, figure)

    def is_friend(self, state: State, foe: Foe) -> bool:
        return foe.party

    def options(self, view: View[State], figure: Unit) -> Iterable[Play]:
        return options.options(view, figure)

    def forget_secrets(self, state: State, content: Library) -> bool:
        options.forget_secrets(state)
        return True

    def is_down(self, state: State, figure: Unit) -> bool:
        return figure.condition != "up"

    def master_of(self, state: State, foe: Unit) -> str:
        return foe.master if foe.master in state.heroes else ""

    def pose(self, ctx: Ctx, foe: Foe, like: Foe | None) -> Foe:
        return monsters.pose(foe, like)

    def leave_mat(self, ctx: Ctx) -> None:
        movement.pack_up_mat(ctx)

    def depart(self, ctx: Ctx, figure: Unit) -> None:
        allies.part_ways(ctx, figure)
        for unit in ctx.state.figures():
            if unit.master == figure.id and unit.bond in LOYAL:
                unit.master, unit.bond = "", "follower"
            elif unit.master == figure.id:
                set_free(unit)
            if isinstance(unit, Foe) and figure.id in unit.contributors:
                unit.contributors.remove(figure.id)

    def walk(self, ctx: Ctx, figure: Unit, to: tuple[float, float]) -> tuple[float, float]:
        return movement.walk(ctx, figure, to)

    def reach(self, view: View[State], figure: Unit) -> Mapping[str, float]:
        if figure.condition != "up" or not view.knows(figure):
            return {}
        own = (figure.id in view.own or figure.master in view.own) and not view.gm
        barred = own and view.state.fight.on and not movement.may_move(view, figure)
        rings = {
            "Move": 0 if barred else movement.inches_left(view, figure),
            "Melee": melee_range(view, figure),
        }
        if missile := longest_missile(view, figure):
            rings |= {"Short range": missile.short, "Long range": missile.long}
        # A move of 0 tells whoever drags the token that it has none left.
        stuck = view.state.fight.on and (view.gm or own)
        return {name: inches for name, inches in rings.items() if inches > 0 or (name == "Move" and stuck)}

    def card(self, view: View[State], figure: Unit) -> Card:
        if isinstance(figure, Foe):
            return foe_card(view, figure)
        assert isinstance(figure, Hero)
        return hero_card(view, figure)

    def board(self, view: View[State]) -> Board:
        return board(view)

    def holdings(self, view: View[State], hero: Hero | None) -> Iterable[Holding]:
        return holdings(view, hero)

    def resources(self, state: State) -> Mapping[str, int]:
        heroes = state.heroes.values()
        return {
            "Hit points": sum(hero.hp for hero in heroes),
            "Lives": len(state.living()),
            "Spells": sum(len(hero.memorised) for hero in heroes),
            "Gear": sum(len(hero.gear) for hero in heroes),
            "Ability points (to magic)": -sum(sum(hero.drained.values()) for hero in heroes),
        }

    def faults(self, state: State) -> Sequence[str]:
        found = []
        for unit in state.figures():
            if (unit.hp > 0) == (unit.condition in ("dead", "defeated")) or unit.hp < 0:
                found.append(f"{unit.name} is {unit.condition} with {unit.hp} HP")
            if unit.master and state.figure(unit.master) is None:
                found.append(f"{unit.name} obeys someone who is not here")
        for hero in state.heroes.values():
            if hero.gold < 0 or min(hero.ammunition.values(), default=0) < 0:
                found.append(f"{hero.name} has spent more than they had")
            if hero.classes[-1].level > hero.level:
                found.append(f"{hero.name}'s second class has passed the main one")
            if any(points_left(career) < 0 for career in hero.classes):
                found.append(f"{hero.name} has spent points that they never earned")
        return found
