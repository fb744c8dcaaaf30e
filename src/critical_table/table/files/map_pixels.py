"""A map's pixels for one seat: its tiles, and the whole of it as a file. They are drawn while play goes on."""

import io
from collections import OrderedDict
from collections.abc import Callable
from math import floor, sqrt
from threading import RLock
from typing import Generic, TypeVar

import shapely
from PIL.Image import Image

from critical_table.content.limits import LARGEST_FILE as LARGEST_DOCUMENT
from critical_table.content.limits import MEGABYTE
from critical_table.errors import BadInput
from critical_table.maps import uvtt_out
from critical_table.maps.ground import Ground, Place
from critical_table.maps.known import of
from critical_table.maps.limits import LARGEST_FILE, MOST_PIXELS, TILE, TILES_TYPE
from critical_table.maps.plan import Plan
from critical_table.maps.tiles import Tiles, as_webp
from critical_table.table.campaign import Campaign
from critical_table.table.files import maps
from critical_table.table.seats import Seat

T = TypeVar("T")
K = TypeVar("K")
#: Ink gains nothing from more, and is slow to draw.
_MOST_INKED = 36_000_000
_PREVIEW = 2560


class _Recent(Generic[T]):
    """Makes one at a time, so that drawing leaves a core for play and phones that ask together share the work."""

    def __init__(self, most: int, weigh: Callable[[T], int]) -> None:
        """It keeps the `most` bytes, as `weigh` counts them."""
        self._most, self._weigh, self._weight, self._lock = most, weigh, 0, RLock()
        self._kept: OrderedDict[object, T] = OrderedDict()

    def get(self, key: K, make: Callable[[], T]) -> T:
        return self.get_all([key], lambda _: [make()])[0]

    def get_all(self, keys: list[K], make: Callable[[list[K]], list[T]]) -> list[T]:
        """`make` is given the keys that are not kept, if there are any."""
        with self._lock:
            if missing := [key for key in dict.fromkeys(keys) if key not in self._kept]:
                self._kept.update(zip(missing, made := make(missing), strict=True))
                self._weight += sum(map(self._weigh, made))
            for key in keys:
                self._kept.move_to_end(key)
            found = [self._kept[key] for key in keys]
            while self._weight > self._most and len(self._kept) > 1:
                self._weight -= self._weigh(self._kept.popitem(last=False)[1])
            return found


_pictures: _Recent[Tiles | None] = _Recent(500 * MEGABYTE, lambda tiles: tiles.weight if tiles else 0)
_tiles: _Recent[bytes] = _Recent(24 * MEGABYTE, lambda tile: len(tile) + 8192)  # Its key is some of that.


def picture_of(campaign: Campaign, plan: Plan) -> Tiles | None:
    """Call it outside `reading()`."""

    def read() -> Tiles | None:
        with campaign.reading():
            found = maps.stored_picture(campaign, plan.picture)
        return found and (Tiles(found[0]) if found[1] == TILES_TYPE else Tiles.of_picture(found[0]))

    if not plan.picture:
        return None
    with campaign.reading():
        there = maps.pixels_of(campaign, plan)
    return _pictures.get((campaign.store.path, plan.picture), read) if there else None


def ground_of(campaign: Campaign, shown: maps.Shown) -> Ground:
    return Ground(
        shown.plan, picture_of(campaign, shown.plan), shown.tiles["per_square"], shown.secret, shown.known
    )


def tiles(
    campaign: Campaign,
    seat: Seat,
    map_id: str,
    places: list[Place],
    draw: Callable[[Ground, list[Place]], list[bytes]] = Ground.tiles,
) -> list[bytes]:
    shown = maps.shown_to(campaign, seat, map_id)
    plan, about = shown.plan, shown.tiles
    for level, x, y in places:
        side = TILE * 2 ** min(max(level, 0), about["levels"]) / about["per_square"]
        if not (0 <= level < about["levels"] and 0 <= x < plan.width / side and 0 <= y < plan.height / side):
            raise maps.NoSuchMap("The map has no such tile. Open it again.")
    ground = ground_of(campaign, shown)
    keys = [(place, campaign.store.path, about["version"], ground.knowledge(*place)) for place in places]
    return _tiles.get_all(keys, lambda missing: draw(ground, [key[0] for key in missing]))


def preview(campaign: Campaign, plan: Plan) -> bytes:
    """The whole picture, whatever the map's crop."""
    picture = picture_of(campaign, plan)
    if picture is None:
        raise maps.NoSuchMap(f"{plan.name} has no picture. It is drawn in ink.")
    width, height = picture.size
    share = min(1, _PREVIEW / max(width, height))
    size = (max(1, round(width * share)), max(1, round(height * share)))
    return as_webp(picture.region((0, 0, width, height), size))


def as_file(campaign: Campaign, seat: Seat, map_id: str | None, form: str) -> bytes:
    """A .png, or else Universal VTT. Either is within what an import takes."""
    shown = maps.shown_to(campaign, seat, map_id)
    ground, plan = ground_of(campaign, shown), shown.plan
    most = floor(
        sqrt((MOST_PIXELS if ground.picture else _MOST_INKED) / (plan.width + 0.01) / (plan.height + 0.01))
    )
    scale = min(round(ground.per_square), most)
    room = LARGEST_FILE if form == "png" else (LARGEST_FILE - LARGEST_DOCUMENT) * 3 // 4
    while len(picture := _png(ground.whole(scale))) > room:
        scale = floor(scale * sqrt(room / len(picture)) * 0.95)
    if form == "png":
        return picture
    known = shown.known
    if known is None and not seat.gm:
        known = of(shapely.box(0, 0, plan.width + 1, plan.height + 1), plan.width, plan.height)
    made = uvtt_out.write(uvtt_out.as_played(plan, shown.doors, known), scale, picture)
    if len(made) - len(picture) * 4 // 3 > LARGEST_DOCUMENT:
        raise BadInput(f"{plan.name} has more notes and rooms than such a file can hold. Export a .png.")
    return made


def _png(image: Image) -> bytes:
    saved = io.BytesIO()
    image.save(saved, "PNG", compress_level=2)
    return saved.getvalue()
