"""A campaign's maps: finding and saving their plans, and describing their tiles."""

import hashlib
import mimetypes
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from importlib import resources
from itertools import chain, count

from critical_table.content.entries import stored
from critical_table.content.values import Json, dump, load
from critical_table.engine.cloning import clone
from critical_table.engine.scripted import Scripted
from critical_table.errors import BadInput, Refused
from critical_table.kit import TableState
from critical_table.kit.mat import refit
from critical_table.kit.mat.looking import regrid
from critical_table.kit.mat.plans import PLAIN, all_plans, plain_mat
from critical_table.kit.mat.sight import area_known
from critical_table.maps import fitting
from critical_table.maps.keeping import kept_with_plan
from critical_table.maps.limits import INK_MARGIN, INK_PER_SQUARE, TILE, levels_for
from critical_table.maps.plan import MAPS, DoorState, Plan
from critical_table.table.campaign import Campaign, Flight
from critical_table.table.play import feed
from critical_table.table.seats import GM_SEAT, Seat

#: The bounds of a tile's pixels a square.
_BLURRIEST, _SHARPEST = 16, 400
_MISSING = "There is no such map. It may have been deleted or put away."
_sizes: dict[object, tuple[int, int] | None] = {}


class NoSuchMap(BadInput):
    """Or none that this seat may know of."""


def every(campaign: Campaign) -> list[Plan]:
    """The plain mat is among them once it has been used, and so is a map that came with the game."""
    state, shelf = campaign.state, campaign.content[MAPS]
    unused = {each.id for each in shelf.every if not shelf.is_own(each.name)} - {
        each.id for each in shelf.added
    }
    unused -= {state.mat.map, *state.mats_put_away}
    return [each for id_, each in all_plans(state, campaign.content).items() if id_ not in unused]


def find(campaign: Campaign, map_id: str) -> Plan:
    plan = all_plans(campaign.state, campaign.content).get(map_id)
    if plan is None:
        raise NoSuchMap(_MISSING)
    return plan


def unused_name(campaign: Campaign, name: str) -> str:
    """The name, numbered if a map has it."""
    numbered = (f"{name[:74].strip()} {number}" for number in count(2))
    return next(each for each in chain([name], numbered) if not campaign.content[MAPS].find(each))


def fresh_id(campaign: Campaign, name: str) -> str:
    """Never that of a deleted map, of which play may remember things."""
    return "m" + hashlib.sha256(f"{campaign.revision} {name}".encode(errors="replace")).hexdigest()[:11]


def save(campaign: Campaign, plan: Plan, label: str, state: TableState | None = None) -> Plan:
    """Store it, in place of the map with its id, as one step. Returns it as stored, with an id.

    `state` is a changed copy of the campaign's, to go in the same step.
    """
    with campaign.writing():
        plan = load(Plan, dump(replace(plan, id=plan.id or fresh_id(campaign, plan.name))))
        namesake = campaign.content[MAPS].find(plan.name)
        if namesake and namesake.id != plan.id:
            raise BadInput(f'You already have a map called "{plan.name}". Choose another name.')
        _step(campaign, label, [plan], (), state)
        return find(campaign, plan.id)


def remove(campaign: Campaign, plan: Plan) -> None:
    with campaign.writing():
        shelf = campaign.content[MAPS]
        if shelf.find(plan.name) is plan and not shelf.is_own(plan.name):
            raise Refused(f"{plan.name} comes with the game, and cannot be deleted. Put it away instead.")
        _step(campaign, f"Delete the map {plan.name}", (), {plan.id})


def forget_explored(state: TableState, map_id: str) -> None:
    """For when other ground has come under the same squares, which the party may never have seen."""
    if state.mat.map == map_id:
        state.mat.explored = {}
    if kept := state.mats_put_away.get(map_id):
        state.mats_put_away[map_id] = replace(kept, mat=replace(kept.mat, explored={}))


def fit(campaign: Campaign, plan: Plan, fitted: Plan) -> Plan:
    """Save a plan whose grid has changed. Tokens stay on their places in the picture."""
    state, pixels = clone(campaign.state), pixels_of(campaign, plan) or (1, 1)
    if (fitted.width, fitted.height, fitted.crop) != (plan.width, plan.height, plan.crop):
        forget_explored(state, plan.id)
        if state.mat.on and (state.mat.map or PLAIN) == plan.id:
            state.mat.map = plan.id
            regrid(state.mat, fitted, fitting.mover(plan, fitted, pixels))
        elif kept := state.mats_put_away.get(plan.id):
            regrid(mat := clone(kept.mat), fitted, fitting.mover(plan, fitted, pixels))
            state.mats_put_away[plan.id] = replace(kept, mat=mat)
    return save(campaign, fitted, f"Fit the grid of {plan.name}", state)


def _step(
    campaign: Campaign,
    label: str,
    plans: Iterable[Plan],
    gone: Collection[str],
    state: TableState | None = None,
) -> None:
    game, kind = campaign.game, campaign.content[MAPS].kind
    before = campaign.content.added.get(kind.name, ())
    rows = {row.get("id"): row for row in before if row.get("id") not in gone}
    changed = {kind.name: list((rows | {plan.id: stored(kind, plan) for plan in plans}).values())}
    if changed[kind.name] == list(before) and state in (None, campaign.state):
        return
    ctx = Scripted(
        game, state or clone(campaign.state), game.library(campaign.content.added | changed), seed=0
    )
    game.settle(ctx)
    refit(ctx)
    flight = Flight("edit_map", {}, GM_SEAT)
    campaign.step(flight, label, ctx.state, changed)
    for told in ctx.events:
        feed.post(campaign, told, flight=flight.id)


def summary(campaign: Campaign, plan: Plan) -> Json:
    mat = campaign.state.mat
    return {
        "id": plan.id,
        "name": plan.name,
        "width": plan.width,
        "height": plan.height,
        "picture": bool(plan.picture),
        **{part: len(getattr(plan, part)) for part in ("walls", "doors", "lamps", "rooms")},
        "in_play": mat.on and (mat.map or PLAIN) == plan.id,
        "tiles": tiles_of(campaign, plan),
    }


def tiles_of(campaign: Campaign, plan: Plan) -> Json:
    """`per_square` is in the pixels of level 0. Ink may lie a `margin` of squares outside what is known."""
    crop = plan.picture and (plan.crop or (0, 0, *(pixels_of(campaign, plan) or (0, 0))))
    own = round(max((crop[2] - crop[0]) / plan.width, (crop[3] - crop[1]) / plan.height), 3) if crop else 0
    per_square = min(max(own, _BLURRIEST), _SHARPEST) if own else INK_PER_SQUARE
    secret = [] if own else sorted(_secret(campaign, plan))
    return {
        "version": _hash((_drawn(plan), secret)),
        "per_square": per_square,
        "levels": levels_for(max(plan.width, plan.height) * per_square),
        "size": TILE,
        "margin": 0 if own else INK_MARGIN,
    }


def _hash(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:12]


@kept_with_plan()
def _drawn(plan: Plan) -> str:
    """Of all that shows in its tiles."""
    stairs = [(each.at, each.facing) for each in plan.stairs]
    lines = (
        plan.walls,
        plan.windows,
        [each.line for each in plan.doors],
        [each.outline for each in plan.rooms],
    )
    inked = () if plan.picture else (lines, stairs, plan.water, plan.columns)
    return _hash((plan.width, plan.height, plan.picture, plan.crop, inked))


def _doors(campaign: Campaign, plan: Plan, *, believed: bool) -> dict[str, DoorState]:
    mat = campaign.state.mat
    return (mat.doors | mat.last_seen if believed else dict(mat.doors)) if mat.map == plan.id else {}


def _secret(campaign: Campaign, plan: Plan) -> frozenset[str]:
    """The doors that the party takes for wall."""
    changed = _doors(campaign, plan, believed=True)
    return frozenset(door.id for door in plan.doors if changed.get(door.id, door.state) == "secret")


def stored_picture(campaign: Campaign, name: str) -> tuple[bytes, str] | None:
    """With its media type. It may be one that the game ships."""
    found, shipped = campaign.store.picture(name), resources.files(campaign.game.package) / "pictures"
    for file in shipped.iterdir() if not found and shipped.is_dir() else ():
        if file.name == name:
            found = file.read_bytes(), mimetypes.guess_type(name)[0] or "application/octet-stream"
    return found


def pixels_of(campaign: Campaign, plan: Plan) -> tuple[int, int] | None:
    """The size of its whole picture, if it has one."""
    key = (campaign.store.path, plan.picture)
    if key not in _sizes and (found := plan.picture and stored_picture(campaign, plan.picture)):
        from critical_table.maps.tiles import size_of

        _sizes[key] = size_of(found[0])
    return _sizes.get(key)


def is_held_back(campaign: Campaign, picture: str) -> bool:
    """Whether a picture is the ground of a map or of a fogged mat, and is not being shown to the players whole."""
    state = campaign.state
    plain = plain_mat(state)
    ids = {each.id for each in campaign.content[MAPS].every if each.picture == picture}
    ids |= {PLAIN} if plain.picture == picture and plain.fog != "off" else set()
    if state.mat.on and state.mat.fog == "off" and (state.mat.map or PLAIN) in ids:
        return False
    return bool(ids) and not any(each.picture == picture for each in state.story.revealed)


@dataclass(frozen=True, slots=True)
class Shown:
    """A map as one seat may have it. `known` is None for all of it, and `doors` are those changed in play."""

    plan: Plan
    tiles: Json
    known: dict[str, str] | None
    doors: dict[str, DoorState]
    secret: frozenset[str]


def shown_to(campaign: Campaign, seat: Seat, map_id: str | None) -> Shown:
    """With no id, the map in play. That is the only one that a player can have, or learn of."""
    with campaign.reading():
        mat = campaign.state.mat
        in_play = mat.map or PLAIN if mat.on else None
        if map_id is None and in_play is None:
            raise Refused("No map is on the table. Put one there with use_map, and export again.")
        if not seat.gm and map_id not in (None, in_play):
            raise NoSuchMap(_MISSING)
        plan, known = find(campaign, map_id or in_play or ""), None if seat.gm else area_known(mat)
        doors = _doors(campaign, plan, believed=not seat.gm)
        return Shown(plan, tiles_of(campaign, plan), known, doors, _secret(campaign, plan))
