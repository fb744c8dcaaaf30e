"""Who is at the table. None of this is game state, so undo never touches it."""

import secrets
import time
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from critical_table.engine import Viewer
from critical_table.errors import NotAllowed, Refused, unknown

GM_SEAT, TV_SEAT = "gm", "tv"
MOST_SEATS = 250
NIGHT = 12 * 3600
"""Seconds for which a seat stays taken after its player was last seen."""


def new_key() -> str:
    return secrets.token_hex(16)


@dataclass(slots=True)
class Seat:
    """With `bot`, bots play its characters; at the GM's seat, the foes."""

    id: str
    name: str
    key: str = field(default_factory=new_key)
    characters: list[str] = field(default_factory=list)
    real_dice: bool = False
    bot: bool = False
    standing: dict[str, str] = field(default_factory=dict)
    notes: str = ""
    seen: float = 0

    @property
    def gm(self) -> bool:
        return self.id == GM_SEAT

    @property
    def occupied(self) -> bool:
        return time.time() - self.seen < NIGHT

    def viewer(self, heroes: Collection[str]) -> Viewer:
        return Viewer(self.gm, frozenset(id_ for id_ in self.characters if id_ in heroes))

    def require_gm(self, doing: str) -> None:
        if not self.gm:
            raise NotAllowed(f"Only the GM can {doing}. Ask them for it.")

    def require_voice(self) -> None:
        if self.id == TV_SEAT:
            raise NotAllowed("This screen only watches. Join with the QR code to play.")


ONLOOKER = Seat(TV_SEAT, "", key="")
"""Stands for someone who knows only what every player knows."""


@dataclass(slots=True)
class Roster:
    seats: dict[str, Seat] = field(default_factory=dict)
    join_key: str = field(default_factory=new_key)
    joining: bool = True
    paused: bool = False
    reckless: bool = False
    serial: int = 0

    @classmethod
    def new(cls, gm_title: str) -> "Roster":
        return cls({GM_SEAT: Seat(GM_SEAT, gm_title), TV_SEAT: Seat(TV_SEAT, "TV")})

    def players(self, heroes: Collection[str]) -> list[Seat]:
        """Leaves out the seat laid for a character who has gone before anyone sat in it."""
        seats = (seat for seat in self.seats.values() if seat.id not in (GM_SEAT, TV_SEAT))
        return [seat for seat in seats if seat.seen or seat.viewer(heroes).own]

    def seat_of(self, character: str | None) -> Seat:
        """Whose a figure is. Foes, and heroes without a player, are the GM's."""
        return next(
            (seat for seat in self.seats.values() if character in seat.characters), self.seats[GM_SEAT]
        )

    def by_key(self, key: str) -> Seat | None:
        return next((seat for seat in self.seats.values() if same_key(seat.key, key)), None)

    def player(self, seat_id: str) -> Seat:
        if seat_id not in self.seats or seat_id in (GM_SEAT, TV_SEAT):
            raise unknown("seat", seat_id, [])
        return self.seats[seat_id]

    def add(self, name: str = "") -> Seat:
        if len(self.seats) >= MOST_SEATS:
            raise Refused(f"The table has {MOST_SEATS} seats already. The GM can remove some.")
        self.serial += 1
        seat = self.seats[f"s{self.serial}"] = Seat(f"s{self.serial}", name or f"Player {self.serial}")
        return seat

    def give(self, character: str, seat: Seat | None) -> None:
        for other in self.seats.values():
            if character in other.characters:
                other.characters.remove(character)
        if seat:
            seat.characters.append(character)

    def welcome(self, hero: Any, maker: Seat) -> None:
        """A new hero is its maker's, and names a nameless seat. One that the GM made gets a free seat."""
        if maker.name == f"Player {maker.id[1:]}":
            maker.name = hero.name
        unused = self.seat_of(hero.id)
        if not unused.gm and not unused.seen and unused.characters == [hero.id]:
            del self.seats[unused.id]
        self.give(hero.id, self.add(hero.name) if maker.gm else maker)


def same_key(ours: str, theirs: str) -> bool:
    return secrets.compare_digest(ours.encode(), theirs.encode(errors="replace"))
