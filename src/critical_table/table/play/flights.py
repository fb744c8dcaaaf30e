"""Running a move until it finishes or has to wait, and working out what a waiting one waits for."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from critical_table.engine import Dice, Figure, Question
from critical_table.engine.cloning import clone
from critical_table.engine.events import Event
from critical_table.engine.figures import THE_GM
from critical_table.engine.live import Diverged, Live, OutOfTape, Paused, Taped
from critical_table.engine.scripted import HandRolled
from critical_table.errors import BadInput, TableError
from critical_table.kit import TableState
from critical_table.kit.permissions import Permission
from critical_table.table.campaign import Campaign, Flight
from critical_table.table.play import feed, kept, minds
from critical_table.table.play.free_rolls import FREE_ROLL, roll_freely
from critical_table.table.play.playing import play
from critical_table.table.seats import GM_SEAT


@dataclass(slots=True)
class Luck:
    """Where one command's new dice come from."""

    rng: Random
    by_hand: HandRolled | None = None

    @classmethod
    def of(cls, campaign: Campaign, seed: int | None = None, dice: Sequence[object] | None = None) -> "Luck":
        return cls(campaign.rng if seed is None else Random(seed), None if dice is None else HandRolled(dice))


@dataclass(slots=True)
class Waiting:
    """A flight as it stands. With no `pause` it is stuck for the `trouble` given, and may or may not `go_on`."""

    flight: Flight
    state: TableState
    pause: Paused | None = None
    trouble: str = ""
    go_on: bool = False
    can_restart: bool = False

    @property
    def id(self) -> str:
        asked = self.pause.asked if self.pause else self.trouble
        return f"{self.flight.id}-{len(self.flight.tape)}{hashlib.sha256(asked.encode()).hexdigest()[:4]}"


class _Players:
    """With no `luck` nothing new is rolled or answered, which shows what the flight is waiting for."""

    def __init__(self, campaign: Campaign, flight: Flight, luck: Luck | None) -> None:
        self._campaign, self._roster, self._flight, self._luck = campaign, campaign.roster, flight, luck

    def _is_bot(self, figure: Figure | None) -> bool:
        if self._roster.narrated and not self._roster.seat_of(figure.id if figure else None).has_person:
            return True
        if figure is None:
            return "" in self._flight.bots
        return figure.id in self._flight.bots or self._roster.seat_of(figure.id).bot

    def throw(self, dice: Dice, by: Figure | None, secret: bool) -> tuple[int, ...] | None:
        if self._luck is None:
            return None
        if self._luck.by_hand:
            return self._luck.by_hand.take(dice)
        if self._flight.faces:
            return self._typed_earlier(dice)
        seat = self._roster.seat_of(by.id if by and not secret else None)
        # A bot that is asked for one turn only decides: the dice are still the GM's to roll.
        lent = seat.gm and not seat.bot and not self._flight.in_a_row
        by_hand = seat.real_dice and (seat.has_person or not self._roster.narrated)
        if by_hand and (lent or not self._is_bot(by)):
            return None
        return tuple(self._luck.rng.choices(dice.die.faces, k=dice.count))

    def _typed_earlier(self, dice: Dice) -> tuple[int, ...] | None:
        """If they do not fit, the dice are asked for: the GM's yes is not refused for another's slip."""
        typed = HandRolled.resumed(self._flight.faces)
        try:
            thrown = typed.take(dice)
        except BadInput:
            return None
        self._flight.faces = typed.hand_back()
        return thrown

    def answer(self, who: Figure | None, question: Question[Any]) -> str | None:
        if self._luck is None:
            return None
        if self._is_bot(who):
            return minds.answer_of(self._campaign, self._flight, who, question, self._luck.rng)
        choices = question.choices(THE_GM)
        standing = self._roster.seat_of(who.id if who else None).standing.get(question.standing)
        key = None if standing is None else question.recall(standing)
        return key if any(choice.key == key for choice in choices) else None


def _run(
    campaign: Campaign, flight: Flight, tape: list[Taped], luck: Luck | None
) -> tuple[Live[Any], Paused | None]:
    game = campaign.game
    ctx = Live(
        game,
        clone(campaign.state),
        campaign.content,
        tape,
        _Players(campaign, flight, luck),
        luck.rng if luck else None,
        by_gm=flight.seat == GM_SEAT,
    )
    minds.plan_of(campaign, flight.temper).instruct(ctx)
    try:
        play(campaign, flight, ctx)
    except Paused as pause:
        return ctx, pause
    ctx.finish()
    return ctx, None


def play_on(campaign: Campaign, flight: Flight, luck: Luck) -> tuple[TableState, list[Event], Paused | None]:
    """Run on as far as it goes, on a copy of the state. Only the flight's tape is changed."""
    ctx, pause = _run(campaign, flight, flight.tape, luck)
    return ctx.state, ctx.events if pause else or_its_label(campaign, flight, ctx.events), pause


def or_its_label(campaign: Campaign, flight: Flight, events: list[Event]) -> list[Event]:
    """A move that tells nothing still has a line for the GM."""
    return events or [
        Event("{label}.", {"label": campaign.game.actions[flight.action].label}, to=[], tone="detail")
    ]


def advance(campaign: Campaign, flight: Flight, luck: Luck) -> None:
    """Run on as far as it goes, and tell the table what is new."""
    flights = campaign.gathering.flights
    if flight.action == FREE_ROLL:
        pause = roll_freely(campaign, flight)
    else:
        state, events, pause = play_on(campaign, flight, luck)
        if flight.told:
            feed.retell(campaign, flight.id, events)
        else:
            for told in events:
                feed.post(campaign, told, flight=flight.id)
        flight.told = len(events)
        if pause:
            if not isinstance(pause.wanted, Permission):
                flight.faces = []
            elif luck.by_hand:
                flight.faces = luck.by_hand.hand_back()
            flight.after = next(
                (step.id for step in campaign.store.steps("done", newest_first=True, most=1)), 0
            )
        else:
            heroes = campaign.state.heroes
            campaign.step(flight, campaign.game.actions[flight.action].label, state)
            kept.keep_those_gone(campaign, heroes)
    if pause and flight not in flights:
        flights.append(flight)
    elif not pause and flight in flights:
        flights.remove(flight)


def waiting(campaign: Campaign) -> list[Waiting]:
    """Worked out afresh from each tape, so a change of state or of release is always noticed."""

    def stands(flight: Flight) -> Waiting:
        return campaign.remembered(
            ("waiting", flight.id, len(flight.tape)), lambda: _stands(campaign, flight)
        )

    return [stands(flight) for flight in campaign.gathering.flights]


def _stands(campaign: Campaign, flight: Flight) -> Waiting:
    try:
        if flight.action == FREE_ROLL:
            return Waiting(flight, campaign.state, roll_freely(campaign, flight))
        ctx, pause = _run(campaign, flight, list(flight.tape), None)
    except OutOfTape:
        pause = None
    except Diverged:
        return _stuck(campaign, flight, "Its dice no longer fit.")
    except TableError as error:
        return _stuck(campaign, flight, str(error))
    if pause:
        return Waiting(flight, ctx.state, pause)
    return _stuck(campaign, flight, "There is nothing left to decide.", go_on=True)


def _stuck(campaign: Campaign, flight: Flight, why: str, *, go_on: bool = False) -> Waiting:
    trouble = f"The table has changed since this move began. {why}"
    try:
        with suppress(OutOfTape):
            _run(campaign, afresh(flight), [], None)
    except TableError:
        return Waiting(flight, campaign.state, None, trouble if go_on else why, go_on)
    return Waiting(flight, campaign.state, None, trouble, go_on, can_restart=True)


def afresh(flight: Flight) -> Flight:
    """The same move, before any of its dice."""
    again = Flight(flight.action, flight.args, flight.seat, flight.actor, flight.bots)
    return replace(again, in_a_row=flight.in_a_row, temper=flight.temper, near=flight.near)
