"""Ways round walls: a flood over the lattice finds one, which is then pulled taut."""

from collections.abc import Iterator, Mapping
from copy import copy
from math import inf

import numpy as np

from critical_table.maps import known
from critical_table.maps.lattice import LENGTHS, Lattice
from critical_table.maps.lines import Flags, Indices, Numbers, runs
from critical_table.maps.plan import Point

CLEAR = 0.15
"""How far a token's middle keeps from walls, in squares."""
_SHARES = np.array([0.03, 0.06, 0.12, 0.2, 0.3, 0.45, 0.6, 0.8])


class Ground:
    """A map with certain doors open."""

    def __init__(self, lattice: Lattice, opened: frozenset[str]) -> None:
        self._lattice, self._strides = lattice, lattice.strides(opened)
        self._standing = lattice.barriers.standing(opened)
        self._within: Flags | None = None

    def cut_to(self, area: Mapping[str, str]) -> "Ground":
        """The same, but for walks that stray more than a cell from an area."""
        lattice, part = self._lattice, copy(self)
        box = -1.25, -1.25, lattice.wide / 2 - 1, lattice.high / 2 - 1
        cells = np.asarray(known.mask(area, box)) > 0
        cells = cells[1:] | cells[:-1]
        part._within = cells[:, 1:] | cells[:, :-1]  # By the cells' corners, from a square outside the map.
        return part

    def way(self, a: Point, b: Point) -> list[Point] | None:
        if a == b or self._clear(np.array([a]), np.array([b]))[0]:
            return [a, b]
        exits, rest = self._nodes_by(b)
        if not len(exits):
            return None
        for settled, far in self._flood(a):
            if (far[exits] + rest).min() <= settled:
                break
        node = exits[(far[exits] + rest).argmin()]
        if far[node] == inf:
            return None
        points = np.vstack([a, self._lattice.places(self._back_from(node, far)), b])
        return [a, *((x, y) for x, y in self._taut(points)[1:-1].tolist()), b]

    def squares_from(self, at: Point) -> Iterator[Point]:
        done, middles = 0.0, np.zeros((self._lattice.high, self._lattice.wide), bool)
        middles[1::2, 1::2] = True
        nodes = np.flatnonzero(middles)
        for settled, far in self._flood(at):
            if settled > done * 1.5 + 2:
                ring = nodes[(far[nodes] >= done) & (far[nodes] < settled)]
                ring = ring[np.argsort(far[ring].round(6), kind="stable")]
                yield from ((x, y) for x, y in self._lattice.places(ring).tolist())
                done = settled

    def _clear(self, starts: Numbers, ends: Numbers, by: float = CLEAR) -> Flags:
        """Which of these straight walks can be made."""
        clear = self._lattice.barriers.miss(np.hstack([starts, ends]), self._standing, by)
        if self._within is not None:
            counts = (np.abs(ends - starts).max(axis=1) * known.CELLS).astype(np.intp) + 1
            walk, step = runs(np.zeros_like(counts), counts + 1)
            passed = starts[walk] + (ends - starts)[walk] * (step / counts[walk])[:, None]
            column, row = ((passed + 1) * known.CELLS).round().astype(np.intp).T
            clear[walk[~self._within[row, column]]] = False
        return clear

    def _nodes_by(self, at: Point) -> tuple[Indices, Numbers]:
        """The nodes that are a short straight walk from a point, and how far each is."""
        nodes = self._lattice.around(at)
        nodes = nodes[self._strides[nodes].any(axis=1)]
        places = self._lattice.places(nodes)
        clear = self._clear(np.broadcast_to(at, places.shape), places, CLEAR * 2 / 3)
        return nodes[clear], np.hypot(*(places[clear] - at).T)

    def _flood(self, at: Point) -> Iterator[tuple[float, Numbers]]:
        """How far each node is from a point, again and again, after the distance up to which that is settled."""
        far = np.full(len(self._strides), inf)
        allowed = None if self._within is None else self._within[::2, ::2].ravel()
        edge, first = self._nodes_by(at)
        far[edge] = first
        while len(edge):
            settled = far[edge].min()
            yield settled, far
            due = far[edge] < settled + 1.5
            now = edge[due]
            to, then = now[:, None] + self._lattice.steps, far[now, None] + LENGTHS
            better = self._strides[now] & (then < far[to] - 1e-9)
            if allowed is not None:
                better &= allowed[to]
            np.minimum.at(far, to[better], then[better])
            edge = np.sort(np.concatenate([edge[~due], to[better]]))
            edge = np.concatenate([edge[:1], edge[1:][edge[1:] != edge[:-1]]])
        yield inf, far

    def _back_from(self, node: int, far: Numbers) -> Indices:
        """The nodes where the flood's way to `node` starts, turns and ends."""
        steps, heading = self._lattice.steps, -1
        turns: list[int] = []
        while True:
            before = np.where(self._strides[node], far[node + steps] + LENGTHS, inf)
            stride = int(before.argmin())
            if before[stride] > far[node] + 1e-6:
                return np.array([node, *reversed(turns)])
            if heading < 0 or before[heading] > before[stride] + 1e-6:
                turns.append(node)
                heading = stride
            node += steps[heading]

    def _taut(self, points: Numbers) -> Numbers:
        """Drop needless corners and slide the rest up to the walls; then split each in two, and do so again."""
        clear = self._clear

        def thinned(points: Numbers) -> Numbers:
            first, idle = 1, 0
            while idle < 2 and len(points) > 2:
                corners = np.arange(first, len(points) - 1, 2)
                needless = corners[clear(points[corners - 1], points[corners + 1])]
                points = np.delete(points, needless, axis=0)
                first, idle = 3 - first, 0 if len(needless) else idle + 1
            return points

        def slid(points: Numbers) -> Numbers:
            for first, side in ((1, 1), (2, 1), (1, -1), (2, -1)):
                corners = np.arange(first, len(points) - 1, 2)
                if len(corners):
                    start, ahead = points[corners], points[corners + side] - points[corners]
                    tried = (start + ahead * _SHARES[:, None, None]).round(2)
                    fits = clear(np.tile(points[corners - side], (len(_SHARES), 1)), tried.reshape(-1, 2))
                    # Each goes as far as it can before the first share that does not fit.
                    gone = np.logical_and.accumulate(fits.reshape(len(_SHARES), -1)).sum(axis=0)
                    points[corners] = np.concatenate([start[None], tried])[gone, np.arange(len(corners))]
            return thinned(points)

        def split(points: Numbers) -> Numbers:
            corners = points[1:-1]
            before, after = (
                (corners + leg * np.minimum(0.4, 0.3 / (np.hypot(*leg.T)[:, None] + 1e-9))).round(2)
                for leg in (points[:-2] - corners, points[2:] - corners)
            )
            pairs = np.where(clear(before, after)[:, None], np.hstack([before, after]), np.tile(corners, 2))
            points = np.vstack([points[0], pairs.reshape(-1, 2), points[-1]])
            return points.compress(np.append(True, (points[1:] != points[:-1]).any(axis=1)), axis=0)

        return slid(split(slid(thinned(points))))
