"""Threads share one core, so tables that were worked on side by side would all finish last. They take turns."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock


class Turns:
    """Nobody waits for a turn that has lasted its `patience`, in seconds: a thinking bot holds up no other table."""

    def __init__(self, patience: float) -> None:
        self._patience, self._lock, self._ends = patience, Lock(), 0.0

    @contextmanager
    def one(self) -> Iterator[None]:
        mine = self._lock.acquire(blocking=False)
        while not mine and (left := self._ends - time.monotonic()) > 0:
            mine = self._lock.acquire(timeout=left)
        if not mine:
            yield
            return
        try:
            self._ends = time.monotonic() + self._patience
            yield
        finally:
            self._lock.release()
