"""Nobody may aim at what they cannot see. This holds for every game's moves and offers, by each move's `aims`."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from math import dist
from typing import Any, TypeVar

from critical_table.engine import Context, Figure, Refused
from critical_table.engine.actions import Action
from critical_table.engine.screen import Field, Offer, Option, Pick, Tick
from critical_table.kit.mat.plans import World, ground_of
from critical_table.kit.mat.sight import in_sight

F = TypeVar("F", bound=Figure)
#: In squares: the next square, diagonals included.
_BESIDE = 1.5


def can_see(world: World, who: Figure, other: Figure) -> bool:
    """Whether no wall is between them and, if `who` is a hero, the other is not lost in the dark."""
    state = world.state
    if not state.mat.map:
        return True
    in_the_dark = other.out_of_sight and state.mat.fog == "sight" and who.id in state.heroes
    return not in_the_dark and in_sight(world, who, other)


def seen_by(world: World, who: Figure, figures: Iterable[F]) -> list[F]:
    """Those that it may aim at. Outside a fight, heroes reach each other wherever their tokens stand."""
    state = world.state
    if not state.mat.map:
        return list(figures)
    friends = state.heroes if who.id in state.heroes and not state.fight.on else ()
    return [
        each
        for each in figures
        if each.id in friends or can_see(world, who, each) or _round_the_corner(world, who, each)
    ]


def _round_the_corner(world: World, who: Figure, other: Figure) -> bool:
    """Whether two heroes stand side by side, with only the end of a wall, such as a doorpost, between them."""
    state, ground = world.state, ground_of(world)
    if ground is None or who.id not in state.heroes or other.id not in state.heroes:
        return False
    here, there = state.mat.spots[who.id], state.mat.spots[other.id]
    return dist(here, there) <= _BESIDE and any(
        ground.clear(here, corner) and ground.clear(corner, there)
        for corner in ((here[0], there[1]), (there[0], here[1]))
    )


def require_sight(ctx: Context[Any], move: Action, args: Mapping[str, object]) -> None:
    """An adventure's prepared moves know nothing of where the tokens stand, so they are let through."""
    state = ctx.state
    if state.mat.map and move.aims and not state.story.calling and _blind(ctx, move, args):
        raise Refused("That target is out of their sight. Move to where they can see it, or choose another.")


def aimed(world: World, move: Action, offer: Offer) -> Offer | None:
    """The offer without the targets that are out of sight, or None if it is then left with none."""
    who = _figure(world, offer.args.get(move.aims[0])) if move.aims else None
    if who is None:
        return offer
    if _blind(world, move, offer.args):
        return None
    fields: list[Field] = []
    for field in offer.fields:
        if isinstance(field, Pick | Tick) and field.key in move.aims[1:]:
            options = [each for each in field.options if _may_pick(world, who, each)]
            if len(options) == len(field.options):
                fields.append(field)
            elif options:
                fields.append(_narrowed(world, who, field, options))
            elif _needed(move, field):
                return None
        else:
            fields.append(field)
    return replace(offer, fields=fields)


def _narrowed(world: World, who: Figure, field: Pick | Tick, options: list[Any]) -> Field:
    if isinstance(field, Pick):
        default = field.default if _may_pick(world, who, field.default) else None
        return replace(field, options=options, default=default)
    first = options[0].value if isinstance(options[0], Option) else options[0]
    ticked = [each for each in field.default if _may_pick(world, who, each)]
    return replace(field, options=options, default=ticked or ([first] if field.default else []))


def _needed(move: Action, field: Pick | Tick) -> bool:
    if isinstance(field, Pick):
        return not (field.optional or field.when)
    return field.required or bool(field.default) or move.keys[field.key].required


def _blind(world: World, move: Action, args: Mapping[str, object]) -> bool:
    who, *given = (args.get(key) for key in move.aims)
    eye = _figure(world, who)
    targets = (each for value in given for each in (value if isinstance(value, list | tuple) else [value]))
    return eye is not None and not all(_may_pick(world, eye, each) for each in targets)


def _may_pick(world: World, who: Figure, value: object) -> bool:
    target = _figure(world, value.value if isinstance(value, Option) else value)
    return target is None or bool(seen_by(world, who, [target]))


def _figure(world: World, value: object) -> Figure | None:
    figure: Figure | None = world.state.figure(value) if isinstance(value, str) else None
    return value if isinstance(value, Figure) else figure
