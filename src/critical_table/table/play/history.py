"""Undo, redo and the log. Undo puts stored values back; it never runs a rule."""

from collections import defaultdict
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from critical_table.engine.events import event
from critical_table.errors import BadInput, Refused
from critical_table.storage.patches import apply
from critical_table.storage.store import Step
from critical_table.table import gains
from critical_table.table.campaign import TAPE, Campaign, Flight
from critical_table.table.play import feed, kept
from critical_table.table.play.free_rolls import FREE_ROLL
from critical_table.table.play.playing import BOT_TURN
from critical_table.table.screens import shapes
from critical_table.table.seats import GM_SEAT, Seat

_FROM_THE_SHELF = ("add_hero", "import")
RETRACT = "/retract"
"""The action of a step that takes back an earlier one. That one stays in the history, and is marked `STRUCK`."""
STRUCK = "retracted"


@dataclass(frozen=True, slots=True)
class _Move:
    """A step, or a move that still waits. `whose` names its player, or is None for the GM's."""

    flight: str
    action: str
    label: str
    whose: str | None
    seat: str | None


def rewind(
    campaign: Campaign, seat: Seat, steps: int, *, backwards: bool, quietly: bool = False
) -> list[str]:
    """Undo or redo, all or nothing. Returns the labels of the steps.

    A single undo takes back a waiting move, if nothing has happened since. A number of them counts finished moves
    alone, as the log does, and the waiting moves that came after those go with them.
    """
    word = "undo" if backwards else "redo"
    seat.require_gm(word)
    if steps < 1:
        raise BadInput(f"Cannot {word} {steps} steps. Give 1 or more.")
    found = _next(campaign, backwards, min(steps, 2**31))
    waiting = _waiting_since(campaign, found) if backwards else []
    if waiting and steps == 1:
        return [_take_back(campaign, waiting[0])]
    if len(found) < steps:
        fewer = f"Only {len(found)} {'move is' if len(found) == 1 else 'moves are'} there to {word}. Ask for that many."
        raise Refused(fewer if found else f"There is nothing to {word}. See the log for what has happened.")
    for flight in waiting:
        _take_back(campaign, flight)
    snapshot, heroes = deepcopy(campaign.snapshot), campaign.state.heroes
    for step in found:
        snapshot = apply(snapshot, step.patch, backwards=backwards)
        campaign.store.mark_step(step, "undone" if backwards else "done")
    campaign.restore(snapshot)
    for step in found:
        if not quietly:
            _leave_trace(campaign, _finished(campaign, step), "undoes" if backwards else "redoes")
        if step.about["action"] == RETRACT:
            strike(campaign, campaign.store.step(step.about["args"]["step"]), struck=not backwards)
    kept.release_those_back(campaign, heroes)
    if any(step.about["action"] not in _FROM_THE_SHELF for step in found):
        kept.keep_those_gone(campaign, heroes)
    return [step.about["label"] for step in found]


def strike(campaign: Campaign, step: Step, *, struck: bool) -> None:
    campaign.store.amend_step(step, step.about | {STRUCK: struck})
    feed.strike(campaign, step.flight, struck=struck)
    _leave_trace(campaign, _finished(campaign, step), "takes back" if struck else "restores")


def _next(campaign: Campaign, backwards: bool, most: int) -> list[Step]:
    return campaign.store.steps("done" if backwards else "undone", newest_first=backwards, most=most)


def _waiting_since(campaign: Campaign, steps: list[Step]) -> list[Flight]:
    """The moves that have waited only since the oldest of these steps, newest first."""
    oldest = steps[-1].id if steps else 0
    moves = [each for each in reversed(campaign.gathering.flights) if each.action != FREE_ROLL]
    return [each for each in moves if each.after is None or each.after >= oldest]


def _take_back(campaign: Campaign, flight: Flight) -> str:
    move = _unfinished(campaign, flight)
    campaign.gathering.flights.remove(flight)
    feed.retell(campaign, flight.id, [])
    _leave_trace(campaign, move, "undoes")
    return move.label


def _finished(campaign: Campaign, step: Step) -> _Move:
    """The first release stored only the seat's name."""
    by, seats = step.about["by"], campaign.roster.seats
    seat = step.about.get("seat") or next((id_ for id_, each in seats.items() if each.name == by), None)
    action, label = step.about["action"], step.about["label"]
    if action == BOT_TURN:
        label = _bots_turn(campaign, step.about.get(TAPE, [None])[0])
    return _Move(step.flight, action, label, None if seat == GM_SEAT else by, seat)


def _unfinished(campaign: Campaign, flight: Flight) -> _Move:
    seat = campaign.seat(flight.seat, or_gm=True)
    label = _bots_turn(campaign, flight.actor) if flight.action == BOT_TURN else label_of(campaign, flight)
    return _Move(flight.id, flight.action, label, None if seat.gm else seat.name, seat.id)


def _bots_turn(campaign: Campaign, actor: str | None) -> str:
    """Many buttons lead to this move, so it goes by whose turn it was."""
    figure = campaign.state.figure(actor)
    return f"{figure.name}'s turn, by a bot" if figure else "A bot's turn"


def label_of(campaign: Campaign, flight: Flight) -> str:
    """A later release may no longer have the move."""
    labels = (each.label for each in campaign.game.actions if each.name == flight.action)
    return next(labels, flight.action.replace("_", " ").capitalize())


def _leave_trace(campaign: Campaign, move: _Move, verb: str) -> None:
    """A label can give a secret away, so only the GM and the move's own player read it."""
    facts = {"gm": campaign.game.gm_title, "verb": verb}
    named = facts | {"label": move.label, "whose": move.whose}
    words = {
        GM_SEAT: "The {gm} {verb} {whose}'s move: {label}." if move.whose else "The {gm} {verb}: {label}."
    }
    if move.whose and move.seat:
        words[move.seat] = "The {gm} {verb} your move: {label}."
    own_words = {seat: event(template, named, tone="warning") for seat, template in words.items()}
    feed.trace(campaign, move.flight, event("The {gm} {verb} a move.", facts, tone="warning"), own_words)


def next_moves(campaign: Campaign) -> shapes.Rewinds:
    """What undo and redo would each take, for the GM."""

    def describe(move: _Move, *, waiting: bool = False) -> shapes.Rewind:
        lines = feed.of_move(campaign, campaign.seat(GM_SEAT), move.flight) if move.whose else []
        told = [line["text"][:200] for line in lines if line["tone"] != "detail"][:4]
        return {
            "id": move.flight,
            "action": move.action,
            "label": move.label,
            "whose": move.whose,
            "waiting": waiting,
            "told": told,
        }

    done, undone = _next(campaign, True, 1), _next(campaign, False, 1)
    undo = describe(_finished(campaign, done[0])) if done else None
    if flights := _waiting_since(campaign, done):
        undo = describe(_unfinished(campaign, flights[0]), waiting=True)
    return {"undo": undo, "redo": describe(_finished(campaign, undone[0])) if undone else None}


def next_labels(campaign: Campaign) -> shapes.ForTheGM:
    moves = next_moves(campaign)
    undo, redo = (move["label"] if move else None for move in (moves["undo"], moves["redo"]))
    return {"undo": undo, "redo": redo, "rewinds": moves}


def log(campaign: Campaign, *, everything: bool) -> list[dict[str, Any]]:
    """The steps in force, oldest first; with `everything`, also undone steps, their traces, chat and free rolls."""
    told: dict[str, list[str]] = defaultdict(list)
    asides: list[dict[str, Any]] = []
    for entry in feed.whole(campaign, campaign.roster.in_charge):
        if entry["move"]:
            told[entry["move"]].append(entry["text"])
        elif everything and entry["kind"] != "event":
            asides.append(
                {key: value for key, value in entry.items() if key in ("kind", "by", "text", "time")}
            )
    entries = [
        {
            "kind": "action",
            "step": step.id,
            **{
                key: value
                for key, value in step.about.items()
                if key not in ("seat", gains.KEY, TAPE, STRUCK)
            },
            "text": " ".join(told[step.flight]),
            "lines": told[step.flight],
            "undone": step.status != "done" or step.about.get(STRUCK, False),
            "time": step.time,
        }
        for step in campaign.store.outline()
        if everything or (step.status == "done" and not step.about.get(STRUCK))
    ]
    if campaign.roster.narrated:  # A move's keys and label may be secrets.
        plain: dict[str, Any] = {"action": "", "label": "A move", "args": {}}
        entries = [each | plain for each in entries if each["lines"]]
    return sorted(entries + asides, key=lambda entry: entry["time"]) if everything else entries
