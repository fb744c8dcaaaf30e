"""Undo, redo and the log. Undo puts stored values back; it never runs a rule."""

from collections import defaultdict
from copy import deepcopy
from typing import Any

from critical_table.engine.events import event
from critical_table.errors import BadInput, Refused
from critical_table.storage.patches import apply
from critical_table.storage.store import Step
from critical_table.table import feed
from critical_table.table.campaign import Campaign
from critical_table.table.seats import GM_SEAT, Seat


def rewind(campaign: Campaign, seat: Seat, steps: int, *, backwards: bool) -> list[str]:
    """Undo or redo, all or nothing. Returns the labels of the steps."""
    word = "undo" if backwards else "redo"
    seat.require_gm(word)
    if steps < 1:
        raise BadInput(f"Cannot {word} {steps} steps. Give 1 or more.")
    found = _next(campaign, backwards, min(steps, 2**31))
    if len(found) < steps:
        fewer = f"Only {len(found)} step(s) are there to {word}. Ask for that many."
        raise Refused(fewer if found else f"There is nothing to {word}. See the log for what has happened.")
    snapshot = deepcopy(campaign.snapshot)
    for step in found:
        snapshot = apply(snapshot, step.patch, backwards=backwards)
        campaign.store.mark_step(step, "undone" if backwards else "done")
    campaign.restore(snapshot)
    for step in found:
        _leave_trace(campaign, step, "undoes" if backwards else "redoes")
    return [step.about["label"] for step in found]


def _next(campaign: Campaign, backwards: bool, most: int) -> list[Step]:
    return campaign.store.steps("done" if backwards else "undone", newest_first=backwards, most=most)


def _leave_trace(campaign: Campaign, step: Step, verb: str) -> None:
    """Players hear of it only if they heard of the step."""
    public = feed.is_public(campaign, step.flight)
    facts = {"gm": campaign.game.gm_title, "verb": verb, "label": step.about["label"]}
    feed.post(campaign, event("The {gm} {verb}: {label}.", facts, None if public else (), "warning"), "trace")


def next_labels(campaign: Campaign) -> dict[str, str | None]:
    """What undo and redo would each take."""
    return {
        word: next((step.about["label"] for step in _next(campaign, word == "undo", 1)), None)
        for word in ("undo", "redo")
    }


def log(campaign: Campaign, *, everything: bool) -> list[dict[str, Any]]:
    """The steps in force, oldest first; with `everything`, also undone steps, their traces, chat and free rolls."""
    told: dict[str | None, list[dict[str, Any]]] = defaultdict(list)
    for entry in reversed(list(feed.heard(campaign, campaign.seat(GM_SEAT), campaign.store.lines()))):
        told[entry["move"]].append(entry)
    entries = [
        {
            "kind": "action",
            "step": step.id,
            **step.about,
            "text": " ".join(entry["text"] for entry in told[step.flight]),
            "lines": [entry["text"] for entry in told[step.flight]],
            "undone": step.status != "done",
            "time": step.time,
        }
        for status in (("done", "undone", "dropped") if everything else ("done",))
        for step in campaign.store.steps(status)
    ]
    if everything:
        asides = [each for each in told[None] if each["kind"] != "event"]
        entries += [{key: each[key] for key in ("kind", "by", "text", "time")} for each in asides]
        entries.sort(key=lambda entry: entry["time"])
    return entries
