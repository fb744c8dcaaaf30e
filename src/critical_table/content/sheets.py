"""Grids of cells, from CSV text or a workbook, and finding the header and the rows in one."""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from critical_table.content import cells, limits
from critical_table.content.entries import Batch, near_miss
from critical_table.content.faults import Fault, Report
from critical_table.content.kinds import Kind
from critical_table.content.shapes import Shape, record_of, squeezed
from critical_table.content.zips import open_zip
from critical_table.errors import BadInput, TableError

Grid = list[tuple[int, list[Any]]]
"""The rows that hold something, each with its number."""

FORMULA = re.compile(r"'*[=+\-@#]")
"""Text that is written to CSV behind an apostrophe, so that it is taken for neither formula nor comment."""

_HEADER_WITHIN = 30
_RULE = re.compile(r"[-=_*:—–]{3,}|```\w*")
_ROLL = re.compile(r"(roll|range|\d?d\d*)+")
#: Titles that say the same. One stands for another only in a sheet that lacks the field's own title.
_SYNONYMS = (
    ("name", "monster", "creature", "foe", "npc", "item", "title"),
    ("hp", "health", "hitpoints"),
    ("level", "lvl"),
    ("ac", "armorclass", "armourclass"),
    ("armour", "armor"),
    ("defense", "defence"),
    ("damage", "dmg"),
    ("attack", "att", "atk"),
    ("price", "cost"),
    ("xp", "experience"),
    ("about", "description", "notes"),
)
_SHEET_ROWS = 1_048_576

csv.field_size_limit(max(csv.field_size_limit(), limits.MEGABYTE))


def from_text(text: str, source: str, kinds: Iterable[Kind[Any]], separators: str = ",;\t|") -> Grid:
    """The separator is the one under which a header names the most fields; on a tie, the first given."""
    shapes = [record_of(kind.entry) for kind in kinds]
    if declared := re.match(r'"?sep=(.)"?[,;\t]*(\r\n|\r|\n)', text, re.IGNORECASE):
        text, separators = text[declared.end() :], declared[1]

    def score(separator: str) -> int:
        try:
            top = _grid(islice(_split(text[:100_000], separator, strict=False), 500), source)
        except (csv.Error, BadInput):
            return -1
        return max((header_of(top, shape)[1] for shape in shapes), default=0)

    separator = max(separators, key=score)
    try:
        grid = _grid(_split(text, separator, strict=False), source)
    except csv.Error as error:
        raise BadInput(f"{source} cannot be read as rows ({error}). Check its quotation marks.") from None
    _require_closed_quotes(text, separator, source)
    return grid


def _split(text: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    for row in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict):
        yield [cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell for cell in row]


def _require_closed_quotes(text: str, separator: str, source: str) -> None:
    """A quote left open would swallow every row below it."""
    number = 0
    try:
        for _ in _split(text, separator, strict=True) if '"' in text else ():
            number += 1
    except csv.Error as error:
        if "end of data" in str(error):
            raise BadInput(
                f"{source}, row {number + 1}: a quotation mark is never closed. Close it."
            ) from None


def from_workbook(data: bytes, source: str) -> dict[str, Grid]:
    """The visible sheets, by title."""
    import openpyxl

    open_zip(data, source).close()
    try:
        with warnings.catch_warnings(action="ignore"):
            results, formulas = (
                openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=only, keep_links=False)
                for only in (True, False)
            )
            return {
                sheet.title: _grid(_values(sheet, formulas[sheet.title]), source)
                for sheet in results.worksheets
                if sheet.sheet_state == "visible"
            }
    except TableError:
        raise
    except Exception as error:  # A damaged workbook can raise nearly anything from deep in the parser.
        raise BadInput(f"{source} is not a readable workbook. Save it again as .xlsx or .csv.") from error


def _values(results: Any, formulas: Any) -> Iterator[list[Any]]:
    """The sheet is read a second time, for its formulas, only if some cell has none of a value."""
    results.reset_dimensions()
    formulas.reset_dimensions()
    written, at = formulas.iter_rows(values_only=True), 0
    for number, row in enumerate(islice(results.iter_rows(), _SHEET_ROWS), 1):
        values = [_shown(cell) for cell in row]
        if blanks := [
            n for n, c in enumerate(row) if c.value is None and c.data_type == "n" and hasattr(c, "row")
        ]:
            source, at = next(islice(written, number - at - 1, None)), number
            for n in blanks:
                values[n] = cells.Uncomputed("=") if source[n] else None
        yield values


def _shown(cell: Any) -> Any:
    value = cell.value
    if type(value) in (int, float) and "%" in re.sub(r'"[^"]*"|\\.', "", cell.number_format or ""):
        return f"{value * 100:.10g}%"
    return value.replace("_x000D_", "") if isinstance(value, str) else value


def _grid(rows: Iterable[Sequence[Any]], source: str) -> Grid:
    grid: Grid = []
    for number, row in enumerate(rows, 1):
        kept = [cells.tidy(cell) if type(cell) is str else "" if cell is None else cell for cell in row]
        while kept and kept[-1] == "":
            kept.pop()
        if len(kept) > limits.MOST_COLUMNS:
            raise BadInput(f"{source}, row {number} has over {limits.MOST_COLUMNS} columns. Remove some.")
        if not all(cell == "" or _RULE.fullmatch(str(cell)) for cell in kept):
            grid.append((number, kept))
        if len(grid) > limits.MOST_ROWS + _HEADER_WITHIN:
            raise limits.too_many_rows(source)
    return grid


def _field_of(title: object, shape: Shape) -> str | None:
    """The field that a column's title names. A note in brackets is no part of the name."""
    text = str(title)[:200]
    field = shape.field(text) or shape.field(re.sub(r"[(\[].*", "", text))
    if field is None and {"low", "high"} <= shape.by_name.keys() and _ROLL.fullmatch(squeezed(text)):
        return "low"
    return field.name if field else None


def _fields_of(titles: Sequence[object], shape: Shape) -> list[str | None]:
    fields = [_field_of(title, shape) for title in titles]
    for n, title in enumerate(titles):
        if fields[n] is None:
            alike = next((names for names in _SYNONYMS if squeezed(str(title)[:200]) in names), ())
            fields[n] = next((name for name in alike if name in shape.by_name and name not in fields), None)
    return fields


def header_of(grid: Grid, shape: Shape) -> tuple[int, int]:
    """The index of the row that names the most fields, and how many it names."""
    scores = [len(set(_fields_of(row, shape)) - {None}) for _, row in grid[:_HEADER_WITHIN]]
    best = max(scores, default=0)
    return scores.index(best) if scores else 0, best


def to_batch(grid: Grid, kind: Kind[Any], source: str, report: Report) -> Batch:
    shape = record_of(kind.entry)
    if not shape.fits_sheet:
        raise BadInput(f"{kind.label} do not fit in a spreadsheet. Use JSON or TOML.")
    index, named = header_of(grid, shape)
    if not named:
        raise BadInput(
            f"{source} has no header. Add a first row that names the columns: {', '.join(shape.by_name)}."
        )
    batch = Batch(kind, [], source, sheet=True)
    header = grid[index][1]
    columns = _columns(grid[index], shape, batch, report)
    for number, row in grid[:index]:
        if sum(cell != "" for cell in row) >= max(named, 3):
            report.note(Fault("Left out: it is above the header.", source, number, sheet=True))
    for number, row in grid[index + 1 :]:
        if row == header:
            continue
        if len(row) == 1 < len(header) and str(row[0]).startswith("# "):
            report.note(Fault("Left out: it is a comment.", source, number, sheet=True))
            continue
        if number == grid[-1][0] and batch.rows and _is_total(row, len(columns)):
            report.note(Fault("Left out: it is a row of totals.", source, number, sheet=True))
            continue
        for n, cell in enumerate(row):
            if cell != "" and (n >= len(header) or header[n] == ""):
                _untitled(n, cell, Fault("", source, number, sheet=True), len(header), report)
        if entry := {columns[n]: cell for n, cell in enumerate(row) if n in columns and cell != ""}:
            batch.rows.append((number, entry))
    return batch


def _is_total(row: Sequence[Any], columns: int) -> bool:
    label, *sums = [cell for cell in row if cell != ""]
    numbers = all(isinstance(cell, cells.Uncomputed) or re.fullmatch(r"[-\d.,]+", str(cell)) for cell in sums)
    return squeezed(str(label)) in ("total", "totals") and numbers and 0 < len(sums) < columns - 1


def _untitled(index: int, cell: object, row: Fault, width: int, report: Report) -> None:
    if index < width:
        report.note(f"{row.source}, column {index + 1}: Left out: it has no title.")
        return
    fix = "Give its column a title, or put quotes around text that holds the separator."
    message = f"{cells.quoted(cell)} is beyond the last column. {fix}"
    report.faults.append(Fault(message, row.source, row.row, (str(index + 1),), sheet=True))


def _columns(header: tuple[int, list[Any]], shape: Shape, batch: Batch, report: Report) -> dict[int, str]:
    number, titles = header
    fields = _fields_of(titles, shape)
    given = {name for name in fields if name}
    columns: dict[int, str] = {}
    spare: list[str] = []

    def fault(column: object, message: str) -> None:
        report.faults.append(Fault(message, batch.source, number, (str(column),), sheet=True))

    for n, (title, name) in enumerate(zip(titles, fields, strict=True)):
        if name in columns.values():
            fault(title, f'Two columns are "{name}". Remove or rename one.')
        elif name:
            columns[n] = name
            if not _field_of(title, shape):
                report.note(f'{batch.source}: The column "{title}" was read as "{name}".')
        elif meant := near_miss(str(title), shape, given):
            fault(title, f'There is no such column. Did you mean "{meant}"?')
            batch.absent.add(meant)
        elif title != "":
            spare.append(cells.quoted(str(title)))
            report.note(f"{batch.source}: Left out: there is no column {spare[-1]} in {batch.kind.label}.")
    rename = f", or give that title to one of these: {', '.join(spare[:8])}" if spare else ""
    for field in shape.fields:
        ranged = field.name == "high" and "low" in given
        if field.required and field.name not in given | batch.absent and not ranged:
            fault(field.name, f"This column of {batch.kind.label} is missing. Add it{rename}.")
            batch.absent.add(field.name)
    return columns
