"""The time from a tap to the last screen's update, on loopback: one quiet table, twenty, and with a forecast going.

`python -m benchmarks.load [--exploring]`. Each table has a GM, four phones, a second phone and a TV, and plays one turn
of a fight a second. Or, exploring, it has dark dungeons of its own, where a player asks for a route and walks it, or
opens a door, and every screen fetches its tiles. Their time runs from the tap until no screen lacks one.
"""

import argparse
import asyncio
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from random import Random
from statistics import median, quantiles
from urllib.parse import urlencode

import psutil
from websockets.asyncio.client import connect

from benchmarks import delving
from benchmarks.browsers import LAPTOP, PHONE, TV, Page
from critical_table.table import Table
from critical_table.table.seats import GM_SEAT, TV_SEAT


class Group:
    """A table that fights."""

    def __init__(self, path, game, taps):
        self.name, self.updated, self.rng = path.stem, asyncio.Event(), Random(path.stem)
        with Table.create(path, game, sample=True) as table:
            self.prepare(table, taps)
            self.steps = self.before = len(table.log())
            self.seats = table.seats()
            with table.campaign.reading():
                self.devices = [
                    (table.campaign.seat(GM_SEAT).key, LAPTOP),
                    (table.campaign.seat(TV_SEAT).key, TV),
                ]
        self.devices += [(seat["key"], PHONE) for seat in (self.seats * 2)[:5]]

    def prepare(self, table, taps):
        pass

    async def sit(self, stack, base, tasks):
        api = f"{base}/t/{self.name}/api"
        self.pages = [Page(api, *each) for each in self.devices]
        for page in self.pages:
            stack.callback(page.http.close)
            socket = await stack.enter_async_context(
                connect(f"ws{api[4:]}/socket", proxy=None, max_size=None)
            )
            await socket.send(json.dumps({"key": page.key}))
            stack.callback(tasks.create_task(page.watch(socket, self.updated)).cancel)

    async def move(self):
        """A bot's turn; when the fight is over, or waits on a hero, the GM undoes it all or cancels."""
        gm, start = self.pages[0].http, time.perf_counter()
        status, reply = await gm.ask("/do", {"action": "bot_turn"})
        if status == 200:
            self.steps += not json.loads(reply)["questions"]
        elif b"No fight" in reply:
            reply, self.steps = await gm.sure("/undo", {"steps": self.steps}), 0
        else:
            reply = await gm.sure("/cancel", {})
        return start, reply

    async def tap(self):
        """When it was made, and the milliseconds until the last screen had it."""
        start, reply = await self.move()
        revision = json.loads(reply)["revision"]
        while min(page.screen["revision"] for page in self.pages) < revision:
            self.updated.clear()
            await asyncio.wait_for(self.updated.wait(), 120)
        return start, (time.perf_counter() - start) * 1000

    async def tiled(self, start):
        for page in self.pages:
            await page.ground.whole.wait()
        return (time.perf_counter() - start) * 1000

    async def play(self, taps, every):
        """One tap at a random moment of each period. Nobody waits for tiles before the next."""
        began, waits, tiles = time.monotonic(), [], []
        for period in range(taps):
            await asyncio.sleep(began + (period + self.rng.random()) * every - time.monotonic())
            start, wait = await self.tap()
            waits.append(wait)
            tiles.append(asyncio.create_task(self.tiled(start)))
        return list(zip(waits, await asyncio.wait_for(asyncio.gather(*tiles), 300), strict=True))

    def check(self, table):
        assert len(table.log()) == self.steps, f"{self.name} lost a move"


class Explorers(Group):
    def prepare(self, table, taps):
        self.moves = delving.prepare(table, self.name, taps)
        self.made = self.revealing = self.helped = 0
        self.keys = {id_: table.seat(id_).key for id_ in table.view()["state"]["heroes"]}

    async def move(self):
        who, action, args = self.moves[self.made]
        http = next(page.http for page in self.pages if who is None or page.key == self.keys[who])
        if action == "move_token":
            await http.sure(f"/mat/route?{urlencode(args)}")
        start, body = time.perf_counter(), {"action": action, "args": args, "request_id": self.made}
        status, reply = await http.ask("/do", body)
        if status == 409:  # The hero fell short of a door, or knows no way. The GM lends a hand.
            start, self.helped = time.perf_counter(), self.helped + 1
            reply = await self.pages[0].http.sure("/do", body)
        assert status in (200, 409), reply
        self.made += 1
        return start, reply

    async def tap(self):
        before = self.explored()
        times = await super().tap()
        self.revealing += self.explored() != before
        return times

    def explored(self):
        mat = self.pages[1].screen.get("mat")
        return mat and dict(mat["map"]["explored"])

    def check(self, table):
        saved = [(step["action"], step["args"].get("x")) for step in table.log()[self.before :]]
        assert saved == [(a, args.get("x")) for _, a, args in self.moves[: self.made]], (
            f"{self.name} lost a step"
        )
        assert table.view()["state"]["mat"]["explored"] == self.explored(), f"{self.name}'s TV is behind"


async def forecast_for_ever(group):
    while True:
        await group.pages[0].http.ask("/forecast", {"fights": 100_000, "stages": []})
        await asyncio.sleep(0.05)


def spent(server):
    """The CPU seconds of the server, and of its workers."""
    workers = 0
    for each in server.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            workers += sum(each.cpu_times()[:2])
    return sum(server.cpu_times()[:2]), workers


def fetched(groups):
    return sum(page.ground.fetched for group in groups for page in group.pages)


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


async def run(groups, base, server, options):
    async def measure(label, groups, taps):
        cpu, start, tiles = spent(server), time.monotonic(), fetched(groups)
        played = await asyncio.gather(*(group.play(max(2, taps), options.every) for group in groups))
        waits, tiled = zip(*(each for one in played for each in one), strict=True)
        own, workers = (now - then for now, then in zip(spent(server), cpu, strict=True))
        cells = [len(waits), *spread(waits), f"{own / (time.monotonic() - start):.0%}"]
        cells += [f"{own * 1000 / len(waits):.1f}", f"{server.memory_info().rss / 1e6:.0f}"]
        more = [
            f"{(fetched(groups) - tiles) / len(waits):.1f}",
            *spread(tiled),
            f"{workers * 1000 / len(waits):.0f}",
        ]
        row(label, *cells, *(more if options.exploring else ()))

    def spread(times):
        return f"{median(times):.0f}", f"{quantiles(times, n=20, method='inclusive')[-1]:.0f}"

    async with asyncio.TaskGroup() as tasks, AsyncExitStack() as stack:
        for group in groups:
            await group.sit(stack, base, tasks)
            await group.play(1, 0)
        titles = ["Load", "Taps", "Median, ms", "p95, ms", "Server's CPU", "A tap, ms", "Its memory, MB"]
        if options.exploring:
            titles += ["Tiles a tap", "Their median, ms", "p95, ms", "Workers' CPU a tap, ms"]
        row(*titles)
        print("|---" * len(titles) + "|")
        taps = round(options.seconds / options.every)
        await measure("1 table", groups[:1], options.alone)
        for half in ("first", "second"):
            await measure(f"{len(groups)} tables, {half} half", groups, taps // 2)
        if not options.exploring:
            stack.callback(tasks.create_task(forecast_for_ever(groups[-1])).cancel)
            await measure("1 table and a forecast", groups[:1], taps // 10)
            await measure(f"{len(groups)} tables and a forecast", groups, taps // 10)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="westerly")
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--seconds", type=int, default=300, help="for which all the tables play")
    parser.add_argument("--alone", type=int, default=100, help="taps that one table makes first")
    parser.add_argument("--every", type=float, default=1, help="seconds to each tap of a table")
    parser.add_argument(
        "--exploring", action="store_true", help="walk through dark dungeons, and do not fight"
    )
    options = parser.parse_args()
    kind, taps = Explorers if options.exploring else Group, options.seconds / options.every + 8
    with tempfile.TemporaryDirectory() as home:
        groups = [
            kind(Path(home, f"t{number}.ctable"), options.game, taps + options.alone * (number == 0))
            for number in range(options.tables)
        ]
        words = [sys.executable, "-m", "critical_table", "serve", "--port", "0", "--no-browser", "--json"]
        with subprocess.Popen(
            words, stdout=subprocess.PIPE, env=os.environ | {"CTABLE_HOME": home}
        ) as process:
            try:
                base = json.loads(process.stdout.readline())["api"].removesuffix("/api")
                asyncio.run(run(groups, base, psutil.Process(process.pid), options))
            finally:
                process.terminate()
        for group in groups:
            with Table.open(Path(home, f"{group.name}.ctable")) as table:
                group.check(table)
    print("\nEvery acknowledged move is in its file, and reached all seven screens.")
    if options.exploring:
        made = [action for group in groups for _, action, _ in group.moves[: group.made]]
        revealing = sum(group.revealing for group in groups)
        print(
            f"Of {len(made)} steps, {revealing} revealed new ground and {made.count('door')} opened a door."
        )
        print(f"{sum(group.helped for group in groups)} were refused to a player, and made by the GM.")


if __name__ == "__main__":
    main()
