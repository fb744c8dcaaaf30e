"""A real `ctable serve` process on loopback."""

import json
import os
import secrets
import socket
import subprocess
import sys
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


class Server:
    """Serves `file`, or with None a lobby kept in `home`. It can be killed and started again on the same port."""

    def __init__(self, file, home, public_url=None):
        self.file, self.home, self.port = file, home, free_port()
        self.url = public_url or f"http://{HOST}:{self.port}"
        self.start()

    def start(self):
        options = ["--port", str(self.port), "--public-url", self.url, "--no-browser", "--json"]
        options += ["--seed", "1"]
        self.process = subprocess.Popen(
            [
                sys.executable,
                "-m",
                "critical_table",
                "serve",
                *([str(self.file)] if self.file else []),
                *options,
            ],
            stdout=subprocess.PIPE,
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
