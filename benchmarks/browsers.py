"""What a table's pages ask of the server, without the browsers, which would fill the machine by themselves.

`Ground` and `Camera` follow `ground.js`, `framing.js` and `camera.js` in `web/static/js/mat`.
"""

import asyncio
import json
import re
from itertools import product
from math import ceil, dist, floor, log2
from typing import NamedTuple
from urllib.parse import urlsplit

from critical_table.maps import known

_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)
_CHUNK = 8
_MOST_IN_A_REQUEST, _MOST_IN_FLIGHT, _AHEAD, _STRETCH = 4, 8, 96, 1.25


class Device(NamedTuple):
    """The map's part of the window, its pixel ratio, and the least and most pixels to a square that it frames."""

    width: int
    height: int
    ratio: int
    least: float
    readable: float


LAPTOP, TV, PHONE = Device(900, 620, 1, 22, 34), Device(1920, 1080, 1, 40, 96), Device(390, 560, 2, 26, 52)


class Http:
    """Connections are kept open, as a browser's are. httpx would spend more on a request than the server does."""

    def __init__(self, api, key):
        self._api, self._key, self._idle = urlsplit(api), key, []

    async def ask(self, path, body=None):
        """The status and the bytes. With a `body` it is a POST."""
        api, data = self._api, b"" if body is None else json.dumps(body).encode()
        while self._idle and self._idle[-1][0].at_eof():
            self._idle.pop()[1].close()
        link = (
            self._idle.pop()
            if self._idle
            else await asyncio.open_connection(api.hostname, api.port, limit=2**24)
        )
        lines = [f"{'GET' if body is None else 'POST'} {api.path}{path} HTTP/1.1", f"Host: {api.netloc}"]
        lines += [f"Authorization: Bearer {self._key}", "Content-Type: application/json"]
        link[1].write("\r\n".join([*lines, f"Content-Length: {len(data)}", "", ""]).encode() + data)
        head = await link[0].readuntil(b"\r\n\r\n")
        if length := _LENGTH.search(head):
            reply = await link[0].readexactly(int(length[1]))
        else:  # A stream, such as a forecast's, which nobody reads.
            reply = await link[0].readuntil(b"\r\n0\r\n\r\n")
        self._idle.append(link)
        return int(head.split()[1]), reply

    async def sure(self, path, body=None):
        status, reply = await self.ask(path, body)
        assert status == 200, (path, body, reply)
        return reply

    def close(self):
        for _, writer in self._idle:
            writer.close()


class Page:
    """One screen, kept current by its socket."""

    def __init__(self, api, key, device):
        self.key, self.http, self.screen = key, Http(api, key), {"revision": -1}
        self.ground = Ground(self.http, device)

    async def watch(self, socket, updated):
        while True:
            for path, *value in json.loads(await socket.recv(decode=False)).get("changes", ()):
                holder, last = vars(self), "screen"
                for key in path:
                    holder, last = holder[last], key
                if value:
                    holder[last] = value[0]
                else:
                    del holder[last]
            updated.set()
            if "map" in (self.screen.get("mat") or {}):
                self.ground.show(self.screen["mat"])


class Camera:
    """It holds still until something that it frames leaves the view."""

    def __init__(self, device):
        self.device, self.centre, self.scale = device, None, 1

    def follow(self, mat):
        device, (width, height) = self.device, (mat["width"], mat["height"])
        party = [(each["x"] + by, each["y"] + by) for each in mat["tokens"] for by in (-2.5, 2.5)]
        wider = [party + _corners(mat["map"][part]) for part in ("explored", "sight") if device is not LAPTOP]
        spots = next((each for each in wider if self._fit(each) >= device.least), party)
        if self.centre is None or not all(_overlap(self.view(-14), (*spot, *spot)) for spot in spots):
            widest = min(device.width / width, device.height / height)
            self.scale = max(widest, device.least, min(self._fit(spots), device.readable))
            self.centre = [(min(each) + max(each)) / 2 for each in zip(*spots, strict=True)]

    def view(self, margin):
        (x, y), (across, down) = self.centre, ((side / 2 + margin) / self.scale for side in self.device[:2])
        return x - across, y - down, x + across, y + down

    def _fit(self, spots):
        across, down = (max(each) - min(each) + 2 for each in zip(*spots, strict=True))
        return min((self.device.width - 68) / across, (self.device.height - 120) / down)


class Ground:
    """Fetches the tiles in view, the middle ones first, and again whenever what is known under one changes."""

    def __init__(self, http, device):
        self.http, self.camera, self.fetched = http, Camera(device), 0
        self.asked, self.whole = {}, asyncio.Event()
        self._map, self._held, self._wanted = None, {}, {}
        self.whole.set()

    def show(self, mat):
        camera, about, tiles = self.camera, mat["map"], mat["map"]["tiles"]
        if about["id"] != self._map:
            self._map, self._held, camera.centre = about["id"], {}, None
        camera.follow(mat)
        needed = camera.scale * camera.device.ratio / _STRETCH
        level = min(max(0, floor(log2(tiles["per_square"] / needed))), tiles["levels"] - 1)
        side, (left, top, right, bottom) = tiles["size"] * 2**level / tiles["per_square"], camera.view(_AHEAD)
        places = product(
            range(max(0, floor(left / side)), ceil(min(right, mat["width"] - 0.01) / side)),
            range(max(0, floor(top / side)), ceil(min(bottom, mat["height"] - 0.01) / side)),
        )
        self._wanted = {}
        for x, y in sorted(places, key=lambda at: dist([(each + 0.5) * side for each in at], camera.centre)):
            place, box = (self._map, level, f"{x}.{y}"), [n * side for n in (x, y, x + 1, y + 1)]
            if camera.device is LAPTOP:
                self._wanted[place] = tiles["version"]
            elif around := _around(about["explored"], box):
                self._wanted[place] = tiles["version"], around
        self._tend()

    def _tend(self):
        wanted = self._wanted.items()
        missing = [
            (at, holds) for at, holds in wanted if at not in self.asked and self._held.get(at) != holds
        ]
        while missing and len(self.asked) + _MOST_IN_A_REQUEST <= _MOST_IN_FLIGHT:
            some, missing = dict(missing[:_MOST_IN_A_REQUEST]), missing[_MOST_IN_A_REQUEST:]
            self.asked |= dict.fromkeys(some, asyncio.create_task(self._fetch(some)))
        (self.whole.clear if self.asked else self.whole.set)()

    async def _fetch(self, some):
        (map_id, level, _), at = next(iter(some)), ",".join(place[2] for place in some)
        cut = "" if self.camera.device is LAPTOP else "&as=players"
        status, reply = await self.http.ask(f"/maps/{map_id}/tiles/{level}?at={at}{cut}")
        assert status in (200, 404), reply  # The party may have just left that map.
        self._held, self.fetched = self._held | some, self.fetched + len(some)
        for place in some:
            del self.asked[place]
        self._tend()


def _around(area, box):
    """As `Area.around`."""
    return known.cut(area, [*(floor(e * 4) - 5 for e in box[:2]), *(ceil(e * 4) + 5 for e in box[2:])])


def _corners(area):
    """Of the box around it, to the cell."""
    xs, ys = [], []
    for key, chunk in area.items():
        (x, y), bands = map(int, key.split(",")), chunk.split()
        flips = [int(digit, 32) for band in bands for digit in band[1:]]
        right = 32 if any(len(band) % 2 == 0 for band in bands) else max(flips)
        xs += [x * _CHUNK + column / 4 for column in (min(flips), right)]
        bottom = 32 if bands[-1][1:] else int(bands[-1], 32)
        ys += [y * _CHUNK + row / 4 for row in (int(bands[0][0], 32), bottom)]
    return [(min(xs), min(ys)), (max(xs), max(ys))] if xs else []


def _overlap(one, other):
    return one[0] <= other[2] and other[0] <= one[2] and one[1] <= other[3] and other[1] <= one[3]
