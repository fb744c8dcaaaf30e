"""A request's key is checked before its body is read. The routes check it again, and what it may do."""

from collections.abc import Callable

from fastapi import HTTPException, Request, Response
from starlette.concurrency import run_in_threadpool
from starlette.types import ASGIApp, Receive, Scope, Send

from critical_table.errors import TableError
from critical_table.table.seats import same_key
from critical_table.web.deps import bearer, locked, served_at, venue_of
from critical_table.web.guards import WRITING


class KeyFirst:
    def __init__(
        self,
        app: ASGIApp,
        check: Callable[[Request], None],
        explain: Callable[[Request, Exception], Response],
    ) -> None:
        self.app, self.check, self.explain = app, check, explain

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self.app
        if scope["type"] == "http" and scope["method"] not in ("GET", "HEAD"):
            request = Request(scope)
            try:
                await run_in_threadpool(self.check, request)
            except (HTTPException, TableError) as refusal:
                app = self.explain(request, refusal)
        await app(scope, receive, send)


def at_a_table(request: Request) -> None:
    campaign, key = served_at(request).campaign, bearer(request)
    route = request.scope["path"].removeprefix(request.scope["root_path"])
    with campaign.reading():
        seat, invited = campaign.roster.by_key(key), same_key(campaign.roster.join_key, key)
    if not (invited if route == "/join" else seat):
        raise locked()
    if seat and route.startswith(("/library", "/maps", *WRITING)):
        seat.require_gm("do that")


def in_the_lobby(request: Request) -> None:
    key = venue_of(request).lobby_key
    if key and request.scope["path"].startswith("/api/") and not same_key(key, bearer(request)):
        raise locked()
