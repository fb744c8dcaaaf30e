"""One open campaign and the screens connected to it."""

import asyncio
import logging
import time
from collections import defaultdict, deque
from dataclasses import dataclass, field

from critical_table.errors import Refused, StorageError
from critical_table.storage.backups import back_up, backups_of, made
from critical_table.table import Table
from critical_table.table.door import Door
from critical_table.table.narrator.page import page
from critical_table.table.screens import shapes, views
from critical_table.table.seats import GM_SEAT, Seat
from critical_table.web.guards import Pace
from critical_table.web.network import Network
from critical_table.web.turns import Turns

BACKUP_EVERY, BACKUP_AGAIN = 30 * 60, 60
#: Drawing has a queue of its own, so that a move which has had its turn does not wait behind the others again.
_moves, _drawings = Turns(patience=0.2), Turns(patience=0.2)
_log = logging.getLogger(__name__)


@dataclass(eq=False, slots=True)
class Screen:
    """A connected page. Waking it only marks it stale, so one that stops reading holds up nobody.

    Unless it is `owed` the revision, it is sent nothing when that is all that has changed.
    """

    seat_id: str
    key: str
    woken: asyncio.Event = field(default_factory=asyncio.Event)
    loop: asyncio.AbstractEventLoop = field(default_factory=asyncio.get_running_loop)
    stale: bool = True
    owed: bool = True
    drawn: shapes.Screen | None = None
    signals: deque[shapes.Signal] = field(default_factory=lambda: deque(maxlen=16))


def _wake(screens: list[Screen]) -> None:
    for screen in screens:
        screen.woken.set()


@dataclass(eq=False, slots=True)
class BotsAtWork:
    """How far the bots have got with a fight that they are working out."""

    turns: int = 0
    round: int = 0
    stopped: bool = False

    def report(self, turns: int, round_: int) -> None:
        if self.stopped:
            raise Refused("The bots were stopped. Nothing has changed.")
        self.turns, self.round = turns, round_


class Served:
    def __init__(self, table: Table, network: Network | None = None) -> None:
        self.table = table
        self.network = network or Network()
        self.campaign = table.campaign
        self.door = Door(table.campaign)
        self.screens: set[Screen] = set()
        self.campaign.online = lambda: self.online
        self.campaign.turn = _moves.one
        self.paces: dict[str, Pace] = defaultdict(Pace)
        #: How far each named upload has got.
        self.jobs: dict[str, dict[str, object]] = {}
        self.bots: list[BotsAtWork] = []
        self.standing: dict[str, shapes.Signal] = {}
        self._announced = -1
        self._backup_fault, self._backup_tried = "", 0.0
        self._told_of_machine = self._machine()
        self._drawing = asyncio.Lock()
        self._backed_up = next((made(each)[0] for each in backups_of(self.campaign.store.path)), 0.0)

    @property
    def online(self) -> set[str]:
        return {screen.seat_id for screen in list(self.screens)}

    def seat_with(self, key: str) -> Seat | None:
        with self.campaign.reading():
            return self.campaign.roster.by_key(key)

    def screen(self, seat: Seat) -> shapes.Screen:
        with self.campaign.reading():
            seat = self.table.seat(seat)
            machine = self._machine() if seat.gm else shapes.Machine()
            if machine and machine != self._told_of_machine:
                self._told_of_machine = shapes.Machine()  # It may change back before `tend` has noticed.
            return {
                **views.screen(self.campaign, seat),
                **self.door.seen_by(seat, self.online),
                "drafts": self.table.drafts.seen_by(seat),
                "narration": page(self.campaign, seat),
                "online": sorted(self.online),
                **machine,
            }

    def _machine(self) -> shapes.Machine:
        return {"reach": self.network.reach(), "backup_fault": self._backup_fault}

    async def latest(self, screen: Screen) -> shapes.Screen | None:
        """None once its key has been taken away. Whoever asks first has every stale screen drawn in one go."""
        async with self._drawing:
            if screen.stale:
                await asyncio.to_thread(self._draw_stale)
        return screen.drawn

    def _draw_stale(self) -> None:
        with self.campaign.reading(), _drawings.one():
            stale = [screen for screen in list(self.screens) if screen.stale]
            # Cleared before drawing, so that a change announced meanwhile is not lost.
            for screen in stale:
                screen.stale = False
            try:
                seats = {screen.key: self.seat_with(screen.key) for screen in stale}
                drawn = {key: self.screen(seat) if seat else None for key, seat in seats.items()}
            except BaseException:
                for screen in stale:
                    screen.stale = True
                raise
            for screen in stale:
                screen.drawn = drawn[screen.key]

    def announce(self, only: str | None = None, *, quietly_by: str | None = None) -> None:
        """Redraw every screen, or `only` one seat's and the GM's. Safe from any thread.

        Of a change made `quietly_by` a seat, such as a whisper, those whom it does not concern get no sign at all.
        """
        if only is None:
            self._announced = self.campaign.revision
        told = only, self.campaign.roster.in_charge.id
        screens = [each for each in list(self.screens) if only is None or each.seat_id in told]
        for screen in screens:
            screen.owed |= quietly_by in (None, screen.seat_id)
            screen.stale = True
        if screens:
            screens[0].loop.call_soon_threadsafe(_wake, screens)

    def tend(self) -> None:
        """Notice what another program has written, and keep the backups fresh while there is play."""
        try:
            with self.campaign.reading():
                if self.campaign.revision != self._announced:
                    # A change of our own is about to be announced, perhaps quietly.
                    self.announce(quietly_by="" if self.campaign.revision == self.campaign.written else None)
                if self.door.sweep():
                    self.announce(GM_SEAT)
                self._back_up()
        except (StorageError, OSError) as error:
            _log.debug("%s", error)
        if (machine := self._machine()) != self._told_of_machine:
            self._told_of_machine = machine
            self.announce(GM_SEAT)

    def _back_up(self) -> None:
        path, now = self.campaign.store.path, time.time()
        due = now - self._backed_up > BACKUP_EVERY and now - self._backup_tried > BACKUP_AGAIN
        if not due or path.stat().st_mtime <= self._backed_up:
            return
        self._backup_tried = now
        try:
            back_up(self.campaign.store.db, path)
        except StorageError as error:
            if not self._backup_fault:
                _log.warning("%s", error)
            self._backup_fault = str(error)
        else:
            self._backed_up, self._backup_fault = now, ""

    def stop_bots(self) -> None:
        for each in list(self.bots):
            each.stopped = True

    def close(self) -> None:
        self.stop_bots()
        self.table.close()
        self.announce()
