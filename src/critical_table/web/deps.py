"""Who is asking. Every route of a table takes one of these as a parameter."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import wraps
from typing import Annotated, TypeVar

from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPBearer
from pydantic import BaseModel, ConfigDict, Field
from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection

from critical_table.content.values import Json
from critical_table.table import Table
from critical_table.table.campaign import Campaign
from critical_table.table.seats import Seat, same_key
from critical_table.web.served import Served
from critical_table.web.venue import Venue

T = TypeVar("T")
_DOCUMENTED = Depends(HTTPBearer(auto_error=False))


class Command(BaseModel):
    model_config = ConfigDict(extra="forbid")

    request_id: str | int | None = Field(
        default=None, description="Send a request again with the same id and it acts once."
    )

    @property
    def once(self) -> str | None:
        return None if self.request_id is None else str(self.request_id)


@dataclass(frozen=True, slots=True)
class Visit:
    served: Served
    seat: Seat

    @property
    def table(self) -> Table:
        return self.served.table

    @property
    def campaign(self) -> Campaign:
        return self.served.campaign

    def announced(self, reply: T, *, quietly: bool = False) -> T:
        """Pass on the reply to a change, and redraw everyone's screen."""
        self.served.announce(quietly_by=self.seat.id if quietly else None)
        return reply

    def write(self, change: Callable[[Seat], Json | None], command: Command | None = None) -> Json:
        return self.announced(self.table.write(change, self.seat, command.once if command else None))


def busy(route: Callable[..., T]) -> Callable[..., Awaitable[T]]:
    """For a route that every step of play takes. FastAPI would go to a thread a second time, to check its reply."""

    @wraps(route)
    async def in_a_thread(**args: object) -> T:
        return await run_in_threadpool(route, **args)

    return in_a_thread


def venue_of(connection: HTTPConnection) -> Venue:
    venue: Venue = connection.app.state.venue
    return venue


def served_at(connection: HTTPConnection) -> Served:
    return venue_of(connection).served(connection.path_params["table"])


def bearer(request: Request) -> str:
    scheme, _, key = request.headers.get("authorization", "").partition(" ")
    return key.strip() if scheme.casefold() == "bearer" else ""


def locked() -> HTTPException:
    detail = "This needs a key that the table knows. Open the GM's link or scan the QR code again."
    return HTTPException(401, detail, {"WWW-Authenticate": "Bearer"})


async def seated(request: Request, _: Annotated[object, _DOCUMENTED] = None) -> Visit:
    """A key that the table has in memory takes no thread. For any request that writes, `KeyFirst` has read the file."""
    key, known = bearer(request), venue_of(request).if_open(request.path_params["table"])
    served = known or await run_in_threadpool(served_at, request)
    seat = served.campaign.glance(lambda: served.campaign.roster.by_key(key))
    seat = seat or await run_in_threadpool(served.seat_with, key)
    if seat is None:
        raise locked()
    if not seat.gm:
        served.paces[seat.id].spend()
    return Visit(served, seat)


Seated = Annotated[Visit, Depends(seated)]


async def _gm(visit: Seated) -> Visit:
    visit.seat.require_gm("do that")
    return visit


async def _host(visit: Seated) -> Visit:
    visit.seat.require_host("do that")
    return visit


def _invited(request: Request) -> Served:
    served = served_at(request)
    with served.campaign.reading():
        if not same_key(served.campaign.roster.join_key, bearer(request)):
            raise locked()
    served.paces[""].spend()
    return served


AsGM = Annotated[Visit, Depends(_gm)]
AsHost = Annotated[Visit, Depends(_host)]
Invited = Annotated[Served, Depends(_invited)]
