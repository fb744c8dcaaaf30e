"""The stretches of wall that border a known area. They are the same whatever lies behind them."""

from collections.abc import Collection, Iterable
from math import atan2, ceil, cos, floor, pi, sin

import numpy as np
import shapely
from numpy.typing import NDArray

from critical_table.maps import known
from critical_table.maps.keeping import kept_with_plan
from critical_table.maps.plan import Plan, Segment

Lines = NDArray[np.float64]
"""A row of `x, y, x, y` for each."""
Box = tuple[float, float, float, float]

_CELLS = 4
#: Only cells that lie wholly in sight are known, so those along a slanting wall begin this far from it.
_DEPTHS = (0.12, 0.26, 0.4)
_BATCH = 200


class Cells:
    """A known area over some whole squares, as `cells`: 4 a square, by row."""

    def __init__(self, area: dict[str, str], box: Box) -> None:
        self.box = (floor(box[0]), floor(box[1]), ceil(box[2]), ceil(box[3]))
        self.cells = np.asarray(known.mask(area, self.box)) > 0

    def holds(self, points: Lines) -> NDArray[np.bool_]:
        x, y = np.floor((points.reshape(-1, 2) - self.box[:2]) * _CELLS).astype(int).T
        height, width = self.cells.shape
        inside = (x >= 0) & (x < width) & (y >= 0) & (y < height)
        return np.asarray(inside & self.cells[y.clip(0, height - 1), x.clip(0, width - 1)])


def as_lines(segments: Iterable[Segment]) -> Lines:
    lines = np.array(list(segments), dtype=float).reshape(-1, 4)
    return np.asarray(lines[(lines[:, :2] != lines[:, 2:]).any(1)])


def near(lines: Lines, box: Box) -> Lines:
    low, high = np.minimum(lines[:, :2], lines[:, 2:]), np.maximum(lines[:, :2], lines[:, 2:])
    return np.asarray(lines[(high >= box[:2]).all(1) & (low <= box[2:]).all(1)])


def headings(lines: Lines) -> tuple[Lines, Lines]:
    """Unit steps along each line, and to its side."""
    along = lines[:, 2:] - lines[:, :2]
    along /= np.hypot(*along.T)[:, None]
    return along, along[:, ::-1] * (-1, 1)


@kept_with_plan(2)
def seeming_walls(plan: Plan, secret: frozenset[str]) -> Lines:
    """The walls and the `secret` doors, with no joint where one carries straight on from another."""
    return straightened([*plan.walls, *(door.line for door in plan.doors if door.id in secret)])


def straightened(segments: Collection[Segment]) -> Lines:
    """Those that touch or overlap in one straight line become one."""
    by_line: dict[tuple[int, int], list[tuple[float, float, Segment]]] = {}
    for x1, y1, x2, y2 in segments:
        turn = round(atan2(y2 - y1, x2 - x1) / pi * 360) % 360
        dx, dy = cos(turn * pi / 360), sin(turn * pi / 360)
        (first, a), (last, b) = sorted((x * dx + y * dy, (x, y)) for x, y in ((x1, y1), (x2, y2)))
        by_line.setdefault((turn, round((y1 + y2) / 2 * dx * 50 - (x1 + x2) / 2 * dy * 50)), []).append(
            (first, last, (*a, *b))
        )
    found: list[Segment] = []
    for stretches in by_line.values():
        reached = -np.inf
        for first, last, line in sorted(stretches):
            if first > reached + 0.005:
                found.append(line)
            elif last > reached:
                found[-1] = (*found[-1][:2], *line[2:])
            reached = max(reached, last)
    return as_lines(sorted(found))


def faces(lines: Lines, area: Cells) -> Lines:
    """The stretches of the lines that have known cells beside them, each running so that those are to its side."""
    lines = near(lines, area.box)
    if not (len(lines) and area.cells.any()):
        return lines[:0]
    tree = shapely.STRtree(np.asarray(shapely.linestrings(lines.reshape(-1, 2, 2))))
    both = np.concatenate([lines, lines[:, [2, 3, 0, 1]]])
    return np.concatenate([_faces(both[at : at + _BATCH], area, tree) for at in range(0, len(both), _BATCH)])


def _faces(lines: Lines, area: Cells, tree: shapely.STRtree) -> Lines:
    of, pieces = _pieces(lines)
    middles, side = (pieces[:, :2] + pieces[:, 2:]) / 2, headings(lines)[1][of]
    seen = area.holds(middles + side * _DEPTHS[0])
    for depth in _DEPTHS[1:]:
        further = np.flatnonzero(~seen & area.holds(middles + side * depth))
        rays = np.stack([middles[further] + side[further] * each for each in (0.01, depth)], 1)
        crossed = tree.query(shapely.linestrings(rays), "intersects")[0] if len(further) else []
        seen[np.delete(further, crossed)] = True
    goes_on = seen[1:] & seen[:-1] & (of[1:] == of[:-1])
    firsts, lasts = seen & ~np.append(False, goes_on), seen & ~np.append(goes_on, False)
    return as_lines(np.hstack([pieces[firsts, :2], pieces[lasts, 2:]]).round(4).tolist())


def _pieces(lines: Lines) -> tuple[NDArray[np.int_], Lines]:
    """Each line cut where it passes from cell to cell, and the line that each piece is of."""
    rows, change = np.arange(len(lines)), lines[:, 2:] - lines[:, :2]
    axis = abs(change).argmax(1)
    sign = np.sign(change[rows, axis]) * _CELLS
    start, end = lines[rows, axis] * sign, lines[rows, axis + 2] * sign
    counts = (np.ceil(end) - np.floor(start)).astype(int)
    of = rows.repeat(counts)
    cell = np.floor(start)[of] + np.arange(len(of)) - (counts.cumsum() - counts)[of]
    shares = [((each - start[of]) / (end - start)[of]).clip(0, 1)[:, None] for each in (cell, cell + 1)]
    return of, np.hstack([lines[of, :2] + change[of] * share for share in shares])
