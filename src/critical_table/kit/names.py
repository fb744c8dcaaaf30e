"""Finding what someone typed among a character's skills, cards or belongings, in any letter case."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

from critical_table.errors import unknown


class _Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=_Named | str)


def find(name: str, things: Iterable[N]) -> N | None:
    """The first of `things`, which are names or have one, that goes by this name."""
    wanted = name.strip().casefold()
    for thing in things:
        if _name_of(thing).casefold() == wanted:
            return thing
    return None


def find_room(name: str, rooms: Iterable[N]) -> N | None:
    """As `find`, or the only one whose name ends in this number, since a map shows no more of "Room 2" than that."""
    rooms = list(rooms)
    numbered = [each for each in rooms if name.isdigit() and _name_of(each).rpartition(" ")[2] == name]
    return find(name, rooms) or (numbered[0] if len(numbered) == 1 else None)


def named(name: str, things: Iterable[N], what: str) -> N:
    """As `find`, but a miss is an error that suggests the nearest `what`, such as "skill"."""
    things = list(things)
    thing = find(name, things)
    if thing is None:
        raise unknown(f"{what} called", name, map(_name_of, things))
    return thing


def _name_of(thing: _Named | str) -> str:
    return thing if isinstance(thing, str) else thing.name
