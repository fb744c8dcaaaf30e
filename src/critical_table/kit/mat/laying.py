"""Laying out the mat or a map, and putting it away as it stands."""

from dataclasses import replace
from math import dist
from typing import Annotated, Any

from pydantic import Field

from critical_table.content import Name
from critical_table.engine import GM, Actions, Context, Refused
from critical_table.engine.cloning import clone
from critical_table.errors import unknown
from critical_table.kit import cast
from critical_table.kit.game import game_of
from critical_table.kit.mat import looking
from critical_table.kit.mat.doors import REACH
from critical_table.kit.mat.placing import free_test, on_mat, place, start_of
from critical_table.kit.mat.plans import (
    PLAIN,
    PLAIN_NAME,
    Ground,
    all_plans,
    ground_of,
    require_ground,
    stored_plans,
)
from critical_table.kit.mat.routes import measure
from critical_table.kit.mat.sight import area_known, within
from critical_table.kit.names import find
from critical_table.kit.numbering import number
from critical_table.kit.permissions import gm_allows
from critical_table.kit.state import Combatant, Mat, PutAway, Spot
from critical_table.kit.storing import restored, stored
from critical_table.kit.veils import follow_switch
from critical_table.maps.plan import Plan, Stairs

MOVES = Actions()
Side = Annotated[float, Field(ge=6, le=200)]


@MOVES.add("Battle mat")
def set_mat(
    ctx: Context[Any],
    on: bool = True,
    width: Side | None = None,
    height: Side | None = None,
    picture: Annotated[str, Field(max_length=80)] | None = None,
) -> None:
    """Taking the mat away keeps its picture; `picture="none"` removes that.

    A token that a smaller mat leaves outside goes to the edge or, if that spot is taken, to its side's ranks.
    A map on the table is put away as it stands, unless nothing else is asked for.
    """
    state = ctx.state
    if state.mat.map and on and not (width or height or picture):
        ctx.tell("A map is on the table already.", to=GM, tone="detail")
        return
    if state.mat.on and not on:
        game_of(ctx).leave_mat(ctx)
    if state.mat.map and (not on or state.mat.map != PLAIN or PLAIN in stored_plans(ctx.content)):
        put_away(ctx, foes_follow=state.fight.on)
        if on:
            _take_out(ctx, "")
    elif on and not state.mat.on and PLAIN in state.mats_put_away and not state.mat.map:
        _take_out(ctx, "")
    mat = state.mat
    was_on, old_picture, old_spots = mat.on, mat.picture, mat.spots if on else {}
    before = mat.width, mat.height, mat.picture
    mat.on, mat.width, mat.height = on, width or mat.width, height or mat.height
    mat.picture = "" if picture == "none" else picture or mat.picture
    if before != (mat.width, mat.height, mat.picture):
        mat.explored = {}
    mat.spots = {id_: spot for id_, spot in old_spots.items() if spot == on_mat(state, spot)}
    for id_, spot in old_spots.items():
        figure, edge = state.figure(id_), on_mat(state, spot)
        if figure and id_ not in mat.spots and free_test(state, figure)(edge):
            mat.spots[id_] = edge
    _place_all(ctx)
    if not (on and was_on):
        ctx.tell("The battle mat is on the table." if on else "The battle mat is put away.", tone="detail")
    elif mat.picture and mat.picture != old_picture:
        ctx.tell("The battle mat has a new picture.", tone="detail")
    else:
        size = f"{measure(ctx, f'{mat.width:g}')} by {measure(ctx, f'{mat.height:g}')}"
        ctx.tell("The battle mat is {size}.", size=size, tone="detail")


@MOVES.add("Put a map on the table")
def use_map(ctx: Context[Any], map: Name, foes_follow: bool | None = None) -> None:
    """With the party on it, where they last stood. Foes stay on the map that they are on, unless a fight is on."""
    plans = all_plans(ctx.state, ctx.content)
    plan = plans.get(map) or find(map, reversed(plans.values()))
    if plan is None and map.casefold() not in (PLAIN, PLAIN_NAME.casefold()):
        raise unknown("map called", map, [each.name for each in plans.values()])
    follow = ctx.state.fight.on or not ctx.state.mat.map if foes_follow is None else foes_follow
    _lay_out(ctx, plan or Plan(name=PLAIN_NAME, id=PLAIN), None, foes_follow=follow)
    ctx.tell("A map is on the table.", tone="detail")


@MOVES.add("Take the stairs", actor="who")
def take_stairs(ctx: Context[Any], x: float, y: float, who: Combatant | None = None) -> None:
    """The party goes by the stairs nearest to that point, and comes out by those that lead back, if there are any."""
    state, mat, ground = ctx.state, ctx.state.mat, require_ground(ctx)
    flights = known_stairs(mat, ground.plan) if not ctx.by_gm else ground.plan.stairs
    stairs = min(flights, key=lambda each: dist(each.at, (x, y)), default=None)
    if stairs is None:
        raise Refused("There are no stairs here. The GM can add some by editing the map.")
    if who and not ctx.by_gm:
        if not at_the_stairs(ground, mat.spots[who.id], stairs):
            raise Refused("Those stairs are out of reach. Move to them first.")
        if not gm_allows(ctx, who, "lead the party by the stairs") or ctx.previewing:
            return
    plan = all_plans(state, ctx.content).get(stairs.to)
    if plan is None:
        fix = "Find another way." if ctx.narrated else "The GM can choose one by editing this map."
        raise Refused(f"These stairs lead to no map yet. {fix}")
    alike = [each for each in ground.plan.stairs if each.to == stairs.to]
    back = [each for each in plan.stairs if each.to == mat.map and each is not stairs]
    arrival = back[min(alike.index(stairs), len(back) - 1)].at if back else start_of(plan)
    _lay_out(ctx, plan, arrival, foes_follow=False)
    ctx.tell("The party takes the stairs.")


def at_the_stairs(ground: Ground, spot: Spot, stairs: Stairs) -> bool:
    return dist(spot, stairs.at) <= 1 + REACH and ground.clear(spot, stairs.at)


def known_stairs(mat: Mat, plan: Plan) -> tuple[Stairs, ...]:
    return tuple(each for each in plan.stairs if within(area_known(mat), [each.at]))


def _lay_out(ctx: Context[Any], plan: Plan, arrival: Spot | None, *, foes_follow: bool) -> None:
    game, state, id_ = game_of(ctx), ctx.state, plan.id or plan.name
    if not state.mat.on or id_ != (state.mat.map or PLAIN):
        if state.fight.on and not foes_follow:
            game.end_fight(ctx)
        put_away(ctx, foes_follow=foes_follow)
        if id_ not in state.mats_put_away:
            state.mats_put_away[id_] = PutAway(Mat(fog="sight" if plan.walls else "off"))
        _take_out(ctx, id_)
    mat = state.mat
    plain = id_ == PLAIN and PLAIN not in stored_plans(ctx.content) and mat.fog == "off"
    mat.on, mat.map = True, "" if plain else id_
    for figure in state.figures() if arrival else ():
        if figure.id in state.heroes or game.is_friend(state, figure):
            mat.spots.pop(figure.id, None)
    if ground := ground_of(ctx):
        looking.fit(ctx, ground)
    _place_all(ctx, arrival)


def _place_all(ctx: Context[Any], arrival: Spot | None = None) -> None:
    state = ctx.state
    for hero in state.heroes.values():
        place(ctx, hero, arrival)
    for foe in sorted(state.foes.values(), key=lambda each: each.hidden):
        foe.out_of_sight &= foe.id in state.mat.spots
        place(ctx, foe)


def put_away(ctx: Context[Any], *, foes_follow: bool) -> None:
    """Keep what is on the table for when it comes back. What is left is the plain mat, not in use."""
    state, mat = ctx.state, ctx.state.mat
    if not (mat.on or mat.map):
        kept = state.mats_put_away.get(PLAIN, PutAway(Mat()))
        plain = replace(kept.mat, width=mat.width, height=mat.height, picture=mat.picture)
        state.mats_put_away[PLAIN] = replace(kept, mat=plain)
        return
    staying = [] if foes_follow else cast.enemies(ctx)
    as_left = replace(clone(mat), trails={})
    state.mats_put_away[mat.map or PLAIN] = PutAway(as_left, tuple(map(stored, staying)))
    for foe in staying:
        cast.dismiss(ctx, foe)
    if staying:
        ctx.tell("Left on the map: {foes}.", foes=staying, to=GM, tone="detail")
    plain = state.mats_put_away.get(PLAIN, PutAway(Mat())).mat
    state.mat = Mat(False, plain.width, plain.height, plain.picture)
    state.mat.sizes, state.mat.lights, state.mat.unmet = mat.sizes, mat.lights, mat.unmet


def _take_out(ctx: Context[Any], id_: str) -> None:
    """Sizes and lights go with their figures from map to map."""
    game, state, old = game_of(ctx), ctx.state, ctx.state.mat
    kept = state.mats_put_away.pop(id_ or PLAIN, PutAway(Mat()))
    mat = state.mat = replace(clone(kept.mat), on=False)
    if id_ in ("", PLAIN):
        mat.width, mat.height, mat.picture = old.width, old.height, old.picture
    if not id_ and (mat.fog == "off" or PLAIN in stored_plans(ctx.content)):
        mat.map = ""
    if len(state.figures()) + len(kept.foes) > cast.MOST_FIGURES:
        raise Refused(
            f"With that map's foes there would be over {cast.MOST_FIGURES} figures. Remove some first."
        )
    foes = [restored(game_of(ctx).state_type, "foes", each) for each in kept.foes]
    back = {foe.id for foe in foes}
    mat.sizes = {key: size for key, size in mat.sizes.items() if key in back} | old.sizes
    mat.lights, mat.unmet = old.lights, [key for key in mat.unmet if key in back] + old.unmet
    mat.spots = {key: spot for key, spot in mat.spots.items() if key in back or state.figure(key)}
    for foe in foes:
        state.foes[foe.id] = foe
        follow_switch(ctx, foe)
        number(ctx, foe)
        game.arrive(ctx, foe)
