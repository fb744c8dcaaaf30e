"""Any adventure as a page. A move gets plain words where they read back as that very move, and else a `Do:` line."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from critical_table.content import Library
from critical_table.engine.actions import fold
from critical_table.errors import BadInput
from critical_table.kit.adventures import Adventure, Branch, Move, Scene, Sequel, Step
from critical_table.kit.adventures.pages.blocks import sort_of
from critical_table.kit.adventures.pages.lines import SCATHES, THINGS, Lines
from critical_table.kit.adventures.pages.phrases import fitting
from critical_table.kit.adventures.pages.reading import read_page
from critical_table.kit.adventures.pages.scenes import ON_ARRIVAL
from critical_table.kit.game import Game

_MARKUP = re.compile(r"\s*(?:[#>`~=]|-+\s*$|%%|<!--|\\(?!\[\[))")
_PLAIN_VALUE = re.compile(r"(?!true$|false$|null$)[^\W\d][\w' -]*(?<! )|\$\w+")


def page_of(game: Game[Any], content: Library, adventure: Adventure) -> str:
    """The page that it was read from, unless it has since been changed some other way."""
    read = read_page(game, content, adventure.page, adventure.name).adventure if adventure.page else None
    if read and replace(read, page=adventure.page) == adventure:
        return adventure.page + "\n"
    return write_page(game, content, adventure)


def write_page(game: Game[Any], content: Library, adventure: Adventure) -> str:
    lines, on_map = Lines(game, content), ""
    blocks = [f"# {as_title(adventure.name)}", _line("Kind", adventure.kind), as_notes(adventure.summary)]
    linked = any(any(scene.links()) for scene in adventure.scenes)
    walked = {scene.map.casefold() for scene in adventure.scenes[1:] if scene.room}
    for scene in adventure.scenes:
        might_lead_on = scene.map.casefold() in walked if linked else len(adventure.scenes) > 1
        ends = scene.defeat or (might_lead_on and scene.is_an_ending)
        its_map = scene.map and scene.map + ", if wanted" * bool(scene.map_offered)
        about = [
            _line("Kind", scene.kind),
            _line("Map", its_map or "none") if its_map != on_map else "",
            _line("Room", scene.room + ", on sight" * bool(scene.on_sight)),
            _line("Ending", "defeat" if scene.defeat else "victory") if ends else "",
        ]
        blocks += [f"## {as_title(scene.name)}", _together(about), *_scene(lines, scene)]
        on_map = its_map
    return "\n\n".join(filter(None, blocks)) + "\n"


def _scene(lines: Lines, scene: Scene) -> Iterator[str]:
    yield as_quote(scene.text)
    yield as_notes(scene.notes)
    yield _together(_moves(lines, scene.moves, ON_ARRIVAL))
    for each in scene.handouts:
        picture = f"![]({each.picture})" if each.picture else ""
        yield _together([f"Handout: {each.name}", picture, as_quote(each.text, links=True)])
    for step in scene.steps:
        yield from _step(lines, step)
    yield _together(list(map(_way, scene.branches)))


def _step(lines: Lines, step: Step) -> Iterator[str]:
    own = {"check": ("check",), "fight": ("fight",)}.get(step.kind, ("treasure", "rest", "harm"))
    moves = _moves(lines, step.moves, (*ON_ARRIVAL, *own))
    words = [each.partition(":")[0].casefold() for each in moves]
    implied = "reward" if {"treasure", "rest"} & {*words} else step.kind if step.kind in words else "event"
    has_outcome = step.success != Sequel() or step.failure != Sequel()
    says_kind = implied != step.kind or words.count(step.kind) > 1 or (has_outcome and not step.is_played)
    head = [
        _line("Choice" if step.optional else "Step", step.name),
        _line("Kind", step.kind) if says_kind else "",
        _line("If", ", ".join(step.needs)),
        _line("Unless", ", ".join(step.unless)),
    ]
    yield _together([*head, as_quote(step.text)])
    yield as_notes(step.notes)
    yield _together([*moves, _line("Then", step.then and as_link(step.then))])
    for word, sequel in (("Success", step.success), ("Failure", step.failure)):
        if sequel != Sequel():
            short = (
                "\n" not in sequel.text and "[[" not in sequel.text and sequel.text[:2] not in ("**", "__")
            )
            said = [f"{word}: {sequel.text}".strip()] if short else [f"{word}:", as_quote(sequel.text)]
            after = _moves(lines, sequel.moves, (*ON_ARRIVAL, "treasure", "rest", "harm"))
            yield _together([*said, *after, sequel.scene and as_link(sequel.scene)])


def _together(lines: Sequence[str]) -> str:
    return "\n".join(filter(None, lines))


def _line(word: str, text: str) -> str:
    return f"{word}: {' '.join(text.split())}" if text else ""


def as_title(name: str) -> str:
    return re.sub(r"[\\*_`~=\[\]#<&%]", r"\\\g<0>", name)


def as_link(scene: str, label: str = "") -> str:
    target = " ".join(re.sub(r"[\[\]|#\\]", " ", scene).split())
    label = label.replace("[", "(").replace("]", ")")
    return f"[[{target}|{label}]]" if label and label != scene else f"[[{target}]]"


def _way(branch: Branch) -> str:
    terms = (("if", branch.needs), ("unless", branch.unless))
    return f"- {as_link(branch.scene, branch.name)}" + "".join(
        f" {w} {' and '.join(f)}" for w, f in terms if f
    )


def as_quote(text: str, *, links: bool = False) -> str:
    text = text if links else text.replace("[[", "\\[[")
    lines = ["[!quote]"] * text.startswith("[!") + text.split("\n")
    return "\n".join(f"> {line}".rstrip() for line in lines) if text else ""


def as_notes(text: str) -> str:
    def harmless(line: str) -> str:
        return f"\\{line}" if _MARKUP.match(line) or sort_of(line).sort != "note" else line

    return "\n".join(map(harmless, text.replace("[[", "\\[[").split("\n")))


def _moves(lines: Lines, moves: Sequence[Move], words: Sequence[str]) -> list[str]:
    written, at = [], 0
    while at < len(moves):
        for word, text, count in _wordings(lines, moves[at : at + 20]):
            if word == "do" or (word in words and _reads_as(lines, word, text, moves[at : at + count])):
                written.append(f"{word.title()}: {text}".strip())
                at += count
                break
    return written


def as_lines(lines: Lines, moves: Sequence[Move], word: str) -> str:
    """Under that `word` where it can say them, whatever the names in them hold."""
    return _together(_moves(lines, moves, (word,)))


def _reads_as(lines: Lines, word: str, text: str, moves: Sequence[Move]) -> bool:
    try:
        return (
            "\n" not in text and ". " not in text.partition(":")[0] and lines.read(word, text) == list(moves)
        )
    except BadInput:
        return False


def _wordings(lines: Lines, moves: Sequence[Move]) -> Iterator[tuple[str, str, int]]:
    """Ways to write the first of the moves, or the first few: a word, what follows it, and how many moves that is."""
    move, adventuring = moves[0], lines.game.adventuring
    if move.action in ("line_up", "clear_foes", "start_fight"):
        yield from _fights(moves)
    if (words := adventuring.check) and move.action == words.action:
        said = [str(move.args[key]) for key in (words.ability, words.number) if key in move.args]
        options, left = [], move.args.keys() - {words.ability, words.number, words.reason}
        for text, keys in fitting(words.options, "", move.args):
            if keys and keys <= left:
                options.append(text)
                left -= keys
        options += [_argument(key, each) for key, each in move.args.items() if key in left]
        reason = f": {move.args[words.reason]}" if words.reason in move.args else ""
        yield "check", ", ".join([" ".join(said), *options]) + reason, 1
    tables = {
        "treasure": (*adventuring.treasure, *THINGS),
        "harm": (*adventuring.harm, *SCATHES),
        "rest": adventuring.rest,
    }
    for word, phrases in tables.items():
        yield from ((word, text, 1) for text, _ in fitting(phrases, move.action, move.args))
    if move.action == "remember":
        yield "remember" if move.args.get("on", True) else "forget", str(move.args.get("fact")), 1
    yield "do", " ".join([fold(move.action), *(_argument(key, each) for key, each in move.args.items())]), 1


def _fights(moves: Sequence[Move]) -> Iterator[tuple[str, str, int]]:
    fixed = moves[0].args.get("foes")
    parts = (
        [name if n == 1 else f"{n} {name}" for name, n in fixed.items()] if isinstance(fixed, dict) else []
    )
    count = int(moves[0].action != "start_fight")
    while count and count < len(moves) and moves[count].action == "add_foes_for_party":
        foe, many, per, over = (moves[count].args.get(key) for key in ("foe", "count", "per", "over"))
        scale = " if" if not per else " per hero" if per == 1 else f" per {per} heroes"
        parts.append(f"{many} {foe}{scale}" + (f" over {over}" if over else "") + " heroes" * (not per))
        count += 1
    yield "fight", ", ".join(parts), count + 1
    yield "foes", ", ".join(parts), max(count, 1)


def _argument(key: str, value: object) -> str:
    plain = isinstance(value, str) and _PLAIN_VALUE.fullmatch(value)
    return f"{fold(key)}={value if plain else json.dumps(value, ensure_ascii=False)}"
