"""Adventures as pages of Markdown, in and out, and what else must change when content that they rest on does."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from critical_table.content import Kind, Library, limits, texts
from critical_table.content.entries import Batch, Entry, stored
from critical_table.content.faults import BadContent, Fault
from critical_table.content.readers import Reading, format_of
from critical_table.content.values import Json, dump
from critical_table.errors import BadInput
from critical_table.kit import TableState
from critical_table.kit.adventures import ADVENTURES, Adventure
from critical_table.kit.adventures.editing import are_kin, keep_place, matched, with_foes_renamed
from critical_table.maps.plan import MAPS
from critical_table.table.campaign import Campaign

_PAGES = ("md", "markdown", "txt", "text", "")


def from_page(campaign: Campaign, text: str, source: str, *, name: str = "") -> tuple[Adventure, list[str]]:
    """With what the author should hear of it. A page with a mistake is refused, by its lines."""
    from critical_table.kit.adventures.pages.reading import read_page

    with campaign.reading():
        content = campaign.content
    page = read_page(campaign.game, content, text, name or " ".join(PurePath(source).stem.split()))

    def at(line: int) -> str:
        return f"{source}, line {line}" if source else f"Line {line}"

    if page.mistakes or page.adventure is None:
        raise BadContent([Fault(each.message, at(each.line)) for each in page.mistakes])
    return page.adventure, [f"{at(each.line)}: {each.message}" for each in page.remarks]


def read(campaign: Campaign, into: Reading, name: str, data: bytes) -> bool:
    """Whether it was a page, asked for as an adventure."""
    if not (into.only and into.only.kind is ADVENTURES and format_of(name) in _PAGES):
        return False
    limits.require_size(name, len(data))
    adventure, notices = from_page(campaign, texts.decode(data, name, into.report, into.encoding), name)
    for notice in notices:
        into.report.note(notice)
    into.batches = [Batch(ADVENTURES, [(1, dump(adventure))], name)]
    return True


def as_page(campaign: Campaign, name: str) -> str:
    """The adventure of this name. With none such, the GM's only one, or else the one in play."""
    from critical_table.kit.adventures.pages.writing import page_of

    shelf = campaign.content[ADVENTURES]
    stem = name.replace("_", " ").replace("-", " ")
    lone = shelf.added[0] if len(shelf.added) == 1 else shelf.find(campaign.state.story.adventure)
    adventure = shelf.find(name) or shelf.find(stem) or lone
    if adventure is None:
        names = ", ".join(f'"{each.name}.md"' for each in (*shelf.added, *shelf.every)[:3])
        raise BadInput(f"A page holds one adventure. Name the file after it, such as {names}.")
    return page_of(campaign.game, campaign.content, adventure)


def follow_edit(campaign: Campaign, state: TableState, after: Library) -> None:
    """The table keeps its place in the adventure in play, and each scene its music, under whatever names."""
    before, music = campaign.content[ADVENTURES], campaign.gathering.music.scenes
    added = [each for each in after[ADVENTURES].added if not before.find(each.name)]
    for old in filter(None, map(before.find, dict.fromkeys([state.story.adventure, *music]))):
        new = after[ADVENTURES].find(old.name) or next((e for e in added if are_kin(old, e)), None)
        if not new or new == old:
            continue
        if old.name.casefold() == state.story.adventure.casefold():
            keep_place(state, old, new)
        if tracks := music.get(old.name):
            # Music is outside undo, so it stays under the old names too.
            places = matched(old.scenes, new.scenes).items()
            music[new.name] = tracks | {
                new.scenes[b].name: tracks.get(old.scenes[a].name, "") for a, b in places
            }


def naming_foes(
    campaign: Campaign, kind: Kind[Any], new: Sequence[Entry], gone: Collection[str]
) -> dict[Kind[Any], list[Json]]:
    """The adventures and maps as they must be, if this edit renames any of the GM's foes."""
    shelf, kept = campaign.content[kind], {entry.key.casefold() for entry in new}
    if kind.name != "foes" or kind.key != "name":
        return {}
    old = [each for each in shelf.added if each.name.casefold() in gone and each.name.casefold() not in kept]
    fresh = [entry.value for entry in new if not shelf.find(entry.key)]
    names = {old[a].name.casefold(): fresh[b].name for a, b in matched(old, fresh).items()} if old else {}
    if not names:
        return {}
    adventures, maps = campaign.content[ADVENTURES], campaign.content[MAPS]
    plans = (
        replace(plan, lurkers=tuple(replace(e, foe=names.get(e.foe.casefold(), e.foe)) for e in plan.lurkers))
        for plan in maps.added
    )
    return {
        ADVENTURES: [stored(ADVENTURES, with_foes_renamed(each, names)) for each in adventures.added],
        maps.kind: [stored(maps.kind, each) for each in plans],
    }
