"""Options that many commands share, and printing that users' text cannot steer."""

import json
import os
import re
import shlex
import sys
from collections.abc import Iterable
from pathlib import Path
from subprocess import list2cmdline
from typing import Any

import click

from critical_table.errors import BadInput

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_BREAKS = re.compile("[\r\n\u2028\u2029]+")
_ASCII = str.maketrans(
    {"−": "-", "×": "x", "…": "...", "·": "|", "▶": ">", "→": "->", "–": "-", "’": "'"}
    | {"█": "#", "▌": "", "░": "."}
)

file_argument = click.argument("file", type=click.Path(path_type=Path, readable=False))
pairs_argument = click.argument("pairs", nargs=-1, metavar="[KEY=VALUE]...")
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")
seed_option = click.option("--seed", type=int, help="Make the run repeatable.")
as_option = click.option("--as", "as_", metavar="NAME", help="Be this character's player, not the GM.")
dice_option = click.option(
    "--dice",
    metavar="FACES",
    help="Faces rolled by hand, such as 3,5,X.",
    callback=lambda _ctx, _option, text: None if text is None else text.replace(",", " ").split(),
)


def plain(text: str) -> str:
    """Without control characters, and with plain signs for a console that is not UTF-8."""
    text = _CONTROLS.sub("?", text)
    return text if "utf" in (sys.stdout.encoding or "").casefold() else text.translate(_ASCII)


def as_typed(*words: str) -> str:
    """Quoted for this system's terminal."""
    return list2cmdline(words) if os.name == "nt" else shlex.join(words)


def line(text: str = "", **style: Any) -> None:
    """One line, whatever names are in it, so that none can pass for a line of ours. Blank lines may lead."""
    words = text.lstrip("\n")
    click.secho(text.removesuffix(words) + plain(_BREAKS.sub(" ", words)), **style)


def print_json(value: object) -> None:
    click.echo(json.dumps(value))


def bar(share: float, width: int = 20) -> str:
    filled = round(min(max(share, 0), 1) * width)
    return "█" * filled + "░" * (width - filled)


def read_pairs(pairs: Iterable[str]) -> dict[str, str]:
    values: dict[str, str] = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not key or not equals:
            raise BadInput(f'"{pair[:60]}" is not a key and a value. Write it like target=Goblin.')
        if key.casefold() in values:
            raise BadInput(f"{key} is given twice. Give it once; separate several values with commas.")
        values[key.casefold()] = value
    return values


class Percent(click.IntRange):
    """A whole number, with its sign or without."""

    name = "percent"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return super().convert(int(str(value).strip().removesuffix("%")), param, ctx)
        except (ValueError, click.BadParameter):
            self.fail(
                f"Give a whole percentage from {self.min} to {self.max}, such as 75, not {value}.", param, ctx
            )
