"""A page as it will play, for the editor to show beside it. Every part says which line it came from."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from critical_table.content import Library, cells
from critical_table.content.faults import Path
from critical_table.content.values import Json
from critical_table.kit import Game
from critical_table.kit.adventures import (
    BRINGS_FOES,
    CHOSEN_HERO,
    EACH_HERO,
    Move,
    Scene,
    Sequel,
    Step,
    brings_foes,
)
from critical_table.kit.adventures.pages.blocks import sort_of
from critical_table.kit.adventures.pages.reading import Page, read_page
from critical_table.table.authoring.outline import ending_of, outline, terms_of
from critical_table.table.screens.faces import of_entry
from critical_table.table.screens.prose import as_html

_MOST_FACES = 12


def proof(game: Game[Any], content: Library, text: str, name: str = "") -> Json:
    """With no `scenes` if none could be read."""
    page = read_page(game, content, text, name)
    remarks = {"remarks": [asdict(each) for each in page.remarks]}
    if (adventure := page.adventure) is None:
        return remarks
    reader = _Reader(game, content, page, cells.tidy(f"-{text}")[1:].split("\n"))
    scenes = [reader.scene(each, ("scenes", n)) for n, each in enumerate(adventure.scenes)]
    return remarks | {
        "name": adventure.name,
        "summary": as_html(adventure.summary),
        "scenes": scenes,
        "outline": outline(adventure, [each["line"] for each in scenes]),
    }


@dataclass(frozen=True, slots=True)
class _Reader:
    game: Game[Any]
    content: Library
    page: Page
    lines: Sequence[str]

    def scene(self, scene: Scene, path: Path) -> Json:
        steps, waiting = [], _foes_among(scene.moves)
        for n, step in enumerate(scene.steps):
            steps.append(self.step(step, (*path, "steps", n), waiting))
            waiting = _foes_among(step.moves) or waiting
        return {
            "name": scene.name,
            "line": self.page.line_of(path),
            "kind": scene.kind,
            "map": scene.map,
            "room": scene.room,
            "ending": ending_of(scene),
            "text": as_html(scene.text),
            "notes": as_html(scene.notes),
            "deeds": self.deeds(scene.moves, path),
            "handouts": [
                {
                    "name": each.name,
                    "line": self.page.line_of((*path, "handouts", n)),
                    "text": as_html(each.text),
                    "picture": each.picture,
                }
                for n, each in enumerate(scene.handouts)
            ],
            "steps": steps,
            "ways": [
                {"label": each.name, "scene": each.scene, "closed": terms_of(each)} for each in scene.branches
            ],
        }

    def step(self, step: Step, path: Path, waiting: Sequence[Move]) -> Json:
        """Its `trial` is what to ask the odds of. A fight that names no foes is with those `waiting`."""
        moves = [*(waiting if step.kind == "fight" and not brings_foes(step.moves) else ()), *step.moves]
        tried = step.is_played and step.moves and (step.kind == "check" or brings_foes(moves))
        return {
            "name": step.name,
            "kind": step.kind,
            "line": self.page.line_of(path),
            "optional": bool(step.optional),
            "closed": terms_of(step),
            "text": as_html(step.text),
            "notes": as_html(step.notes),
            "deeds": self.deeds(step.moves, path),
            "foes": self.foes(moves) if step.kind == "fight" else [],
            "trial": {"kind": step.kind, "moves": [asdict(each) for each in moves]} if tried else None,
            "success": self.sequel(step.success, (*path, "success")),
            "failure": self.sequel(step.failure, (*path, "failure")),
            "then": step.then,
        }

    def sequel(self, sequel: Sequel, path: Path) -> Json | None:
        if sequel == Sequel():
            return None
        return {"text": as_html(sequel.text), "deeds": self.deeds(sequel.moves, path), "scene": sequel.scene}

    def deeds(self, moves: Sequence[Move], path: Path) -> list[Json]:
        """One for each line, however many moves it stands for."""
        deeds = []
        for line, move in {self.page.line_of((*path, "moves", n)): e for n, e in enumerate(moves)}.items():
            block = sort_of(self.lines[line - 1])
            label = self.game.actions[move.action].label if block.word == "do" else block.word.title()
            text = block.text
            if block.word == "do":
                text = self.in_words(move)
            said = {"word": block.word, "label": label, "text": text[:200]}
            deeds.append({"line": line, "action": move.action, **said})
        return deeds

    def in_words(self, move: Move) -> str:
        """What follows the label of a `Do:` line, for someone who does not know the move's keys."""
        args, said = dict(move.args), []
        if move.action == "add_effect":
            numbers, amount, rounds = self.game.modifiable, args.pop("amount", 0), args.pop("rounds", 0)
            on = str(args.pop("on", next(iter(numbers), "")))
            change = f" ({'' if str(amount).startswith(('-', '+')) else '+'}{amount} {numbers.get(on.casefold(), on)})"
            lasts = f" for {rounds} round{'s' * (rounds != 1)}"
            said = [f"{args.pop('name', '')}{change * bool(amount)}{lasts * bool(rounds)}"]
        who = _plainly(args.pop("who", ""))
        said += [f"{key.replace('_', ' ')} {_plainly(value)}" for key, value in args.items()]
        return ": ".join(filter(None, [who and f"for {who}", ", ".join(said)]))

    def foes(self, moves: Sequence[Move]) -> list[Json]:
        """A `count` of 0 depends on the party."""
        counts: dict[str, Any] = {}
        for move in moves:
            if move.action == "line_up" and isinstance(move.args.get("foes"), dict):
                counts |= move.args["foes"]
            elif "foe" in move.args:
                counts[str(move.args["foe"])] = move.args.get("count", 1) if move.action == "add_foes" else 0
        shelf = self.content[self.game.kind("foes")]
        return [
            {"name": name, "count": count, **of_entry(self.game, shelf.kind, entry)}
            for name, count in list(counts.items())[:_MOST_FACES]
            if (entry := shelf.find(name))
        ]


def _plainly(value: object) -> str:
    if isinstance(value, list):
        return " and ".join(map(_plainly, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return {EACH_HERO: "each hero", CHOSEN_HERO: "one hero"}.get(str(value), str(value))


def _foes_among(moves: Sequence[Move]) -> list[Move]:
    return [each for each in moves if each.action in BRINGS_FOES][:_MOST_FACES]
