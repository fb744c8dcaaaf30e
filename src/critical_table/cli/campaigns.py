"""Commands that make a campaign or look at one."""

import json
from collections.abc import Iterable, Mapping
from fractions import Fraction
from pathlib import Path
from typing import Any

import click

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
from critical_table.kit.adventures.showing import spoken
from critical_table.table import Table
from critical_table.table.screens import shapes, views


@click.command()
@file_argument
@click.option(
    "--game", required=True, help="westerly, sanctuary, encounter, personae, d20 or one you installed."
)
@click.option("--sample", is_flag=True, help="With a ready party and its first fight.")
@seed_option
@json_option
def new(file: Path, game: str, sample: bool, seed: int | None, as_json: bool) -> None:
    """Make a new campaign. Never overwrites."""
    with Table.create(file, game, sample=sample, seed=seed) as table:
        rules = table.campaign.game
    if as_json:
        print_json({"file": str(file), "game": rules.id})
    else:
        line(f"Made a campaign of {rules.title}. Play it with: ctable serve {as_typed(str(file))}")


@click.command()
@file_argument
@as_option
@json_option
def show(file: Path, as_: str | None, as_json: bool) -> None:
    """Show the state of a campaign."""
    with Table.open(file) as table, table.campaign.reading():
        if as_json:
            print_json(table.view(as_=as_))
            return
        screen = views.screen(table.campaign, table.seat(as_))
        narration = table.narrator.page(as_=as_)
    fight = f" · round {screen['fight']['round']}" if screen["fight"]["on"] else ""
    line(f"{screen['name']} · {screen['game']['title']}{fight}", bold=True)
    line(screen["board"].get("headline", ""), fg="yellow")
    _show_values(screen["board"], whole=True)
    for card in screen["cards"]:
        line()
        about = [
            card.get("subtitle"),
            *(tag["label"] for tag in card.get("tags", ())),
            "hidden" if card.get("hidden") else None,
        ]
        title = f"{'▶ ' * card['due']}{card['name']} [{card['id']}]"
        line(" · ".join([title, *filter(None, about)]), bold=True, fg="green" if card["hero"] else "red")
        _show_values(card, whole=card["mine"])
    for shown in screen["story"]["revealed"] if narration else ():
        if not shown.get("past"):
            line(f"\n{shown['title']}", bold=True)
            line(spoken(shown.get("text", "")))
    show_questions(screen["questions"])
    show_narration(None if screen["questions"] else narration)


def show_narration(page: Mapping[str, Any] | None) -> None:
    if page is None:
        return
    if page["kind"] in ("wait", "idle"):
        waiting = "A hero is due. See `ctable actions FILE`, or use `ctable choose FILE --stand-in HERO`."
        line("\n" + (waiting if page["kind"] == "wait" else "Go on with `ctable choose FILE`."), dim=True)
        return
    if page["words"]:
        line(f"\n{spoken(page['words'])}")
    line(f"\n{page['prompt']}".rstrip(), bold=True, fg="cyan")
    for way in page["ways"]:
        odds = ", ".join(f"{each['chance']:.0%} {each['label']}" for each in way["chances"] if each["chance"])
        votes = f"chosen by {', '.join(way['voters'])}" * bool(way["voters"])
        line(f"  {way['number']}: " + " · ".join(filter(None, [way["label"], way["detail"], odds, votes])))
    awaited = f" Still to vote: {', '.join(page['awaited'])}." * any(way["voters"] for way in page["ways"])
    line(f"Go on with `ctable choose FILE NUMBER`.{awaited}", dim=True)


def _show_values(part: shapes.Card | shapes.Board, *, whole: bool) -> None:
    for meter in part.get("meters", ()):
        line(
            f"  {meter['label']} {bar(meter['value'] / max(1, meter['most']))} {meter['value']}/{meter['most']}"
        )
    if part.get("stats"):
        line("  " + " · ".join(map(_labelled, part["stats"])))
    for panel in part.get("panels", ()) if whole else ():
        if told := "; ".join(filter(None, [panel.get("text"), *map(_labelled, panel.get("rows", ()))])):
            line(f"  {panel['title']}: {told}")


def _labelled(stat: shapes.Stat | shapes.Row) -> str:
    unit = stat.get("unit", "")
    return f"{stat.get('label', '')} {stat.get('value', '')}{' ' * unit[:1].isalpha()}{unit}".strip()


def show_questions(questions: Iterable[Mapping[str, Any]]) -> None:
    for question in questions:
        line(f"\n{question['for']}: {question['prompt']} [question {question['id']}]", bold=True, fg="cyan")
        if "dice" in question:
            line(f"  {question['dice']['count']} face(s), separated by commas")
        for option in question["options"]:
            line(f"  {option['value']}: {option['label']} {option['detail']}".rstrip())


@click.command()
@file_argument
@as_option
@json_option
def actions(file: Path, as_: str | None, as_json: bool) -> None:
    """List what can be done now, with keys and odds."""
    with Table.open(file) as table:
        listed = table.actions(as_=as_)
    if as_json:
        print_json(listed)
        return
    for each in listed:
        odds = [
            f"{name.replace('_', ' ')} {float(Fraction(p)):.0%}" for name, p in (each["odds"] or {}).items()
        ]
        line(" · ".join([each["label"], *odds]), bold=True)
        given = [f"{key}={_typed(value)}" for key, value in each["args"].items()]
        line(
            "  "
            + " ".join([each["action"], *given, *(f"[{k}=…]" for k in each["keys"] if k not in each["args"])])
        )


def _typed(value: object) -> str:
    return as_typed(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))


@click.command()
@file_argument
@click.option("--all", "everything", is_flag=True, help="With undos, chat and free rolls.")
@json_option
def log(file: Path, everything: bool, as_json: bool) -> None:
    """List the finished actions in force, oldest first."""
    with Table.open(file) as table:
        entries = table.log(everything=everything)
    if as_json:
        print_json(entries)
        return
    if not entries:
        line("Nothing has happened yet.")
    for entry in entries:
        if entry["kind"] != "action":
            line(entry["text"], dim=True)
            continue
        line(f"{entry['step']}. {entry['label']} ({entry['by']}){' · undone' * entry['undone']}", bold=True)
        for told in entry["lines"]:
            line(f"   {told}", dim=entry["undone"])
