"""A real `ctable serve` process on loopback."""

import json
import os
import secrets
import socket
import subprocess
import sys
import time
from contextlib import suppress

import httpx

HOST = "table.test"
"""Browsers are told that this name is loopback. Unlike `localhost` it is no secure context, as on a phone."""


def free_port():
    """Below the ports that the system hands out, so that nothing takes it while a killed server restarts."""
    while True:
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", 10_000 + secrets.randbelow(20_000)))
            return probe.getsockname()[1]


def on_the_networks_in(file):
    """A prelude: the computer's addresses are those written in this file."""
    read = f"pathlib.Path({str(file)!r}).read_text().split()"
    return f"import pathlib, critical_table.web.network as n; n.lan_addresses = lambda: {read}"


class Server:
    """Serves `file`, or with None a lobby kept in `home`. It can be killed and started again on the same port.

    With a `public_url` of False it has none. A `prelude` is Python that its process runs first.
    """

    def __init__(self, file, home, public_url=None, options=(), prelude="", stderr=None):
        self.file, self.home, self.port = file, home, free_port()
        self.url = public_url or f"http://{'127.0.0.1' if public_url is False else HOST}:{self.port}"
        self.options = [*options, *([] if public_url is False else ["--public-url", self.url])]
        self.prelude, self.stderr = prelude, stderr
        self.start()

    def start(self):
        for _ in range(100):  # Under Wine, a killed server's port lingers.
            with suppress(OSError), socket.create_server(("127.0.0.1", self.port)):
                break
            time.sleep(0.3)
        options = ["--port", str(self.port), "--no-browser", "--json", "--seed", "1", *self.options]
        script = f"{self.prelude}\nfrom critical_table.cli import main; main()"
        program = ["-c", script] if self.prelude else ["-m", "critical_table"]
        self.process = subprocess.Popen(
            [sys.executable, *program, "serve", *([str(self.file)] if self.file else []), *options],
            stdout=subprocess.PIPE,
            stderr=self.stderr,
            env=os.environ | {"CTABLE_HOME": str(self.home)},
        )
        self.links = json.loads(self.process.stdout.readline())
        self.gm_key, self.api, self.join_url = (
            self.links["gm_key"],
            self.links["api"],
            self.links.get("join_url"),
        )
        self.gm_url = self.links["gm_url"].replace(f"http://127.0.0.1:{self.port}", self.url)

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def client(self, key=None):
        """An HTTP client for a seat; the GM's by default."""
        headers = {"Authorization": f"Bearer {key or self.gm_key}"}
        return httpx.Client(base_url=self.api, headers=headers, timeout=60, trust_env=False)
