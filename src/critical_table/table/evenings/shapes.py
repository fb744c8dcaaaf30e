"""The evening's part of what the pages are sent. After a change here, run `scripts/types`."""

from typing import NotRequired

from typing_extensions import TypedDict


class Absentee(TypedDict):
    id: str
    name: str
    portrait: str
    face: str
    where: str
    mine: bool


class Person(TypedDict):
    """Players are sent those in the scene, what they want once it is known, and a `page` that they may read."""

    name: str
    about: str
    portrait: str
    face: str
    present: bool
    wants: NotRequired[str]
    page: NotRequired[str]
    known: NotRequired[bool]
    travels: NotRequired[bool]
    like: NotRequired[str]
    figure: NotRequired[str]


class Thing(TypedDict):
    """It is the game's own `gear` in a hero's hands, or a `spare` piece that is only carried."""

    name: str
    about: str
    count: int
    plot: bool
    gear: bool
    spare: bool


class Pack(TypedDict):
    """A hero's that this seat plays. `purse` is the most that they can pay, and `funds` says so."""

    things: list[Thing]
    purse: float
    funds: str
    how_to_afford: NotRequired[str]
    story: NotRequired[str]
    behind: NotRequired[str]


class Ware(TypedDict):
    """`risks` are the odds of a roll in paying for it, by hero."""

    name: str
    about: str
    price: int
    cost: str
    count: int | None
    risks: dict[str, str]


class Shop(TypedDict):
    """Players are sent the open ones. `portrait` and `face` are its keeper's."""

    name: str
    keeper: str
    portrait: str
    face: str
    open: bool
    wares: list[Ware]


class Evening(TypedDict):
    """`market` is None in a game that has none. `rest` says what one would do."""

    number: int
    on: bool
    away: list[Absentee]
    cast: list[Person]
    packs: dict[str, Pack]
    stash: list[Thing]
    shops: list[Shop]
    market: bool | None
    money: str
    rest: NotRequired[str]
    unfinished: NotRequired[str]
