"""Moves that every game has for bringing figures on and off, hiding them and running the fight."""

import re
from typing import Annotated, Any, TypeVar

from critical_table.content import Name
from critical_table.content.values import between, longest
from critical_table.engine import GM, Context, Refused
from critical_table.engine.cloning import clone
from critical_table.errors import unknown
from critical_table.kit.fights import require_fight
from critical_table.kit.game import SHARED, game_of
from critical_table.kit.mat import place
from critical_table.kit.names import named
from critical_table.kit.state import Combatant, Effect

C = TypeVar("C", bound=Combatant)
MOST_FIGURES = 200


def enlist(ctx: Context[Any], figure: C, *, foe: bool = False) -> C:
    """Put a new hero or foe on the table, under a name that nobody else has. A player gets the hero they made."""
    state = ctx.state
    if len(state.heroes) + len(state.foes) >= MOST_FIGURES:
        raise Refused(f"The table holds {MOST_FIGURES} figures at most. Remove some first.")
    taken = {each.name.casefold() for each in state.figures()}
    stem, number = re.sub(r" \d+$", "", figure.name)[:75], 1
    while figure.name.casefold() in taken:
        number += 1
        figure.name = f"{stem} {number}"
    figure.id = state.new_id("f" if foe else "h")
    (state.foes if foe else state.heroes)[figure.id] = figure
    place(state, figure)
    game_of(ctx).arrive(ctx, figure)
    return figure


def dismiss(ctx: Context[Any], figure: Combatant) -> None:
    """Take a figure off the table for good."""
    state = ctx.state
    (state.heroes if figure.id in state.heroes else state.foes).pop(figure.id)
    state.fight.leave(figure)
    state.mat.spots.pop(figure.id, None)
    game_of(ctx).depart(ctx, figure)


@SHARED.add("Take a ready character", anyone=True)
def add_hero(ctx: Context[Any], character: Name) -> None:
    hero = enlist(ctx, clone(ctx.content[game_of(ctx).kind("characters")][character]))
    ctx.tell("{hero} {hero:joins/join} the party.", hero=hero)


@SHARED.add("Add foes")
def add_foes(
    ctx: Context[Any], foe: Name, count: Annotated[int, between(1, 100)] = 1, hidden: bool = False
) -> None:
    game = game_of(ctx)
    entry = ctx.content[game.kind("foes")][foe]
    added = []
    for _ in range(count):
        figure = game.make_foe(ctx, entry)
        figure.hidden = hidden
        figure.name = f"{figure.name[:75]} 1" if count > 1 else figure.name
        added.append(enlist(ctx, figure, foe=True))
    ctx.tell("Enter {foes}.", foes=added)


@SHARED.add("Remove from the table")
def remove(ctx: Context[Any], who: Combatant) -> None:
    ctx.tell("{who} {who:leaves/leave} the table.", who=who)
    dismiss(ctx, who)


@SHARED.add("Clear all foes")
def clear_foes(ctx: Context[Any]) -> None:
    """A fight that is on ends, and nobody has won it."""
    if ctx.state.fight.on:
        game_of(ctx).end_fight(ctx)
    _sweep_off_foes(ctx)


def _sweep_off_foes(ctx: Context[Any]) -> None:
    for foe in list(ctx.state.foes.values()):
        dismiss(ctx, foe)
    ctx.tell("The foes are cleared from the table.", to=GM, tone="detail")


@SHARED.add("Replace the foes")
def line_up(ctx: Context[Any], foes: dict[str, Annotated[int, between(1, 100)]]) -> None:
    _sweep_off_foes(ctx)
    for name, count in foes.items():
        add_foes(ctx, name, count)


@SHARED.add("Hide or disguise")
def conceal(
    ctx: Context[Any],
    who: Combatant,
    hidden: bool | None = None,
    veiled: bool | None = None,
    alias: Annotated[str, longest(80)] | None = None,
) -> None:
    """Giving `veiled` or `hidden` with no `alias` also drops a disguise."""
    if who.id not in ctx.state.foes:
        raise Refused("Only a foe can be hidden or disguised. Choose one of the foes.")
    appears = who.hidden and hidden is False
    who.hidden = who.hidden if hidden is None else hidden
    who.veiled = who.veiled if veiled is None else veiled
    who.alias = (alias or "").strip()
    if appears:
        ctx.tell("{who} appears.", who=who)
    else:
        ctx.tell("What players see of {who} has changed.", who=who, to=GM, tone="detail")


@SHARED.add("Set a portrait", actor="who")
def portrait(ctx: Context[Any], who: Combatant, picture: Annotated[str, longest(80)] = "") -> None:
    who.portrait = picture
    ctx.tell("{who} {who:has/have} a new portrait.", who=who, to=[who], tone="detail")


@SHARED.add("Add a timed modifier")
def add_effect(
    ctx: Context[Any],
    who: Combatant,
    name: Name,
    amount: int = 0,
    on: str = "",
    rounds: Annotated[int, between(0)] = 0,
) -> None:
    """With 0 `rounds` it lasts until the GM removes it."""
    numbers = game_of(ctx).modifiable
    on = on.casefold() or next(iter(numbers), "")
    if on and on not in numbers:
        raise unknown("number to modify called", on, numbers)
    who.effects.append(Effect(name, amount, on, rounds or None, "fight" if rounds else "removed"))
    lasts = " for {rounds:round/rounds}." if rounds else "."
    change = " ({amount:+} {number})" if amount else ""
    facts: dict[str, Any] = {"name": name, "amount": amount, "number": numbers.get(on, ""), "rounds": rounds}
    ctx.tell("{who} {who:gets/get} {name}" + change + lasts, who=who, about=who, **facts)


@SHARED.add("End a modifier")
def end_effect(ctx: Context[Any], who: Combatant, name: Name) -> None:
    effect = named(name, who.effects, "timed modifier")
    who.effects.remove(effect)
    ctx.tell("{name} wears off {who}.", name=effect.name, who=who, about=who)


@SHARED.add("Start the fight")
def start_fight(ctx: Context[Any]) -> None:
    if not ctx.state.heroes or not ctx.state.foes:
        raise Refused("A fight needs a hero and a foe. Add them first.")
    game_of(ctx).start_fight(ctx)


@SHARED.add("End the fight")
def end_fight(ctx: Context[Any]) -> None:
    require_fight(ctx)
    game_of(ctx).end_fight(ctx)


@SHARED.add("Let a bot take this turn")
def bot_turn(ctx: Context[Any]) -> None:
    require_fight(ctx)
    game_of(ctx).bot_turn(ctx)
