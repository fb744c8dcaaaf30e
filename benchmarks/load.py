"""The time from a tap to the last screen's update, on loopback: one quiet table, twenty, and with a forecast going.

Each table has a GM, four phones, a second phone and a TV, and plays one turn of a fight a second.
"""

import argparse
import asyncio
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random
from statistics import median, quantiles

import httpx
import psutil
from websockets.asyncio.client import connect

from critical_table.table import Table
from critical_table.table.seats import GM_SEAT, TV_SEAT

_REVISION = re.compile(rb'"revision"(?::|\],)(\d+)')


class Group:
    def __init__(self, path, game):
        self.name = path.stem
        with Table.create(path, game, sample=True) as table, table.campaign.reading():
            players = [seat["key"] for seat in table.seats()]
            self.keys = [
                table.campaign.seat(GM_SEAT).key,
                table.campaign.seat(TV_SEAT).key,
                *(players * 2)[:5],
            ]
        self.seen = [-1] * len(self.keys)
        self.updated = asyncio.Event()
        self.steps = 0

    async def sit(self, stack, base):
        api = f"{base}/t/{self.name}/api"
        headers = {"Authorization": f"Bearer {self.keys[0]}"}
        self.http = await stack.enter_async_context(
            httpx.AsyncClient(base_url=api, headers=headers, trust_env=False, timeout=120)
        )
        for index, key in enumerate(self.keys):
            socket = await stack.enter_async_context(
                connect(f"ws{api[4:]}/socket", proxy=None, max_size=None)
            )
            await socket.send(json.dumps({"key": key}))
            stack.callback(asyncio.create_task(self.watch(index, socket)).cancel)

    async def watch(self, index, socket):
        while True:
            if found := _REVISION.search(await socket.recv(decode=False)):
                self.seen[index] = int(found[1])
                self.updated.set()

    async def tap(self):
        """A bot's turn; when the fight is over, or waits on a hero, the GM undoes it all or cancels."""
        start = time.perf_counter()
        reply = await self.http.post("/do", json={"action": "bot_turn"})
        if reply.is_success:
            self.steps += not reply.json()["questions"]
        elif "No fight" in reply.text:
            reply, self.steps = await self.http.post("/undo", json={"steps": self.steps}), 0
        else:
            reply = await self.http.post("/cancel", json={})
        while min(self.seen) < reply.raise_for_status().json()["revision"]:
            self.updated.clear()
            await asyncio.wait_for(self.updated.wait(), 120)
        return time.perf_counter() - start

    async def play(self, seconds):
        """One tap at a random moment of each second."""
        rng, start, waits = Random(self.name), time.monotonic(), []
        for second in range(seconds):
            await asyncio.sleep(start + second + rng.random() - time.monotonic())
            waits.append(await self.tap())
        return waits


async def forecast_for_ever(group):
    while True:
        await group.http.post("/forecast", json={"fights": 100_000, "stages": []})
        await asyncio.sleep(0.05)


async def measure(label, groups, seconds, server):
    cpu, start = sum(server.cpu_times()[:2]), time.monotonic()
    waits = [
        wait * 1000 for each in await asyncio.gather(*(g.play(seconds) for g in groups)) for wait in each
    ]
    busy = (sum(server.cpu_times()[:2]) - cpu) / (time.monotonic() - start)
    cells = [len(waits), f"{median(waits):.0f}", f"{quantiles(waits, n=20)[-1]:.0f}", f"{busy:.0%}"]
    print(
        "|", " | ".join(map(str, [label, *cells, f"{server.memory_info().rss / 1e6:.0f}"])), "|", flush=True
    )


async def run(groups, base, server, seconds):
    async with AsyncExitStack() as stack:
        for group in groups:
            await group.sit(stack, base)
            await group.tap()
        print(
            "| Load | Taps | Median, ms | p95, ms | Server's CPU | Its memory, MB |\n|---|---|---|---|---|---|"
        )
        await measure("1 table", groups[:1], seconds // 5, server)
        for half in ("first", "second"):
            await measure(f"{len(groups)} tables, {half} half", groups, seconds // 2, server)
        stack.callback(asyncio.create_task(forecast_for_ever(groups[-1])).cancel)
        await measure("1 table and a forecast", groups[:1], seconds // 10, server)
        await measure(f"{len(groups)} tables and a forecast", groups, seconds // 10, server)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="westerly")
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--seconds", type=int, default=300)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        groups = [Group(Path(home, f"t{number}.ctable"), options.game) for number in range(options.tables)]
        words = [sys.executable, "-m", "critical_table", "serve", "--port", "0", "--no-browser", "--json"]
        with subprocess.Popen(
            words, stdout=subprocess.PIPE, env=os.environ | {"CTABLE_HOME": home}
        ) as process:
            try:
                base = json.loads(process.stdout.readline())["api"].removesuffix("/api")
                asyncio.run(run(groups, base, psutil.Process(process.pid), options.seconds))
            finally:
                process.terminate()
        for group in groups:
            with Table.open(Path(home, f"{group.name}.ctable")) as table:
                assert len(table.log()) == group.steps, f"{group.name} lost a move"
        print("\nEvery acknowledged move is in its file, and reached all seven screens.")


if __name__ == "__main__":
    main()
