import json
from contextlib import contextmanager
from functools import reduce
from operator import getitem

from websockets.sync.client import connect


@contextmanager
def screens(server, key, **options):
    with connect(
        server.api.replace("http", "ws") + "/socket", proxy=None, max_size=None, **options
    ) as socket:
        socket.send(json.dumps({"key": key}))
        yield socket


def next_screen(socket):
    """Applies the next message's changes to those before it, as a page does."""
    held = vars(socket).setdefault("held", {})
    for path, *value in json.loads(socket.recv(timeout=30))["changes"]:
        *way, key = ["screen", *path]
        holder = reduce(getitem, way, held)
        if value:
            holder[key] = value[0]
        else:
            del holder[key]
    screen = json.loads(json.dumps(held["screen"]))
    return screen | {"feed": sorted(screen["feed"].values(), key=lambda line: line["id"])}


def wait_for(socket, wanted):
    while not wanted(screen := next_screen(socket)):
        pass
    return screen
