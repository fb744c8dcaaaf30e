"""A page of Markdown as an adventure, with whatever is wrong with it, line by line."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from critical_table.content import Library, cells
from critical_table.content.faults import Path
from critical_table.content.limits import MOST_ITEMS
from critical_table.content.values import Json, load
from critical_table.errors import BadInput, BadValues
from critical_table.kit.adventures import LONGEST_PAGE, Adventure
from critical_table.kit.adventures.pages import doubts
from critical_table.kit.adventures.pages.blocks import Block, blocks_of
from critical_table.kit.adventures.pages.lines import Lines
from critical_table.kit.adventures.pages.phrases import Slip, not_among
from critical_table.kit.adventures.pages.scenes import Link, SceneReader, joined, map_in, unique
from critical_table.kit.adventures.vetting import faults_of
from critical_table.kit.game import Game
from critical_table.kit.pages import TITLES
from critical_table.notebook import properties

MOST_SCENES = 500
MOST_REMARKS = 100
#: Above the first scene these are about the whole adventure.
_OF_THE_WHOLE = ("kind", "map")


@dataclass(frozen=True, slots=True)
class Remark:
    """A `mistake` keeps the page from being played. Putting `meant` in place of `typed` would mend it."""

    line: int
    message: str
    mistake: bool = True
    typed: str = ""
    meant: str = ""


@dataclass(slots=True)
class Page:
    """`adventure` is as much as could be read. `places` has the line of each of its parts, by path."""

    adventure: Adventure | None = None
    remarks: list[Remark] = field(default_factory=list)
    places: dict[Path, int] = field(default_factory=dict)

    @property
    def mistakes(self) -> list[Remark]:
        return [each for each in self.remarks if each.mistake]

    def line_of(self, path: Sequence[str | int]) -> int:
        """Of that part, or else of the nearest that holds it."""
        known = (tuple(path[:n]) for n in range(len(path), 0, -1))
        return next((self.places[each] for each in known if each in self.places), 1)

    def fault(self, line: int, error: Exception | str, *, mistake: bool = True) -> None:
        if sum(each.mistake == mistake for each in self.remarks) < MOST_REMARKS:
            mend = (error.typed, error.meant) if isinstance(error, Slip) else ("", "")
            self.remarks.append(Remark(line, str(error), mistake, *mend))

    def warn(self, line: int, message: Exception | str) -> None:
        self.fault(line, message, mistake=False)

    @property
    def is_hopeless(self) -> bool:
        return len(self.remarks) >= MOST_REMARKS and len(self.mistakes) >= MOST_REMARKS


def read_page(game: Game[Any], content: Library, text: str, name: str = "") -> Page:
    """`name` is for a page with no title. It raises nothing: see the page's `mistakes`."""
    page = Page()
    if len(text) > LONGEST_PAGE:
        page.fault(1, f"This is over the limit of {LONGEST_PAGE:,} characters. Split it into two adventures.")
        return page
    kept = cells.tidy(f"-{text}")[1:]  # Empty lines at the top still count.
    _, body = properties.split(kept)
    whole, sections = _sections(list(blocks_of(body, 1 + kept.count("\n") - body.count("\n"))), name)
    if not sections:
        page.fault(1, "An adventure needs a scene. Write a heading such as ## The cellar, and some words.")
    elif len(sections) > MOST_SCENES:
        page.fault(
            sections[MOST_SCENES][0].line, f"An adventure holds {MOST_SCENES} scenes at most. Split it."
        )
    else:
        readers = _scenes(page, Lines(game, content), whole, sections)
        _join_up(page, content, readers)
        row = whole | {"scenes": [joined(each.scene) for each in readers], "page": kept.strip()}
        _vet(page, game, content, row)
    page.remarks.sort(key=lambda each: each.line)
    return page


def _sections(blocks: list[Block], name: str) -> tuple[Json, list[list[Block]]]:
    """What is said of the whole adventure, and then each scene's heading and blocks."""
    headings = [each for each in blocks if each.sort == "heading"]
    titled = (
        bool(headings) and headings[0] is blocks[0] and all(e.level > blocks[0].level for e in headings[1:])
    )
    titled = titled and (blocks[0].level == 1 or len(headings) > 1)
    title = unique((titled and blocks[0].text) or name or "Untitled adventure", {})
    sections = [[Block("heading", blocks[0].line if blocks else 1, "", title)]]
    aside = False
    for block in blocks[titled:]:
        if block.sort == "heading":
            aside = block.text.casefold() == "gm" and block.level > sections[-1][0].level > 0
        if block.sort == "heading" and not aside:
            sections.append([block])
        else:
            block.sort = "inert" if aside else block.sort
            sections[-1].append(block)
    first, *rest = sections
    whole: Json = {"name": title}
    whole |= {each.word: each.text for each in first if each.word in _OF_THE_WHOLE}
    first = [each for each in first if each.word not in _OF_THE_WHOLE]
    if any(each.word or (not rest and each.sort != "heading") for each in first):
        return whole, [first, *rest]
    prose = (("\n\n" if each.gap else "\n") + re.sub(r"^\\(?!\[\[)", "", each.raw) for each in first[1:])
    whole["summary"] = "".join(prose).replace("\\[[", "[[").strip()
    linked = any("[[" in each.raw for each in blocks)
    return whole, [
        section
        for section, following in zip(rest, [*rest[1:], None], strict=False)
        if linked or section[1:] or not following or following[0].level <= section[0].level
    ]


def _scenes(page: Page, lines: Lines, whole: Json, sections: list[list[Block]]) -> list[SceneReader]:
    """A `Map:` line holds for the scenes after it, until another."""
    readers, on_map = [], map_in(whole.pop("map", ""))
    names: dict[str, int] = {}
    for index, (heading, *blocks) in enumerate(sections):
        reader = SceneReader(lines, {"name": unique(heading.text or "A scene", names), **on_map}, page.warn)
        for block in () if page.is_hopeless else blocks:
            try:
                reader.feed(block)
            except BadInput as error:
                page.fault(block.line, error)
                if page.is_hopeless:
                    break
        on_map = {key: reader.scene[key] for key in on_map}
        page.places["scenes", index] = heading.line
        page.places |= {("scenes", index, *path): line for path, line in reader.finished()}
        readers.append(reader)
    return readers


def link_key(name: str) -> str:
    """Without what a link cannot hold."""
    return " ".join(re.sub(r"[\[\]|#\\]", " ", name).split()).casefold()


def _join_up(page: Page, content: Library, readers: list[SceneReader]) -> None:
    """With no link to a scene on the whole page, each scene leads to the next."""
    names = [each.scene["name"] for each in readers]
    scenes = {link_key(name): name for name in reversed(names)}
    pages = {name.casefold() for each in content[TITLES] for name in (each.name, *each.also)}
    linked = False
    for index, reader in enumerate(readers):
        outright = {
            scenes.get(link_key(e.target)) for e in reader.links if "name" in e.holder and not e.in_passing
        }
        for link in reader.links:
            target = scenes.get(link_key(link.target)) or scenes.get(link_key(link.target.rpartition("#")[2]))
            is_way = "name" in link.holder and link.key == "scene"
            linked |= bool(target)
            if target is None:
                _stray(page, link, names, pages)
            elif link.holder.get(link.key, "") not in ("", target):
                page.fault(
                    link.line, "An outcome leads to one scene. Put the other link after an empty line."
                )
            elif not (is_way and link.in_passing and target in (*outright, reader.scene["name"])):
                link.holder[link.key] = target
                if is_way:
                    link.holder["name"] = link.holder["name"] or target
                    link.holder["line"] = link.line
                    outright.add(target)
        reader.scene["branches"] = [each for each in reader.scene["branches"] if "scene" in each]
        for n, branch in enumerate(reader.scene["branches"]):
            page.places["scenes", index, "branches", n] = line = branch.pop("line")
            if n == MOST_ITEMS:
                page.fault(line, f"A scene has {MOST_ITEMS:,} ways on at most. Leave some out.")
    for reader, following in zip(readers, () if linked else names[1:], strict=False):
        if not reader.ends:
            reader.scene["branches"] = [{"name": following, "scene": following}]
    _join_the_rooms(readers)


def _join_the_rooms(readers: list[SceneReader]) -> None:
    """While its map has rooms that only walking reaches, a scene with no way on leads to the next of them.

    After the last of them it is an ending, unless the page marks another as its victory.
    """
    reached = {link.holder.get(link.key) for each in readers for link in each.links}
    reached |= {branch["scene"] for each in readers for branch in each.scene["branches"]}
    goes_round = any(each.ends and not each.scene["defeat"] for each in readers)
    rooms: dict[str, dict[str, int]] = {}
    for n, scene in enumerate(each.scene for each in readers):
        if scene.get("room"):
            rooms.setdefault(scene["map"].casefold(), {}).setdefault(scene["room"].casefold(), n)
    on_foot = {
        name: [n for n in firsts.values() if n and readers[n].scene["name"] not in reached]
        for name, firsts in rooms.items()
    }
    for index, reader in enumerate(readers):
        scene, left = reader.scene, on_foot.get(reader.scene["map"].casefold(), [])
        leads_on = any(step.get("then") or step.get("success", {}).get("scene") for step in scene["steps"])
        ways = [n for n in left if n > index] or [n for n in left if n < index and goes_round]
        if ways and not (reader.ends or scene["branches"] or leads_on):
            following = readers[ways[0]].scene["name"]
            scene["branches"] = [{"name": following, "scene": following}]


def _stray(page: Page, link: Link, scenes: list[str], pages: set[str]) -> None:
    """A link to a page of the notebook is only a reference."""
    if link.target.partition("#")[0].casefold() not in pages and not page.is_hopeless:
        fix = "Add a heading of that name, or take off the brackets."
        page.fault(link.line, not_among("scene or page of the notebook called", link.target, scenes, fix))


def _vet(page: Page, game: Game[Any], content: Library, row: Json) -> None:
    try:
        page.adventure = load(Adventure, row)
    except BadValues as error:
        for each in error.faults:
            page.fault(page.line_of(each["path"]), f"The {each['path'][-1]} will not do. {each['message']}")
        return
    for path, message in faults_of(game, content, page.adventure):
        page.fault(page.line_of(path), message)
        if page.is_hopeless:
            return
    sound = not page.mistakes
    for path, doubt, mistake in doubts.doubts(game, content, page.adventure, certain=not sound):
        if mistake or sound:
            page.fault(page.line_of(path), doubt, mistake=mistake)
        if len(page.remarks) >= MOST_REMARKS:
            return
