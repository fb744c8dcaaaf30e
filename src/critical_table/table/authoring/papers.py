"""An adventure for printing: its scenes as the editor shows them, and its maps for the GM and for the players."""

from math import sqrt

import shapely

from critical_table.content.values import Json
from critical_table.kit.adventures import ADVENTURES
from critical_table.kit.adventures.pages.writing import page_of
from critical_table.kit.mat.doors import shows_in
from critical_table.kit.names import find, find_room
from critical_table.maps import known
from critical_table.maps.editing.floors import shape
from critical_table.maps.ground import Ground
from critical_table.maps.plan import MAPS, Plan
from critical_table.maps.survey import split_by_secrets
from critical_table.maps.tiles import as_webp
from critical_table.table.authoring.proofs import proof
from critical_table.table.campaign import Campaign
from critical_table.table.files import map_pixels, maps

#: About 200 dots to the inch on a full page.
_PIXELS, _MOST_TO_A_SQUARE = 2_600_000, 64


def of_adventure(campaign: Campaign, name: str) -> Json:
    with campaign.reading():
        game, content = campaign.game, campaign.content
    adventure = content[ADVENTURES][name]
    plans = [
        plan for each in dict.fromkeys(e.map for e in adventure.scenes) if (plan := content[MAPS].find(each))
    ]
    page = proof(game, content, page_of(game, content, adventure), adventure.name)
    scenes = page.get("scenes", [])
    for scene in scenes:
        plan = find(scene["map"], plans)
        keyed = [each for each in plan.rooms if each.name or each.notes] if plan else []
        room = find_room(scene["room"], keyed) if scene["room"] else None
        scene["number"] = keyed.index(room) + 1 if room else None
    return {
        "name": adventure.name,
        "summary": page.get("summary"),
        "scenes": scenes,
        "maps": list(map(_chart, plans)),
    }


def _chart(plan: Plan) -> Json:
    """What is drawn over the picture. Doors that are `known` are on the players' map too."""
    area = _known(plan, players=True)
    keyed = [shape(each.outline) for each in plan.rooms if each.name or each.notes]
    middles = [None if each.is_empty else each.point_on_surface().coords[0] for each in keyed]
    return {
        "id": plan.id or plan.name,
        "name": plan.name,
        "width": plan.width,
        "height": plan.height,
        "start": plan.start,
        "doors": [
            {"line": each.line, "state": each.state, "known": each.state != "secret" and shows_in(area, each)}
            for each in plan.doors
        ],
        "rooms": [{"number": n, "at": at} for n, at in enumerate(middles, 1) if at],
    }


def _known(plan: Plan, *, players: bool) -> dict[str, str] | None:
    """Ink is cut to its floor, which spares the printer. Players get nothing that lies behind a secret door."""
    floors = [shape(each.outline) for each in plan.rooms if not plan.picture]
    if players and any(each.state == "secret" for each in plan.doors):
        openly, hidden = split_by_secrets(plan)
        middles = shapely.STRtree([shapely.Point(x + 0.5, y + 0.5) for x, y in hidden])
        floors = [each for each in floors if not len(middles.query(each, "contains"))]
        floors = floors or [shapely.box(x, y, x + 1, y + 1) for x, y in openly]
    return known.of(shapely.union_all(floors), plan.width, plan.height) if floors else None


def picture(campaign: Campaign, map_id: str, players: bool) -> bytes:
    with campaign.reading():
        plan = maps.find(campaign, map_id)
        per_square = maps.tiles_of(campaign, plan)["per_square"]
    secret = frozenset(each.id for each in plan.doors if each.state == "secret")
    ground = Ground(
        plan, map_pixels.picture_of(campaign, plan), per_square, secret, _known(plan, players=players)
    )
    return as_webp(ground.whole(min(_MOST_TO_A_SQUARE, round(sqrt(_PIXELS / plan.width / plan.height)))))
