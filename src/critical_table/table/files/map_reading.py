"""A map's file on its way into a campaign. The slow part is done before the campaign is touched."""

import hashlib
import re
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import BrokenExecutor, wait
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import TYPE_CHECKING, Any

from critical_table.content import Kind, limits, pictures
from critical_table.content.entries import Batch, Entry, stored
from critical_table.content.faults import Report
from critical_table.content.readers import Reading, format_of, opens_as_campaign
from critical_table.content.values import load
from critical_table.errors import BadInput, unknown
from critical_table.forecast.running import GENTLE, workers
from critical_table.maps import fitting
from critical_table.maps.limits import LARGEST_FILE, UNIVERSAL
from critical_table.maps.plan import Plan
from critical_table.table.campaign import Campaign
from critical_table.table.files import maps

if TYPE_CHECKING:
    from critical_table.maps.sources import Found

Progress = Callable[[str, float], object]
_KEYS = re.compile(rb'"(?:rects|pixels_per_grid|line_of_sight|map_size)"\s*+:')
_PACKED = f"map.{pictures.TILES}"
_TOLD = ("name", "width", "height")
#: Two at once would take twice the memory. The last is kept, since a preview is followed by its import.
_one_at_a_time = Lock()
_last: dict[object, "Found | None"] = {}


def largest(name: str, *, asked: bool) -> int:
    """0 if a file of this name is no map. A picture is one only if maps were `asked` for."""
    form = format_of(name)
    return LARGEST_FILE if form in UNIVERSAL or (asked and form in pictures.ENDINGS) else 0


def find(
    name: str, data: bytes, *, asked: bool, encoding: str | None, progress: Progress | None, apart: bool
) -> "Found | None":
    """None if the file is of another sort. With `apart`, a large one is read in a process of its own."""
    if not largest(name, asked=asked) and not (format_of(name) == "json" and _looks_like_one(data)):
        return None
    limits.require_size(name, len(data), LARGEST_FILE)
    if not apart:
        return _read(name, data, encoding, progress or _nobody)
    key = (name, encoding, hashlib.sha256(data).digest())
    with _one_at_a_time:
        if key not in _last:
            _last.clear()
            read = _read_apart if len(data) > limits.MEGABYTE else _read
            _last[key] = read(name, data, encoding, progress or _nobody)
        return _last[key]


def _looks_like_one(data: bytes) -> bool:
    wide = b"\0" in data[:8] and len(data) <= limits.LARGEST_FILE
    return not opens_as_campaign(data) and bool(_KEYS.search(data.replace(b"\0", b"") if wide else data))


def _nobody(doing: str, done: float) -> None:
    pass


def _read(name: str, data: bytes, encoding: str | None, progress: Progress) -> "Found | None":
    from critical_table.maps import sources

    try:
        return sources.read(name, data, encoding, progress)
    except MemoryError:
        raise _too_heavy(name) from None


def _too_heavy(name: str) -> BadInput:
    return BadInput(f"There is not enough memory to read {name}. Export it at a smaller size.")


def _read_apart(name: str, data: bytes, encoding: str | None, progress: Progress) -> "Found | None":
    """Decoders can hold up every thread for seconds, and a process gives all its memory back."""
    with TemporaryDirectory() as folder, workers(1, niceness=GENTLE) as pool:
        (notes := Path(folder, "progress")).touch()
        job = pool.submit(_read_and_tell, name, data, encoding, notes)
        while wait([job], 0.2).not_done:
            for line in notes.read_text().split("\n")[-2:-1]:
                doing, done = line.split("\t")
                progress(doing, float(done))
        try:
            return job.result()
        except BrokenExecutor:
            raise _too_heavy(name) from None


def _read_and_tell(name: str, data: bytes, encoding: str | None, notes: Path) -> "Found | None":
    with notes.open("a", buffering=1) as file:
        return _read(name, data, encoding, lambda doing, done: print(doing, done, sep="\t", file=file))


def as_reading(
    reading: Reading, kind: Kind[Plan], source: str, found: "Found", told: Mapping[str, str]
) -> bool:
    """Give `reading` the map as its one entry, with what the GM has `told` of it. Returns whether it needs a fit."""
    for key in told.keys() - _TOLD:
        raise unknown("thing to fill in for a map called", key, _TOLD)
    plan = replace(found.plan, name=told.get("name", found.plan.name), picture=_PACKED * bool(found.tiles))
    sides = {key: load(float, told[key], key) for key in _TOLD[1:] if key in told}
    if sides:
        if not plan.crop:
            raise BadInput(f"{source} has no picture to fit a grid to. Leave out the width and height.")
        plan = fitting.stretched(plan, (plan.crop[2], plan.crop[3]), sides.get("width"), sides.get("height"))
    reading.batches = [Batch(kind, [(1, stored(kind, plan))], source)]
    reading.pictures = {_PACKED: found.tiles} if found.tiles else {}
    for notice in found.notices:
        reading.report.note(notice)
    if needs_fit := found.needs_fit and not sides:
        reading.report.note(
            f"{source} does not say where its grid is, so it is taken to be {plan.width:g} by {plan.height:g} "
            "squares. Fit its grid under Maps."
        )
    return needs_fit


def with_ids(campaign: Campaign, kind: Kind[Any], entries: Sequence[Entry], report: Report) -> list[Entry]:
    """One that replaces a namesake takes its id, and so what play remembers of it. No two share an id."""
    shelf, ids = campaign.content[kind], dict[str, str]()
    taken = {plan.id for plan in shelf.every}
    for entry in entries:
        if old := shelf.find(entry.key):
            ids[entry.key] = old.id
        else:
            usable = re.fullmatch(r"[\w-]+", entry.value.id, re.ASCII) and entry.value.id not in taken
            ids[entry.key] = entry.value.id if usable else maps.fresh_id(campaign, entry.key)
        taken.add(ids[entry.key])
    moved = {entry.value.id: ids[entry.key] for entry in entries if entry.value.id}
    made = []
    for entry in entries:
        stairs = tuple(replace(each, to=moved.get(each.to, each.to)) for each in entry.value.stairs)
        plan = replace(entry.value, id=ids[entry.key], stairs=stairs)
        made.append(replace(entry, value=plan, stored=stored(kind, plan)))
        if (old := shelf.find(entry.key)) and stored(kind, old) != made[-1].stored:
            report.note(f'"{plan.name}" takes the place of your map of that name, and keeps its tokens.')
    return made
