"""What can be seen and walked on a map. `opened` is always the ids of the doors that stand open."""

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from math import dist, tau

import numpy as np
import shapely

from critical_table.maps import sight
from critical_table.maps.barriers import Barriers
from critical_table.maps.keeping import kept_with_plan
from critical_table.maps.lattice import Lattice
from critical_table.maps.lines import nearest
from critical_table.maps.paths import CLEAR, Ground
from critical_table.maps.plan import Plan, Point

Within = frozenset[tuple[str, str]] | None
_ON_WALL = 1e-4
_TURNS = np.arange(16) * tau / 16
_NUDGES = np.concatenate(
    [far * np.column_stack([np.cos(_TURNS), np.sin(_TURNS)]) for far in (0.06, 0.12, 0.2, 0.3, 0.45, 0.7)]
)


class Terrain:
    """Every point that it is given first makes its `landing`. Answers are remembered, so asking again is cheap."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self._barriers = Barriers(plan)
        self._landings = lru_cache(maxsize=4096)(self._find_landings)
        self._line = lru_cache(maxsize=16384)(self._find_line)
        self._sees = lru_cache(maxsize=16384)(self._find_sight)
        self._view = lru_cache(maxsize=512)(self._find_view)
        self._ground = lru_cache(maxsize=6)(self._find_ground)
        self._way = lru_cache(maxsize=4096)(self._find_way)

    @staticmethod
    @kept_with_plan()
    def of(plan: Plan) -> "Terrain":
        return Terrain(plan)

    def sees(self, a: Point, b: Point, opened: frozenset[str]) -> bool:
        """A line that so much as grazes a corner is blocked."""
        return self._sees(a[0], a[1], b[0], b[1], opened)

    def clear(self, a: Point, b: Point, opened: frozenset[str]) -> bool:
        """Whether nothing at all is between the two, not even a window or bars."""
        return self._line(*sorted((self.landing(a), self.landing(b))), opened, False)

    def view(self, at: Point, opened: frozenset[str], reach: float | None = None) -> shapely.Polygon:
        return self._view(self.landing(at), opened, reach)

    def way(
        self, a: Point, b: Point, opened: frozenset[str], within: Mapping[str, str] | None = None
    ) -> list[Point] | None:
        """The corners of the shortest walk, ends included, that stays `within` an area if one is given.

        A goal on a wall is on whichever side is the nearer walk.
        """
        area = None if within is None else frozenset(within.items())
        found = (self._way(self.landing(a), goal, opened, area) for goal in self._landings(b[0], b[1]))
        ways = [list(way) for way in found if way]
        return min(ways, key=lambda way: sum(map(dist, way, way[1:])), default=None)

    def landing(self, at: Point) -> Point:
        """The point itself or, if it is against a wall, window or door, one close by on the same side."""
        return self._landings(at[0], at[1])[0]

    def spots_near(self, at: Point, opened: frozenset[str]) -> Iterator[Point]:
        """The middles of the squares that can be walked to, nearest first."""
        spots = self._ground(opened, None).squares_from(self.landing(at))
        return (spot for spot in spots if self.landing(spot) == spot)

    @cached_property
    def _lattice(self) -> Lattice:
        return Lattice(self.plan, self._barriers)

    @cached_property
    def _floor(self) -> shapely.STRtree:
        rooms = [room.outline for room in self.plan.rooms if len(room.outline) > 2]
        return shapely.STRtree([shapely.Polygon(outline) for outline in rooms])

    def _find_sight(self, ax: float, ay: float, bx: float, by: float, opened: frozenset[str]) -> bool:
        return self._line(*sorted((self.landing((ax, ay)), self.landing((bx, by)))), opened, True)

    def _find_line(self, a: Point, b: Point, opened: frozenset[str], eyes: bool) -> bool:
        barriers = self._barriers
        return a == b or bool(barriers.miss(np.array([[*a, *b]]), barriers.standing(opened, eyes))[0])

    def _find_view(self, at: Point, opened: frozenset[str], reach: float | None) -> shapely.Polygon:
        barriers = self._barriers
        return sight.outline(at, barriers.lines.T.compress(barriers.standing(opened, True), axis=1), reach)

    def _find_way(self, a: Point, b: Point, opened: frozenset[str], within: Within) -> list[Point] | None:
        return self._ground(opened, within).way(a, b)

    def _find_ground(self, opened: frozenset[str], within: Within) -> Ground:
        if within is None:
            return Ground(self._lattice, opened)
        return self._ground(opened, None).cut_to(dict(within))

    def _find_landings(self, x: float, y: float) -> list[Point]:
        """One for each side that the point could be said to be on, a room's floor before rock."""
        barriers, size = self._barriers, (self.plan.width, self.plan.height)
        x, y = (float(min(max(each, 0.2), side - 0.2)) for each, side in zip((x, y), size, strict=True))
        near = barriers.tree.query(shapely.box(x - 1, y - 1, x + 1, y + 1))
        gaps = np.hypot(*nearest(*(barriers.lines[near] - (x, y, x, y)).T)) if len(near) else np.ones(1)
        if gaps.min() > CLEAR:
            return [(x, y)]
        every = barriers.standing(frozenset())
        beside = every.copy()
        beside[near[gaps < _ON_WALL]] = False
        spots = (_NUDGES + np.array([x, y])).round(2)
        room = np.hypot(*nearest(*(barriers.lines[near].T[:, None] - np.tile(spots, 2).T[..., None]))).min(
            axis=1
        )
        fit = barriers.miss(np.hstack([np.broadcast_to((x, y), spots.shape), spots]), beside)
        fit &= (room > _ON_WALL) & ((spots > 0) & (spots < size)).all(axis=1)
        if not fit.any():
            return [(x, y)]
        if not (fit & (room > CLEAR + 0.02)).any():
            # In a crack there is nowhere better to stand, unless the point is on a wall itself.
            roomiest = spots[np.where(fit, room, 0).argmax()].tolist()
            return [(x, y) if gaps.min() > _ON_WALL else (roomiest[0], roomiest[1])]
        order = np.lexsort((-room.round(6), np.arange(len(spots)) // len(_TURNS)))
        spots = spots[order][(fit & (room > CLEAR + 0.02))[order]]
        sides: list[Point] = []
        while len(spots) and not (sides and gaps.min() > _ON_WALL):
            first, spots = spots[0], spots[1:]
            sides.append((float(first[0]), float(first[1])))
            spots = spots[~barriers.miss(np.hstack([np.broadcast_to(first, spots.shape), spots]), every)]
        return sorted(sides, key=lambda side: not len(self._floor.query(shapely.Point(side), "within")))
