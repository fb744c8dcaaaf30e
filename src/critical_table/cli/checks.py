"""`ctable check`: one check with no campaign."""

from typing import Any

import click

from critical_table import table
from critical_table.cli.output import (
    bar,
    dice_option,
    json_option,
    line,
    pairs_argument,
    print_json,
    read_pairs,
    seed_option,
)
from critical_table.errors import BadInput
from critical_table.kit.registry import find_game


@click.command()
@click.argument("game")
@click.argument("name", required=False, metavar="[CHECK]")
@pairs_argument
@click.option("--odds", is_flag=True, help="Roll nothing; give the chance of every outcome.")
@seed_option
@dice_option
@json_option
def check(
    game: str,
    name: str | None,
    pairs: tuple[str, ...],
    odds: bool,
    seed: int | None,
    dice: list[str] | None,
    as_json: bool,
) -> None:
    """Make one check of a GAME, or list its checks and their keys."""
    if name is None:
        _list_checks(game, as_json)
    elif odds:
        if dice is not None:
            raise BadInput("--odds rolls nothing, so it takes no --dice. Leave one of them out.")
        chances = table.check_odds(game, name, read_pairs(pairs))
        if as_json:
            print_json({"odds": {outcome: str(chance) for outcome, chance in chances.items()}})
            return
        for outcome, chance in chances.items():
            line(f"{outcome.replace('_', ' '):>18} {bar(float(chance))} {float(chance):6.1%}  {chance}")
    else:
        result = table.check(game, name, read_pairs(pairs), seed=seed, dice=dice)
        if as_json:
            print_json(result)
            return
        for told in result.pop("lines"):
            line(told)
        line(result.pop("outcome").replace("_", " ").capitalize(), bold=True)
        for key, value in result.items():
            line(f"  {key.replace('_', ' ')}: {'none' if value is None else value}")


def _list_checks(game: str, as_json: bool) -> None:
    checks: list[dict[str, Any]] = [
        {"check": each.name, "label": each.label, "outcomes": each.outcomes}
        | {"keys": {name: None if key.required else key.default for name, key in each.keys.items()}}
        for each in find_game(game).checks
    ]
    if as_json:
        print_json(checks)
        return
    for each in checks:
        keys = [
            f"{key}=…" if value is None else f"[{key}={str(value).lower()}]"
            for key, value in each["keys"].items()
        ]
        line(f"{each['check']} {' '.join(keys)}", bold=True)
        line(f"  {each['label']}: {', '.join(each['outcomes'])}")
