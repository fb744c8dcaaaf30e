"""What each seat has been told: narration, rolls and chat."""

import json
import time
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from itertools import chain, islice, takewhile
from typing import Any, cast

from critical_table.engine import Viewer
from critical_table.engine.cues import cut
from critical_table.engine.events import Event
from critical_table.storage.pieces import as_text
from critical_table.storage.store import Line, damaged
from critical_table.table.campaign import Campaign
from critical_table.table.screens import shapes
from critical_table.table.seats import Seat

PAGE = 200
BETWEEN_NIGHTS = 6 * 3600
_SHARED_LINES = 100
_Audience = tuple[tuple[str, ...], bool, frozenset[str]]
"""A seat's addresses, whether it is the GM's, and its characters."""
_ANYONE: _Audience = ((), False, frozenset())


def post(
    campaign: Campaign,
    told: Event,
    kind: str = "event",
    *,
    flight: str | None = None,
    by: Seat | None = None,
    seats: Sequence[str] | None = None,
    extras: Mapping[str, object] | None = None,
) -> None:
    """`seats`, if given, are the only ones that get it; the GM's is no exception. `extras` go into its line."""
    audience = None if seats is None else [_address(campaign, each) for each in seats]
    body: dict[str, Any] = {
        "kind": kind,
        "event": _stored(told),
        "by": by.name if by else None,
        "seats": audience,
    }
    body |= {"extras": dict(extras)} if extras else {}
    campaign.store.add_line(body | ({"gm": True} if by and by.gm else {}), flight)


def trace(campaign: Campaign, flight: str, told: Event, own_words: Mapping[str, Event]) -> None:
    """Say what has become of a move, to just those who heard something of it.

    The seats in `own_words` are told in any case, and in those words.
    """
    events = [_event(line) for line in campaign.store.lines(flight=flight)]
    named = sorted({id_ for each in events for id_ in each.to or ()})
    listeners = [id_ for id_ in named if any(each.reaches(Viewer(own=frozenset({id_}))) for each in events)]
    told = replace(told, to=None if any(each.reaches(Viewer()) for each in events) else listeners)
    others = {
        _address(campaign, seat): _stored(replace(each, to=told.to)) for seat, each in own_words.items()
    }
    campaign.store.add_line(
        {"kind": "trace", "event": _stored(told), "by": None, "seats": None, "for": others}
    )


def retell(campaign: Campaign, flight: str, events: Sequence[Event]) -> None:
    """Make what stands in the feed of a move be `events`: strike what is no longer so, and tell what is new."""
    untold: dict[str, deque[int]] = defaultdict(deque)
    for place, told in enumerate(events):
        untold[_fingerprint(told)].append(place)
    for line in reversed(list(campaign.store.lines(flight=flight))):
        if line.body.get("struck"):
            continue
        before = _event(line)
        if not (places := untold[_fingerprint(before)]):
            campaign.store.amend_line(line, line.body | {"struck": True})
        elif (told := events[places.popleft()]).cues != before.cues:  # A roll that waited has its verdict.
            campaign.store.amend_line(line, line.body | {"event": _stored(told)})
    for place in sorted(chain.from_iterable(untold.values())):
        post(campaign, events[place], flight=flight)


def has_told(campaign: Campaign, flight: str, events: Sequence[Event]) -> bool:
    """Whether these are what stands in the feed of a move."""
    standing = (line for line in campaign.store.lines(flight=flight) if not line.body.get("struck"))
    return sorted(_fingerprint(_event(line)) for line in standing) == sorted(map(_fingerprint, events))


def strike(campaign: Campaign, flight: str, *, struck: bool) -> None:
    """Strike all that stands of a move that is taken back, or let just that stand again."""
    for line in list(campaign.store.lines(flight=flight)):
        body = line.body
        if not body.get("struck") if struck else body.get("retracted"):
            campaign.store.amend_line(line, body | {"struck": struck, "retracted": struck})


def of_move(campaign: Campaign, seat: Seat, flight: str) -> list[shapes.Line]:
    """What this seat was told of a move, oldest first, without what the move itself has struck."""
    lines = (line for line in campaign.store.lines(flight=flight) if not line.body.get("struck"))
    return list(heard(campaign, seat, lines))[::-1]


def _address(campaign: Campaign, seat_id: str) -> str:
    seat = campaign.roster.seats.get(seat_id)
    return seat.reads[0] if seat else seat_id


def _event(line: Line) -> Event:
    return Event(**line.body["event"])


def _stored(told: Event) -> dict[str, Any]:
    return {key: getattr(told, key) for key in told.__slots__ if told.cues or key != "cues"}


def _fingerprint(told: Event) -> str:
    return json.dumps(_stored(replace(told, cues=[])), sort_keys=True)


class _Read:
    """A line, parsed once for all the screens, with the words that each audience has had for it."""

    __slots__ = ("_body", "_line", "_words", "id", "opens_scene")

    def __init__(self, line: Line) -> None:
        self._line, self._body, self.id = line, line.body, line.id
        self._words: dict[_Audience, shapes.Line | None] = {}
        told, stands = self._body["event"], not line.undone and not self._body.get("struck")
        self.opens_scene = stands and told["tone"] == "heading" and "scene" in told["facts"]

    def words(self, audience: _Audience) -> shapes.Line | None:
        """A player who is nowhere in it hears what an onlooker does. Do not change what this gives."""
        if audience not in self._words:
            (addresses, gm, own), body = audience, self._body
            addressed = body["seats"] is not None or "for" in body
            if gm or addressed or audience == _ANYONE or any(as_text(id_) in self._line.text for id_ in own):
                self._words[audience] = _worded(self._line, body, addresses, Viewer(gm, own))
            else:
                self._words[audience] = self.words(_ANYONE)
        return self._words[audience]


#: Every redraw takes in the recent lines again.
_read = lru_cache(maxsize=4096)(_Read)


def _audience(campaign: Campaign, seat: Seat) -> _Audience:
    viewer = campaign.reader(seat)
    return seat.reads, viewer.gm, viewer.own


@contextmanager
def _sound(campaign: Campaign) -> Iterator[None]:
    try:
        yield
    except (ValueError, LookupError, TypeError) as error:
        raise damaged(campaign.store.path) from error


def heard(campaign: Campaign, seat: Seat, lines: Iterable[Line]) -> Iterator[shapes.Line]:
    audience = _audience(campaign, seat)
    with _sound(campaign):
        yield from filter(None, (_read(line).words(audience) for line in lines))


def whole(campaign: Campaign, seat: Seat) -> Iterator[shapes.Line]:
    """All that this seat was ever told, oldest first, without what a move has itself struck.

    Its words are not kept: they would only push out those that the screens need.
    """
    viewer, addresses = campaign.reader(seat), seat.reads
    with _sound(campaign):
        for line in campaign.store.all_lines():
            body = line.body
            if not body.get("struck") and (entry := _worded(line, body, addresses, viewer)):
                yield entry


def _worded(line: Line, body: Any, addresses: tuple[str, ...], viewer: Viewer) -> shapes.Line | None:
    own = next((words for address, words in body.get("for", {}).items() if address in addresses), None)
    told, seats = Event(**(own or body["event"])), body["seats"]
    if not own and (not told.reaches(viewer) or (seats is not None and set(seats).isdisjoint(addresses))):
        return None
    undone = line.undone or body.get("struck", False)
    if undone and told.tone == "story" and not viewer.gm:
        return None  # Struck through, a handout could still be read.
    entry: shapes.Line = {
        "id": line.id,
        "text": told.words(viewer),
        "kind": body["kind"],
        "tone": told.tone,
        "by": body["by"],
        "dice": cast(list[shapes.Die], told.dice),
        "private": seats is not None or told.to is not None or (viewer.gm and not told.reaches(Viewer())),
        "move": line.flight,
        "undone": undone,
        "time": line.time,
    }
    if body["kind"] == "chat" and "text" in told.facts:
        entry["said"] = told.facts["text"]
    if not undone and (cues := cut(told.cues, viewer)):
        entry["cues"] = cues
    if told.facts.get("passing"):
        entry["passing"] = True
    if body.get("gm"):
        entry["gm"] = True
    if own:
        entry["yours"] = True
    return cast(shapes.Line, {**entry, **body["extras"]}) if "extras" in body else entry


def read(campaign: Campaign, seat: Seat, before: int | None = None, most: int = PAGE) -> list[shapes.Line]:
    """The newest `most`, oldest first."""
    with _sound(campaign):
        return list(islice(_as_news(campaign, _audience(campaign, seat), before), most))[::-1]


def _as_news(campaign: Campaign, audience: _Audience, before: int | None) -> Iterator[shapes.Line]:
    """Newest first. A `passing` line lasts only until the next. The last before the present scene `ends_scene`."""
    unmarked, began, newest = before is None, False, None
    if before is None:
        for line in _newest_first(campaign, None, lasting=False):
            newest = line.id
            if entry := line.words(audience):
                yield {**entry, "ends_scene": True} if began else entry
                unmarked = not began
            began |= line.opens_scene
            if entry:
                break
    for line in _newest_first(campaign, before, lasting=True):
        if newest is None or line.id < newest:
            if (entry := line.words(audience)) and "passing" not in entry:
                yield {**entry, "ends_scene": True} if began and unmarked else entry
                unmarked &= not began
            began |= line.opens_scene


def _newest_first(campaign: Campaign, before: int | None, *, lasting: bool) -> Iterator[_Read]:
    """The first of them are read from the file once for all the screens."""
    size = _SHARED_LINES if lasting else _SHARED_LINES // 5

    def page() -> list[_Read]:
        return list(map(_read, islice(campaign.store.lines(before=before, page=size, lasting=lasting), size)))

    newest = page() if before is not None else campaign.remembered(("newest lines", lasting), page)
    yield from newest
    if len(newest) == size:
        yield from map(_read, campaign.store.lines(before=newest[-1].id, lasting=lasting))


def since(campaign: Campaign, seat: Seat, after: int) -> list[str]:
    lines = takewhile(lambda line: line.id > after, campaign.store.lines(page=16))
    return [entry["text"] for entry in heard(campaign, seat, lines)][::-1]


def new_night(campaign: Campaign, seat: Seat) -> bool:
    """Whether the last move that it heard of is hours old. Sitting down and chatting do not begin a night's play."""
    audience, lines = _audience(campaign, seat), _newest_first(campaign, None, lasting=False)
    with _sound(campaign):
        recent = islice(filter(None, (line.words(audience) for line in lines)), PAGE)
        last = next((entry for entry in recent if entry["kind"] == "event"), None)
    return last is not None and time.time() - last["time"] > BETWEEN_NIGHTS
