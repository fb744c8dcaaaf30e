"""The content in force in one campaign: a game's own entries with the user's on top."""

import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from importlib import resources
from typing import Any, Generic, TypeVar

from critical_table.content.kinds import Kind
from critical_table.content.values import load
from critical_table.errors import unknown

T = TypeVar("T")
R = TypeVar("R")


class Shelf(Generic[T]):
    """The entries of one kind. They are shared: copy one before changing it."""

    def __init__(self, kind: Kind[T], shipped: Sequence[T], added: Sequence[T]) -> None:
        self.kind = kind
        self.added = tuple(added)
        self._added = {kind.key_of(entry).casefold() for entry in added}
        entries = added if kind.whole and added else (*shipped, *added)
        self._by_key = {kind.key_of(entry).casefold(): entry for entry in entries}
        self.all = tuple(entries if kind.whole else self._by_key.values())

    def __iter__(self) -> Iterator[T]:
        return iter(self.all)

    def __len__(self) -> int:
        return len(self.all)

    def find(self, key: str) -> T | None:
        return self._by_key.get(key.casefold())

    def __getitem__(self, key: str) -> T:
        entry = self._by_key.get(key.strip().casefold())
        if entry is None:
            raise unknown(f"entry in {self.kind.label} called", key, map(self.kind.key_of, self.all))
        return entry

    def is_stand_in(self, key: str | None = None) -> bool:
        """Whether this entry, or with no key the whole table, is our invention."""
        if key is None:
            return self.kind.stand_in and not self._added
        return (
            self.kind.stand_in and key.casefold() not in self._added and key not in self.kind.from_the_rules
        )


class Library:
    """Shelves by kind: `content[FOES]["Goblin"]`. A library never changes; an import makes a new one."""

    def __init__(self, package: str, added: Mapping[str, Sequence[Any]] | None = None) -> None:
        self.package = package
        self.added = dict(added or {})
        self._shelves: dict[Kind[Any], Shelf[Any]] = {}
        self._derived: dict[object, Any] = {}

    def __getitem__(self, kind: Kind[T]) -> Shelf[T]:
        shelf = self._shelves.get(kind)
        if shelf is None:
            added = [load(kind.entry, row) for row in self.added.get(kind.name, ())]
            shelf = self._shelves[kind] = Shelf(kind, _shipped(self.package, kind), added)
        return shelf

    def derived(self, build: Callable[["Library"], R]) -> R:
        """`build(self)`, worked out once: for indexes and dice that rules use on every roll."""
        try:
            built: R = self._derived[build]
        except KeyError:
            built = self._derived[build] = build(self)
        return built

    def __reduce__(self) -> tuple[Any, ...]:
        return Library, (self.package, self.added)


def read_shipped(package: str, *path: str) -> dict[str, Any]:
    """A TOML file inside a game's package; empty if the game has none."""
    file = resources.files(package).joinpath(*path)
    return tomllib.loads(file.read_text(encoding="utf-8")) if file.is_file() else {}


@cache
def _shipped(package: str, kind: Kind[Any]) -> tuple[Any, ...]:
    rows = read_shipped(package, "content", f"{kind.name}.toml").get(kind.name, [])
    return tuple(load(kind.entry, row, f"{kind.name}[{index}]") for index, row in enumerate(rows))
