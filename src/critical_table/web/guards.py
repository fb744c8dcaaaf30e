"""Checks that come before any route: host, origin, size and pace. Also the headers that every reply carries."""

import json
import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from fastapi import HTTPException
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from critical_table.content.limits import LARGEST_BUNDLE, MEGABYTE
from critical_table.maps.limits import LARGEST_FILE as LARGEST_MAP
from critical_table.web.network import Network

MOST_JSON_BYTES = 256 * 1024
MOST_JOIN_BYTES = 4 * 1024
MOST_UPLOAD_BYTES = 64 * 1024 * 1024
BURST, PER_SECOND = 2000, 50
#: The GM's routes that take an adventure's page, perhaps twice, or pasted tables.
WRITING = (
    "/adventures/page",
    "/adventures/draft",
    "/adventures/text",
    "/adventures/written",
    "/playtest",
    "/generate/room",
    "/random_tables",
)
_UPLOADS = ("/api/pictures", "/api/music/files", "/api/library", "/api/campaigns/import")
#: Only a GM's key gets as far as the large bodies, but for a page's, which holds its text twice.
_OWN_LIMITS = {
    "/api/join": MOST_JOIN_BYTES,
    **dict.fromkeys(("/api/notebook/page", "/api/notebook/draft"), 2 * MEGABYTE),
    **{f"/api{route}": 8 * MEGABYTE for route in WRITING},
    "/api/maps": LARGEST_MAP,
    **dict.fromkeys(
        ("/api/library/import", "/api/library/import/preview", "/api/campaigns/import"), LARGEST_BUNDLE
    ),
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; "
    "media-src blob:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def problem(
    status: int,
    detail: object,
    headers: dict[str, str] | None = None,
    faults: Sequence[object] = (),
    position: int | None = None,
) -> Response:
    body: dict[str, object] = {"detail": str(detail), **({"faults": faults} if faults else {})}
    if position is not None:
        body["position"] = position
    return Response(json.dumps(body), status, headers, "application/json")


def _too_much(most: int) -> HTTPException:
    if most > MOST_UPLOAD_BYTES:
        return HTTPException(413, f"This file is over the limit of {most // MEGABYTE} MB. Make it smaller.")
    return HTTPException(413, f"This request is over the limit of {most // 1024:,} KB. Send less.")


class Guards:
    def __init__(self, app: ASGIApp, network: Network) -> None:
        self.app, self.network = app, network

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return
        refusal = self._refusal(Headers(scope=scope))
        if scope["type"] == "websocket":
            await (
                send({"type": "websocket.close", "code": 1008}) if refusal else self.app(scope, receive, send)
            )
            return
        most = MOST_UPLOAD_BYTES if any(part in scope["path"] for part in _UPLOADS) else MOST_JSON_BYTES
        most = next((own for end, own in _OWN_LIMITS.items() if scope["path"].endswith(end)), most)
        declared = Headers(scope=scope).get("content-length", "")
        promised, received = int(declared) if declared.isdecimal() and len(declared) < 20 else 0, 0

        async def counted() -> Message:
            nonlocal received
            if promised > most:
                raise _too_much(most)
            message = await receive()
            received += len(message.get("body", b""))
            if received > most:
                raise _too_much(most)
            return message

        async def stamped(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                # A browser's Back button reuses even "no-cache" replies, and the API's hold keys.
                headers.setdefault("Cache-Control", "no-store" if "/api/" in scope["path"] else "no-cache")
            await send(message)

        await (refusal or self.app)(scope, counted, stamped)

    def _refusal(self, headers: Headers) -> Response | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self.network.knows(host):
            return problem(
                400, "This table is not known by that host name. Start it with --public-url to add one."
            )
        public = (self.network.public_url, self.network.tunnel.url)
        if origin not in (None, f"http://{host}", f"https://{host}", *public):
            return problem(403, "Another site cannot use this table. Open the table's own link.")
        return None


@dataclass(slots=True)
class Pace:
    """A token bucket: `burst` requests at once, and `per_second` after that."""

    tokens: float = BURST
    burst: int = BURST
    per_second: int = PER_SECOND
    at: float = field(default_factory=time.monotonic)

    def spend(self, cost: int = 1, patience: float = 0) -> float:
        """The seconds to wait first. With more of them than `patience`, it is refused."""
        now = time.monotonic()
        self.tokens, self.at = min(self.burst, self.tokens + (now - self.at) * self.per_second), now
        wait = max(0, (cost - self.tokens) / self.per_second)
        if wait > patience:
            detail = f"Too many requests: the limit is {self.per_second} a second. Wait a moment."
            raise HTTPException(429, detail, {"Retry-After": "1"})
        self.tokens -= cost
        return wait
