"""The saved campaign, held in memory and kept in step with its file."""

import secrets
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random, SystemRandom
from threading import RLock
from typing import Any, TypeVar, cast

from critical_table.content import Library
from critical_table.content.values import Json, dump, load
from critical_table.engine import Figure, Viewer
from critical_table.engine.live import Taped
from critical_table.errors import BadInput, NotAllowed, StorageError
from critical_table.kit import Game, TableState, View
from critical_table.kit.evenings.absence import those_away
from critical_table.kit.pages import TITLES
from critical_table.kit.registry import find_game
from critical_table.kit.secrets import masked
from critical_table.storage.patches import Patch, diff
from critical_table.storage.store import Store, damaged
from critical_table.table import gains, takers
from critical_table.table.notebook.book import Book
from critical_table.table.seats import TV_SEAT, Roster, Seat

T = TypeVar("T")
CHARACTERS = "characters"
TAPE = "tape"
"""Where in a step's `about`: its actor, whether it is `in_a_row`, and then its dice and answers."""


@dataclass(slots=True)
class Flight:
    """A move that has begun and is waiting for someone. `told` counts its events already in the feed.

    `bots` are the figures that bots play in it, with "" for the GM's part. It is `in_a_row` if bots play on after it.
    `after` is the id of the last step before it last went on. `faces` were typed with it, and wait for the GM's yes.
    A `temper` overrides the table's choice of the heroes' bots. On the mat, a bot first walks up to the figure `near`.
    """

    action: str
    args: dict[str, Any]
    seat: str
    actor: str | None = None
    bots: list[str] = field(default_factory=list)
    tape: list[Taped] = field(default_factory=list)
    told: int = 0
    id: str = field(default_factory=lambda: secrets.token_hex(6))
    in_a_row: bool = False
    after: int | None = None
    faces: list[str] = field(default_factory=list)
    temper: str = ""
    near: str = ""


@dataclass(slots=True)
class Kept:
    """A hero who has left the table, `stored` as a catalogue of one, and listed as a ready character by `name`.

    While the step of the flight `filed_by` stands, the user's own characters have taken it in, or deleted it.
    """

    name: str
    stored: str
    filed_by: str = ""


@dataclass(slots=True)
class Music:
    """`tracks` are names by id. `scenes` give tracks by adventure and scene, and the `usual` one plays elsewhere.

    `screen` is the seat whose screen plays them.
    """

    tracks: dict[str, str] = field(default_factory=dict)
    scenes: dict[str, dict[str, str]] = field(default_factory=dict)
    usual: str = ""
    screen: str = TV_SEAT
    stopped: bool = False


@dataclass(slots=True)
class Recap:
    """The id of the notebook's `page` about an evening, and those of the heroes who `missed` it."""

    evening: int
    page: str
    missed: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Narration:
    """Play with no GM, which began after the step `since`. It is `lent` by a GM for the length of a lesson.

    The players have `read` up to that bookmark, and have chosen a `step` that still needs its hero. `votes` are by
    seat, on the `ballot` of this `round`. `decisions` are the latest of the narrator's flights that people chose.
    """

    since: int = 0
    lent: bool = False
    read: str = ""
    step: str = ""
    round: int = 0
    ballot: str = ""
    votes: dict[str, int] = field(default_factory=dict)
    decisions: list[str] = field(default_factory=list)

    def next_round(self, read: str, step: str = "") -> None:
        self.read, self.step, self.round, self.votes = read, step, self.round + 1, {}


@dataclass(slots=True)
class Gathering:
    """Everything saved that is neither game state nor history."""

    name: str
    roster: Roster
    flights: list[Flight] = field(default_factory=list)
    kept: list[Kept] = field(default_factory=list)
    music: Music = field(default_factory=Music)
    recaps: list[Recap] = field(default_factory=list)
    #: The ids of the feed's lines that are pinned for the recap.
    pins: list[int] = field(default_factory=list)
    narration: Narration = field(default_factory=Narration)


class Campaign:
    """Use it only inside `reading()` or `writing()`, which nest, and which pick up other programs' writes."""

    game: Game[Any]
    gathering: Gathering
    state: TableState
    content: Library
    #: The state as JSON beside the version of each kind of content: what a step changes and undo restores.
    snapshot: dict[str, Any]

    def __init__(self, store: Store, game: Game[Any] | None = None) -> None:
        self.store = store
        self.revision = -1
        #: The last revision that this program made.
        self.written = -1
        #: Rolls for every command that brings no seed of its own.
        self.rng: Random = SystemRandom()
        #: Gives the seats that are connected, if the campaign is being served.
        self.online: Callable[[], Collection[str]] | None = None
        #: Held while a move is worked out, but not while it is written. A server gives its tables turns by it.
        self.turn: Callable[[], AbstractContextManager[None]] = nullcontext
        self._lock = RLock()
        self._depth = 0
        self._memo: dict[object, Any] = {}
        self._of_state: dict[object, Any] = {}
        self._takers: dict[object, str] = {}
        #: Offers as last drawn for each viewer. Most are the same from one move to the next.
        self.last_drawn: dict[object, Any] = {}
        self._versions: dict[str, str] | None = None
        #: The entries of each version in force, so that a change to one kind reads no other again.
        self._catalogues: dict[str, list[Any]] = {}
        self._kept: list[Kept] = []
        self.book = Book()
        with store.reading():
            game_id = store.get("game")
        try:
            self.game = game or find_game(game_id)
        except BadInput:
            fix = "Install that game's package and open it again"
            raise StorageError(
                f'{store.path} needs the game "{game_id}", which is not here. {fix}.'
            ) from None
        with store.upgrading(), self._entered():
            pass

    @classmethod
    def create(cls, path: Path, game: Game[Any], name: str) -> "Campaign":
        store = Store.create(path)
        try:
            with store.writing():
                store.put("game", game.id)
                store.put("revision", 0)
                store.put("room", dump(Gathering(name, Roster.new(game.gm_title))))
                store.put("snapshot", {"state": dump(game.state_type()), "content": {}})
            return cls(store, game)
        except BaseException:
            store.discard()
            raise

    def close(self) -> None:
        with self._lock:
            self.store.close()

    @contextmanager
    def reading(self) -> Iterator[None]:
        with self._lock:
            if self._depth:
                yield
                return
            with self.store.reading(), self._entered():
                yield

    def glance(self, look: Callable[[], T]) -> T | None:
        """`look()` at what was last read or written, with no wait for a lock or the file. None if that is in doubt."""
        if not self._lock.acquire(blocking=False):
            return None
        try:
            return look() if self.revision >= 0 else None
        finally:
            self._lock.release()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """All or nothing, and on disk when it ends."""
        with self._lock:
            if self._depth:
                yield
                return
            try:
                with self.store.writing(), self._entered():
                    self._memo.clear()
                    yield
                    self._note_takers()
                    self.revision += 1
                    self.store.put("room", dump(self.gathering))
                    self.store.put("revision", self.revision)
                    self.written = self.revision
            except BaseException:
                self.revision = -1
                raise
            finally:
                self._memo.clear()

    @contextmanager
    def _entered(self) -> Iterator[None]:
        revision = self.store.get("revision")
        if revision != self.revision:
            try:
                self.gathering = load(Gathering, self.store.get("room"))
                self._adopt(self.store.get("snapshot"))
            except (ValueError, KeyError, TypeError) as error:
                raise damaged(self.store.path) from error
            self.revision = revision
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1

    def _adopt(self, snapshot: dict[str, Any], pending: str = "") -> None:
        """Loading the state back proves that what is saved will open."""
        state = load(self.game.state_type, snapshot["state"])
        if self._versions is not None:
            self._keep_unchanged_figures(state, snapshot["state"])
        kept = [
            each for each in self.gathering.kept if not (each.filed_by and self.store.stands(each.filed_by))
        ]
        titles, self.book = self.book.titles, self.book.as_in(self.store, pending)
        retitled = titles is not self.book.titles and titles != self.book.titles
        if snapshot["content"] != self._versions or kept != self._kept or retitled:
            self._catalogues = {
                version: self._catalogues.get(version) or self.store.catalogue(version)
                for version in snapshot["content"].values()
            }
            added = {kind: list(self._catalogues[version]) for kind, version in snapshot["content"].items()}
            for each in kept:
                hero = self.store.catalogue(each.stored)[0] | {"id": "", "name": each.name}
                added.setdefault(CHARACTERS, []).append(hero)
            if self.book.titles:
                added[TITLES.name] = self.book.titles
            self._kept = kept
            self.content, self._versions = self.game.library(added), dict(snapshot["content"])
        self.state, self.snapshot = state, snapshot
        self._memo.clear()
        self._of_state.clear()
        self._note_takers()

    def _keep_unchanged_figures(self, state: TableState, stored: dict[str, Any]) -> None:
        """They stay the same objects, which is how `last_drawn` knows that what names them still holds."""
        for side in ("heroes", "foes"):
            before, after = self.snapshot["state"].get(side, {}), stored.get(side, {})
            same = {
                id_: each for id_, each in getattr(self.state, side).items() if before[id_] == after.get(id_)
            }
            getattr(state, side).update(same)

    def reread(self, pending: str = "") -> None:
        """The notebook has been written in. Unless a page's name is new, all that is drawn still holds."""
        book = self.book.as_in(self.store, pending)
        if book.titles == self.book.titles:
            self.book = book
            self._memo.clear()
        else:
            self._adopt(self.snapshot, pending)

    def restore(self, snapshot: dict[str, Any]) -> None:
        self._adopt(snapshot)
        self.store.put("snapshot", snapshot)

    def step(
        self, flight: Flight, label: str, state: TableState, content: Mapping[str, list[Any]] | None = None
    ) -> None:
        """Make `state`, and the user's entries for the kinds in `content`, the truth, as one undoable step."""
        versions = self.snapshot["content"] | {
            kind: self.store.add_catalogue(entries) for kind, entries in (content or {}).items()
        }
        after = {"state": dump(state), "content": versions}
        patch = diff(self.snapshot, after)
        self.record(flight, label, patch, self.gains(flight, state, patch))
        for each in self.gathering.kept:
            if CHARACTERS in (content or {}) and each in self._kept:
                each.filed_by = flight.id
        known = {*self.party, *(person.figure for person in state.evening.cast)}  # The GM plays an ally.
        newcomers = [hero for id_, hero in state.heroes.items() if id_ not in known]
        self.restore(after)
        for hero in newcomers:
            self.roster.welcome(hero, self.seat(flight.seat, or_gm=True))

    def gains(self, flight: Flight, state: TableState, patch: Patch) -> Json:
        """What a move that leads to `state` wins."""
        return gains.of_step(self.game, self.content, flight.action, self.state, state, patch)

    def record(self, flight: Flight, label: str, patch: Patch, gained: Json | None = None) -> None:
        """Add a step to the history. The caller must `restore` the snapshot that it leads to."""
        seat = self.seat(flight.seat, or_gm=True)
        about = {"action": flight.action, "label": label, "args": flight.args, "by": seat.name}
        private: Json = {"seat": seat.id} | ({gains.KEY: gained} if gained else {})
        if flight.tape or flight.actor:
            private[TAPE] = [
                flight.actor,
                flight.in_a_row,
                *([each.asked, each.value] for each in flight.tape),
            ]
        self.store.add_step(flight.id, about | private, patch)

    def remembered(self, key: object, work: Callable[[], T]) -> T:
        """`work()`, done once per revision."""
        return _once(self._memo, key, work)

    def derived(self, state: TableState, key: object, work: Callable[[], T]) -> T:
        """`work()`, which depends on nothing but this state and the content, done once while they stand."""
        return _once(self._of_state, (id(state), key), lambda: (state, work()))[1]

    @property
    def roster(self) -> Roster:
        return self.gathering.roster

    @property
    def party(self) -> Mapping[str, Figure]:
        """Every hero. Of one who is away there is only the name and portrait."""
        state = self.state
        return (
            state.heroes | {each.id: each for each in those_away(state)}
            if state.evening.away
            else state.heroes
        )

    def seat(self, seat_id: str, *, or_gm: bool = False) -> Seat:
        seat = self.roster.seats.get(seat_id) or (self.roster.seat_of(None) if or_gm else None)
        if seat is None:
            raise NotAllowed("This seat has been removed. Join again with the QR code.")
        return seat

    def viewer(self, seat: Seat) -> Viewer:
        return self.derived(self.state, ("viewer", seat.id, *seat.characters), lambda: self._viewer(seat))

    def _viewer(self, seat: Seat) -> Viewer:
        viewer, state = seat.viewer(self.state.heroes), self.state
        seen = (foe for foe in state.foes.values() if viewer.own and not foe.hidden)
        led = frozenset(foe.id for foe in seen if self.game.master_of(state, foe) in viewer.own)
        return replace(viewer, led=led) if led else viewer

    def reader(self, seat: Seat) -> Viewer:
        """The viewer, but for what was told or shown: that stays a player's while their hero is away."""
        viewer = self.viewer(seat)
        return replace(viewer, own=seat.viewer(self.party).own) if self.state.evening.away else viewer

    def view(self, seat: Seat, state: TableState | None = None) -> View[Any]:
        """A player's holds the state as players believe it to be."""
        viewer, true = self.viewer(seat), state or self.state
        known = (
            true if seat.gm else self.derived(true, "masked", lambda: masked(self.game, true, self.content))
        )
        if self._takers:
            known = self.derived(known, "taken", lambda: takers.as_taken(self.game, known, self._takers))
        return View(
            gm=viewer.gm,
            own=viewer.own,
            led=viewer.led,
            seat=seat.id,
            state=known,
            content=self.content,
            narrated=self.roster.narrated,
        )

    def _note_takers(self) -> None:
        """What seats are shown goes by them as well as by the state."""
        found = takers.of(self.game, self.state, self.gathering.flights)
        if found != self._takers:
            self._takers = found
            self._of_state.clear()


def _once(memo: dict[object, Any], key: object, work: Callable[[], T]) -> T:
    if key not in memo:
        if len(memo) > 5000:
            memo.clear()
        memo[key] = work()
    return cast(T, memo[key])
