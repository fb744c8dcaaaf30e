"""What a map is, before anyone plays on it. Positions are squares from its top left corner."""

from dataclasses import dataclass
from typing import Annotated, Literal

from critical_table.content import Kind, Name, Text
from critical_table.content.values import between, longest

LONGEST_SIDE = 200
MOST_WALLS = 20_000
KEPT = "_kept"
"""Where a plan holds what `keeping.py` has worked out from it."""
MOST_THINGS = 5000
"""Doors, lamps, rooms and so on: of each."""

Place = Annotated[float, between(-5 * LONGEST_SIDE, 5 * LONGEST_SIDE)]
Pixel = Annotated[float, between(-100_000, 100_000)]
Point = tuple[Place, Place]
Segment = tuple[Place, Place, Place, Place]
"""From `x, y` to `x, y`."""
Side = Annotated[float, between(1, LONGEST_SIDE)]
Id = Annotated[str, longest(40)]
DoorState = Literal["open", "shut", "locked", "secret"]


@dataclass(frozen=True, slots=True)
class Door:
    """`state` is how it is found. A secret door passes for wall. One with `bars` stops feet but not sight."""

    id: Id
    line: Segment
    state: DoorState = "shut"
    bars: bool = False


@dataclass(frozen=True, slots=True)
class Lamp:
    at: Point
    reach: Annotated[float, between(0, 2 * LONGEST_SIDE)] = 6
    colour: Annotated[str, longest(7)] = "#ffd9a0"


@dataclass(frozen=True, slots=True)
class Room:
    """A place in the room key. `notes` are the GM's. On a map with no picture, the rooms are its floor."""

    id: Id
    outline: Annotated[tuple[Point, ...], longest(MOST_THINGS)]
    name: Annotated[str, longest(80)] = ""
    notes: Text = ""


@dataclass(frozen=True, slots=True)
class Stairs:
    """`to` is the id of the map that they lead to, if any. They go down towards `facing`."""

    id: Id
    at: Point
    to: Id = ""
    facing: Point = (0, 1)


@dataclass(frozen=True, slots=True)
class Lurker:
    """A foe that waits on the map until it is seen or woken. `foe` names an entry of the game's foes."""

    id: Id
    foe: Name
    at: Point


@dataclass(frozen=True, kw_only=True, eq=False)
class Plan:
    """A map. `id` outlasts its name, and is what play remembers it by.

    `picture` names its tiles, or an ordinary picture; with none it is drawn in ink. The picture is stretched over the
    map, or only the box of its pixels that `crop` gives. `windows` stop feet but not sight. The party arrives at
    `start`. `water` (the top left corners of squares) and `columns` are only drawn.
    """

    name: Name
    id: Id = ""
    width: Side = 30
    height: Side = 20
    picture: Annotated[str, longest(80)] = ""
    crop: tuple[Pixel, Pixel, Pixel, Pixel] | None = None
    notes: Text = ""
    dark: bool = False
    start: Point | None = None
    walls: Annotated[tuple[Segment, ...], longest(MOST_WALLS)] = ()
    windows: Annotated[tuple[Segment, ...], longest(MOST_THINGS)] = ()
    doors: Annotated[tuple[Door, ...], longest(MOST_THINGS)] = ()
    lamps: Annotated[tuple[Lamp, ...], longest(MOST_THINGS)] = ()
    rooms: Annotated[tuple[Room, ...], longest(MOST_THINGS)] = ()
    stairs: Annotated[tuple[Stairs, ...], longest(MOST_THINGS)] = ()
    lurkers: Annotated[tuple[Lurker, ...], longest(MOST_THINGS)] = ()
    water: Annotated[tuple[Point, ...], longest(LONGEST_SIDE**2)] = ()
    columns: Annotated[tuple[Point, ...], longest(MOST_THINGS)] = ()

    def __post_init__(self) -> None:
        if self.crop and min(self.crop[2] - self.crop[0], self.crop[3] - self.crop[1]) < 0.5:
            raise ValueError("A crop runs from its left and top to its right and bottom. Fit the grid again")

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in list(vars(self).items()) if name != KEPT}


MAPS = Kind(
    "maps",
    "Maps",
    Plan,
    "Places to explore, with their walls, doors and room key.",
    stand_in=False,
    drawn=True,
)
