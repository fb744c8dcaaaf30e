"""Players who are far away or say that they have been here before, and wait for the GM's tap. Kept in memory only."""

import secrets
import time
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any, Literal

from critical_table.errors import Refused
from critical_table.table import opening, seating
from critical_table.table.campaign import Campaign
from critical_table.table.screens import shapes
from critical_table.table.seats import Seat

MOST_KNOCKS = 20
_PATIENCE = 60
"""Seconds for which a phone at the door may fall silent before the GM is no longer asked."""
_KEY_WAITS = 3600
"""Seconds for which the key waits for a phone that was let in while it slept."""


@dataclass(slots=True)
class Knock:
    """From a phone with no key that wants a taken seat, or from one in the seat that was its `former` player.

    `key` is the seat's when it knocked or, once admitted, the new one. Both screens show the `number`.
    A `newcomer`, by that name if it has one, wants a free seat or a new one. `link` is the key that a phone came by.
    """

    seat: str
    key: str
    former: str | None = None
    newcomer: str | None = None
    link: str = ""
    state: Literal["waiting", "admitted", "refused"] = "waiting"
    heard: float = field(default_factory=time.monotonic)
    id: str = field(default_factory=lambda: secrets.token_hex(6))
    number: int = field(default_factory=lambda: 10 + secrets.randbelow(90))


class Door:
    """Use it only while reading or writing the campaign."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._knocks: dict[str, Knock] = {}

    def knock(self, token: str, seat_id: str, newcomer: str | None = None) -> dict[str, Any]:
        """A phone asks again and again with a secret `token` of its own, until the GM has answered."""
        campaign, name = self._campaign, f"phone {token}"
        if name not in self._knocks:
            seating.require_open(campaign)
            seat = campaign.roster.player(seat_id) if seat_id or newcomer is None else None
            if len(self._waiting()) >= MOST_KNOCKS:
                raise Refused("Too many are asking at once. Try again when the GM has answered them.")
            newcomer = newcomer and seating.fit_to_speak(campaign, newcomer)
            key = seat.key if seat else ""
            self._knocks[name] = Knock(seat_id, key, newcomer=newcomer, link=campaign.roster.join_key)
        knock = self._knocks[name]
        knock.heard = time.monotonic()
        if knock.state == "waiting" and self._came_late(knock):
            raise Refused("Someone else has just taken that seat. Pick another.")
        state = knock.state if self._holds(knock) else "refused"
        return {"state": state, "number": knock.number} | ({"key": knock.key} if state == "admitted" else {})

    def withdraw(self, token: str) -> None:
        """It is kept as refused, so that a knock which is still on its way does not ask afresh."""
        knock = self._knocks.get(f"phone {token}")
        if knock and knock.state == "waiting":
            knock.state = "refused"

    def claim(self, seat: Seat, former: str) -> None:
        self._knocks[f"seat {seat.id}"] = Knock(seat.id, seat.key, seat.former_player(former).id)

    def answer(self, knock_id: str, admit: bool, online: Collection[str] = ()) -> None:
        knock = next((each for each in self._waiting() if each.id == knock_id), None)
        if knock is None:
            raise Refused("They are no longer asking. They can ask again from their phone.")
        campaign = self._campaign
        if admit and knock.newcomer is not None:
            seat = seating.join(campaign, knock.seat, knock.newcomer, online)
            knock.seat, knock.key = seat.id, seat.key
        elif admit and knock.former:
            seating.give_back(campaign, campaign.seat(knock.seat), knock.former)
        elif admit:
            knock.key = seating.move_to_new_phone(campaign, campaign.seat(knock.seat))
        knock.state = "admitted" if admit else "refused"

    def sweep(self) -> bool:
        """Forget the phones that have gone away. Whether there were any."""
        gone = [
            name
            for name, each in self._knocks.items()
            if not each.former
            and time.monotonic() - each.heard > (_KEY_WAITS if each.state == "admitted" else _PATIENCE)
        ]
        for name in gone:
            del self._knocks[name]
        return bool(gone)

    def seen_by(self, seat: Seat, online: Collection[str]) -> shapes.Door:
        title = opening.is_showing(self._campaign)
        if seat.gm or seat.host:
            knocks = [self._describe(each, online) for each in self._waiting()]
            return {"opening": title, "knocks": knocks, "admitting": self._campaign.roster.admitting}
        own = self._knocks.get(f"seat {seat.id}")
        return {
            "opening": title,
            "former": [
                {"id": each.id, "name": each.name, "left": each.left} for each in reversed(seat.former)
            ],
            "claim": {"state": own.state, "number": own.number} if own and self._holds(own) else None,
        }

    def _holds(self, knock: Knock) -> bool:
        """Neither the link nor the seat's key has changed since."""
        roster = self._campaign.roster
        seat = roster.seats.get(knock.seat)
        return knock.link in ("", roster.join_key) and (seat.key == knock.key if seat else not knock.seat)

    def _came_late(self, knock: Knock) -> bool:
        seat = self._campaign.roster.seats.get(knock.seat)
        return knock.newcomer is not None and seat is not None and seat.occupied

    def _waiting(self) -> list[Knock]:
        waiting = (each for each in self._knocks.values() if each.state == "waiting")
        return [each for each in waiting if self._holds(each) and not self._came_late(each)]

    def _describe(self, knock: Knock, online: Collection[str]) -> shapes.Knock:
        name = knock.newcomer
        if name is None:
            seat = self._campaign.seat(knock.seat)
            name = seat.former_player(knock.former).name if knock.former else seat.name
        return {
            "id": knock.id,
            "new": knock.newcomer is not None,
            "seat": knock.seat,
            "name": name,
            "number": knock.number,
            "seated": bool(knock.former),
            "online": knock.seat in online,
        }
