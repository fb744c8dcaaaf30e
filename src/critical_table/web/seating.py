"""Routes for inviting players and sorting out seats."""

from typing import Annotated, Literal

import segno
from fastapi import APIRouter, Request
from pydantic import Field
from starlette.concurrency import run_in_threadpool

from critical_table.content import Name
from critical_table.content.values import Json
from critical_table.errors import NotAllowed
from critical_table.table import coaching, opening, seating
from critical_table.table.screens.views import game_look
from critical_table.table.seats import GM_SEAT, TV_SEAT, Seat, new_key
from critical_table.web import tunnel
from critical_table.web.deps import AsHost, Command, Invited, Seated, Visit, venue_of
from critical_table.web.served import Served
from critical_table.web.venue import table_path

router = APIRouter(include_in_schema=False)


class Which(Command):
    seat: str | None = None


class Named(Which):
    name: Name | None = None


class Join(Named):
    """`leaving` is the key of the seat that this phone has now.

    `knock` is its secret while it asks the GM for a taken one or, as someone `new`, for any other.
    With `withdrawn`, it asks no longer.
    """

    new: bool = False
    withdrawn: bool = False
    leaving: str | None = None
    knock: Annotated[str, Field(min_length=16, max_length=80)] | None = None


class Admit(Command):
    knock: str
    admit: bool = True


class Adjust(Named):
    claim: str | None = None
    real_dice: bool | None = None
    bot: bool | None = None
    notes: Annotated[str, Field(max_length=20_000)] | None = None
    forget: str | None = None
    leave: bool | None = None


class Give(Which):
    character: str


class Settings(Command):
    joining: bool | None = None
    admitting: bool | None = None
    reckless: bool | None = None
    bots: str | None = None
    cunning: bool | None = None
    coach: bool | None = None
    name: Name | None = None
    new_links: bool = False
    opening: Literal[False] | None = None


class Far(Command):
    open: bool


def _must_ask(served: Served, request: Request) -> bool:
    reached = request.scope["server"][0]
    return served.campaign.roster.admitting or venue_of(request).network.may_be_far(reached)


@router.get("/join")
def seats_on_offer(served: Invited, request: Request) -> Json:
    campaign = served.campaign
    with campaign.reading():
        about = {
            "name": campaign.gathering.name,
            "game": game_look(campaign.game),
            "joining": campaign.roster.joining,
            "admitting": _must_ask(served, request),
        }
        return about | {"seats": seating.on_offer(campaign, served.online) if campaign.roster.joining else []}


@router.post("/join")
def join(served: Invited, request: Request, body: Join) -> Json:
    campaign = served.campaign
    if body.knock:
        with campaign.reading():
            reply = served.door.knock(body.knock, body.seat or "", (body.name or "") if body.new else None)
            if body.withdrawn:
                served.door.withdraw(body.knock)
        served.announce(GM_SEAT)
        return reply
    with campaign.writing():
        # A player who has been let in may change seats. Only they can repeat that request, to get its reply.
        must_ask = _must_ask(served, request)
        once = f"join {body.once!a} {body.leaving!a}" if must_ask else f"join {body.once!a}"
        seat = campaign.roster.seats.get(campaign.store.recall(once) or "") if body.once else None
        if seat is None or not seat.occupied:
            leaving = campaign.roster.by_key(body.leaving) if body.leaving else None
            leaving = leaving and campaign.roster.player(leaving.id)
            if must_ask and not leaving:
                raise NotAllowed(
                    "The GM lets each new player in. Choose your seat again, and they are asked."
                )
            seat = seating.join(campaign, body.seat, body.name, served.online, leaving)
            if body.once and campaign.store.recall(once) is None:
                campaign.store.remember(once, seat.id)
    served.announce()
    return {"key": seat.key}


@router.post("/seat")
def adjust(visit: Seated, body: Adjust) -> Json:
    changes = body.model_dump(exclude_none=True, exclude={"seat", "request_id", "claim"})

    def change(seat: Seat) -> None:
        seating.adjust(visit.campaign, seat, body.seat, changes)
        if body.claim:
            visit.served.door.claim(seat, body.claim)

    return visit.announced(visit.table.write(change, visit.seat), quietly="notes" in changes)


@router.post("/seats/admit")
def admit(visit: AsHost, body: Admit) -> Json:
    served = visit.served
    return visit.write(lambda _: served.door.answer(body.knock, body.admit, served.online), body)


@router.post("/seats/give")
def give(visit: AsHost, body: Give) -> Json:
    return visit.write(
        lambda _: seating.give(visit.campaign, visit.table.hero(body.character), body.seat), body
    )


@router.post("/seats/free")
def free(visit: AsHost, body: Which) -> Json:
    return visit.write(lambda _: seating.free(visit.campaign, body.seat), body)


@router.post("/seats/remove")
def remove(visit: AsHost, body: Which) -> Json:
    return visit.write(lambda _: seating.remove(visit.campaign, body.seat or ""), body)


@router.post("/settings")
def settings(visit: AsHost, body: Settings) -> Json:
    """`new_links` makes the old QR code and TV link useless."""

    def change(_: Seat) -> None:
        gathering, roster = visit.campaign.gathering, visit.campaign.roster
        gathering.name = body.name or gathering.name
        roster.joining = roster.joining if body.joining is None else body.joining
        roster.admitting = roster.admitting if body.admitting is None else body.admitting
        bots = body.bots if body.reckless is None else "reckless" if body.reckless else "cautious"
        coaching.adjust(visit.campaign, body.coach, body.cunning, bots)
        roster.opening = roster.opening if body.opening is None else None
        if body.new_links:
            roster.join_key, roster.seats[TV_SEAT].key = new_key(), new_key()

    return visit.write(change, body)


@router.get("/invite")
def invite(visit: AsHost, request: Request) -> Json:
    network, path = venue_of(request).network, table_path(request.path_params["table"])
    with visit.campaign.reading():
        join_key, tv_key = visit.campaign.roster.join_key, visit.campaign.seat(TV_SEAT).key
    urls, far = network.urls(), network.tunnel.url
    links = [f"{url}{path}join#key={join_key}" for url in urls]
    codes = [
        segno.make(link, micro=False).svg_data_uri(scale=6, light="#fff", omitsize=True) for link in links
    ]
    return {
        "lan": network.takes_phones,
        "join_url": links[0],
        "qr": codes[0],
        "other_urls": links[1:],
        "other_qrs": codes[1:],
        "tv_url": f"{urls[0]}{path}#key={tv_key}",
        "far_url": f"{far}{path}join#key={join_key}" if far else "",
        "install": "" if tunnel.program() else tunnel.install_command(),
    }


@router.get("/opening")
def title_scene(visit: Seated, request: Request) -> Json:
    """The TV is given the code for joining only while the title scene shows."""
    campaign = visit.campaign
    if visit.seat.id != TV_SEAT:
        visit.seat.require_gm("do that")
    with campaign.reading():
        if not opening.is_showing(campaign):
            return {}
        ways, joining = opening.ways_in(campaign), campaign.roster.joining
    links = invite(visit, request)
    shown = ways if visit.seat.gm else {"adventure": ways["adventure"]}
    return shown | {"lan": links["lan"], "qr": links["qr"] if links["lan"] and joining else ""}


@router.post("/lan")
async def open_lan(visit: AsHost, request: Request) -> Json:
    venue = venue_of(request)
    if venue.open_lan:
        await venue.open_lan()
    return await run_in_threadpool(_changed, visit, request)


@router.post("/tunnel")
def open_tunnel(visit: AsHost, request: Request, body: Far) -> Json:
    """Opens or closes the link for far-away players, which serves every table of this server."""
    network = venue_of(request).network
    if body.open:
        network.tunnel.open(network.local_url)
    else:
        network.tunnel.close()
    return _changed(visit, request)


def _changed(visit: Visit, request: Request) -> Json:
    visit.served.announce(GM_SEAT)
    return invite(visit, request)
