"""Maps as files and pixels: the list, uploads, fitting a grid and downloads."""

from asyncio import wrap_future
from concurrent.futures import ThreadPoolExecutor

from fastapi import APIRouter, Response

from critical_table.content.values import Json, dump
from critical_table.errors import BadInput
from critical_table.maps import fitting
from critical_table.maps.plan import MAPS, Pixel
from critical_table.table.files import exporting, importing, maps
from critical_table.web.deps import AsGM, Command, Seated
from critical_table.web.imports import FileName, Job, Upload, with_faults

router = APIRouter(prefix="/maps")
#: Drawing waits its turn here, and so takes none of the threads that play needs.
FILES = ThreadPoolExecutor(1, "maps")


class Fit(Command):
    """Either `per_square`, with `left` and `top` at any crossing of the grid, all in the whole picture's pixels.

    Or the `width` or `height` of the whole picture, in squares.
    """

    per_square: Pixel | None = None
    left: Pixel = 0
    top: Pixel = 0
    width: Pixel | None = None
    height: Pixel | None = None


@router.get("")
def listed(visit: AsGM) -> list[Json]:
    with visit.campaign.reading():
        return [maps.summary(visit.campaign, plan) for plan in maps.every(visit.campaign)]


@router.post("")
def upload(visit: AsGM, data: Upload, name: FileName, job: Job) -> Response:
    """The body is the file called `name`: Universal VTT, a One Page Dungeon or a picture. It replaces no map."""

    def work() -> Json:
        options = importing.Options(progress=job, apart=True, beside=True)
        change = importing.Import(visit.campaign, name, data, visit.campaign.content[MAPS].kind.name, options)
        reply = visit.write(lambda _: change())
        return reply | next(iter(reply.get("maps", [])), {})

    return with_faults(work)


@router.get("/progress/{job}")
def progress(visit: AsGM, job: str) -> Json:
    """Of the upload or import that was sent with this `job`."""
    return visit.served.jobs.get(job, {"doing": "Sending the file", "done": 0})


@router.get("/{map_id}")
def plan(visit: AsGM, map_id: str) -> Json:
    with visit.campaign.reading():
        found = maps.find(visit.campaign, map_id)
        more = {
            "tiles": maps.tiles_of(visit.campaign, found),
            "pixels": maps.pixels_of(visit.campaign, found),
        }
    return dict(dump(found)) | more


@router.post("/{map_id}/fit")
def fit(visit: AsGM, map_id: str, body: Fit) -> Json:
    def change(_: object) -> Json:
        found = maps.find(visit.campaign, map_id)
        pixels, sides = maps.pixels_of(visit.campaign, found), (body.width, body.height) != (None, None)
        if pixels is None:
            raise BadInput(f"{found.name} has no picture to fit a grid to. Change its size in the editor.")
        if sides == (body.per_square is not None):
            raise BadInput("Give either per_square, in pixels, or the width in squares.")
        if body.per_square is None:
            fitted = fitting.stretched(found, pixels, body.width, body.height)
        else:
            fitted = fitting.by_squares(found, pixels, body.per_square, body.left, body.top)
        return maps.summary(visit.campaign, maps.fit(visit.campaign, found, fitted))

    return visit.write(change, body)


@router.post("/{map_id}/delete")
def delete(visit: AsGM, map_id: str, body: Command | None = None) -> Json:
    return visit.write(lambda _: maps.remove(visit.campaign, maps.find(visit.campaign, map_id)), body)


@router.get("/{map_id}/picture")
def picture(visit: AsGM, map_id: str) -> Response:
    """All of it, at most 2,560 pixels a side, to fit a grid over."""
    from critical_table.table.files import map_pixels

    with visit.campaign.reading():
        found = maps.find(visit.campaign, map_id)
    return Response(map_pixels.preview(visit.campaign, found), media_type="image/webp")


@router.get("/{map_id}/export")
async def export(visit: Seated, map_id: str, format: str = "png", players: bool = False) -> Response:
    """As for tiles, a player has only what the party knows."""
    job = FILES.submit(
        exporting.of_map, visit.campaign, format.casefold(), players or not visit.seat.gm, map_id
    )
    made = await wrap_future(job)
    headers = {"Content-Disposition": f'attachment; filename="map.{format.casefold()}"', "X-Notices": "[]"}
    return Response(made.data, headers=headers, media_type="application/octet-stream")
