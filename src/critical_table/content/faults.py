"""What is wrong with some content, gathered so that it can all be told at once."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from critical_table.errors import BadInput

Path = tuple[str | int, ...]
MOST_TOLD = 200


@dataclass(frozen=True, slots=True)
class Fault:
    """`row` counts a sheet's rows, or a list's entries, from 1. Lists in a `path` count from 0."""

    message: str
    source: str = ""
    row: int | None = None
    path: Path = ()
    name: str = ""
    sheet: bool = False

    @property
    def place(self) -> str:
        row = f"{'row' if self.sheet else 'entry'} {self.row}" if self.row else ""
        named = f'{row} "{self.name}"'.strip() if self.name else row
        inside = f"{'column' if self.sheet else 'field'} {spelled(self.path)}" if self.path else ""
        return ", ".join(filter(None, [self.source, named, inside]))

    def __str__(self) -> str:
        place = self.place if self.source else self.place[:1].upper() + self.place[1:]
        return f"{place}: {self.message}" if place else self.message

    def as_json(self) -> dict[str, Any]:
        where = {"row": self.row, "column": spelled(self.path), "path": list(self.path)}
        return {**where, "message": self.message, "text": str(self)}


def spelled(path: Path) -> str:
    """`scenes[2].name`, counting from 1 as people do."""
    return "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part[:60]}" for part in path).lstrip(".")


class BadContent(BadInput):
    """Every fault of an import or an edit."""

    def __init__(self, faults: Sequence[Fault]) -> None:
        self.faults = list(faults[:MOST_TOLD])
        more = [f"… and {len(faults) - MOST_TOLD:,} more."] if len(faults) > MOST_TOLD else []
        heading = f"Nothing was changed. Fix {'this' if len(faults) == 1 else 'these'} and try again:"
        super().__init__("\n  ".join([heading, *map(str, self.faults), *more]))


@dataclass(slots=True)
class Report:
    """A fault stops the change. A notice tells of something left out or assumed."""

    faults: list[Fault] = field(default_factory=list)
    notices: dict[str, None] = field(default_factory=dict)

    def note(self, notice: object) -> None:
        if len(self.notices) < MOST_TOLD:
            self.notices[str(notice)] = None
        else:
            self.notices["There are more notices than can be listed."] = None

    def require_sound(self) -> None:
        if self.faults:
            raise BadContent(sorted(self.faults, key=lambda fault: (fault.source, fault.row or 0)))
