"""Running the server until it is stopped."""

import asyncio
import gc
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import uvicorn

from critical_table.errors import Refused
from critical_table.storage.folder import default_folder
from critical_table.table.seats import GM_SEAT
from critical_table.web.app import site
from critical_table.web.network import LOOPBACK, Network, checked_public_url, lan_addresses, listen
from critical_table.web.venue import Venue, table_path

_SECONDS_BETWEEN_LOOKS = 0.4


def serve(
    file: Path | None,
    port: int | None,
    lan: bool,
    public_url: str | None,
    seed: int | None,
    ready: Callable[[dict[str, str]], None],
) -> None:
    """`ready` gets the links once the table is listening."""
    network = Network(lan=lan, public_url=checked_public_url(public_url) if public_url else None)
    venue = Venue(file or default_folder(), network, lobby=file is None, seed=seed)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        if file:
            venue.served(file.stem)
        with listen("0.0.0.0" if lan else LOOPBACK, port) as listener, suppress(KeyboardInterrupt):
            network.port = listener.getsockname()[1]
            asyncio.run(_Server(venue, lambda: ready(_links(venue))).serve([listener]))
    finally:
        venue.close()


def _links(venue: Venue) -> dict[str, str]:
    local = venue.network.local_url
    if venue.lobby_key:
        return {"gm_url": f"{local}/#key={venue.lobby_key}", "gm_key": venue.lobby_key, "api": f"{local}/api"}
    campaign, path = venue.served(venue.place.stem).campaign, table_path(venue.place.stem)
    with campaign.reading():
        gm_key, join_key = campaign.seat(GM_SEAT).key, campaign.roster.join_key
    return {
        "gm_url": f"{local}{path}#key={gm_key}",
        "join_url": f"{venue.network.urls()[0]}{path}join#key={join_key}",
        "api": f"{local}{path}api",
        "gm_key": gm_key,
    }


class _Server(uvicorn.Server):
    def __init__(self, venue: Venue, ready: Callable[[], None]) -> None:
        config = uvicorn.Config(
            site(venue),
            log_level="error",
            access_log=False,
            lifespan="off",
            ws="websockets-sansio",
            ws_max_size=4096,
            ws_per_message_deflate=False,
            server_header=False,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)
        self._venue, self._ready = venue, ready
        venue.open_lan = self._open_lan

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._tending = asyncio.create_task(self._tend())
        # Drawing makes thousands of short-lived objects, and none of what is loaded by now will ever be garbage.
        gc.freeze()
        gc.set_threshold(20_000)
        # Each read or send would otherwise wait 5 ms for a thread that is drawing another table.
        sys.setswitchinterval(0.0003)
        self._ready()

    async def _tend(self) -> None:
        while not self.should_exit:
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
            await asyncio.to_thread(self._venue.tend)

    async def _open_lan(self) -> None:
        """Listen on the machine's network addresses as well, without dropping anyone."""
        network = self._venue.network
        if network.lan:
            return
        listeners = []
        for address in lan_addresses():
            with suppress(ValueError):
                listeners.append(listen(address, network.port))
        if not listeners:
            raise Refused(
                "This computer is on no network. Join the players' Wi-Fi, or a phone's hotspot, first."
            )
        network.lan, listening = True, self.servers
        await super().startup(listeners)
        self.servers = [*listening, *self.servers]
