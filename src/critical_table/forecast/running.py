"""Spreading a forecast over any executor. One seed gives one answer, however the work is shared."""

import os
import pickle
import secrets
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import closing
from itertools import islice
from multiprocessing import get_context, parent_process
from signal import SIG_IGN, SIGINT, signal
from threading import Thread
from typing import TypeVar

from critical_table.errors import BadInput
from critical_table.forecast.fights import Plan, play_block
from critical_table.forecast.tally import Forecast, interval

P = TypeVar("P")
R = TypeVar("R")
MOST_FIGHTS = 10_000_000
_FEWEST_TO_BE_SURE = 100
_MOST_WORKERS = 60  # Windows waits for no more.


def forecast(
    plan: Plan, fights: int = 1000, seed: int | None = None, executor: Executor | None = None
) -> Forecast:
    return deque(refine(plan, fights, seed, executor, ahead=64), maxlen=1)[0]


def refine(
    plan: Plan,
    fights: int = 1000,
    seed: int | None = None,
    executor: Executor | None = None,
    *,
    ahead: int | None = None,
    within: float = 0,
) -> Generator[Forecast, None, None]:
    """The forecast so far, after each block of fights. Close it to cancel. `ahead` blocks are queued at most.

    It stops early once the win chance is known to `within` either way, and each hero's chance of falling to twice that.
    """
    if not 1 <= fights <= MOST_FIGHTS:
        raise BadInput(f"A forecast runs from 1 to {MOST_FIGHTS:,} fights, not {fights}. Choose within that.")
    tally = plan.blank()
    with closing(in_blocks(play_block, plan, fights, plan.block, seed, executor, ahead)) as blocks:
        for block in blocks:
            tally.add(block)
            yield tally
            if within and _is_sure(tally, within):
                return


def _is_sure(tally: Forecast, within: float) -> bool:
    def margin(times: int) -> float:
        low, high = interval(times / tally.fights, tally.fights)
        return (high - low) / 2

    if tally.fights < _FEWEST_TO_BE_SURE or margin(tally.results["won"]) > within:
        return False
    return all(margin(times) <= 2 * within for times in tally.downed.values())


def in_blocks(
    play: Callable[[P | bytes, int, int, int], R],
    plan: P,
    count: int,
    block: int,
    seed: int | None,
    executor: Executor | None,
    ahead: int | None,
) -> Generator[R, None, None]:
    """`play(plan, seed, number, size)` for each block, in order. On an executor, it is given the plan pickled.

    Unless `ahead` says how many, enough blocks are queued to keep every spare core busy.
    """
    seed = secrets.randbits(32) if seed is None else seed
    blocks = ((number, min(block, count - start)) for number, start in enumerate(range(0, count, block)))
    if executor is None:
        yield from (play(plan, seed, *each) for each in blocks)
        return
    packed = pickle.dumps(plan)
    submitted: Iterator[Future[R]] = (executor.submit(play, packed, seed, *each) for each in blocks)
    queue = deque(islice(submitted, ahead or 2 * spare_cores() + 2))
    try:
        while queue:
            result = queue.popleft().result()
            queue.extend(islice(submitted, 1))
            yield result
    finally:
        for future in queue:
            future.cancel()


def spare_cores() -> int:
    """All that this process may use, but one for the table."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min(cores - 1, _MOST_WORKERS))


#: The niceness of work that play should never wait for.
GENTLE = 15


def workers(count: int, *, niceness: int = 0) -> ProcessPoolExecutor:
    """Spawned on every system, so that they behave the same on all. `niceness` lowers their priority."""
    return ProcessPoolExecutor(count, get_context("spawn"), _serve_parent, (niceness,))


def _serve_parent(niceness: int) -> None:
    """Leave Ctrl+C to the parent, and do not outlive it if it is killed."""
    signal(SIGINT, SIG_IGN)
    if niceness and hasattr(os, "nice"):
        os.nice(niceness)

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(0)

    Thread(target=watch, daemon=True).start()
