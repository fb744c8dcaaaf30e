"""The outline of what an eye sees.

With the eye at the origin, a wall's line is the points `p` where `n . p = 1`. So in the direction `u` the nearest
wall is the one with the greatest `n . u`, and the outline is those walls, wedge by wedge.
"""

from functools import lru_cache
from math import pi

import numpy as np
import shapely

from critical_table.maps.lines import Indices, Numbers, nearest, runs
from critical_table.maps.plan import Point

_SLIVER = 1e-9
"""No ray passes through a wedge narrower than this, in radians."""


def outline(at: Point, walls: Numbers, reach: float | None = None) -> shapely.Polygon:
    """`walls` has a row for each of `x, y, x, y`. They enclose `at`, touch it nowhere, and may cross.

    Near walls are taken first, and most of the far ones are then dropped for lying behind them.
    """
    walls = walls - np.array([*at, *at])[:, None]
    x, y = nearest(*walls)
    away = x * x + y * y
    far = 1000 if reach is None else reach + 1
    waiting = np.flatnonzero(away < far * far)
    front, batch = _frame(far), 96
    while True:
        if len(waiting) > batch:
            waiting = waiting[np.argpartition(away[waiting], batch)]
        spans = np.concatenate([front, _spans(walls[:, waiting[:batch]])], axis=1)
        starts, stops, which = _wedges(spans)
        angles = np.array([starts, stops]).T
        cos, sin = np.cos(angles), np.sin(angles)
        depths = 1 / (spans[2, which, None] * cos + spans[3, which, None] * sin)
        if len(waiting) <= batch:
            break
        front, waiting, batch = spans[:, np.unique(which)], waiting[batch:], min(2 * batch, 768)
        deepest = depths.max(axis=1) ** 2
        waiting = waiting[away[waiting] < deepest.max()]
        if len(waiting):
            waiting = waiting[away[waiting] < _deepest_behind(walls[:, waiting], starts, deepest)]
        if not len(waiting):
            break
    corners = np.array([(depths * cos).ravel(), (depths * sin).ravel()]).T + at
    apart = np.abs(corners - corners[np.arange(-1, len(corners) - 1)]).max(axis=1) > 1e-7
    seen = shapely.Polygon(corners[apart])
    if not seen.is_valid:
        seen = _largest(shapely.make_valid(seen, method="structure", keep_collapsed=False))
    return seen if reach is None else _largest(seen & shapely.Point(at).buffer(reach, quad_segs=16))


@lru_cache(maxsize=64)
def _frame(far: float) -> Numbers:
    """The spans of a square round the eye."""
    return _spans(np.array([[1, -1, -1, 1], [1, 1, -1, -1], [-1, -1, 1, 1], [1, -1, -1, 1]], float) * far)


def _largest(shape: shapely.Geometry) -> shapely.Polygon:
    if isinstance(shape, shapely.Polygon):
        return shape
    parts = (part for part in shapely.get_parts(shape) if isinstance(part, shapely.Polygon))
    return max(parts, key=lambda part: part.area, default=shapely.Polygon())


def _angles(walls: Numbers) -> tuple[Numbers, Numbers, Numbers]:
    """Where each wall starts and stops, going round, and twice the signed area between it and the eye."""
    x0, y0, x1, y1 = walls
    one, other, area = np.arctan2(y0, x0), np.arctan2(y1, x1), x0 * y1 - x1 * y0
    return np.where(area > 0, one, other), np.where(area > 0, other, one), area


def _spans(walls: Numbers) -> Numbers:
    """Rows of start, stop and the two parts of `n`. A wall across the angle pi is two spans; edge on, none."""
    start, stop, area = _angles(walls)
    faces = np.abs(area) > 1e-12
    x0, y0, x1, y1 = walls[:, faces]
    spans = np.array([start[faces], stop[faces], (y1 - y0) / area[faces], (x0 - x1) / area[faces]])
    wraps = spans[0] > spans[1] + 1e-6
    rest = spans[:, wraps]
    spans[1, wraps], rest[0] = pi, -pi
    return np.concatenate([spans, rest], axis=1)


def _wedges(spans: Numbers) -> tuple[Numbers, Numbers, Indices]:
    """The start, stop and nearest span of each wedge, in order."""
    cuts = np.sort(spans[:2], axis=None)
    cuts = np.concatenate([cuts[:1], cuts[1:][cuts[1:] != cuts[:-1]]])
    for _ in range(24):
        span, wedge = runs(*cuts.searchsorted(spans[:2]))
        (wide,), (across, down) = (cuts[1:] - cuts[:-1] > _SLIVER).nonzero(), spans[2:, span]
        winners = []
        for angles in (cuts[:-1] + _SLIVER / 3, cuts[1:] - _SLIVER / 3):
            nearness = across * np.cos(angles)[wedge] + down * np.sin(angles)[wedge]
            best, winner = np.zeros(len(angles)), np.zeros(len(angles), np.intp)
            np.maximum.at(best, wedge, nearness)
            wins = nearness == best[wedge]
            winner[wedge[wins]] = span[wins]
            winners.append(winner[wide])
        (first, last), starts, stops = winners, cuts[wide], cuts[wide + 1]
        # Where one wall is nearest at a wedge's start and another at its stop, they cross within it.
        dx, dy = spans[2:, first] - spans[2:, last]
        crossing = np.arctan2(dx, -dy)
        crossed = (np.hypot(dx, dy) > 1e-9) & (crossing > starts + _SLIVER) & (crossing < stops - _SLIVER)
        if not crossed.any():
            break
        cuts = np.union1d(cuts, crossing[crossed])
    middles = (starts + stops) / 2
    which = np.where(dx * np.cos(middles) + dy * np.sin(middles) >= 0, first, last)
    changes = np.ones(len(which) + 1, bool)
    changes[1:-1] = which[1:] != which[:-1]
    return starts[changes[:-1]], stops[changes[1:]], which[changes[:-1]]


def _deepest_behind(walls: Numbers, starts: Numbers, deepest: Numbers) -> Numbers:
    """For each wall, the greatest of `deepest` over the wedges that it lies in."""
    start, stop, _ = _angles(walls)
    first, last = (np.maximum(np.searchsorted(starts, each, "right") - 1, 0) for each in (start, stop))
    last[last < first] += len(starts)
    # Row k has the greatest of each 2 ** k wedges running, so any run is covered by two entries of one row.
    table = [np.tile(deepest, 2)]
    while (step := 1 << len(table) - 1) < len(starts):
        table.append(np.maximum(table[-1], np.append(table[-1][step:], np.zeros(step))))
    rows, row = np.array(table), np.log2(last - first + 1).astype(np.intp)
    greatest: Numbers = np.maximum(rows[row, first], rows[row, last + 1 - (1 << row)])
    return greatest
