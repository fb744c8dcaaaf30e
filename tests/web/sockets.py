import json
from contextlib import contextmanager

from websockets.sync.client import connect


@contextmanager
def screens(server, key, **options):
    with connect(
        server.api.replace("http", "ws") + "/socket", proxy=None, max_size=None, **options
    ) as socket:
        socket.send(json.dumps({"key": key}))
        yield socket


def wait_for(socket, wanted):
    while not wanted(screen := json.loads(socket.recv(timeout=30))["screen"]):
        pass
    return screen
