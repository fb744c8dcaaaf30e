"""Drawing a map that has no picture.

The players' copy is drawn from what they know and nothing else, so its walls can have their whole width and their
hatching, which lie outside the known cells, and still tell nothing of what is really there.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from math import ceil
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from critical_table.maps.glimpses import Box, Cells, Lines, as_lines, faces, headings, near, seeming_walls
from critical_table.maps.ink_patterns import FLOOR, INK, Colour, patterns, spread
from critical_table.maps.keeping import kept_with_plan
from critical_table.maps.known import CELLS
from critical_table.maps.limits import INK_MARGIN
from critical_table.maps.plan import Plan

_WATER, _RIPPLE = (176, 205, 208), (74, 112, 126)
_WALL, _HATCHED, _SHADOW, _COLUMN = 0.055, 0.38, (0.13, 0.16), 0.17
#: Squares from a pixel to the middle of its patch of hatching, at most.
_PAD = 0.35
Pixels = tuple[int, int, int, int]


class _Stencil:
    """Shapes in squares, as a mask drawn `smooth` times too large. Only the pixels in `window` are ever used."""

    def __init__(self, left: int, top: int, scale: float, window: Pixels, smooth: int) -> None:
        self._corner, self._scale, self._smooth = np.array([left, top]) * smooth, scale * smooth, smooth
        self._image = Image.new("L", (window[2] * smooth, window[3] * smooth))
        self._pen, self._window = ImageDraw.Draw(self._image), window
        self._drawn: list[Any] = []

    def _pixels(self, points: Any) -> Any:
        pixels = (np.floor(np.asarray(points, dtype=float) * self._scale - 0.499) - self._corner).astype(int)
        self._drawn.append(pixels.reshape(-1, 2))
        return pixels

    def shapes(self, outlines: Iterable[Any], fill: int = 255) -> "_Stencil":
        for outline in outlines:
            self._pen.polygon(self._pixels(outline).ravel().tolist(), fill)
        return self

    def quads(self, *corners: Lines) -> "_Stencil":
        for quad in self._pixels(np.stack(corners, 1)).reshape(-1, 8).tolist():
            self._pen.polygon(quad, 255)
        return self

    def bands(self, lines: Lines, left: float, right: float, beyond: float = 0) -> "_Stencil":
        along, side = headings(lines)
        a, b = lines[:, :2] - along * beyond, lines[:, 2:] + along * beyond
        return self.quads(a + side * left, b + side * left, b + side * right, a + side * right)

    def strokes(self, lines: Lines, half: float) -> "_Stencil":
        half = max(half, 0.5 / self._scale)
        return self.bands(lines, -half, half, half * 0.9)

    def discs(self, middles: Lines, radius: float, fill: int = 255) -> "_Stencil":
        for box in np.hstack([self._pixels(middles - radius), self._pixels(middles + radius)]).tolist():
            self._pen.ellipse(box, fill)
        return self

    def mask(self) -> NDArray[np.bool_]:
        return np.asarray(self._reduced(self._window)) > 127

    def _reduced(self, box: Pixels) -> Image.Image:
        left, top, right, bottom = (edge * self._smooth for edge in box)
        return self._image.reduce(self._smooth, (left, top, right, bottom))

    def paint(self, image: Image.Image, colour: Colour, strength: float = 1) -> None:
        if found := self._part():
            part, corner = found
            image.paste(colour, corner, part if strength == 1 else part.point(_weakened(strength)))

    def _part(self) -> tuple[Image.Image, tuple[int, int]] | None:
        """Just what has been drawn on, and where in the window that is."""
        if not len(points := np.concatenate([np.zeros((0, 2), int), *self._drawn])):
            return None
        left, top = np.maximum(points.min(0) // self._smooth - 1, self._window[:2]).tolist()
        right, bottom = np.minimum(points.max(0) // self._smooth + 2, self._window[2:]).tolist()
        if right <= left or bottom <= top:
            return None
        return self._reduced((left, top, right, bottom)), (left - self._window[0], top - self._window[1])


@cache
def _weakened(strength: float) -> list[int]:
    return [round(level * strength) for level in range(256)]


def draw(
    plan: Plan,
    secret: frozenset[str],
    box: tuple[int, int, int, int],
    scale: float,
    known: dict[str, str] | None,
) -> Image.Image:
    """A `box` of pixels at `scale` pixels a square. The `secret` doors are wall; others are left to the pages.

    What is not known is transparent black.
    """
    pad = ceil(_PAD * scale) + 1
    left, top, size = box[0] - pad, box[1] - pad, (box[2] - box[0] + 2 * pad, box[3] - box[1] + 2 * pad)
    around: Box = (box[0] / scale - 1.5, box[1] / scale - 1.5, box[2] / scale + 1.5, box[3] / scale + 1.5)
    area = None if known is None else Cells(known, around)

    def lines_of(lines: Lines) -> Lines:
        return near(lines, around) if area is None else faces(lines, area)

    def spots_of(points: Any, reach: float, shift: float = 0) -> Lines:
        spots = np.array(points, dtype=float).reshape(-1, 2) + shift
        spots = spots[(spots >= around[:2]).all(1) & (spots <= around[2:]).all(1)]
        if area is None:
            return np.asarray(spots)
        steps = [(x, y) for x in (-reach, 0, reach) for y in (-reach, 0, reach)]
        return np.asarray(spots[np.any([area.holds(spots + step) for step in steps], 0)])

    walls, windows = lines_of(seeming_walls(plan, secret)), lines_of(as_lines(plan.windows))
    edges = np.concatenate([walls, windows])
    window = (0, 0, *size) if area is None else _window(area, edges, (left, top), size, scale)
    width, height = window[2] - window[0], window[3] - window[1]
    if min(width, height) <= 0:
        return Image.new("RGBA", (box[2] - box[0], box[3] - box[1]))

    def stencil(smooth: int = 2) -> _Stencil:
        return _Stencil(left, top, scale, window, smooth)

    def laid(pattern: NDArray[Any]) -> NDArray[Any]:
        return spread(pattern, left + window[0], top + window[1], width, height)

    if area is None:
        shown = np.ones((height, width), bool)
    else:
        part = [
            (edge / scale - area.box[n % 2]) * 4
            for n, edge in enumerate((left, top, left + size[0], top + size[1]))
        ]
        cells = Image.fromarray(area.cells).convert("L")
        cells = cells.resize(size, Image.Resampling.NEAREST, (part[0], part[1], part[2], part[3]))
        shown = (np.asarray(cells.crop(window)) > 0) | stencil().bands(edges, 0, 0.36).mask()
    outlines = [room for bounds, room in _rooms(plan) if _overlap(bounds, around)]
    floor = stencil().shapes(outlines).mask() & shown if plan.rooms else shown
    pattern, corners = patterns(scale), _corners(edges)

    def beside(far: float) -> NDArray[np.bool_]:
        return stencil(1).bands(edges, -far, min(far, 0.34) if area else far).discs(corners, far).mask()

    seeds = beside(_HATCHED) & ~floor
    # A middle that is outside the window is that of a pixel in its rim, which will not show.
    middles = np.arange(seeds.size, dtype=np.int32).reshape(seeds.shape) + laid(pattern.across)
    rock = seeds.take(middles + laid(pattern.down) * np.int32(width), mode="clip") | beside(0.22)
    if area:
        rock &= beside(INK_MARGIN - 0.04)

    ground = _image(laid(pattern.floor))
    if len(pools := spots_of(plan.water, 0.3, 0.5)):
        ground.paste(INK, mask=Image.fromarray(laid(pattern.grid) * _water(ground, stencil, pools)))
    pillars = spots_of(plan.columns, 0.1)
    a, b = walls[:, :2], walls[:, 2:]
    shadows = stencil().quads(a, b, b + _SHADOW, a + _SHADOW).discs(pillars + 0.08, _COLUMN)
    shadows.paint(ground, INK, 0.16)
    stairs = {tuple(each) for each in spots_of([each.at for each in plan.stairs], 0.3).tolist()}
    treads = as_lines(
        line for each in plan.stairs if each.at in stairs for line in _treads(each.at, each.facing)
    )
    if len(treads):
        stencil().strokes(treads, 0.018).paint(ground, INK, 0.9)
    if len(pillars):
        stencil().discs(pillars, _COLUMN).paint(ground, INK)
        stencil().discs(pillars, _COLUMN - 0.045).paint(ground, FLOOR)

    pixels = laid(pattern.paper) * shown
    np.copyto(pixels, laid(pattern.rock), where=rock)
    sheet = _image(pixels)
    sheet.paste(ground, mask=Image.fromarray(floor))
    stencil().strokes(edges, _WALL).paint(sheet, INK)
    if len(windows):
        stencil().bands(windows, -0.028, 0.028, -0.02).paint(sheet, _WATER)
    return sheet.crop(
        (pad - window[0], pad - window[1], size[0] - pad - window[0], size[1] - pad - window[1])
    )


def _image(pixels: NDArray[np.uint32]) -> Image.Image:
    return Image.fromarray(pixels.view(np.uint8).reshape(*pixels.shape, 4))


def _window(
    area: Cells, edges: Lines, corner: tuple[int, int], size: tuple[int, int], scale: float
) -> Pixels:
    """The part of a sheet outside which all is transparent, with a rim that is so too."""
    down, across = (np.flatnonzero(area.cells.any(axis)) for axis in (1, 0))
    if not len(down):
        return 0, 0, 0, 0
    known = np.array([[across[0], down[0]], [across[-1] + 1, down[-1] + 1]]) / CELLS + area.box[:2]
    points, rim = np.concatenate([known, edges.reshape(-1, 2)]) * scale - corner, _PAD + INK_MARGIN
    left, top = np.maximum(points.min(0) - rim * scale - 3, 0).astype(int).tolist()
    right, bottom = np.minimum(points.max(0) + rim * scale + 4, size).astype(int).tolist()
    return left, top, right, bottom


@kept_with_plan()
def _rooms(plan: Plan) -> list[tuple[Box, Lines]]:
    outlines = [np.array(room.outline) for room in plan.rooms if len(room.outline) > 2]
    return [((*each.min(0), *each.max(0)), each) for each in outlines]


def _overlap(one: Box, other: Box) -> bool:
    return one[0] <= other[2] and other[0] <= one[2] and one[1] <= other[3] and other[1] <= one[3]


def _corners(lines: Lines) -> Lines:
    """Where lines meet at an angle. A line's loose end may be only the end of what is known."""
    slopes: dict[tuple[float, ...], set[float]] = defaultdict(set)
    for line, (dx, dy) in zip(lines.round(2).tolist(), headings(lines)[0].tolist(), strict=True):
        for end in (line[:2], line[2:]):
            slopes[tuple(end)].add(round(dx * dy + 3 * dx * dx, 2))
    return np.array([end for end, its in slopes.items() if len(its) > 1]).reshape(-1, 2)


def _treads(
    at: tuple[float, float], facing: tuple[float, float]
) -> Iterable[tuple[float, float, float, float]]:
    """They narrow as they go down."""
    dx, dy = np.array(facing) / (np.hypot(*facing) or 1)
    for step in range(6):
        ahead, half = -0.4 + step * 0.16, 0.42 - step * 0.062
        x, y = at[0] + dx * ahead, at[1] + dy * ahead
        yield x - dy * half, y + dx * half, x + dy * half, y - dx * half


def _water(ground: Image.Image, stencil: Callable[[], _Stencil], middles: Lines) -> NDArray[np.bool_]:
    """Paints pools with round shores, and a ripple inside each. Gives where they are."""
    squares = shapely.box(*(middles - 0.5).T, *(middles + 0.5).T)
    pools = shapely.union_all(squares).buffer(0.48, 6).buffer(-0.96, 6).buffer(0.54, 6)
    layers = []
    for inset, colour, strength in (
        (0, _RIPPLE, 1),
        (0.03, _WATER, 1),
        (0.2, _RIPPLE, 0.4),
        (0.22, _WATER, 1),
    ):
        layers.append(shapes := stencil())
        parts = shapely.get_parts(pools.buffer(-inset, 4))
        for pool in sorted(parts[~shapely.is_empty(parts)], key=lambda each: -each.envelope.area):
            shapes.shapes([pool.exterior.coords]).shapes((hole.coords for hole in pool.interiors), 0)
        shapes.paint(ground, colour, strength)
    return layers[0].mask()
