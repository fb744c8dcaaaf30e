"""Any file of content as batches of unchecked rows, each with its kind worked out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any

from critical_table.content import limits, sheets, texts, zips
from critical_table.content.entries import Batch
from critical_table.content.faults import Report
from critical_table.content.kinds import Kind
from critical_table.content.shapes import Shape, record_of, squeezed
from critical_table.errors import BadInput

TEXT_SHEETS = {"csv": ",;\t|", "tsv": "\t,;|", "tab": "\t,;|", "txt": "\t,;|"}
CHARACTERS = "characters"
PACKS = ("ctpack", "zip")
CAMPAIGN_FORMAT = "critical-table-campaign"
_DOCUMENTS = {"json": texts.parse_json, "toml": texts.parse_toml}
_PICTURES = ("png", "jpg", "jpeg", "webp", "gif", "bmp")
_SAMPLE = 50


def format_of(name: str) -> str:
    return PurePath(name).suffix.removeprefix(".").casefold()


def largest(name: str) -> int:
    """The most that a file of this name can be, before anything is known of what it holds."""
    return limits.LARGEST_BUNDLE if format_of(name) in (*PACKS, "json") else limits.LARGEST_FILE


def opens_as_campaign(data: bytes) -> bool:
    """Told without parsing, since only a whole campaign may be larger than other documents."""
    return CAMPAIGN_FORMAT.encode() in data[:200]


@dataclass
class Reading:
    """What one file holds, for the game `game` with these `kinds`. With `only`, the other kinds are left out."""

    game: str
    kinds: Sequence[Kind[Any]]
    only: Kind[Any] | None = None
    report: Report = field(default_factory=Report)
    batches: list[Batch] = field(default_factory=list)
    pictures: dict[str, bytes] = field(default_factory=dict)
    #: Set in place of `batches` when the file is a whole campaign.
    campaign: dict[str, Any] | None = None
    #: Whether the file says that its characters are a party, and the rest of it what they carry.
    party: bool = False

    def read(self, name: str, data: bytes) -> None:
        limits.require_size(name, len(data), largest(name))
        found = list(
            self._pack(name, data) if format_of(name) in PACKS else self._file(name, data, self.only)
        )
        carried = self.party and self.only and self.only.name == CHARACTERS
        self.batches = [batch for batch in found if carried or self.only in (None, batch.kind)]
        for batch in found:
            if not batch.rows:
                self.report.note(f"{batch.source} has no entries in it.")
            if self.only and batch.kind is not self.only and not carried:
                self.report.note(
                    f"{name}: Left out: its {batch.kind.name}, as only {self.only.name} were asked for."
                )
        if not self.batches and self.campaign is None:
            held = ", ".join(dict.fromkeys(batch.kind.name for batch in found)) or "no content"
            raise BadInput(
                f"{name} holds {held}{f', not {self.only.name}' if self.only else ''}. Check the file."
            )

    def _pack(self, name: str, data: bytes) -> Iterator[Batch]:
        for path, content in zips.unpack(data, name):
            if format_of(path.name) in _PICTURES:
                self.pictures |= {path.name.casefold(): content, path.stem.casefold(): content}
            elif format_of(path.name) in (*_DOCUMENTS, "csv", "tsv", "xlsx"):
                yield from self._file(path.name, content, None)
            else:
                self.report.note(f"{name}: Left out: {path} is neither content nor a picture.")
        if self.campaign:
            raise BadInput(f"{name} holds a whole campaign. Unzip it and import the .json file.")

    def _file(self, name: str, data: bytes, kind: Kind[Any] | None) -> Iterator[Batch]:
        form = format_of(name)
        if form == "xlsx":
            yield from self._workbook(name, data, kind)
        elif form in TEXT_SHEETS:
            if data.startswith(b"PK\3\4"):
                raise BadInput(f"{name} is a workbook. Rename it to end in .xlsx.")
            text = texts.decode(data, name, self.report)
            grid = sheets.from_text(text, name, [kind] if kind else self.kinds, TEXT_SHEETS[form])
            kind = kind or self._guess(name, lambda shape: sheets.header_of(grid, shape)[1])
            yield self._sheet(grid, kind, name)
        elif form in _DOCUMENTS:
            if not opens_as_campaign(data):
                limits.require_size(name, len(data))
            yield from self._document(
                name, _DOCUMENTS[form](texts.decode(data, name, self.report), name), kind
            )
        else:
            raise BadInput(f"Cannot import {name}. Save it as .json, .toml, .csv, .tsv, .xlsx or .ctpack.")

    def _workbook(self, name: str, data: bytes, kind: Kind[Any] | None) -> Iterator[Batch]:
        grids = {title: grid for title, grid in sheets.from_workbook(data, name).items() if grid}
        for title, grid in grids.items():
            source = f"{name}, sheet {title}" if len(grids) > 1 else name

            def score(shape: Shape, grid: sheets.Grid = grid) -> int:
                return sheets.header_of(grid, shape)[1]

            its = kind if kind and len(grids) == 1 else self._named(title)
            scores = (score(record_of(each.entry)) for each in ([kind] if kind else self.kinds))
            if its is None and len(grids) > 1 and max(scores) < 2:
                self.report.note(f"{source}: Left out: it has no header that names any content.")
            else:
                yield self._sheet(grid, its or kind or self._guess(name, score), source)

    def _sheet(self, grid: sheets.Grid, kind: Kind[Any], source: str) -> Batch:
        """The faults of a sheet that was not asked for do not count."""
        return sheets.to_batch(grid, kind, source, self.report if self.only in (None, kind) else Report())

    def _document(self, name: str, value: Any, kind: Kind[Any] | None) -> Iterator[Batch]:
        if isinstance(value, dict):
            if value.get("format") == CAMPAIGN_FORMAT:
                self.campaign = value
                return
            if any(
                self._named(key) and isinstance(each, list | dict) for key, each in value.items()
            ) and not any(squeezed(key) == "name" and self._is_entry(value, kind) for key in value):
                yield from self._bundle(name, value)
                return
            value = _rows(value)
        if not isinstance(value, list):
            raise BadInput(f"{name} holds no entries. Give a list of objects.")
        rows = value

        def score(shape: Shape) -> int:
            keys = {key for row in rows[:_SAMPLE] if isinstance(row, dict) for key in row}
            return len({shape.field(key) for key in keys} - {None})

        yield Batch(kind or self._guess(name, score), list(enumerate(rows, 1)), name)

    def _is_entry(self, value: dict[str, Any], kind: Kind[Any] | None) -> bool:
        """A lone character has a name and "items"; so may a pack, but its kinds are not one entry's fields."""
        lists = [key for key in value if self._named(key)]
        shapes = [record_of(each.entry) for each in ([kind] if kind else self.kinds)]
        return any(all(shape.field(key) for key in lists) for shape in shapes)

    def _bundle(self, name: str, value: dict[str, Any]) -> Iterator[Batch]:
        several = sum(bool(self._named(key)) for key in value) > 1
        for key, each in value.items():
            kind = self._named(key)
            if kind and isinstance(each, list | dict):
                rows = _rows(each) if isinstance(each, dict) else each
                yield Batch(kind, list(enumerate(rows, 1)), f"{name}, {kind.name}" if several else name)
            elif squeezed(key) == "party":
                self.party = each is True
            elif squeezed(key) != "game":
                self.report.note(f'{name}: Left out: there is no kind of content called "{key[:60]}".')
            elif squeezed(str(each)) != squeezed(self.game):
                fix = "Import it into a campaign of that game"
                raise BadInput(f'{name} is for the game "{str(each)[:60]}", not "{self.game}". {fix}.')

    def _named(self, title: str) -> Kind[Any] | None:
        spelled = squeezed(title)
        found = [kind for kind in self.kinds if squeezed(kind.name) in (spelled, f"{spelled}s")]
        return next(iter(found or [kind for kind in self.kinds if squeezed(kind.label) == spelled]), None)

    def _guess(self, name: str, score: Callable[[Shape], int]) -> Kind[Any]:
        """By the file's name, or else by the one kind that has more of its columns than any other."""
        if named := self._named(PurePath(name).stem):
            return named
        scores = {kind: score(record_of(kind.entry)) for kind in self.kinds}
        best = [kind for kind in self.kinds if scores[kind] == max(scores.values())]
        if len(best) > 1:
            names = ", ".join(kind.name for kind in best)
            raise BadInput(f"Cannot tell what {name} holds. Give its kind (--kind), one of: {names}.")
        return best[0]


def _rows(value: dict[str, Any]) -> list[Any]:
    """An object where a list was expected: entries by name, a list under any one key, or a lone entry."""
    inner = list(value.values())
    if inner and all(isinstance(each, dict) for each in inner):
        return [
            each if "name" in map(squeezed, each) else {"name": key, **each} for key, each in value.items()
        ]
    return inner[0] if len(inner) == 1 and isinstance(inner[0], list) else [value]
