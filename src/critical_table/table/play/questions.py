"""Putting a waiting move's question to a seat, and taking its answer."""

import re
from typing import Any

from critical_table.engine import Choice, Viewer
from critical_table.engine.events import event
from critical_table.engine.live import Taped, Throw
from critical_table.errors import BadInput, NotAllowed, Refused, unknown
from critical_table.table.campaign import Campaign, Flight
from critical_table.table.play import feed, history
from critical_table.table.play.flights import Luck, Waiting, advance, afresh, waiting
from critical_table.table.play.free_rolls import FREE_ROLL
from critical_table.table.screens import shapes
from critical_table.table.seats import GM_SEAT, Seat

ROLL_FOR_ME = "roll"
_GO_ON = Choice("continue", "Finish it with these dice", None)
_RESTART = Choice("restart", "Start it again", None)
_CANCEL = Choice("cancel", "Cancel it", None)
_CHOOSE_AGAIN = Choice(_CANCEL.key, "Back to the table", None)


def asked_of(campaign: Campaign, item: Waiting) -> Seat:
    """A move that no longer fits goes back to whoever made it."""
    flight = item.flight
    if not item.pause and flight.actor and flight.seat != GM_SEAT:
        return campaign.roster.seat_of(flight.actor)
    if flight.action == FREE_ROLL or not item.pause:
        return campaign.seat(flight.seat, or_gm=True)
    return campaign.roster.seat_of(item.pause.who.id if item.pause.who else None)


def open_to(campaign: Campaign, seat: Seat) -> list[Waiting]:
    return [item for item in waiting(campaign) if seat.gm or asked_of(campaign, item) is seat]


def waiting_for(campaign: Campaign, seat: Seat) -> list[str]:
    """The names of the others whom the table is waiting for, as far as this seat may know."""
    mine = open_to(campaign, seat)
    others = [
        item for item in waiting(campaign) if item not in mine and not _is_private(campaign, item, seat)
    ]
    return sorted({asked_of(campaign, item).name for item in others})


def _is_private(campaign: Campaign, item: Waiting, seat: Seat) -> bool:
    """Even that it waits would give something away.

    So it is with a secret roll, what the GM decides in their own move, and a move of theirs that has yet to show.
    """
    flight = item.flight
    if flight.args.get("secret"):
        return flight.seat != seat.id
    return flight.seat == GM_SEAT and (
        asked_of(campaign, item).gm or not feed.of_move(campaign, seat, flight.id)
    )


def is_advisable(item: Waiting, viewer: Viewer) -> bool:
    """A player is advised only within their own move: another's may rest on dice that they have not seen."""
    asks = item.pause is not None and not isinstance(item.pause.wanted, Throw)
    return asks and (viewer.gm or item.flight.actor in viewer.own)


def describe(campaign: Campaign, item: Waiting, seat: Seat) -> shapes.Question:
    viewer, owner, pause = campaign.viewer(seat), asked_of(campaign, item), item.pause
    who = pause.who if pause else None if owner.gm else campaign.state.figure(item.flight.actor)
    asked: shapes.Question = {
        "id": item.id,
        "for": viewer.name(who) if who else owner.name,
        "figure": who.id if who and viewer.sees(who) else None,
        "yours": owner is seat,
        "move": item.flight.id,
        "advisable": is_advisable(item, viewer),
        "can_cancel": _may_cancel(campaign, item, seat),
        "prompt": "",
        "choices": [],
        "options": [],
    }
    choices: list[Choice[Any]]
    if pause is None:
        told = feed.of_move(campaign, seat, item.flight.id)
        rolled = ", ".join(die["face"] for line in told for die in line["dice"])
        had = f" It had rolled {rolled}." if rolled else ""
        label = history.label_of(campaign, item.flight)
        asked["prompt"] = (
            f"{label}: {item.trouble}{had}"
            if item.go_on or item.can_restart
            else f"{label} comes too late, and costs nothing.{had} {item.trouble}"
        )
        choices = _ways_out(campaign, item, seat)
    elif isinstance(pause.wanted, Throw):
        dice, die = pause.wanted.dice, pause.wanted.dice.die
        why = f" for {pause.wanted.why}" if pause.wanted.why else ""
        secretly = " in secret" if pause.wanted.secret else ""
        roller = item.state.figure(pause.asked.rpartition(" ")[2])
        whose = viewer.name(roller) if roller else f"the {campaign.game.gm_title}" if owner.gm else owner.name
        asked["prompt"] = f"Roll {dice}{why}{secretly}, as {whose}, and enter each die."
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
            raise Refused("No question is waiting for you. Make a move instead.")
        raise BadInput(f"Several questions are waiting. Say which: {', '.join(item.id for item in mine)}.")
    for item in waiting(campaign):
        if item.id == question:
            if item not in mine:
                fix = (
                    "Wait for their answer." if campaign.roster.narrated else "They or the GM can answer it."
                )
                raise NotAllowed(f"That question is someone else's. {fix}")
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
            owner, name, answered = (
                asked_of(campaign, item),
                pause.wanted.standing,
                pause.wanted.remember(str(taped)),
            )
            owner.standing[name], owner.standing_words[name] = answered, pause.wanted.standing_words(answered)
    flight.tape.append(Taped(pause.asked, taped))
    advance(campaign, flight, luck)


def standing_answers(seat: Seat) -> dict[str, str]:
    return {
        name: seat.standing_words.get(name, f"Always “{answer}”") for name, answer in seat.standing.items()
    }


def cancel(campaign: Campaign, seat: Seat, flight: Flight) -> None:
    """What it had told and rolled is struck in the feed."""
    if not _may_cancel(campaign, next(item for item in waiting(campaign) if item.flight is flight), seat):
        fix = "Answer its question." if campaign.roster.narrated else "Ask the GM to cancel it."
        raise NotAllowed(f"A player can take back only their own move, before its dice. {fix}")
    campaign.gathering.flights.remove(flight)
    feed.retell(campaign, flight.id, [])
    told = event("{who} takes a move back.", {"who": seat.name}, tone="detail")
    feed.trace(campaign, flight.id, told, {flight.seat: told})


def _may_cancel(campaign: Campaign, item: Waiting, seat: Seat) -> bool:
    """A player's dice stand for as long as the move can be finished with them."""
    rolled = any(not entry.asked.startswith("ask") for entry in item.flight.tape)
    lost = not item.pause and not item.go_on and asked_of(campaign, item) is seat
    return seat.gm or lost or (item.flight.seat == seat.id and not rolled)


def _ways_out(campaign: Campaign, item: Waiting, seat: Seat) -> list[Choice[Any]]:
    if not _may_cancel(campaign, item, seat):
        return [_GO_ON]
    if not (item.go_on or item.can_restart):
        return [_CHOOSE_AGAIN]
    again = [_RESTART] if item.can_restart else []
    return [_GO_ON, *again, _CANCEL] if item.go_on else [_CANCEL, *again]


def _unstick(campaign: Campaign, seat: Seat, item: Waiting, value: str, luck: Luck) -> None:
    flight, way = item.flight, value.strip().casefold()
    keys = [choice.key for choice in _ways_out(campaign, item, seat)]
    if way not in keys:
        raise unknown("answer", value, keys)
    if way != _GO_ON.key:
        cancel(campaign, seat, flight)
        flight = afresh(flight)
    if way != _CANCEL.key:
        advance(campaign, flight, luck)


def _faces(throw: Throw, value: object, luck: Luck) -> list[int]:
    if str(value).strip().casefold() == ROLL_FOR_ME:
        return luck.rng.choices(throw.dice.die.faces, k=throw.dice.count)
    typed = value if isinstance(value, list) else [face for face in re.split(r"[,;\s]+", str(value)) if face]
    if len(throw.dice.die.faces) == 100 and len(typed) == 2 * throw.dice.count:
        typed = [f"{str(tens).zfill(2)}/{units}" for tens, units in zip(typed[::2], typed[1::2], strict=True)]
    return list(throw.dice.read(typed))
