"""A map's tiles. Ink is drawn in a worker, since a thread would keep taking Python's one lock from play."""

from asyncio import wrap_future
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ThreadPoolExecutor
from typing import TYPE_CHECKING, Annotated, Literal

from fastapi import APIRouter, Query, Request, Response

from critical_table.table.seats import TV_SEAT, Seat
from critical_table.web.deps import Seated, Visit
from critical_table.web.venue import Venue

if TYPE_CHECKING:
    from critical_table.maps.ground import Ground, Place

router = APIRouter(prefix="/maps")
#: Drawing waits its turn here, and so takes none of the threads that play needs.
_TILES = ThreadPoolExecutor(1, "tiles")
AsPlayers = Annotated[Literal["players"] | None, Query(alias="as")]
Places = Annotated[str, Query(pattern=r"^[0-9]{1,6}\.[0-9]{1,6}(,[0-9]{1,6}\.[0-9]{1,6}){0,7}$")]


class Inker:
    """For one thread, which draws by itself until the worker has started, and if it dies."""

    def __init__(self, venue: Venue) -> None:
        self._venue = venue
        self._worker: tuple[Executor, Future[list[bytes]]] | None = None

    def __call__(self, ground: "Ground", places: "list[Place]") -> list[bytes]:
        from critical_table.maps.ground import tiles_of_packed

        if ground.picture is None and not self._venue.halted:
            job = *ground.packed(), places
            try:
                if self._worker is None:
                    pool = self._venue.pool("tiles", awaited=True)
                    self._worker = pool, pool.submit(tiles_of_packed, *job)
                elif self._worker[1].done():
                    return self._worker[0].submit(tiles_of_packed, *job).result()
            except (BrokenExecutor, CancelledError):
                self._worker = None
        return ground.tiles(places)


@router.get("/{map_id}/tiles/{level}")
async def several(
    visit: Seated, request: Request, map_id: str, level: int, at: Places, as_: AsPlayers = None
) -> Response:
    """The tiles `at` X.Y,X.Y and so on, end to end. At most eight."""
    spots = (each.partition(".") for each in at.split(","))
    found = await _tiles(visit, request, map_id, [(level, int(x), int(y)) for x, _, y in spots], as_)
    return Response(b"".join(found), media_type="application/octet-stream")


@router.get("/{map_id}/tiles/{level}/{x}/{y}")
async def tile(
    visit: Seated, request: Request, map_id: str, level: int, x: int, y: int, as_: AsPlayers = None
) -> Response:
    """A player or the TV has only the map in play, and only what the party knows of it."""
    (found,) = await _tiles(visit, request, map_id, [(level, x, y)], as_)
    return Response(found, media_type="image/webp")


async def _tiles(
    visit: Visit, request: Request, map_id: str, places: "list[Place]", as_: AsPlayers
) -> list[bytes]:
    def work() -> list[bytes]:
        from critical_table.table.files import map_pixels

        seat = Seat(TV_SEAT, "") if as_ else visit.seat
        return map_pixels.tiles(visit.campaign, seat, map_id, places, request.app.state.inker)

    return await wrap_future(_TILES.submit(work))
