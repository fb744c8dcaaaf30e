"""Taking a seat, and the GM sorting out who plays whom."""

import time
from collections.abc import Collection
from typing import Any

from critical_table.engine.events import event
from critical_table.errors import NotAllowed, Refused
from critical_table.table import feed, moves
from critical_table.table.campaign import Campaign
from critical_table.table.flights import Luck
from critical_table.table.seats import ONLOOKER, Seat, new_key
from critical_table.table.views import drawn


def on_offer(campaign: Campaign, online: Collection[str]) -> list[dict[str, Any]]:
    """The seats as someone with only the QR code sees them."""
    cards = {card["id"]: card for card in drawn(campaign, ONLOOKER).parts["cards"]}
    return [
        {"id": seat.id, "name": seat.name, "occupied": seat.occupied or seat.id in online}
        | {
            "characters": [
                {key: cards[id_].get(key, "") for key in ("id", "name", "subtitle", "icon", "portrait")}
                for id_ in seat.characters
                if id_ in cards
            ]
        }
        for seat in campaign.roster.players(campaign.state.heroes)
    ]


def join(campaign: Campaign, seat_id: str | None, name: str | None, online: Collection[str]) -> Seat:
    """Sit in a free seat, or with no `seat_id` in a new one."""
    roster = campaign.roster
    if not roster.joining:
        raise NotAllowed("Joining is closed. Ask the GM to open it.")
    seat = roster.player(seat_id) if seat_id else roster.add()
    if seat.occupied or seat.id in online:
        raise Refused("Someone has that seat. Pick another, or ask the GM to free it.")
    if seat.seen:
        seat.key = new_key()  # Last week's phone does not share the seat with tonight's.
    seat.name, seat.seen, seat.bot = name or seat.name, time.time(), False
    feed.post(campaign, event("{who} sits down at the table.", {"who": seat.name}, tone="detail"), "trace")
    return seat


def adjust(campaign: Campaign, by: Seat, seat_id: str | None, changes: dict[str, Any]) -> None:
    """Change a seat's name, dice, bot or notes, `forget` one of its standing answers, or `leave` it."""
    by.require_voice()
    seat = by if seat_id in (None, by.id) else campaign.roster.player(seat_id or "")
    if seat is not by:
        by.require_gm("change another's seat")
        if "notes" in changes:
            raise NotAllowed("A seat's notes are private. Whisper to that player instead.")
    seat.standing.pop(changes.pop("forget", ""), None)
    if changes.pop("leave", False):
        free(campaign, seat.id)
    for key, value in changes.items():
        setattr(seat, key, value)
    if changes.get("bot"):
        moves.let_bots_play(campaign, "seated", Luck.of(campaign))


def free(campaign: Campaign, seat_id: str | None) -> None:
    """Shut out whoever holds the seat's key, or every seat's, so that it can be taken again."""
    roster = campaign.roster
    for seat in [roster.player(seat_id)] if seat_id else roster.players(campaign.state.heroes):
        seat.key, seat.seen = new_key(), 0


def remove(campaign: Campaign, seat_id: str) -> None:
    """Its characters pass to the GM."""
    del campaign.roster.seats[campaign.roster.player(seat_id).id]


def give(campaign: Campaign, hero: Any, seat_id: str | None) -> None:
    """With no `seat_id` the character gets a free seat of its own."""
    roster = campaign.roster
    roster.give(hero.id, roster.player(seat_id) if seat_id else roster.add(hero.name))
