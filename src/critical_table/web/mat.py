"""What a page asks about the mat beside its screen."""

from typing import Annotated

from fastapi import APIRouter, Query

from critical_table.content.values import Json
from critical_table.table.screens import mat, views
from critical_table.table.seats import TV_SEAT
from critical_table.web.deps import AsGM, Seated, busy

router = APIRouter(include_in_schema=False)
Inches = Annotated[float, Query(allow_inf_nan=False)]


@router.get("/mat/players")
def players_view(visit: AsGM) -> Json:
    """Exactly what the TV is sent."""
    with visit.campaign.reading():
        parts = views.drawn(visit.campaign, visit.campaign.seat(TV_SEAT)).parts
        return {"mat": parts["mat"], "cards": parts["cards"], "revision": visit.campaign.revision}


@router.get("/mat/route")
@busy
def route(visit: Seated, who: str, x: Inches, y: Inches, partway: bool = False) -> Json:
    with visit.campaign.reading(), visit.campaign.turn():
        return mat.way_ahead(visit.campaign, visit.campaign.seat(visit.seat.id), who, x, y, partway=partway)
