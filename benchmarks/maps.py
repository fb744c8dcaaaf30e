"""What a hero's step costs the server on a bare mat and on maps: `python -m benchmarks.maps [--game GAME] [--dark]`.

Six heroes explore a warren of rooms, each with a phone, and the GM and a TV look on. They walk in turn, a few squares
at a time and always to a spot where nobody has stood, so no sight or path has been worked out before. A step is the
server's CPU time from the request to the last of the eight screens. `tiles` is what it then costs to redraw the ground
that the step revealed, once for all the phones. Linux only.
"""

import argparse
import asyncio
import json
import re
import sqlite3
from contextlib import AsyncExitStack, closing
from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory

import psutil
from websockets.asyncio.client import connect

from benchmarks.warren import SIDE, six_heroes, warren
from critical_table.table import Table
from tests.serving import Server

#: Rooms a side, for 528 and 5,040 walls.
GROUNDS = {"Bare mat": 0, "500 walls": 11, "5,000 walls": 35}
WARM_UP = 6
_REVISION = re.compile(rb'"revision"(?::|\],)(\d+)')


def steps(middle):
    """Each hero in turn into the next of 13 rooms."""
    rng = Random(1)
    rooms = [(x, 0) for x in range(5)] + [(4, y) for y in range(1, 5)] + [(x, 4) for x in range(3, -1, -1)]
    for across, down in rooms:
        for hero in range(6):
            x, y = (middle + room * SIDE + round(rng.uniform(-2, 2), 2) for room in (across, down))
            yield hero, x, y


def lay_out(file, game, rooms, *, dark):
    with Table.create(file, game, sample=True, seed=1) as table:
        heroes, middle = six_heroes(table), ((rooms or 11) // 2 + 0.5) * SIDE
        if rooms:
            (source := file.with_suffix(".dd2vtt")).write_text(json.dumps(warren(rooms)))
            table.import_file(source)
            table.do("use_map", {"map": file.stem})
            table.do("map_light", {"dark": dark})
        else:
            table.do("set_mat", {"width": 11 * SIDE, "height": 11 * SIDE})
        for number, hero in enumerate(heroes):
            spot = {"x": middle - 1 + number % 3, "y": middle + number // 3}
            table.do("move_token", {"who": hero, **spot, "freely": True})
        with table.campaign.reading():
            keys = [table.campaign.roster.seat_of(hero).key for hero in heroes]
        return heroes, keys, middle


def cpu_ms(process):
    """With its workers'. Linux counts nanoseconds for each thread, and only hundredths of a second for a process."""
    family = [process, *psutil.Process(process.pid).children()]
    counts = (count for each in family for count in Path(f"/proc/{each.pid}/task").glob("*/schedstat"))
    return sum(int(each.read_text().split()[0]) for each in counts) / 1e6


async def reach(socket, revision):
    while not (found := _REVISION.search(await socket.recv(decode=False))) or int(found[1]) < revision:
        pass


def changed_tiles(before, after, at):
    """The paths of those at half size, within a phone's view of `at`, in which something has been revealed."""
    side = after["tiles"]["size"] * 2 / after["tiles"]["per_square"]
    chunks = [key for key, chunk in after["explored"].items() if before["explored"].get(key) != chunk]
    corners = (map(int, key.split(",")) for key in chunks)
    edges = ((x * 8 + dx, y * 8 + dy) for x, y in corners for dx in (0, 7.9) for dy in (0, 7.9))
    shown = ((x, y) for x, y in edges if abs(x - at[0]) < 7.5 and abs(y - at[1]) < 10)
    return {f"/maps/{after['id']}/tiles/1/{x // side:.0f}/{y // side:.0f}" for x, y in shown}


async def walk(server, heroes, keys, middle):
    """The CPU milliseconds of each step, and of its tiles."""
    costs = []
    async with AsyncExitStack() as stack:
        gm, *phones = (stack.enter_context(server.client(key)) for key in (None, *keys))
        tv, sockets = gm.get("/invite").json()["tv_url"].rpartition("=")[2], []
        for key in (server.gm_key, tv, *keys):
            opening = connect(f"ws{server.api[4:]}/socket", proxy=None, max_size=None)
            sockets.append(await stack.enter_async_context(opening))
            await sockets[-1].send(json.dumps({"key": key}))
        before = gm.get("/screen").json()["mat"].get("map")
        for hero, x, y in steps(middle):
            start, args = cpu_ms(server.process), {"who": heroes[hero], "x": x, "y": y, "partway": True}
            reply = phones[hero].post("/do", json={"action": "move_token", "args": args})
            assert reply.is_success, reply.text
            await asyncio.gather(*(reach(each, reply.json()["revision"]) for each in sockets))
            step = cpu_ms(server.process) - start
            after = gm.get("/screen").json()["mat"].get("map")
            start = cpu_ms(server.process)
            for path in changed_tiles(before, after, (x, y)) if after else ():
                phones[hero].get(path).raise_for_status()
            costs.append((step, cpu_ms(server.process) - start))
            before = after
    return zip(*costs[WARM_UP:], strict=True)


def undo_sizes(file, count):
    with closing(sqlite3.connect(file)) as db:
        rows = db.execute("SELECT length(json) + length(patch) FROM steps ORDER BY id DESC LIMIT ?", [count])
        return [size for (size,) in rows]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="westerly")
    parser.add_argument("--dark", action="store_true", help="by the heroes' lights, in place of daylight")
    options, bare = parser.parse_args(), None
    print(
        "| Ground | A step, ms | Slowest | Times the bare mat | Its tiles, ms | Largest undo record, bytes |"
    )
    print("|---|---|---|---|---|---|")
    for label, rooms in GROUNDS.items():
        with TemporaryDirectory() as home:
            party = lay_out(file := Path(home, "warren.ctable"), options.game, rooms, dark=options.dark)
            server = Server(file, home)
            try:
                costs, tiles = asyncio.run(walk(server, *party))
            finally:
                server.kill()
            bare, undo = bare or mean(costs), max(undo_sizes(file, len(costs)))
        figures = [f"{each:.1f}" for each in (mean(costs), max(costs), mean(costs) / bare, mean(tiles))]
        print("|", " | ".join([label, *figures, f"{undo:,}"]), "|", flush=True)


if __name__ == "__main__":
    main()
