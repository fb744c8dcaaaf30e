"""Areas of a map, such as what is explored or in sight, in a form that a step changes little of.

An area is a bitmap of 4 cells a square, cut into chunks of 32 by 32 cells. The key `"2,1"` is the third chunk across
and the second down; an empty chunk has no key. A value is bands of like rows, parted by spaces, in digits of base 32.
A band's first digit is the row where it starts, and it lasts until the next band. Its other digits are the columns
where the row, which starts unset, flips. So `"00"` is a full chunk, and `"48c g"` is columns 8 to 11 of rows 4 to 15.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import ceil, floor
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from PIL.Image import Image
    from shapely import Geometry, Polygon

    from critical_table.maps.plan import Point

Area = dict[str, str]
CELLS = 4
"""To a square's side."""
CHUNK = 32
"""Cells to a chunk's side."""
_DIGITS = "0123456789abcdefghijklmnopqrstuv"
_FULL_ROW = (1 << CHUNK) - 1
_SLACK = 1e-6
"""An edge that runs along a cell's side, give or take rounding, does not cut it."""


def of(shape: Geometry, width: float, height: float) -> Area:
    """The cells of a map of that size that lie wholly in `shape`."""
    import numpy as np
    import shapely

    parts = shapely.get_parts(shapely.get_parts(shape))
    polygons = [part for part in parts if part.geom_type == "Polygon" and not part.is_empty]
    if not polygons:
        return {}
    x0, y0, x1, y1 = shapely.total_bounds(polygons) * CELLS
    left, top = max(0, floor(x0 / CHUNK)), max(0, floor(y0 / CHUNK))
    wide = min(ceil(x1), ceil(width * CELLS)) - left * CHUNK
    high = min(ceil(y1), ceil(height * CELLS)) - top * CHUNK
    if wide <= 0 or high <= 0:
        return {}
    cells = np.zeros((ceil(high / CHUNK) * CHUNK, ceil(wide / CHUNK) * CHUNK), bool)
    for polygon in polygons:
        _fill(cells[:high, :wide], polygon, (left * CHUNK, top * CHUNK))
    rows = np.packbits(cells, axis=1, bitorder="little").view("<u4")
    chunks = rows.reshape(-1, CHUNK, rows.shape[1]).transpose(0, 2, 1)
    return {
        f"{left + across},{top + down}": _written(chunks[down, across].tolist())
        for down, across in np.argwhere(chunks.any(axis=2)).tolist()
    }


def union(a: Mapping[str, str], b: Mapping[str, str]) -> Area:
    both = dict(a)
    for key, chunk in b.items():
        if both.setdefault(key, chunk) != chunk:
            both[key] = _joined(both[key], chunk)
    return both


def minus(a: Mapping[str, str], b: Mapping[str, str]) -> Area:
    left = {key: _less(chunk, b[key]) if key in b else chunk for key, chunk in a.items()}
    return {key: chunk for key, chunk in left.items() if chunk}


def covers(area: Mapping[str, str], point: Point) -> bool:
    across, column = divmod(floor(point[0] * CELLS), CHUNK)
    down, row = divmod(floor(point[1] * CELLS), CHUNK)
    chunk = area.get(f"{across},{down}")
    return bool(chunk and _rows(chunk)[row] >> column & 1)


def cut(area: Mapping[str, str], cells: Sequence[int]) -> tuple[object, ...]:
    """Equal for two areas if they are alike in a box of `cells`, and empty for one that has nothing there."""
    left, top, right, bottom = cells
    found = []
    for across in range(left // CHUNK, ceil(right / CHUNK)):
        columns = (1 << right - across * CHUNK) - (1 << max(0, left - across * CHUNK))
        for down in range(top // CHUNK, ceil(bottom / CHUNK)):
            if chunk := area.get(key := f"{across},{down}"):
                rows = _rows(chunk)[max(0, top - down * CHUNK) : bottom - down * CHUNK]
                if any(inside := tuple(row & columns for row in rows)):
                    found.append((key, inside))
    return tuple(found)


def mask(area: Mapping[str, str], box: Sequence[float]) -> Image:
    """White where the area is, a pixel a cell. `box` is left, top, right and bottom, in squares."""
    import numpy as np
    from PIL import Image

    x0, y0, x1, y1 = floor(box[0] * CELLS), floor(box[1] * CELLS), ceil(box[2] * CELLS), ceil(box[3] * CELLS)
    picture = Image.new("L", (x1 - x0, y1 - y0))
    for down in range(y0 // CHUNK, ceil(y1 / CHUNK)):
        for across in range(x0 // CHUNK, ceil(x1 / CHUNK)):
            if chunk := area.get(f"{across},{down}"):
                bits = np.unpackbits(np.array(_rows(chunk), "<u4").view(np.uint8), bitorder="little")
                piece = Image.fromarray(bits.reshape(CHUNK, CHUNK) * np.uint8(255))
                picture.paste(piece, (across * CHUNK - x0, down * CHUNK - y0))
    return picture


def _fill(cells: NDArray[np.bool_], polygon: Polygon, corner: Point) -> None:
    """Set the cells whose middles are inside, but for those that an edge cuts."""
    import numpy as np
    import shapely

    from critical_table.maps.lines import runs

    rings = [shapely.get_coordinates(ring) * CELLS - corner for ring in shapely.get_rings(polygon)]
    edges = np.concatenate([np.hstack([ring[:-1], ring[1:]]) for ring in rings])
    left, top = np.maximum(np.floor(rings[0].min(axis=0)), 0).astype(int)
    right, bottom = np.maximum(np.ceil(rings[0].max(axis=0)), 0).astype(int)
    cells = cells[top:bottom, left:right]
    high, wide = cells.shape
    edges = np.where(edges[:, 1:2] <= edges[:, 3:4], edges, edges[:, [2, 3, 0, 1]]) - (left, top, left, top)

    def whole(numbers: NDArray[np.float64], most: int) -> NDArray[np.intp]:
        return np.minimum(np.maximum(numbers, 0), most).astype(np.intp)

    edge, row = runs(whole(np.floor(edges[:, 1] + _SLACK), high), whole(np.ceil(edges[:, 3] - _SLACK), high))
    x0, y0, x1, y1 = edges[edge].T
    level = y1 - y0 < _SLACK
    slope = (x1 - x0) / np.where(level, 1, y1 - y0)
    enters = np.where(level, x0, x0 + slope * (np.maximum(row, y0) - y0))
    leaves = np.where(level, x1, x0 + slope * (np.minimum(row + 1, y1) - y0))
    first = whole(np.floor(np.minimum(enters, leaves) + _SLACK), wide)
    past = whole(np.ceil(np.maximum(enters, leaves) - _SLACK), wide)
    crosses = (y0 <= row + 0.5) & (row + 0.5 < y1)
    flips = np.zeros((high, wide + 1), bool)
    np.logical_xor.at(flips, (row[crosses], first[crosses]), True)
    inside = np.logical_xor.accumulate(flips, axis=1)
    cut, column = runs(first, past)
    inside[row[cut], column] = False
    cells |= inside[:, :wide]


@lru_cache(maxsize=4096)
def _joined(a: str, b: str) -> str:
    return _written([one | other for one, other in zip(_rows(a), _rows(b), strict=True)])


@lru_cache(maxsize=1024)
def _less(a: str, b: str) -> str:
    return _written([one & ~other for one, other in zip(_rows(a), _rows(b), strict=True)])


@lru_cache(maxsize=4096)
def _rows(chunk: str) -> tuple[int, ...]:
    """Each row as a number, whose lowest bit is its first column."""
    rows = [0] * CHUNK
    for band in chunk.split():
        start, bits = int(band[0], CHUNK), 0
        for flip in band[1:]:
            bits ^= _FULL_ROW << int(flip, CHUNK)
        rows[start:] = [bits & _FULL_ROW] * (CHUNK - start)
    return tuple(rows)


def _written(rows: Sequence[int]) -> str:
    bands, above = [], 0
    for number, row in enumerate(rows):
        if row != above:
            band, flips = _DIGITS[number], (row ^ row << 1) & _FULL_ROW
            while flips:
                band += _DIGITS[(flips & -flips).bit_length() - 1]
                flips &= flips - 1
            bands.append(band)
        above = row
    return " ".join(bands)
