"""The public routes: what scripts and chat bots use, and the pages too."""

from typing import Any

from fastapi import APIRouter, Request

from critical_table.content.values import Json
from critical_table.table.evenings.pages import charts_wanted
from critical_table.web.deps import AsGM, AsHost, Command, Seated, busy, venue_of
from critical_table.web.served import BotsAtWork

router = APIRouter()


class Do(Command):
    action: str
    args: dict[str, Any] | None = None


class Cancel(Command):
    question: str | None = None


class Answer(Cancel):
    value: Any
    always: bool = False


class Rewind(Command):
    steps: int = 1


class Say(Command):
    text: str


class Auto(Command):
    foes_only: bool = False
    bots: str | None = None


@router.get("/view")
def view(visit: Seated) -> Json:
    """The `state` as this seat may know it, and the `questions` waiting for it."""
    return visit.table.view(as_=visit.seat)


@router.get("/actions")
def actions(visit: Seated) -> list[Json]:
    """What this seat can do now: `action`, `label`, `args` ready to send, and exact `odds` or null."""
    return visit.table.actions(as_=visit.seat)


@router.get("/feed")
def feed(visit: Seated, before: int | None = None) -> list[Json]:
    """The newest 200 things that this seat was told, oldest first, each with `id` and `text`."""
    return visit.table.feed(as_=visit.seat, before=before)


@router.post("/do")
@busy
def do(visit: Seated, request: Request, body: Do) -> Json:
    """Make a move. The reply has what was `told` and the `questions` now waiting."""
    for chart in charts_wanted(visit.campaign, visit.seat, body.action, body.args or {}):
        chart.work_out(venue_of(request).pool("forecast"))
    return visit.announced(visit.table.do(body.action, body.args, as_=visit.seat, request_id=body.once))


@router.post("/answer")
@busy
def answer(visit: Seated, body: Answer) -> Json:
    """Answer with one of a question's `choices`, or with real dice as a list of faces."""
    reply = visit.table.answer(
        body.value, question=body.question, always=body.always, as_=visit.seat, request_id=body.once
    )
    return visit.announced(reply)


@router.post("/cancel")
def cancel(visit: Seated, body: Cancel) -> Json:
    """Take back a waiting move. A player may do so only before its dice."""
    return visit.announced(visit.table.cancel(question=body.question, as_=visit.seat, request_id=body.once))


@router.post("/undo")
def undo(visit: AsHost, body: Rewind | None = None) -> Json:
    """Undo the last steps. GM only."""
    body = body or Rewind()
    return visit.announced(visit.table.undo(body.steps, request_id=body.once))


@router.post("/redo")
def redo(visit: AsHost, body: Rewind | None = None) -> Json:
    """Redo undone steps, with the same dice. GM only."""
    body = body or Rewind()
    return visit.announced(visit.table.redo(body.steps, request_id=body.once))


@router.post("/auto")
def auto(visit: AsGM, body: Auto | None = None) -> Json:
    """Bots play the fight to its end, or with `foes_only` until a hero is due. GM only."""
    body = body or Auto()
    visit.served.bots.append(work := BotsAtWork())
    try:
        reply = visit.table.auto(
            foes_only=body.foes_only, bots=body.bots, request_id=body.once, progress=work.report
        )
    finally:
        visit.served.bots.remove(work)
    return visit.announced(reply)


@router.get("/auto/progress")
def auto_progress(visit: AsGM) -> Json:
    """Whether the bots are `working` on a `POST /auto`, with their `turns` so far and the `round`. GM only."""
    work = next(iter(visit.served.bots), None)
    return {"working": bool(work), "turns": work.turns if work else 0, "round": work.round if work else 0}


@router.post("/auto/stop")
def auto_stop(visit: AsGM, body: Command | None = None) -> Json:
    """Stop the bots: their `POST /auto` is refused, having changed nothing, unless it is already saving. GM only."""
    visit.served.stop_bots()
    return {}


@router.post("/say")
def say(visit: Seated, body: Say) -> Json:
    """Chat, `/roll`, `/gmroll` or `/whisper`."""
    return visit.announced(visit.table.say(body.text, as_=visit.seat, request_id=body.once), quietly=True)


@router.get("/seats")
def seats(visit: AsGM) -> list[Json]:
    """Each player's `name`, `key` and `characters`. GM only."""
    return visit.table.seats()
