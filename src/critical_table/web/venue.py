"""Everything that one server holds: its campaigns, its addresses and its worker processes."""

import multiprocessing
from collections.abc import Awaitable, Callable
from concurrent.futures import BrokenExecutor, Executor
from contextlib import suppress
from pathlib import Path
from random import Random
from threading import RLock, Thread
from urllib.parse import quote

from fastapi import HTTPException

from critical_table.errors import Refused, StorageError
from critical_table.forecast.running import GENTLE, spare_cores, workers
from critical_table.storage import folder
from critical_table.table import Table
from critical_table.table.seats import new_key, same_key
from critical_table.web.network import Network
from critical_table.web.served import Served

_SECONDS_TO_FINISH = 0.3


class Venue:
    """Serves one campaign file, or a folder of them with a lobby."""

    def __init__(self, place: Path, network: Network, *, lobby: bool, seed: int | None = None) -> None:
        self.place, self.network, self._seed = place, network, seed
        self.lobby_key = _lobby_key(place) if lobby else None
        self.open_lan: Callable[[], Awaitable[None]] | None = None
        self.lock = RLock()
        self.halted = False
        #: Campaigns made by the lobby, by request id, so that a retry makes no second one.
        self.created: dict[str, Path] = {}
        self._served: dict[str, Served] = {}
        self._pools: dict[str, Executor] = {}

    def files(self) -> dict[str, Path]:
        return folder.campaigns(self.place) if self.lobby_key else {self.place.stem: self.place}

    def if_open(self, name: str) -> Served | None:
        return self._served.get(name)

    def served(self, name: str) -> Served:
        if found := self.if_open(name):
            return found
        with self.lock:
            if name not in self._served:
                path = self.files().get(name)
                if path is None:
                    raise HTTPException(404, "There is no such campaign here. Ask the GM for a fresh link.")
                table = Table.open(path)
                if self._seed is not None:
                    table.campaign.rng = Random(self._seed)
                self._served[name] = Served(table, self.network)
            return self._served[name]

    def shut(self, name: str) -> None:
        if served := self._served.pop(name, None):
            served.close()

    def is_seated(self, key: str) -> bool:
        """A glance that waits for no lock, to tell players from strangers. It allows nothing by itself."""
        if not key:
            return False
        seats = (
            seat for each in list(self._served.values()) for seat in [*each.campaign.roster.seats.values()]
        )
        return same_key(self.lobby_key or "", key) or any(same_key(seat.key, key) for seat in seats)

    def tend(self) -> None:
        self.network.look_around()
        for served in list(self._served.values()):
            served.tend()

    def pool(self, job: str, *, awaited: bool = False) -> Executor:
        """Heavy sums run in other processes, so that they never slow play. Each job has its own.

        One that is `awaited` at the table has a single worker, which a busy computer does not starve.
        """
        with self.lock:
            if self.halted:
                raise Refused("The table is being stopped. Try again when it has been started.")
            if job in self._pools:
                try:
                    self._pools[job].submit(int)
                except BrokenExecutor:
                    del self._pools[job]
            if job not in self._pools:
                self._pools[job] = (
                    workers(1, niceness=4) if awaited else workers(spare_cores(), niceness=GENTLE)
                )
            return self._pools[job]

    def halt(self) -> None:
        """Give up all long work, which saves nothing until it is done, so that nothing waits for it."""
        with self.lock:
            self.halted, pools, self._pools = True, self._pools, {}
        self.network.tunnel.close()
        for served in list(self._served.values()):
            served.stop_bots()
        # A pool first drops what is queued: before Python 3.12, one that breaks trips over cancelled work.
        closing = [Thread(target=each.shutdown, kwargs={"cancel_futures": True}) for each in pools.values()]
        for thread in closing:
            thread.start()
            thread.join(_SECONDS_TO_FINISH)
        for worker in multiprocessing.active_children():
            worker.kill()
        for thread in closing:
            thread.join()

    def close(self) -> None:
        self.halt()
        for name in list(self._served):
            self.shut(name)


def table_path(name: str) -> str:
    return f"/t/{quote(name, safe='')}/"


def _lobby_key(place: Path) -> str:
    """Kept beside the campaigns, so that the GM's bookmark goes on working."""
    file = place / ".lobby-key"
    try:
        place.mkdir(parents=True, exist_ok=True)
        with suppress(FileNotFoundError):
            if key := file.read_text(encoding="utf-8", errors="ignore").strip():
                return key
        file.touch(mode=0o600)
        file.write_text(key := new_key(), encoding="utf-8")
    except OSError as error:
        raise StorageError(
            f"Cannot use {place}: {error.strerror}. Set CTABLE_HOME to another folder."
        ) from None
    return key
