"""The game as the table sees it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar

from critical_table.games.d20 import bot, options
from critical_table.games.d20.characters import creation
from critical_table.games.d20.characters.downtime import Between
from critical_table.games.d20.kinds import FOES, KINDS, NUMBERS, Foe
from critical_table.games.d20.moves import MOVES
from critical_table.games.d20.rules import guises, harm, turns
from critical_table.games.d20.rules.adventuring import Ventures
from critical_table.games.d20.rules.checks import CALLING, close
from critical_table.games.d20.rules.judging import Unrefereed
from critical_table.games.d20.rules.lone_checks import CHECKS
from critical_table.games.d20.rules.twists import SWING
from critical_table.games.d20.screens import board, cards
from critical_table.games.d20.screens.holdings import holdings
from critical_table.games.d20.state import Creature, Ctx, Fighter, Hero, State, Trial
from critical_table.kit import (
    Board,
    Card,
    Game,
    Holding,
    Library,
    Look,
    Play,
    View,
    add_foes,
    add_hero,
    settle_checks,
)


class D20(Game[State]):
    id = "d20"
    title = "d20 fights"
    blurb = "Quick, deadly fights on one d20, against creatures that run themselves."
    credit = (
        'After "Running a Fight", the GM\'s page of a larger game; its author and terms are unknown. '
        "Characters, creatures and tables are Critical Table's own stand-ins."
    )
    look = Look(hue=25, icon="sword", lettering="mono")
    bots_walk = True
    passing = "wait"

    state_type = State
    moves = MOVES
    checks = CHECKS
    calling = CALLING
    downtime = Between()
    adventuring = Ventures()
    judging = Unrefereed()
    kinds = KINDS
    modifiable: ClassVar[Mapping[str, str]] = NUMBERS

    def make_foe(self, ctx: Ctx, entry: Foe) -> Creature:
        return creation.make_creature(ctx.content, entry, stand_in=ctx.content[FOES].is_stand_in(entry.name))

    def sample(self, ctx: Ctx) -> None:
        for name in ("Brannoch", "Ilse", "Tam", "Oriel"):
            add_hero(ctx, name)
        add_foes(ctx, "Runaway page")
        add_foes(ctx, "Wolf", 2)
        add_foes(ctx, "Wayside monk")
        self.start_fight(ctx)

    def start_fight(self, ctx: Ctx) -> None:
        turns.start(ctx, ctx.state.rules.turn_order)

    def end_fight(self, ctx: Ctx) -> None:
        turns.stop(ctx)

    def settle(self, ctx: Ctx) -> None:
        harm.settle(ctx)
        self.settle_turn(ctx)

    def settle_turn(self, ctx: Ctx) -> None:
        if ctx.state.trial:
            settle_checks(ctx)
        turns.settle(ctx)

    def close_check(self, ctx: Ctx, check: Trial, passed: bool | None) -> None:
        close(ctx, check, passed)

    def adjust_health(self, ctx: Ctx, figure: Fighter, by: int) -> None:
        harm.adjust_health(ctx, figure, by)

    def bot_turn(self, ctx: Ctx) -> None:
        bot.play_turn(ctx)

    def arrive(self, ctx: Ctx, figure: Fighter) -> None:
        figure.away, figure.dazed, figure.target = "", False, ""
        figure.effects = [each for each in figure.effects if each.until not in ("fight", SWING)]
        turns.join(ctx.state, figure)

    def depart(self, ctx: Ctx, figure: Fighter) -> None:
        ctx.state.initiative.pop(figure.id, None)
        for foe in ctx.state.foes.values():
            if figure.id in foe.sized_by:
                foe.sized_by.remove(figure.id)

    def options(self, view: View[State], figure: Fighter) -> Iterable[Play]:
        return options.options(view, figure)

    def forget_secrets(self, state: State, content: Library) -> bool:
        options.forget_secrets(state)
        return True

    def is_down(self, state: State, figure: Fighter) -> bool:
        return not figure.standing

    def pose(self, ctx: Ctx, foe: Creature, like: Creature | None) -> Creature:
        return guises.pose(foe, like)

    def card(self, view: View[State], figure: Hero | Creature) -> Card:
        return cards.card(view, figure)

    def board(self, view: View[State]) -> Board:
        return board.board(view)

    def holdings(self, view: View[State], hero: Hero | None) -> Iterable[Holding]:
        return holdings(view, hero)

    def resources(self, state: State) -> Mapping[str, int]:
        party = state.heroes.values()
        return {"Health": sum(hero.health for hero in party), "Lives": sum(not hero.dead for hero in party)}

    def faults(self, state: State) -> Sequence[str]:
        found = [
            f"{each.name} has {each.health} health of {each.max_health}."
            for each in state.figures()
            if not 0 <= each.health <= each.max_health
        ]
        due = state.figure(state.fight.current)
        if state.fight.on and not (due and due.standing and turns.can_fight(state)):
            found.append("The fight waits for someone who cannot act.")
        return found
