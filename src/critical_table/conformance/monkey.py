"""A player who taps at random, but only on what the screens offer."""

from collections.abc import Collection
from random import Random
from typing import Any

from critical_table.errors import BadInput, Refused
from critical_table.table import Table, views
from critical_table.table.drawing import Json, default_args
from critical_table.table.seats import Seat

_DISRUPTIVE = ("remove", "end_fight", "clear_foes", "conceal")


def seats(table: Table) -> list[Seat]:
    """The GM's first."""
    with table.campaign.reading():
        return [table.seat(None), *table.campaign.roster.players(table.campaign.state.heroes)]


def tap(table: Table, rng: Random, avoid: Collection[str] = ()) -> list[object]:
    """Answer a question if one waits, else try a move. Returns the reply or refusal of each seat that acted."""
    seed = rng.getrandbits(32)
    questions = table.view()["questions"]
    if questions:
        question = rng.choice(questions)
        dice = question.get("dice")
        value = rng.choices(dice["faces"], k=dice["count"]) if dice else rng.choice(question["choices"])
        table.answer(value, question=question["id"], seed=seed)
        return []
    seat = rng.choice(seats(table)) if rng.random() < 0.6 else table.seat(None)
    with table.campaign.reading():
        offers = [offer for offer in views.drawn(table.campaign, seat).offers if offer["action"] not in avoid]
    if not offers:
        return []
    weights = [_appeal(offer, offers) for offer in offers]
    offer = rng.choices(offers, weights)[0]
    fields = [
        each | {"default": _fill(each, rng)} if rng.random() < 0.4 else each
        for each in offer.get("fields", ())
    ]
    try:
        reply: object = table.do(
            offer["action"], default_args(offer | {"fields": fields}), as_=seat, seed=seed
        )
    except (Refused, BadInput) as refusal:
        reply = str(refusal)
    return [] if seat.gm else [reply]


def _appeal(offer: Json, offers: list[Json]) -> float:
    alike = sum(other["action"] == offer["action"] for other in offers)
    keen = (
        6
        if offer.get("primary") or offer["action"] == "bot_turn"
        else 0.2
        if offer["action"] in _DISRUPTIVE
        else 1
    )
    return keen / alike


def _fill(field: Json, rng: Random) -> Any:
    values = [option["value"] for option in field.get("options", ())]
    match field["type"]:
        case "pick" if values:
            return rng.choice(values)
        case "tick":
            return rng.sample(values, rng.randint(0, min(3, len(values))))
        case "number":
            low, high = field.get("low", 0), field.get("high", 0)
            return min(high, max(low, field.get("default", 0) + rng.randint(-3, 3)))
        case "toggle":
            return rng.random() < 0.5
        case "write":
            return rng.choice([*field.get("suggestions", ()), "<b>{odd} 'name'</b>"])
    return field.get("default", "" if field["type"] == "browse" else [] if field["type"] == "rows" else None)
