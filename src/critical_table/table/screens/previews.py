"""What a move would do, as one seat may know it: sums, notes and exact odds."""

import json
from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any, cast

from critical_table.engine import Context, Viewer
from critical_table.engine.actions import Action
from critical_table.engine.exact import Preview, preview
from critical_table.engine.scratch import Scratch
from critical_table.errors import BadInput, BadValues, NotAllowed, TableError
from critical_table.kit import TableState, find
from critical_table.kit.adventures import Step, whereabouts
from critical_table.kit.adventures.running import run_step
from critical_table.kit.adventures.upkeep import odds_of_step
from critical_table.kit.secret_checks import odds_by_hero
from critical_table.table.campaign import Campaign
from critical_table.table.screens import shapes
from critical_table.table.seats import Seat

_TONES: dict[str, shapes.Shade] = {
    "critical": "special",
    "critical_success": "special",
    "success": "fine",
    "hit": "fine",
    "failure": "poor",
    "miss": "poor",
    "critical_failure": "worst",
    "fumble": "worst",
}


def look_ahead(campaign: Campaign, seat: Seat, action: str, typed: Mapping[str, object]) -> shapes.Ahead:
    """`odds` is None for a move with no roll, and where the GM has hidden one of its inputs."""
    seat.require_voice()
    game, whose = campaign.game, ("view", seat.id, seat.gm, *seat.characters)
    viewer = campaign.remembered(whose, lambda: campaign.view(seat))
    state = viewer.state
    move = game.actions[action]
    try:
        args = _read(move, typed, state, viewer)
    except NotAllowed:
        raise
    except TableError as error:
        return {
            "odds": None,
            "exact": True,
            "notes": [],
            "would": [],
            "error": str(error),
            "faults": _faults(error),
        }

    outcomes, ids = outcomes_of(campaign, move, args), _named(move, args)

    def rule(ctx: Context[Any]) -> None:
        ctx.seat, ctx.narrated = seat.id, campaign.roster.narrated
        move.run(ctx, args, map(ctx.state.figure, ids))

    def work() -> Preview:
        return preview(game, scratch_of(campaign, state), campaign.content, rule, outcomes, by_gm=seat.gm)

    ahead = campaign.derived(state, ("preview", move.name, json.dumps(args, sort_keys=True), seat.id), work)
    veiled = not all(viewer.knows(state.figure(id_)) for id_ in ids)
    secret = not seat.gm and (ahead.secret or veiled)
    notes = [] if secret else [each for each in ahead.notes if each.reaches(viewer)]
    return {
        "odds": None if secret or ahead.odds is None else {name: str(p) for name, p in ahead.odds.items()},
        "exact": ahead.exact,
        "hidden": secret and bool(outcomes),
        "notes": [{"text": each.words(viewer), "tone": each.tone} for each in notes],
        "would": [each.words(viewer) for each in ahead.events] if seat.gm and not outcomes else [],
        "error": str(ahead.error) if ahead.error else None,
        "faults": _faults(ahead.error),
    }


def scratch_of(campaign: Campaign, state: TableState) -> Scratch[TableState]:
    """The one that all previews of this state share."""
    return campaign.derived(state, "scratch", lambda: Scratch(state))


def _named(move: Action, args: Mapping[str, Any]) -> list[Any]:
    """What was given for the keys that take figures."""
    values = [args[name] for name, key in move.keys.items() if key.figure_types and args.get(name)]
    return [each for value in values for each in (value if isinstance(value, list) else [value])]


def _read(move: Action, typed: Mapping[str, object], state: Any, viewer: Viewer) -> dict[str, Any]:
    """A form names figures by id, which needs no search of the table. A name or a mistake does."""
    figures = [state.figure(str(each)) for each in _named(move, typed)]
    if all(figures) and typed.keys() <= move.keys.keys():
        with suppress(TableError):
            return move.read(typed, list({each.id: each for each in figures}.values()), viewer)
    return move.read(typed, state.figures(), viewer)


def outcomes_of(campaign: Campaign, move: Action, args: Mapping[str, Any]) -> tuple[str, ...]:
    """A prepared step has the odds of the first of its moves that has any, such as a trap's."""
    step = _step(campaign, move, args)
    known = {each.name: each.outcomes for each in campaign.game.actions} if step else {}
    return next(filter(None, (known.get(each.action) for each in step.moves)), ()) if step else move.outcomes


def _faults(error: TableError | None) -> list[shapes.Fault]:
    return cast(list[shapes.Fault], error.faults) if isinstance(error, BadValues) else []


def with_chances(ahead: shapes.Ahead) -> shapes.Preview:
    """Adds the odds in the form that a screen draws."""
    return cast(shapes.Preview, {**ahead, "chances": chances_of(ahead["odds"] or {})})


def party_odds(
    campaign: Campaign, seat: Seat, action: str, typed: Mapping[str, object]
) -> list[shapes.HeroOdds]:
    """Each hero's odds, if this is the GM's call for a check, or a prepared step that makes one."""
    game, state = campaign.game, campaign.state
    if not (seat.gm and game.calling):
        return []
    move, found = game.actions[action], {}
    if step := _step(campaign, move, typed):
        found = odds_of_step(game, state, campaign.content, step)
    elif move.rule is game.calling.move:
        with suppress(TableError):
            args = move.read(typed, state.figures(), campaign.viewer(seat))
            found = odds_by_hero(game, state, campaign.content, args)
    return [
        {"id": id_, "chances": chances_of({name: str(p) for name, p in odds.items()})}
        for id_, odds in found.items()
    ]


def _step(campaign: Campaign, move: Action, args: Mapping[str, object]) -> Step | None:
    here = whereabouts(campaign.state.story, campaign.content) if move.rule is run_step else None
    return find(str(args.get("step", "")), here[1].steps) if here else None


def odds_of(campaign: Campaign, seat: Seat, action: str, typed: Mapping[str, object]) -> dict[str, Any]:
    ahead = look_ahead(campaign, seat, action, typed)
    if ahead["error"]:
        raise BadInput(ahead["error"])
    heroes = {
        campaign.state.heroes[each["id"]].name: {one["outcome"]: one["fraction"] for one in each["chances"]}
        for each in party_odds(campaign, seat, action, typed)
    }
    return {"odds": ahead["odds"], "exact": ahead["exact"], "heroes": heroes}


def chances_of(odds: Mapping[str, str]) -> list[shapes.Chance]:
    return [
        {
            "outcome": name,
            "label": name.replace("_", " "),
            "chance": float(Fraction(p)),
            "fraction": p,
            "tone": _tone(name, place, len(odds)),
        }
        for place, (name, p) in enumerate(odds.items())
    ]


def _tone(outcome: str, place: int, count: int) -> shapes.Shade:
    """Outcomes are listed best first, so those that are not among the usual ids go by their place."""
    poor = place == count - 1 or outcome == "resisted"
    return _TONES.get(outcome) or ("fine" if place == 0 else "poor" if poor else "mixed")
