"""A map's pixels as one viewer may have them: its picture or its ink, cut to what they know."""

import pickle
from dataclasses import dataclass
from functools import lru_cache
from math import ceil, floor

import numpy as np
from PIL import Image, ImageFilter

from critical_table.maps import ink, known
from critical_table.maps.glimpses import Cells
from critical_table.maps.ink import Pixels
from critical_table.maps.keeping import kept_with_plan
from critical_table.maps.limits import TILE
from critical_table.maps.plan import Plan
from critical_table.maps.tiles import Box, Tiles, as_webp

#: Scaling and compression carry a colour this many pixels, so the cut is made as far inside what is known.
_BLEED = 3
_ANY = [0] + [255] * 255
Place = tuple[int, int, int]
"""A tile's level, and how many tiles it is across and down."""


@dataclass(frozen=True, slots=True)
class Ground:
    """`known` is None for one who may see it all. The `secret` doors are those that pass for wall."""

    plan: Plan
    picture: Tiles | None
    per_square: float
    secret: frozenset[str]
    known: dict[str, str] | None

    def tiles(self, places: list[Place]) -> list[bytes]:
        return [self._tile(*place) for place in places]

    def _tile(self, level: int, x: int, y: int) -> bytes:
        scale, box = self.per_square / 2**level, _tile_box(x, y)
        if self.picture and self.known is None and level < self.picture.levels:
            whole = tuple(edge * 2**level for edge in box)
            fits = whole[2] <= self.picture.size[0] and whole[3] <= self.picture.size[1]
            on_map = box[2] <= self.plan.width * scale and box[3] <= self.plan.height * scale
            if fits and on_map and self._source(box, scale) == whole:
                return self.picture.stored(level, x, y)
        return as_webp(self.part(box, scale), effort=int(self.picture is not None))

    def packed(self) -> tuple[bytes, float, frozenset[str], dict[str, str] | None]:
        """One that has no picture, for `tiles_of_packed` in another process."""
        return _pickled(self.plan), self.per_square, self.secret, self.known

    def knowledge(self, level: int, x: int, y: int) -> object:
        """All that the tile depends on of what is known."""
        if self.known is None:
            return None
        around = _around(_tile_box(x, y), self.per_square / 2**level)
        return known.cut(self.known, [edge * known.CELLS for edge in around])

    def whole(self, scale: int) -> Image.Image:
        """Exactly the map's area. Without anything unknown, it has no transparency."""
        width, height = (max(1, round(side * scale)) for side in (self.plan.width, self.plan.height))
        image, step = Image.new("RGB" if self.known is None else "RGBA", (width, height)), 2 * TILE
        for top in range(0, height, step):
            for left in range(0, width, step):
                box = (left, top, min(width, left + step), min(height, top + step))
                image.paste(self.part(box, scale), (left, top))
        return image

    def part(self, box: Pixels, scale: float) -> Image.Image:
        """At `scale` pixels a square. What is unknown, or past the map's edge, is transparent black."""
        made = Image.new("RGBA", (box[2] - box[0], box[3] - box[1]))
        box = (
            *box[:2],
            min(box[2], ceil(self.plan.width * scale)),
            min(box[3], ceil(self.plan.height * scale)),
        )
        if box[2] <= box[0] or box[3] <= box[1]:
            return made
        if self.known is not None and not self._area(box, scale).cells.any():
            return made
        if self.picture is None:
            made.paste(ink.draw(self.plan, self.secret, box, scale, self.known))
            return made
        if self.known is None:
            drawn = self.picture.region(self._source(box, scale), (box[2] - box[0], box[3] - box[1]))
        else:
            drawn = self._cut(self.picture, box, scale)
        seen = drawn.getchannel("A").point(_ANY, "1") if drawn.mode == "RGBA" else None
        made.paste(drawn, (0, 0), seen)
        return made

    def _area(self, box: Pixels, scale: float) -> Cells:
        return Cells(self.known or {}, _around(box, scale))

    def _source(self, box: Pixels, scale: float) -> Box:
        """The box in the picture's own pixels."""
        assert self.picture
        left, top, right, bottom = self.plan.crop or (0, 0, *self.picture.size)
        across, down = (right - left) / self.plan.width / scale, (bottom - top) / self.plan.height / scale
        return left + box[0] * across, top + box[1] * down, left + box[2] * across, top + box[3] * down

    def _cut(self, picture: Tiles, box: Pixels, scale: float) -> Image.Image:
        """Cut at twice the size where the picture has it, and only then scaled down."""
        finer = 2 if scale * 2 <= self.per_square else 1
        source, size = self._source(box, scale), ((box[2] - box[0]) * finer, (box[3] - box[1]) * finer)
        level, fine = picture.level_for(source, size), scale * finer
        stretch = max(size[0] / (source[2] - source[0]), size[1] / (source[3] - source[1])) * 2**level
        bleed = _BLEED * max(1, stretch)
        rim = max(1, ceil(round(min(bleed, fine / 4 if level == 0 else fine + _BLEED), 1)))
        area = self._area(box, scale)
        rows, columns = np.ogrid[: area.cells.shape[0], : area.cells.shape[1]]
        x, y = area.box[0] + columns / 4, area.box[1] + rows / 4
        off_map = (x < 0) | (y < 0) | (x + 0.25 > self.plan.width) | (y + 0.25 > self.plan.height)
        cells = Image.fromarray(area.cells | off_map).convert("L")
        edges = (box[0] * finer - rim, box[1] * finer - rim, box[2] * finer + rim, box[3] * finer + rim)
        left, top, right, bottom = ((edge / fine - area.box[n % 2]) * 4 for n, edge in enumerate(edges))
        mask = cells.resize(
            (size[0] + 2 * rim, size[1] + 2 * rim), Image.Resampling.BOX, (left, top, right, bottom)
        )
        for blur in (0, rim):
            mask = mask.filter(ImageFilter.BoxBlur(blur)).point(lambda level: 255 * (level == 255))
        cut = Image.new("RGBA", size)
        cut.paste(picture.region(source, size), mask=mask.crop((rim, rim, rim + size[0], rim + size[1])))
        return cut.reduce(finer)


def tiles_of_packed(
    plan: bytes, per_square: float, secret: frozenset[str], known: dict[str, str] | None, places: list[Place]
) -> list[bytes]:
    return Ground(_unpickled(plan), None, per_square, secret, known).tiles(places)


@kept_with_plan()
def _pickled(plan: Plan) -> bytes:
    return pickle.dumps(plan)


_unpickled = lru_cache(maxsize=32)(pickle.loads)


def _around(box: Pixels, scale: float) -> Pixels:
    """The whole squares whose cells can change these pixels."""
    rim = 1.5 + 2 * _BLEED / scale
    left, top, right, bottom = (edge / scale for edge in box)
    return floor(left - rim), floor(top - rim), ceil(right + rim), ceil(bottom + rim)


def _tile_box(x: int, y: int) -> Pixels:
    return x * TILE, y * TILE, (x + 1) * TILE, (y + 1) * TILE
