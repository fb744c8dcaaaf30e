"""Personae as the table sees it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar

from critical_table.games.personae import bot, options
from critical_table.games.personae.characters import adversaries
from critical_table.games.personae.characters.downtime import Between
from critical_table.games.personae.kinds import KINDS, FoeEntry
from critical_table.games.personae.moves import MOVES
from critical_table.games.personae.rules import encounters, guises, harm, turns
from critical_table.games.personae.rules.adventuring import Stories
from critical_table.games.personae.rules.challenges import CALLING
from critical_table.games.personae.rules.checks import close
from critical_table.games.personae.rules.judging import EmptyChorus
from critical_table.games.personae.rules.lone_checks import CHECKS
from critical_table.games.personae.screens import board, cards
from critical_table.games.personae.screens.holdings import holdings
from critical_table.games.personae.state import Call, Ctx, Foe, Hero, Identity, State
from critical_table.kit import Board, Card, Game, Holding, Library, Look, Play, View, add_foes, add_hero


class Personae(Game[State]):
    id = "personae"
    title = "Personae"
    blurb = "Characters in your own words, d10 pools, and criticals to bank, bet and give away."
    credit = (
        "Personae by Craig Hatler with Todd V. Ehrenfels (SRD version 3, CC BY 4.0), "
        "with the designer's later S&P rules for criticals and degrees of success. "
        "The wording, stand-ins and adventure here are our own, also under CC BY 4.0."
    )
    gm_title = "Chorus"
    look = Look(hue=320, icon="mask", lettering="serif")
    bots_walk = True
    passing = "end_turn"

    state_type = State
    moves = MOVES
    checks = CHECKS
    calling = CALLING
    downtime = Between()
    adventuring = Stories()
    judging = EmptyChorus()
    kinds = KINDS
    modifiable: ClassVar[Mapping[str, str]] = {
        "result": "result",
        "dice": "dice",
        "resources": "resource cap",
    }

    def make_foe(self, ctx: Ctx, entry: FoeEntry) -> Foe:
        return adversaries.make_foe(entry)

    def sample(self, ctx: Ctx) -> None:
        for name in ("Marit Oakhand", "Pell Quickwater", "Sister Ansa", "Dov Inkfinger"):
            add_hero(ctx, name)
        add_foes(ctx, "Hired blade")
        add_foes(ctx, "Toll sergeant", 2)
        add_foes(ctx, "The Masked Duellist")
        encounters.start(ctx)

    def start_fight(self, ctx: Ctx) -> None:
        encounters.start(ctx)

    def end_fight(self, ctx: Ctx) -> None:
        encounters.end(ctx)

    def settle(self, ctx: Ctx) -> None:
        encounters.settle(ctx)

    def settle_turn(self, ctx: Ctx) -> None:
        encounters.move_on(ctx)

    def close_check(self, ctx: Ctx, check: Call, passed: bool | None) -> None:
        close(ctx, check, passed)

    def adjust_health(self, ctx: Ctx, figure: Identity, by: int) -> None:
        harm.adjust_health(ctx, figure, by)

    def bot_turn(self, ctx: Ctx) -> None:
        bot.play_turn(ctx)

    def options(self, view: View[State], figure: Identity) -> Iterable[Play]:
        return options.options(view, figure)

    def forget_secrets(self, state: State, content: Library) -> bool:
        options.forget_secrets(state)
        return True

    def is_down(self, state: State, figure: Identity) -> bool:
        return figure.status != "active"

    def pose(self, ctx: Ctx, foe: Foe, like: Foe | None) -> Foe:
        return guises.pose(foe, like)

    def card(self, view: View[State], figure: Identity) -> Card:
        return cards.card(view, figure)

    def board(self, view: View[State]) -> Board:
        return board.board(view)

    def arrive(self, ctx: Ctx, figure: Identity) -> None:
        """A character from another campaign leaves its scenes, allies and preternae behind."""
        figure.recover_from = figure.mending_until = figure.frail_until = 0
        figure.renew("scene")
        figure.workings, figure.effects, figure.readied = [], [], []
        encounters.stand_down(ctx, figure)
        if isinstance(figure, Hero):
            figure.patron = ""
        ctx.state.fight.join(figure)

    def depart(self, ctx: Ctx, figure: Identity) -> None:
        state = ctx.state
        for working in figure.workings.copy():
            harm.end_working(ctx, figure, working.name)
        for other in state.figures():
            other.helpers = [id_ for id_ in other.helpers if id_ != figure.id]
            if isinstance(other, Hero) and other.patron == figure.id:
                other.patron = ""
        state.calls = [call for call in state.calls if figure.id not in (call.who, call.against)]
        state.costs = [cost for cost in state.costs if cost.who != figure.id]
        if any(side.who == figure.id for side in state.latest):
            state.latest = ()

    def holdings(self, view: View[State], hero: Hero | None) -> Iterable[Holding]:
        return holdings(hero)

    def resources(self, state: State) -> Mapping[str, int]:
        return {"criticals": sum(hero.criticals for hero in state.heroes.values())}

    def faults(self, state: State) -> Sequence[str]:
        faults = []
        for who in state.figures():
            if harm.overwhelmed(who) and who.status != "negated":
                faults.append(f"{who.name} has no vitality left and no shock.")
            if who.status == "active" and not who.roused and who.shock >= harm.inoperative_at(state, who):
                faults.append(f"{who.name} acts at shock {who.shock}.")
            if min(who.criticals, who.hits, state.chorus_bank) < 0:
                faults.append(f"{who.name} has negative criticals or hits.")
        faults += [f"{hero.name} overspent." for hero in state.heroes.values() if hero.development < 0]
        current = state.figure(state.fight.current)
        if state.fight.on and not (current and turns.can_act(current)):
            faults.append("The fight waits for someone who cannot act.")
        return faults
