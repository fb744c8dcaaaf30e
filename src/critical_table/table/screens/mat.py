"""The mat as one seat may see it. This is where the unexplored part of a map drops out."""

from collections.abc import Collection
from itertools import pairwise
from typing import Any, cast

from critical_table.engine.exact import preview
from critical_table.kit import Combatant, Context, View, move_token
from critical_table.kit.mat import MOVES, doors, laying, lurkers, sight
from critical_table.kit.mat.marks import known_marks
from critical_table.kit.mat.plans import Ground, all_plans, door_state, ground_of, is_dark
from critical_table.kit.mat.routes import paces
from critical_table.kit.mat.sight import Area, around, within
from critical_table.kit.state import Sleeper, Spot
from critical_table.maps.plan import MAPS
from critical_table.table.campaign import Campaign
from critical_table.table.files import maps
from critical_table.table.screens import mat_shapes as shapes
from critical_table.table.screens.faces import face_for
from critical_table.table.screens.previews import scratch_of
from critical_table.table.seats import Seat


def known_area(campaign: Campaign, seat: Seat) -> Area | None:
    """What of the map in play this seat may be sent. None is everything."""
    return None if seat.gm else sight.area_known(campaign.state.mat)


def drawn_mat(campaign: Campaign, view: View[Any], seen: Collection[str]) -> shapes.Mat | None:
    """`seen` are the figures that have a token."""
    game, mat, ground = campaign.game, view.state.mat, ground_of(view)
    if not mat.on:
        return None
    shown = sight.area_shown(game, view.state, ground) if ground else None
    figures = [each for each in view.state.figures() if each.id in seen and each.id in mat.spots]
    drawn: shapes.Mat = {
        "width": mat.width,
        "height": mat.height,
        "unit": game.mat_unit,
        "move_ring": game.move_ring,
        "picture": "" if ground else mat.picture,
        "tokens": [_token(campaign, view, ground, shown, figure) for figure in figures],
    }
    if marks := list(mat.marks if view.gm else known_marks(mat)):
        drawn["marks"] = [
            {
                "points": list(mark.points),
                "radius": mark.radius,
                "colour": mark.colour,
                "mine": view.gm or mark.by == view.seat,
            }
            for mark in marks
        ]
    if ground:
        drawn["map"] = (_whole_map if view.gm else _known_map)(campaign, view, ground, shown)
    return drawn


def _token(
    campaign: Campaign, view: View[Any], ground: Ground | None, shown: Area | None, figure: Combatant
) -> shapes.Token:
    game, mat = campaign.game, view.state.mat
    x, y = mat.spots[figure.id]
    token: shapes.Token = {
        "id": figure.id,
        "x": x,
        "y": y,
        "movable": view.controls(figure) or figure.id in view.led,
        "reach": dict(game.reach(view, figure)) if view.knows(figure) else {},
    }
    if mat.sizes.get(figure.id, 1) != 1:
        token["size"] = mat.sizes[figure.id]
    if figure.unseen:
        token["unseen"] = True
    if ground is None:
        return token
    hero = figure.id in view.state.heroes
    if is_dark(mat, ground.plan) and (hero or figure.id in mat.lights):
        token["light"] = mat.lights.get(figure.id, sight.TORCH)
    area = None if view.gm else sight.area_known(mat) if hero else shown
    whole = list(mat.trails.get(figure.id, ()))
    trail = (
        campaign.derived(view.state, ("trail", figure.id), lambda: _last_part(whole, area))
        if area is not None
        else whole
    )
    if len(trail) > 1 and trail[-1] == (x, y):
        token["trail"] = trail
    return token


def _last_part(trail: list[Spot], area: Area) -> list[Spot]:
    """From the corner after which it never leaves the area."""
    for index, leg in reversed(list(enumerate(pairwise(trail), 1))):
        if not all(within(area, around(spot)) for spot in paces(leg, 1)):
            return trail[index:]
    return trail


def _map(campaign: Campaign, view: View[Any], ground: Ground, shown: Area | None) -> shapes.MapInPlay:
    mat, plan = view.state.mat, ground.plan
    lamps = (lamp for lamp in plan.lamps if view.gm or within(shown, around(lamp.at)))
    return {
        "id": mat.map,
        "tiles": cast(shapes.MapTiles, maps.tiles_of(campaign, plan)),
        "fog": mat.fog,
        "dark": is_dark(mat, plan),
        "explored": sight.area_known(mat),
        "sight": shown,
        "doors": [],
        "stairs": [],
        "lamps": [{"at": lamp.at, "reach": lamp.reach, "colour": lamp.colour} for lamp in lamps],
    }


def _known_map(campaign: Campaign, view: View[Any], ground: Ground, shown: Area | None) -> shapes.MapInPlay:
    """Nothing here has an id, which might tell how many others there are."""
    mat, plan = view.state.mat, ground.plan
    drawn, own = _map(campaign, view, ground, shown), sorted(view.own & mat.spots.keys())
    known = campaign.derived(view.state, "doors", lambda: list(doors.known_doors(mat, plan)))
    for door, state in known:
        drawn["doors"].append({"line": door.line, "state": state, "bars": door.bars})
        if beside := [id_ for id_ in own if doors.within_reach(ground, mat, id_, door)]:
            drawn["doors"][-1]["beside"] = beside
    for stairs in laying.known_stairs(mat, plan):
        drawn["stairs"].append({"at": stairs.at, "facing": stairs.facing})
        if beside := [id_ for id_ in own if laying.at_the_stairs(ground, mat.spots[id_], stairs)]:
            drawn["stairs"][-1]["beside"] = beside
    return drawn


def _whole_map(campaign: Campaign, view: View[Any], ground: Ground, shown: Area | None) -> shapes.MapInPlay:
    game, mat, plan = campaign.game, view.state.mat, ground.plan
    drawn, plans = _map(campaign, view, ground, shown), all_plans(view.state, view.content)
    drawn["name"] = plan.name
    drawn["edition"] = campaign.snapshot["content"].get(view.content[MAPS].kind.name, "")
    drawn["doors"] = [{"line": d.line, "state": door_state(mat, d), "bars": d.bars} for d in plan.doors]
    drawn["stairs"] = [
        {"at": each.at, "facing": each.facing, "to": plans[each.to].name if each.to in plans else ""}
        for each in plan.stairs
    ]
    drawn["lurkers"] = [
        {"id": each.id, "name": name, "face": face_for(game, name, hero=False), "at": each.at}
        for each in lurkers.waiting(mat, plan)
        for name in [each.name if isinstance(each, Sleeper) else each.foe]
    ]
    return drawn


def public_mat(mat: shapes.Mat | None) -> dict[str, Any] | None:
    """Without what only the pages need."""
    if mat is None or "map" not in mat:
        return cast(dict[str, Any] | None, mat)
    return {**mat, "map": {key: part for key, part in mat["map"].items() if key not in ("id", "tiles")}}


def way_ahead(
    campaign: Campaign, seat: Seat, who: str, x: float, y: float, *, partway: bool = False
) -> dict[str, Any]:
    """The `route` that a token would walk, as far as this seat can know, or the `error` that it would meet."""
    view, move = campaign.view(seat), MOVES.of(move_token)
    args = move.read({"who": who, "x": x, "y": y, "partway": partway}, view.state.figures(), view)
    route: list[Spot] = []

    def rule(ctx: Context[Any]) -> None:
        mat = ctx.state.mat
        start = mat.spots.get(args["who"])
        move.run(ctx, args, ctx.state.figures())
        route[:] = mat.trails.get(args["who"]) or (start, mat.spots[args["who"]])

    ahead = preview(
        campaign.game, scratch_of(campaign, view.state), campaign.content, rule, (), by_gm=seat.gm
    )
    return {"route": route, "error": str(ahead.error) if ahead.error else None}
