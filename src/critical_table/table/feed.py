"""What each seat has been told: narration, rolls and chat."""

import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from functools import lru_cache
from itertools import islice, takewhile
from typing import Any

from critical_table.engine import Viewer
from critical_table.engine.events import Event
from critical_table.storage.store import Line, damaged
from critical_table.table.campaign import Campaign
from critical_table.table.seats import ONLOOKER, Seat

PAGE = 200
BETWEEN_NIGHTS = 6 * 3600
_RECAP_LINES = 14
_SHARED_LINES = 100


def post(
    campaign: Campaign,
    told: Event,
    kind: str = "event",
    *,
    flight: str | None = None,
    by: Seat | None = None,
    seats: Sequence[str] | None = None,
) -> None:
    """`seats`, if given, are the only ones that get it; the GM's is no exception."""
    body = {"kind": kind, "event": asdict(told), "by": by.name if by else None, "seats": seats}
    campaign.store.add_line(body, flight)


def heard(campaign: Campaign, seat: Seat, lines: Iterable[Line]) -> Iterator[dict[str, Any]]:
    viewer = campaign.viewer(seat)
    for line in lines:
        try:
            entry = _worded(line, seat.id, viewer)
        except (ValueError, LookupError, TypeError) as error:
            raise damaged(campaign.store.path) from error
        if entry:
            yield entry


@lru_cache(maxsize=16_384)
def _worded(line: Line, seat_id: str, viewer: Viewer) -> dict[str, Any] | None:
    """Every redraw takes in the recent lines again, so their words are kept. Do not change what this gives."""
    body = line.body
    told, seats = Event(**body["event"]), body["seats"]
    if not told.reaches(viewer) or (seats is not None and seat_id not in seats):
        return None
    return {
        "id": line.id,
        "text": told.words(viewer),
        "kind": body["kind"],
        "tone": told.tone,
        "by": body["by"],
        "dice": told.dice,
        "private": seats is not None or told.to is not None,
        "move": line.flight,
        "undone": line.undone,
        "time": line.time,
    }


def read(campaign: Campaign, seat: Seat, before: int | None = None, most: int = PAGE) -> list[dict[str, Any]]:
    """The newest `most`, oldest first."""
    lines = _newest_first(campaign) if before is None else campaign.store.lines(before=before)
    return list(islice(heard(campaign, seat, lines), most))[::-1]


def _newest_first(campaign: Campaign) -> Iterator[Line]:
    """The first of them are read from the file once for all the screens."""
    newest = campaign.remembered("newest lines", lambda: list(islice(campaign.store.lines(), _SHARED_LINES)))
    yield from newest
    if len(newest) == _SHARED_LINES:
        yield from campaign.store.lines(before=newest[-1].id)


def since(campaign: Campaign, seat: Seat, after: int) -> list[str]:
    lines = takewhile(lambda line: line.id > after, campaign.store.lines(page=16))
    return [entry["text"] for entry in heard(campaign, seat, lines)][::-1]


def is_public(campaign: Campaign, flight: str) -> bool:
    """Whether everyone has heard something of this move."""
    return any(heard(campaign, ONLOOKER, campaign.store.lines(flight=flight)))


def new_night(campaign: Campaign) -> bool:
    """Whether the last move is hours old. Sitting down and chatting do not begin a night's play."""
    recent = islice(_newest_first(campaign), PAGE)
    last = next((line for line in recent if line.body["kind"] == "event"), None)
    return last is not None and time.time() - last.time > BETWEEN_NIGHTS


def recap(campaign: Campaign, seat: Seat) -> list[str]:
    """The story so far in a few lines: what was read aloud, who turned up and how fights ended."""

    def matters(line: Line) -> bool:
        told = line.body["event"]
        turning_point = told["tone"] == "heading" and "round" not in told["template"].casefold()
        return not line.undone and (turning_point or told["tone"] == "story" or "foes" in told["facts"])

    lines = filter(matters, islice(campaign.store.lines(), 5000))
    texts = [entry["text"] for entry in islice(heard(campaign, seat, lines), _RECAP_LINES)]
    return [text if len(text) <= 280 else text[:277].rsplit(" ", 1)[0] + " …" for text in reversed(texts)]
