"""`ctable advise`, `ctable review` and `ctable coach`."""

import json
from collections.abc import Iterator
from pathlib import Path

import click

from critical_table.cli.forecasts import executor_of, progress_bar, workers_option
from critical_table.cli.output import (
    as_option,
    as_typed,
    bar,
    file_argument,
    json_option,
    line,
    print_json,
    seed_option,
)
from critical_table.content.values import Json
from critical_table.forecast.advice import ON_A_MAP, USUAL, percent
from critical_table.table import Table

_SHOWN = 8


@click.command()
@file_argument
@as_option
@click.option("--who", metavar="NAME", help="Which figure, if several are due.")
@click.option("--question", metavar="ID", help="Which, if several are waiting.")
@click.option("--fights", type=int, help=f"In all, at most.  [default: {USUAL}, or {ON_A_MAP} on a map]")
@seed_option
@workers_option
@json_option
def advise(
    file: Path,
    as_: str | None,
    who: str | None,
    question: str | None,
    fights: int | None,
    seed: int | None,
    workers: int,
    as_json: bool,
) -> None:
    """Rank the moves of whoever is due, or the answers to a waiting question. Changes nothing."""
    with Table.open(file) as table, executor_of(workers) as executor, progress_bar() as show:
        found = table.advise(
            as_=as_, who=who, question=question, fights=fights, seed=seed, executor=executor, progress=show
        )
    if as_json:
        print_json(found)
        return
    ranked = found.get("moves") or found["answers"]
    line(found.get("prompt") or f"For {found['who']}" + ", of the foes" * (found["side"] == "foes") + ":")
    line(found["summary"], bold=True)
    for each in ranked[:_SHOWN]:
        low, high = each["win_interval"]
        mark = "=" if each["equal"] and ranked[1:] and ranked[1]["equal"] else " "
        chance = f"{percent(each['win']):>4} ({percent(low)} to {percent(high)})"
        line(f"\n{mark} {bar(each['win'], 10)} {chance}  {each['label']}")
        for words in filter(None, [each["why"], _price(each)]):
            line(f"    {words}", dim=True)
    if ranked[_SHOWN:]:
        line(f"\nAnd {len(ranked) - _SHOWN} more. --json lists them all, ready for `ctable do`.", dim=True)
    line("\nTo follow the advice:")
    for words in _commands(str(file), found):
        line("  " + as_typed(*words, *(["--as", as_] if as_ else [])))


def _commands(file: str, advice: Json) -> Iterator[list[str]]:
    def typed(value: object) -> str:
        return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)

    if "answers" in advice:
        yield [
            "ctable",
            "answer",
            file,
            typed(advice["answers"][0]["value"]),
            "--question",
            advice["question"],
        ]
        return
    best = advice["moves"][0]
    for move in [*best["first"], best]:
        pairs = (f"{key}={typed(value)}" for key, value in move["args"].items() if value is not None)
        yield ["ctable", "do", file, move["action"], *pairs]


def _price(each: Json) -> str:
    used = [f"{label} {amount:.1f}" for label, amount in each["cost"].items() if amount >= 0.05]
    falls = [f"{name} {share:.0%}" for name, share in each["down"].items() if share >= 0.05]
    parts = {
        "Spends": each["spends"],
        "The fight costs the party": ", ".join(used),
        "May fall": ", ".join(falls),
    }
    return " ".join(f"{title}: {words}." for title, words in parts.items() if words)


@click.command()
@file_argument
@as_option
@workers_option
@json_option
def review(file: Path, as_: str | None, workers: int, as_json: bool) -> None:
    """Chart the party's chance through the last fight, and name its turning point. Changes nothing."""
    with Table.open(file) as table, executor_of(workers) as executor:
        found = table.review(as_=as_, executor=executor)
    if as_json:
        print_json(found)
        return
    for place, turn in enumerate(found["turns"]):
        turned = place == found["turning_point"]
        line(
            f"{'▶' if turned else ' '} {turn['round']:>2} {bar(turn['win'])} {percent(turn['win']):>4}  {turn['text']}",
            bold=turned,
        )
    line(f"\n{found['summary']}", bold=True)


@click.command()
@file_argument
@click.option("--players/--no-players", default=None, help="Whether players may ask for advice.")
@click.option("--cunning/--no-cunning", default=None, help="Whether the foes' bots play to win.")
@click.option("--bots", help="The heroes' bots at this table: cautious, reckless or expert.")
@json_option
def coach(file: Path, players: bool | None, cunning: bool | None, bots: str | None, as_json: bool) -> None:
    """Show or change who may ask the coach, and how well the bots play."""
    with Table.open(file) as table:
        now = table.coach(players=players, cunning=cunning, bots=bots and bots.casefold())
    if as_json:
        print_json(now)
        return
    line(f"The coach is {'on' if now['players'] else 'off'} for players.")
    line(f"The heroes' bots are {now['bots']}, and the foes' {'cunning' if now['cunning'] else 'plain'}.")
