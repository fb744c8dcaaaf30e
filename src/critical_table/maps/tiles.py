"""A large picture kept as a zip of WebP tiles at every halving, so that any part of it is quick to read."""

import io
import json
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from math import ceil, floor, log2
from zipfile import ZipFile, ZipInfo

from PIL import Image, ImageOps

from critical_table.content import pictures, zips
from critical_table.errors import BadInput
from critical_table.maps.limits import LONGEST_IN_PIXELS, MOST_PIXELS, TILE, levels_for

Box = tuple[float, float, float, float]
Progress = Callable[[str, float], object]
"""Told what is being done, and the share of the whole job that is done."""

PAPER = (235, 224, 197)
_ABOUT = "size.json"
_QUALITY = 85
_DECODED = 24
#: Grain can cost a byte a pixel. Past this rate the quality drops, so that any map fits in a pack.
_MOST_BYTES = 100_000_000


def as_webp(image: Image.Image, quality: int = _QUALITY, effort: int = 1) -> bytes:
    """A drawing in a few flat colours loses nothing."""
    saved, flat = io.BytesIO(), image.getcolors(64) is not None
    image.save(saved, "WEBP", lossless=flat, quality=20 if flat else quality, method=effort, exact=True)
    return saved.getvalue()


@contextmanager
def opened(data: bytes, source: str) -> Iterator[Image.Image]:
    """Decoded and upright. One past the limit is refused by its header."""
    too_large = BadInput(f"{source} has over {MOST_PIXELS // 10**6} megapixels. Export it at a smaller size.")
    try:
        with warnings.catch_warnings(action="ignore"):
            if pictures.webp_pixels(data) > MOST_PIXELS:
                raise too_large
            image = Image.open(io.BytesIO(data), formats=pictures.FORMATS)
            if image.width * image.height > MOST_PIXELS:
                raise too_large
            if max(image.size) > LONGEST_IN_PIXELS:
                raise BadInput(f"{source} is over {LONGEST_IN_PIXELS:,} pixels long. Scale it down.")
            image.load()
            with suppress(Exception):  # Damaged metadata is no reason to refuse a sound picture.
                ImageOps.exif_transpose(image, in_place=True)
    except Image.DecompressionBombError:
        raise too_large from None
    except MemoryError:
        raise BadInput(
            f"There is not enough memory to open {source}. Save it smaller, or as a PNG."
        ) from None
    except BadInput:
        raise
    except Exception as error:  # A damaged file can raise nearly anything from a decoder.
        raise pictures.unreadable(data, source) from error
    try:
        yield image
    finally:
        image.close()


def cut(image: Image.Image, size: tuple[int, int], progress: Progress) -> bytes:
    """The tiles of the picture scaled to `size`. It is worked in strips, since a copy would double the memory."""
    packed, (width, height) = io.BytesIO(), size
    done, whole = 0, width * height * 4 / 3
    with ZipFile(packed, "w") as archive:
        archive.writestr(ZipInfo(_ABOUT), json.dumps(size))
        for level in range(levels_for(max(size))):
            half = Image.new("RGB", (ceil(width / 2), ceil(height / 2)))
            for top in range(0, height, TILE):
                strip = _strip(image, (width, height), top)
                half.paste(strip.reduce(2), (0, top // 2))
                for left in range(0, width, TILE):
                    tile = strip.crop((left, 0, min(left + TILE, width), strip.height))
                    lavish = packed.tell() > _MOST_BYTES * (0.05 + done / whole)
                    name = ZipInfo(_name(level, left // TILE, top // TILE))
                    archive.writestr(name, as_webp(tile, 30 if lavish else _QUALITY))
                    done += tile.width * tile.height
                    progress("Cutting it into tiles", min(1, 0.15 + 0.85 * done / whole))
            image, (width, height) = half, half.size
    return packed.getvalue()


def _strip(image: Image.Image, size: tuple[int, int], top: int) -> Image.Image:
    rows, ratio = min(TILE, size[1] - top), image.height / size[1]
    first, last = top * ratio, min(image.height, (top + rows) * ratio)
    above, below = max(0, floor(first - ratio)), min(image.height, ceil(last + ratio))
    with warnings.catch_warnings(action="ignore"):
        part = _on_paper(image.crop((0, above, image.width, below)))
    box = (0, first - above, image.width, last - above)
    return part.resize((size[0], rows), Image.Resampling.HAMMING, box)


def _on_paper(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit grey, which converting would clip to white.
        image = image.convert("I").point(lambda level: level / 257).convert("L")
    if not image.has_transparency_data:
        return image.convert("RGB")
    paper, image = Image.new("RGB", image.size, PAPER), image.convert("RGBA")
    paper.paste(image, mask=image)
    return paper


def _name(level: int, x: int, y: int) -> str:
    return f"{level}/{x}/{y}.webp"


def size_of(data: bytes) -> tuple[int, int] | None:
    """Of tiles or of an ordinary picture. None if it is neither."""
    with suppress(Exception):
        return Tiles(data).size if data.startswith(b"PK") else Image.open(io.BytesIO(data)).size
    return None


class Tiles:
    """What `cut` made. Safe to share between threads."""

    def __init__(self, data: bytes) -> None:
        self._archive = zips.open_zip(data, "A map's picture")
        self._decoded = lru_cache(_DECODED)(self._decode)
        with self._damage_explained():
            if self._archive.getinfo(_ABOUT).file_size > 100:
                raise ValueError
            width, height = map(int, json.loads(self._archive.read(_ABOUT)))
            if not 0 < min(width, height) <= max(width, height) <= LONGEST_IN_PIXELS:
                raise ValueError
        self.size = (width, height)
        self.levels = levels_for(max(self.size))
        #: About the most bytes of memory that it takes.
        self.weight = len(data) + 4 * min(_DECODED * TILE**2, width * height * 4 // 3)

    @classmethod
    def of_picture(cls, data: bytes) -> "Tiles":
        with opened(data, "The picture") as image:
            return cls(cut(image, image.size, lambda *_: None))

    def require_whole(self) -> None:
        """For tiles that come from outside: each is there, and is a WebP of its size."""
        with self._damage_explained():
            for level in range(self.levels):
                width, height = (ceil(side / 2**level) for side in self.size)
                for left, top in ((x, y) for y in range(0, height, TILE) for x in range(0, width, TILE)):
                    expected = min(TILE, width - left) * min(TILE, height - top)
                    if pictures.webp_pixels(self.stored(level, left // TILE, top // TILE)) != expected:
                        raise ValueError

    def stored(self, level: int, x: int, y: int) -> bytes:
        return self._archive.read(_name(level, x, y))

    def level_for(self, box: Box, size: tuple[int, int]) -> int:
        """The coarsest that has as many pixels in `box` as `size`."""
        shrink = min((box[2] - box[0]) / size[0], (box[3] - box[1]) / size[1])
        return min(self.levels - 1, max(0, floor(log2(shrink) + 0.01)))

    def region(self, box: Box, size: tuple[int, int]) -> Image.Image:
        """A box of the picture's pixels, scaled to `size`. Past the picture's edge is paper."""
        level = self.level_for(box, size)
        width, height = (ceil(side / 2**level) for side in self.size)
        left, top, right, bottom = (round(edge / 2**level, 2) for edge in box)
        x0, y0 = floor(left), floor(top)
        whole = Image.new("RGB", (max(1, ceil(right) - x0), max(1, ceil(bottom) - y0)), PAPER)
        for y in range(max(0, y0) // TILE, ceil(min(bottom, height) / TILE)):
            for x in range(max(0, x0) // TILE, ceil(min(right, width) / TILE)):
                whole.paste(self._decoded(level, x, y), (x * TILE - x0, y * TILE - y0))
        return whole.resize(size, Image.Resampling.BILINEAR, (left - x0, top - y0, right - x0, bottom - y0))

    def _decode(self, level: int, x: int, y: int) -> Image.Image:
        with (
            self._damage_explained(),
            Image.open(io.BytesIO(self.stored(level, x, y)), formats=["WEBP"]) as tile,
        ):
            return tile.convert("RGB")

    @contextmanager
    def _damage_explained(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # From the zip, its JSON or a decoder.
            raise BadInput(
                "A map's picture is damaged. Export it again, or import its first file."
            ) from error
