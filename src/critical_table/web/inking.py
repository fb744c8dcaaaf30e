"""Maps in ink are drawn in a worker, since a thread that drew them would keep taking Python's one lock from play."""

from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from typing import TYPE_CHECKING

from critical_table.web.venue import Venue

if TYPE_CHECKING:
    from critical_table.maps.ground import Ground


class Inker:
    """For one thread, which draws by itself until the worker has started, and if it dies."""

    def __init__(self, venue: Venue) -> None:
        self._venue = venue
        self._worker: tuple[Executor, Future[bytes]] | None = None

    def __call__(self, ground: "Ground", level: int, x: int, y: int) -> bytes:
        from critical_table.maps.ground import tile_of_packed

        if ground.picture is None and not self._venue.halted:
            job = *ground.packed(), level, x, y
            try:
                if self._worker is None:
                    pool = self._venue.pool("tiles", most=1)
                    self._worker = pool, pool.submit(tile_of_packed, *job)
                elif self._worker[1].done():
                    return self._worker[0].submit(tile_of_packed, *job).result()
            except (BrokenExecutor, CancelledError):
                self._worker = None
        return ground.tile(level, x, y)
