"""Which room of a map leads to which, and through what doors. It goes by the walls alone, so any map will do."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, product
from math import atan2, ceil, dist, pi

import shapely

from critical_table.maps.editing.floors import is_narrow, shape
from critical_table.maps.plan import MOST_THINGS, Door, Plan, Point, Room
from critical_table.maps.squares import SIDES, Cell, middle_of, step

_COMPASS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")
#: In squares: the least that is worth a place in the key, and the most that is one place where none is drawn.
_SMALLEST, _LARGEST = 6, 150
Steps = dict[Cell, list[tuple[Cell, tuple[Door, ...]]]]


@dataclass(frozen=True, slots=True)
class Way:
    """Between two rooms, by their places in the plan's list. `doors` are in the order that they are met."""

    start: int
    end: int
    heading: str
    doors: tuple[Door, ...]
    door_first: bool


@dataclass(frozen=True, slots=True)
class Survey:
    """`squares` has each room that can be reached from the `entrance`, nearest first.

    The `plan` is as it came, but that a picture has gained a room for each space that had none.
    """

    plan: Plan
    entrance: int
    squares: dict[int, list[Cell]]
    ways: dict[int, list[Way]]

    def reach(self, without: Iterable[Way] = ()) -> dict[int, int]:
        """How many rooms from the entrance each is, for those that can be reached."""
        barred = {frozenset((each.start, each.end)) for each in without}
        steps, queue = {self.entrance: 0}, [self.entrance]
        for room in queue:
            for way in self.ways[room]:
                if way.end not in steps and frozenset((room, way.end)) not in barred:
                    steps[way.end] = steps[room] + 1
                    queue.append(way.end)
        return steps

    def only(self, rooms: Iterable[int]) -> "Survey":
        squares = {each: self.squares[each] for each in rooms}
        ways = {room: [each for each in self.ways[room] if each.end in squares] for room in squares}
        return replace(self, squares=squares, ways=ways)


def _walked(plan: Plan) -> tuple[list[list[Cell]], Steps, list[Cell]]:
    """Each room's squares, the steps between all that are floor, and those that can be reached, nearest first."""
    inside = [_squares_in(plan, each) for each in plan.rooms]
    drawn = {cell for each in inside for cell in each if not plan.picture}
    steps = _steps(plan, sorted(drawn or product(range(ceil(plan.width)), range(ceil(plan.height)))))
    arrival = plan.start or _likely_start(plan)
    return inside, steps, list(_spread(steps, [min(steps, key=lambda cell: dist(middle_of(cell), arrival))]))


def split_by_secrets(plan: Plan) -> tuple[set[Cell], set[Cell]]:
    """The squares that can be reached without finding a secret door, and those that need one."""
    secret = tuple(each.line for each in plan.doors if each.state == "secret")
    openly = set(_walked(replace(plan, walls=plan.walls + secret))[2])
    return openly, set(_walked(plan)[2]) - openly


def survey(plan: Plan) -> Survey | None:
    """None if it has no room that can be reached."""
    inside, steps, walk = _walked(plan)
    owner: dict[Cell, int] = {}
    for index, room in enumerate(plan.rooms):
        if room.name or room.notes or (len(inside[index]) >= _SMALLEST and not is_narrow(room.outline)):
            owner = dict.fromkeys(inside[index], index) | owner
    if (plan.picture or not plan.rooms) and len({owner[each] for each in walk if each in owner}) < 5:
        plan = _with_spaces(plan, steps, walk, owner)
    squares: dict[int, list[Cell]] = defaultdict(list)
    for cell in (each for each in walk if each in owner):
        squares[owner[cell]].append(cell)
    return Survey(plan, next(iter(squares)), dict(squares), _ways(steps, squares)) if squares else None


def _likely_start(plan: Plan) -> Point:
    spots = [each.at for each in plan.stairs] + [each.outline[0] for each in plan.rooms if each.outline]
    return spots[0] if spots else (plan.width / 2, plan.height)


def _off_centre(cell: Cell) -> Point:
    """A door may cross a square's middle. The square must then be on one side, for its room and its steps alike."""
    return cell[0] + 0.503, cell[1] + 0.507


def _squares_in(plan: Plan, room: Room) -> list[Cell]:
    floor = shape(room.outline)
    if floor.is_empty:
        return []
    left, top, right, bottom = floor.bounds
    across = range(max(0, int(left)), ceil(min(right, plan.width)))
    cells = list(product(across, range(max(0, int(top)), ceil(min(bottom, plan.height)))))
    within = shapely.intersects_xy(floor, [_off_centre(each) for each in cells]) if cells else ()
    return [cell for cell, is_in in zip(cells, within, strict=True) if is_in]


def _steps(plan: Plan, cells: Sequence[Cell]) -> Steps:
    """From each square, those beside it that no wall parts it from."""
    steps: Steps = {each: [] for each in cells}
    pairs = [(one, other) for one in cells for side in SIDES[1:3] if (other := step(one, side)) in steps]
    lines = [*(each.line for each in plan.doors), *plan.walls, *plan.windows]
    met = defaultdict(list)
    if pairs and lines:
        strides = shapely.linestrings([[_off_centre(each) for each in pair] for pair in pairs])
        tree = shapely.STRtree(shapely.linestrings([(each[:2], each[2:]) for each in lines]))
        for stride, line in tree.query(strides, "intersects").T.tolist():
            met[stride].append(line)
    for index, (one, other) in enumerate(pairs):
        if all(each < len(plan.doors) for each in met[index]):
            doors = tuple(plan.doors[each] for each in met[index])
            steps[one].append((other, doors))
            steps[other].append((one, doors))
    return steps


def _spread(steps: Steps, first: Sequence[Cell], within: set[Cell] | None = None) -> dict[Cell, Cell]:
    """Each square that can be walked to, in order, with the nearest of the `first`. `within` some, doors stop it."""
    nearest, queue = {each: each for each in first}, list(first)
    for cell in queue:
        for other, doors in steps[cell]:
            if other not in nearest and (within is None or (other in within and not doors)):
                nearest[other] = nearest[cell]
                queue.append(other)
    return nearest


def _with_spaces(plan: Plan, steps: Steps, walk: Sequence[Cell], owner: dict[Cell, int]) -> Plan:
    """What doors close off is a room, and open ground is several."""
    left, rooms = set(walk) - owner.keys(), list(plan.rooms)
    largest = max(2 * _SMALLEST, min(len(left) // 5, max(_LARGEST, len(left) // 30)))
    ids = (f"r{n}" for n in count(1) if all(each.id != f"r{n}" for each in plan.rooms))
    for first in (each for each in walk if each in left):
        space = list(_spread(steps, [first], left))
        for part in _divided(steps, space, ceil(len(space) / largest)):
            floor = shapely.union_all([shapely.box(x, y, x + 1, y + 1) for x, y in part]).simplify(0)
            outline = tuple(
                (x, y) for x, y in shapely.get_coordinates(shapely.get_rings(floor)[0])[:-1].tolist()
            )
            if (
                len(part) >= _SMALLEST
                and not is_narrow(outline)
                and max(len(rooms), len(outline)) < MOST_THINGS
            ):
                owner |= dict.fromkeys(part, len(rooms))
                rooms.append(Room(next(ids), outline))
        left -= set(space)
    return replace(plan, rooms=tuple(rooms))


def _divided(steps: Steps, space: list[Cell], parts: int) -> Iterable[list[Cell]]:
    """Around squares as far from each other as can be."""
    middles, within = space[:1], set(space)
    while len(nearest := _spread(steps, middles, within)) > len(middles) < parts:
        middles.append(next(reversed(nearest)))
    found = defaultdict(list)
    for cell, middle in nearest.items():
        found[middle].append(cell)
    return found.values()


def _ways(steps: Steps, squares: dict[int, list[Cell]]) -> dict[int, list[Way]]:
    """Each room spreads down its passages until it meets another."""
    Trail = tuple[
        int, Cell, Cell, tuple[Door, ...], int
    ]  # The room, its last square, the next, doors, length.
    trails: dict[Cell, Trail] = {c: (room, c, c, (), 0) for room, cells in squares.items() for c in cells}
    queue, best = list(trails), dict[tuple[int, int], tuple[tuple[int, int], Way]]()
    for cell in queue:
        room, last, out, passed, length = trails[cell]
        for other, doors in steps[cell]:
            mouth = (last, out) if length else (cell, other)
            if other not in trails:
                trails[other] = (room, *mouth, passed + doors, length + 1)
                queue.append(other)
            elif (end := trails[other][0]) != room:
                met = passed + doors + trails[other][3][::-1]
                cost = sum(each.state in ("locked", "secret") for each in met), length + trails[other][4]
                if (room, end) not in best or cost < best[room, end][0]:
                    heading = _COMPASS[
                        2 * SIDES.index((mouth[1][0] - mouth[0][0], mouth[1][1] - mouth[0][1])) - 2
                    ]
                    door_first = any(its for to, its in steps[mouth[0]] if to == mouth[1])
                    best[room, end] = cost, Way(room, end, heading, met, door_first)
    ways: dict[int, list[Way]] = {room: [] for room in squares}
    for _, way in best.values():
        ways[way.start].append(way)
    return {room: list(_told_apart(its, squares)) for room, its in ways.items()}


def _told_apart(ways: list[Way], squares: dict[int, list[Cell]]) -> Iterator[Way]:
    """Two that leave by one side go by where they lead."""
    for way in sorted(ways, key=lambda each: (_COMPASS.index(each.heading) + 2) % 8):
        if sum(each.heading == way.heading for each in ways) > 1:
            (x, y), (to_x, to_y) = (
                [sum(each) / len(each) for each in zip(*squares[room], strict=True)]
                for room in (way.start, way.end)
            )
            way = replace(way, heading=_COMPASS[round(atan2(to_y - y, to_x - x) * 4 / pi) % 8])
        yield way
