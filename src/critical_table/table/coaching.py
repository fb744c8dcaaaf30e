"""Advice for a seat: whose decision it is, what that seat may know of the fight, and the answer as JSON."""

from collections.abc import Generator
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass, replace
from random import Random
from typing import Any
from zlib import crc32

from critical_table.content.values import Json
from critical_table.engine import Question
from critical_table.engine.cloning import clone
from critical_table.engine.keys import find_figure
from critical_table.engine.live import Diverged, Paused, Taped
from critical_table.engine.simulated import Simulated
from critical_table.errors import NotAllowed, Refused, TableError
from critical_table.forecast import Plan
from critical_table.forecast.advice import ON_A_MAP, USUAL, Advice, weigh
from critical_table.forecast.experts import is_ours
from critical_table.forecast.orders import Order, orders_for
from critical_table.forecast.rollouts import Bots, off_the_map
from critical_table.kit import Combatant, TableState, View, dismiss
from critical_table.kit.secrets import masked
from critical_table.table.campaign import Campaign
from critical_table.table.planning import require_temper
from critical_table.table.play import minds, questions
from critical_table.table.play.flights import Waiting
from critical_table.table.screens.previews import look_ahead, with_chances
from critical_table.table.seats import Seat

_PAST_EVERY_ID = 10**9
_WITHHELD = "The coach goes only by what you know, and you know too little of these foes. Trust your wits."
_NOT_FOR_THE_COACH = "The coach has no view on this one. Answer it as you see fit."


@dataclass(frozen=True, slots=True)
class Consultation:
    """All that advice needs of the table, so that it is worked out with no lock held.

    Each order has its `particulars`, which say how to send it. They are listed under the key `listed`.
    """

    plan: Plan
    orders: list[Order]
    particulars: list[Json]
    listed: str
    about: Json

    @property
    def usual(self) -> int:
        return ON_A_MAP if self.plan.state.mat.map else USUAL

    def refine(
        self, fights: int | None = None, seed: int | None = None, executor: Executor | None = None
    ) -> Generator[Json, None, None]:
        """With no `seed`, one position always gets one answer."""
        seed = crc32(" ".join(each.label for each in self.orders).encode()) if seed is None else seed
        party, fights = self.about["side"] == "party", self.usual if fights is None else fights
        with closing(
            weigh(self.plan, self.orders, party=party, fights=fights, seed=seed, executor=executor)
        ) as steps:
            yield from map(self._as_json, steps)

    def _as_json(self, advice: Advice) -> Json:
        ranked = [self.particulars[each.place] | advice.as_json(each) for each in advice.ranked]
        return self.about | {
            "summary": advice.summary,
            "fights": advice.fights,
            "done": advice.done,
            self.listed: ranked,
        }


def plan_as_known(campaign: Campaign, state: TableState) -> Plan | None:
    """The fight as players know it, played by the plain bots. None while the GM keeps a foe's numbers from them."""
    game, content = campaign.game, campaign.content
    ctx = Simulated(game, clone(masked(game, state, content)), content, Random(0))
    ctx.state.serial = _PAST_EVERY_ID  # It has counted the hidden foes too.
    for foe in [foe for foe in ctx.state.foes.values() if foe.veiled]:
        if not game.is_down(ctx.state, foe):
            return None
        dismiss(ctx, foe)
    return Plan(game, ctx.state, content) if game.forget_secrets(ctx.state, content) else None


def plan_for_the_gm(campaign: Campaign, state: TableState) -> Plan:
    roster = campaign.roster
    return Plan(
        campaign.game, state, campaign.content, reckless=roster.temper == "reckless", cunning=roster.cunning
    )


def adjust(campaign: Campaign, players: bool | None, cunning: bool | None, bots: str | None) -> None:
    """Whatever is None stays as it is."""
    roster = campaign.roster
    if bots is not None:
        require_temper(bots)
        roster.reckless, roster.expert = bots == "reckless", bots == "expert"
    roster.coach = roster.coach if players is None else players
    roster.cunning = roster.cunning if cunning is None else cunning


def require_coach(campaign: Campaign, seat: Seat) -> None:
    if not (seat.gm or campaign.roster.coach):
        raise NotAllowed(f"The coach is off for players. The {campaign.game.gm_title} can turn it on.")


def consult(
    campaign: Campaign, seat: Seat, who: str | None = None, question: str | None = None
) -> Consultation:
    """About the question that waits for this seat, if one does, and otherwise about whoever is due."""
    seat.require_voice()
    require_coach(campaign, seat)
    if not campaign.state.fight.on:
        raise Refused("The coach advises in fights, and none is on. Ask again once one has started.")
    plan = plan_for_the_gm(campaign, campaign.state) if seat.gm else plan_as_known(campaign, campaign.state)
    if plan is None:
        raise Refused(_WITHHELD)
    view = replace(campaign.view(seat), state=plan.state)
    plan = plan if seat.gm else off_the_map(plan)
    figure = find_figure(who, view.state.figures(), view) if who else None
    waiting = [questions.find(campaign, seat, question)] if question else questions.open_to(campaign, seat)
    for item in waiting:
        if not figure or item.flight.actor == figure.id:
            return _about_a_question(campaign, view, plan, item)
    due = [
        each for each in map(view.state.figure, campaign.game.due(view.state)) if each and view.controls(each)
    ]
    chosen = next((each for each in due if figure in (None, each)), None)
    if chosen is None:
        raise Refused(
            f"It is not {f'the turn of {figure.name}' if figure else 'your turn'}. Ask again when it is."
        )
    if any(flight.actor == chosen.id for flight in campaign.gathering.flights):
        raise Refused("An earlier move is still waiting for an answer. Ask again once it has one.")
    return _about_a_turn(campaign, seat, view, plan, chosen)


def _about(plan: Plan, who: Combatant | None) -> Json:
    ours = who is not None and is_ours(plan.game, plan.state, who.id)
    return {"who": who and who.name, "figure": who and who.id, "side": "party" if ours else "foes"}


def _about_a_turn(
    campaign: Campaign, seat: Seat, view: View[Any], plan: Plan, who: Combatant
) -> Consultation:
    game, orders = campaign.game, orders_for(campaign.game, view, who)
    if not orders:
        raise Refused(f"The coach finds no move for {who.name}. Choose one yourself, or let the turn go by.")

    def particulars(order: Order) -> Json:
        ahead = with_chances(look_ahead(campaign, seat, order.action, order.args))
        # Where a player would stand on a map may depend on walls that they have not seen.
        spot = order.footing(game, view) if seat.gm or not view.state.mat.map else None
        first = (
            [{"action": "move_token", "args": {"who": who.id, "x": spot[0], "y": spot[1]}}] if spot else []
        )
        keys = game.actions[order.action].keys
        named = [value for key, value in order.args.items() if keys[key].figure_types and value]
        aims = [
            id_ for value in named for id_ in (value if isinstance(value, list) else [value]) if id_ != who.id
        ]
        warnings = [] if first else [note["text"] for note in ahead["notes"] if note["tone"] == "warning"]
        sending = {"action": order.action, "args": dict(order.args), "first": first}
        return sending | {"targets": aims, "chances": ahead["chances"], "warnings": warnings}

    return Consultation(plan, orders, list(map(particulars, orders)), "moves", _about(plan, who))


def _about_a_question(campaign: Campaign, view: View[Any], plan: Plan, item: Waiting) -> Consultation:
    pause, flight = item.pause, item.flight
    if not (pause and isinstance(pause.wanted, Question)):
        raise Refused("There is nothing to decide yet. Deal with the move that is waiting, and ask again.")
    if not questions.is_advisable(item, view):
        raise Refused(
            "The coach keeps out of another's move, which may rest on what you have not seen. Trust your wits."
        )
    begun, asked = minds.begun(flight), pause.wanted
    _require_fit(plan, begun, pause.asked)
    choices = asked.choices(view)
    orders = [
        replace(
            begun,
            tape=(*begun.tape, Taped(pause.asked, each.key)),
            label=each.label,
            why=each.detail + "." * (each.detail[-1:] not in ".!?"),
            free=asked.spends_nothing or each.value == asked.held(),
        )
        for each in choices
    ]
    who = plan.state.figure(pause.who.id if pause.who else flight.actor)
    about = _about(plan, who) | {"question": item.id, "prompt": asked.prompt(view)}
    return Consultation(plan, orders, [{"value": each.key} for each in choices], "answers", about)


class _UpToTheQuestion(Bots):
    def answer(self, who: Any, question: Question[Any]) -> str:
        raise Paused(who, question, f"ask {who.id if who else ''} {question.signature()}")


def _require_fit(plan: Plan, begun: Order, asked: str) -> None:
    """In the fight as this seat knows it, the same dice must lead to the same question."""
    try:
        begun.carry_out(_UpToTheQuestion(plan, Random(0)).context(clone(plan.state), begun))
    except Paused as pause:
        if pause.asked == asked:
            return
    except (Diverged, TableError):
        pass
    raise Refused(_NOT_FOR_THE_COACH)
