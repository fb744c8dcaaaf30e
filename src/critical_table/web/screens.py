"""Routes that only the pages use: the live screen, previews, help and catalogues."""

import asyncio
import json
import time
from contextlib import suppress
from dataclasses import asdict
from itertools import islice
from typing import Any

from fastapi import APIRouter, HTTPException, WebSocket, WebSocketDisconnect
from starlette.concurrency import run_in_threadpool

from critical_table.errors import TableError
from critical_table.table import chat, feed, views
from critical_table.table.previews import look_ahead, with_chances
from critical_table.table.seats import Seat
from critical_table.web.deps import AsGM, Command, Json, Seated, served_at
from critical_table.web.play import Do
from critical_table.web.served import Screen, Served

router = APIRouter(include_in_schema=False)
BAD_KEY = 4401
MOST_SCREENS_PER_SEAT = 20
_MOST_FOUND = 50


class Preview(Do):
    offer: str | None = None


class Strike(Command):
    seat: str
    field: str
    value: Any
    struck: bool = True


class Pause(Command):
    paused: bool = True


@router.get("/screen")
def screen(visit: Seated) -> Json:
    return visit.served.screen(visit.seat)


@router.post("/preview")
def preview(visit: Seated, body: Preview) -> Json:
    drafts, args = visit.table.drafts, body.args or {}
    with visit.campaign.reading():
        seat = visit.table.seat(visit.seat)
        if body.offer:
            drafts.show(seat, body.offer, body.action, args)
        ahead = look_ahead(visit.campaign, seat, body.action, drafts.standing(seat, body.action, args))
    if body.offer and not seat.gm:
        visit.served.announce(seat.id)
    return with_chances(ahead)


@router.post("/draft/close")
def close_draft(visit: Seated) -> Json:
    with visit.campaign.reading():
        visit.table.drafts.close(visit.seat)
    visit.served.announce(visit.seat.id)
    return {}


@router.post("/strike")
def strike(visit: AsGM, body: Strike) -> Json:
    with visit.campaign.reading():
        visit.table.drafts.strike(body.seat, body.field, body.value, body.struck)
    visit.served.announce(body.seat)
    return {}


@router.post("/pause")
def pause(visit: Seated, body: Pause) -> Json:
    """Keeps no request id, which would record who asked."""
    return visit.write(lambda seat: chat.pause(visit.campaign, seat, body.paused))


@router.get("/recap")
def recap(visit: Seated) -> list[str]:
    with visit.campaign.reading():
        return feed.recap(visit.campaign, visit.seat)


@router.get("/help")
def help_(visit: Seated) -> Json:
    game = visit.campaign.game
    return {"topics": [asdict(topic) for topic in game.help], "credit": game.credit}


@router.get("/rules")
def house_rules(visit: Seated) -> list[Json]:
    with visit.campaign.reading():
        return views.house_rules(visit.campaign)


@router.get("/browse/{name}")
def browse(visit: Seated, name: str, q: str = "") -> list[Json]:
    with visit.campaign.reading():
        kind = visit.campaign.game.kind(name)
        if not kind.public and kind.name != "characters":
            visit.seat.require_gm(f"look through {kind.label}")
        shelf = visit.campaign.content[kind]
    words = q.casefold().split()
    found = (entry for entry in shelf if all(word in kind.key_of(entry).casefold() for word in words))
    return [
        {"key": key, "summary": str(getattr(entry, "summary", "")), "stand_in": shelf.is_stand_in(key)}
        for entry in islice(found, _MOST_FOUND)
        for key in [kind.key_of(entry)]
    ]


@router.websocket("/socket")
async def socket(websocket: WebSocket) -> None:
    """Takes a key, then sends that seat's screen whenever it changes. Nothing is ever done by socket."""
    await websocket.accept()
    with suppress(WebSocketDisconnect, RuntimeError):
        try:
            key = str(json.loads(await asyncio.wait_for(websocket.receive_text(), 10))["key"])
            served = await run_in_threadpool(served_at, websocket)
            seat = await run_in_threadpool(_sit_down, served, key)
        except (ValueError, LookupError, TypeError, RecursionError, HTTPException):
            seat = None
        except (TimeoutError, TableError):
            await websocket.close(1011)
            return
        if seat is None:
            await websocket.close(BAD_KEY)
        elif sum(each.seat_id == seat.id for each in served.screens) >= MOST_SCREENS_PER_SEAT:
            await websocket.close(1013, f"A seat has at most {MOST_SCREENS_PER_SEAT} screens. Close some.")
        else:
            await _keep_current(websocket, served, seat, key)


def _sit_down(served: Served, key: str) -> Seat | None:
    seat = served.seat_with(key)
    if seat and not seat.gm and time.time() - seat.seen > 600:
        with suppress(TableError), served.campaign.writing():
            served.campaign.seat(seat.id).seen = time.time()
    return seat


async def _keep_current(websocket: WebSocket, served: Served, seat: Seat, key: str) -> None:
    loop, stale = asyncio.get_running_loop(), asyncio.Event()
    connected = Screen(seat.id, lambda: loop.call_soon_threadsafe(stale.set))

    async def push() -> None:
        sent = None
        while await stale.wait():
            stale.clear()
            try:
                message = await run_in_threadpool(served.message_for, key)
            except TableError:
                return await websocket.close(1012)
            if message is None:
                return await websocket.close(BAD_KEY)
            if message != sent:
                await websocket.send_text(sent := message)
        return None

    async def listen() -> None:
        while (await websocket.receive())["type"] == "websocket.receive":
            await websocket.send_text('{"pong":1}')
            await asyncio.sleep(0.05)

    served.screens.add(connected)
    served.announce()
    tasks = [asyncio.create_task(push()), asyncio.create_task(listen())]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            task.result()
    finally:
        for task in tasks:
            task.cancel()
        served.screens.discard(connected)
        if seat.id not in served.online:
            served.table.drafts.close(seat)
        served.announce()
