"""The socket that keeps a page's screen current: first the whole of it, then only what has changed."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from fastapi import APIRouter, HTTPException, WebSocket, WebSocketDisconnect
from pydantic_core import to_json
from starlette.concurrency import run_in_threadpool

from critical_table.content.values import Json
from critical_table.errors import TableError
from critical_table.table.screens import shapes
from critical_table.table.seats import Seat
from critical_table.web import signals
from critical_table.web.deps import served_at
from critical_table.web.served import Screen, Served
from critical_table.web.strangers import Porch

router = APIRouter(include_in_schema=False)
BAD_KEY = 4401
MOST_SCREENS_PER_SEAT = 20
_DEEPEST = 4


@router.websocket("/socket")
async def socket(websocket: WebSocket) -> None:
    """Takes a key, then sends that seat's screen whenever it changes. No move is ever made by socket."""
    await websocket.accept()
    porch: Porch = websocket.app.state.porch
    with suppress(WebSocketDisconnect, RuntimeError):
        try:
            key = await porch.key_of(websocket)
            async with porch.turn:
                served = await run_in_threadpool(served_at, websocket)
                seat = await run_in_threadpool(_sit_down, served, key)
        except (ValueError, LookupError, TypeError, RecursionError):
            seat = None
        except (TimeoutError, TableError, HTTPException):
            # A deleted campaign may be restored, so its pages keep their keys and try again.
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
    connected = Screen(seat.id, key)
    connected.signals.extend(signals.standing(served, seat))

    async def push() -> None:
        sent: Json | None = None
        while await connected.woken.wait():
            connected.woken.clear()
            owed, connected.owed = connected.owed, False
            try:
                drawn = await served.latest(connected)
            except TableError:
                return await websocket.close(1012)
            if drawn is None:
                return await websocket.close(BAD_KEY)
            # Keyed by id, a new line is one change, where in a list it would shift all the others.
            keyed = {**drawn, "feed": {str(line["id"]): line for line in drawn["feed"]}}
            changes = list(_changes([], sent, keyed))
            if any(owed or path != ["revision"] for path, *_ in changes):
                await websocket.send_text(to_json(shapes.Message(changes=changes)).decode())
                sent = keyed
            while connected.signals:
                await websocket.send_text(
                    to_json(shapes.Message(signal=connected.signals.popleft())).decode()
                )
        return None

    async def listen() -> None:
        while (message := await websocket.receive())["type"] == "websocket.receive":
            signals.relay(served, seat, message.get("text") or "")
            await websocket.send_text(to_json(shapes.Message(pong=1)).decode())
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


def _changes(path: list[str | int], before: Any, after: Any) -> Iterator[list[Any]]:
    """Each is a path with its new value, or a path alone for a key that has gone."""
    if before == after:
        return
    if len(path) >= _DEEPEST:
        yield [path, after]
    elif type(before) is type(after) is dict:
        yield from ([[*path, key]] for key in before if key not in after)
        for key, value in after.items():
            if key not in before:
                yield [[*path, key], value]
            elif before[key] is not value and before[key] != value:
                yield from _changes([*path, key], before[key], value)
    elif type(before) is type(after) is list and len(before) == len(after):
        for index, (old, new) in enumerate(zip(before, after, strict=True)):
            if old is not new:
                yield from _changes([*path, index], old, new)
    else:
        yield [path, after]
