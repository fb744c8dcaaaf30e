"""Putting a waiting move's question to a seat, and taking its answer."""

import re
from typing import Any

from critical_table.engine import Choice
from critical_table.engine.events import event
from critical_table.engine.live import Taped, Throw
from critical_table.errors import BadInput, NotAllowed, Refused, unknown
from critical_table.table import feed
from critical_table.table.campaign import Campaign, Flight
from critical_table.table.flights import Luck, Waiting, advance, waiting
from critical_table.table.free_rolls import FREE_ROLL
from critical_table.table.seats import GM_SEAT, Seat

ROLL_FOR_ME = "roll"
_GO_ON = Choice("continue", "Finish it with these dice", None)
_RESTART = Choice("restart", "Start it again", None)
_CANCEL = Choice("cancel", "Cancel it", None)


def asked_of(campaign: Campaign, item: Waiting) -> Seat:
    if item.flight.action == FREE_ROLL or (not item.pause and not item.flight.tape):
        return campaign.seat(item.flight.seat, or_gm=True)
    return campaign.roster.seat_of(item.pause.who.id if item.pause and item.pause.who else None)


def open_to(campaign: Campaign, seat: Seat) -> list[Waiting]:
    return [item for item in waiting(campaign) if seat.gm or asked_of(campaign, item) is seat]


def is_private(campaign: Campaign, item: Waiting) -> bool:
    """Even that it waits would give something away: a secret roll, or what the GM decides in their own move."""
    return bool(item.flight.args.get("secret")) or (
        item.flight.seat == GM_SEAT and asked_of(campaign, item).gm
    )


def describe(campaign: Campaign, item: Waiting, seat: Seat) -> dict[str, Any]:
    viewer, owner, pause = campaign.viewer(seat), asked_of(campaign, item), item.pause
    asked: dict[str, Any] = {
        "id": item.id,
        "for": viewer.name(pause.who) if pause and pause.who else owner.name,
        "yours": owner is seat,
        "move": item.flight.id,
        "can_cancel": _may_cancel(item.flight, seat),
    }
    choices: list[Choice[Any]]
    if pause is None:
        label = next(
            (a.label for a in campaign.game.actions if a.name == item.flight.action), item.flight.action
        )
        rolled = [str(entry.value) for entry in item.flight.tape if entry.asked.startswith("roll")]
        asked["prompt"] = f"{label}: {item.trouble}" + (
            f" It had rolled {', '.join(rolled)}." if rolled else ""
        )
        choices = _ways_out(item)
    elif isinstance(pause.wanted, Throw):
        dice, die = pause.wanted.dice, pause.wanted.dice.die
        why = f" for {pause.wanted.why}" if pause.wanted.why else ""
        secretly = " in secret" if pause.wanted.secret else ""
        asked["prompt"] = f"Roll {dice}{why}{secretly} and enter each die."
        faces = list(dict.fromkeys(die.symbol(face) for face in die.faces))
        asked["dice"] = {"count": dice.count, "name": die.name, "sides": len(die.faces), "faces": faces}
        choices = [Choice(ROLL_FOR_ME, "Roll for me", None)]
    else:
        asked |= {"prompt": pause.wanted.prompt(viewer), "standing": pause.wanted.standing}
        choices = list(pause.wanted.choices(viewer))
    asked["choices"] = [choice.key for choice in choices]
    asked["options"] = [{"value": c.key, "label": c.label, "detail": c.detail} for c in choices]
    return asked


def find(campaign: Campaign, seat: Seat, question: str | None) -> Waiting:
    mine = open_to(campaign, seat)
    if question is None:
        if len(mine) == 1:
            return mine[0]
        if not mine:
            raise Refused("No question is waiting for you. See what you can do with `actions`.")
        raise BadInput(f"Several questions are waiting. Say which: {', '.join(item.id for item in mine)}.")
    for item in waiting(campaign):
        if item.id == question:
            if item not in mine:
                raise NotAllowed("That question is someone else's. They or the GM can answer it.")
            return item
    raise Refused("That question has been answered or has changed. Look at the table again.")


def answer(campaign: Campaign, seat: Seat, item: Waiting, value: object, luck: Luck, *, always: bool) -> None:
    flight, pause = item.flight, item.pause
    if pause is None:
        _unstick(campaign, seat, item, str(value), luck)
        return
    if isinstance(pause.wanted, Throw):
        taped: object = _faces(pause.wanted, value, luck)
    else:
        taped = pause.wanted.choice(value, campaign.viewer(seat)).key
        if always and pause.wanted.standing:
            asked_of(campaign, item).standing[pause.wanted.standing] = str(taped)
    flight.tape.append(Taped(pause.asked, taped))
    advance(campaign, flight, luck)


def cancel(campaign: Campaign, seat: Seat, flight: Flight) -> None:
    if not _may_cancel(flight, seat):
        raise NotAllowed(
            "A player can take back only their own move, before its dice. Ask the GM to cancel it."
        )
    campaign.room.flights.remove(flight)
    seats = None if feed.is_public(campaign, flight.id) else [GM_SEAT, flight.seat]
    feed.post(
        campaign, event("{who} takes a move back.", {"who": seat.name}, tone="detail"), "trace", seats=seats
    )


def _may_cancel(flight: Flight, seat: Seat) -> bool:
    rolled = any(not entry.asked.startswith("ask") for entry in flight.tape)
    return seat.gm or (flight.seat == seat.id and not rolled)


def _ways_out(item: Waiting) -> list[Choice[Any]]:
    return [_GO_ON, _RESTART, _CANCEL] if item.go_on else [_CANCEL, _RESTART]


def _unstick(campaign: Campaign, seat: Seat, item: Waiting, value: str, luck: Luck) -> None:
    flight, way = item.flight, value.strip().casefold()
    keys = [choice.key for choice in _ways_out(item)]
    if way not in keys:
        raise unknown("answer", value, keys)
    if way != _GO_ON.key:
        cancel(campaign, seat, flight)
        flight = Flight(flight.action, flight.args, flight.seat, flight.actor, flight.bots)
    if way != _CANCEL.key:
        advance(campaign, flight, luck)


def _faces(throw: Throw, value: object, luck: Luck) -> list[int]:
    if str(value).strip().casefold() == ROLL_FOR_ME:
        return luck.rng.choices(throw.dice.die.faces, k=throw.dice.count)
    typed = value if isinstance(value, list) else [face for face in re.split(r"[,;\s]+", str(value)) if face]
    if len(throw.dice.die.faces) == 100 and len(typed) == 2 * throw.dice.count:
        typed = [f"{str(tens).zfill(2)}/{units}" for tens, units in zip(typed[::2], typed[1::2], strict=True)]
    return list(throw.dice.read(typed))
