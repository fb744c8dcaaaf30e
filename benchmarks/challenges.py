"""Personae's exact odds beside icepool and dyce: `python benchmarks/challenges.py [--cap SECONDS]`.

Each library works out the chances of a clear success, a success with a cost and a failure, for equal
pools with the issuer 1 ahead, and they must agree exactly. Figures are process CPU time with caches
emptied before each repeat. A run that uses more than the cap is stopped.
"""

import argparse
import gc
import multiprocessing
import sys
import time
import warnings
from bisect import bisect_left
from fractions import Fraction
from itertools import accumulate

import psutil
from dice import find_caches
from dyce import P
from icepool import d

from critical_table.games.personae.odds import pool_ways

SIZES = (5, 8, 12)
EDGE = 1


def ours(size):
    return tuple(pool_ways(size, size, EDGE).odds().values())


def with_icepool(size):
    issuer, answerer = d(10) + EDGE, d(10)
    wins = issuer.pool(size).leximax(">", answerer.pool(size)).probability(True)
    clear = (issuer.highest(size, 1) > answerer.highest(size, 1)).probability(True)
    return clear, wins - clear, 1 - wins


def with_dyce(size):
    """dyce cannot compare pools, so it lists the sorted rolls and each is looked up among the others."""
    rolls, ways = zip(*sorted((roll[::-1], n) for roll, n in (size @ P(10)).rolls_with_counts()), strict=True)
    below = list(accumulate(ways, initial=0))
    clear = wins = 0
    for roll, count in zip(rolls, ways, strict=True):
        totals = tuple(face + EDGE for face in roll)
        clear += count * below[bisect_left(rolls, totals[:1])]
        wins += count * below[bisect_left(rolls, totals)]
    return tuple(Fraction(part, below[-1] ** 2) for part in (clear, wins - clear, below[-1] ** 2 - wins))


def repeat(solve, size, pipe):
    warnings.simplefilter("ignore")
    caches, times = find_caches(), []
    gc.freeze()
    pipe.send(time.process_time())
    while sum(times) < 0.5:
        for forget in caches:
            forget()
        began = time.process_time()
        odds = solve(size)
        times.append(time.process_time() - began)
    pipe.send((sum(times) / len(times), odds))


def measure(solve, size, cap):
    """Mean seconds and the odds, or the cap and None."""
    listener, speaker = multiprocessing.Pipe(duplex=False)
    worker = multiprocessing.Process(target=repeat, args=(solve, size, speaker))
    worker.start()
    speaker.close()
    limit = listener.recv() + cap
    while not listener.poll(0.1) and sum(psutil.Process(worker.pid).cpu_times()[:2]) < limit:
        pass
    result = listener.recv() if listener.poll() else (cap, None)
    worker.kill()
    worker.join()
    return result


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--cap", type=float, default=20, help="CPU seconds allowed to one library on one case"
    )
    cap = parser.parse_args().cap
    print(f"{'Dice a side':12}{'ours, ms':>10}{'icepool, ms':>14}{'times':>9}{'dyce, ms':>14}{'times':>9}")
    for size in SIZES:
        seconds, odds = measure(ours, size, cap)
        line = f"{size:<12}{seconds * 1000:10.3f}"
        for peer in (with_icepool, with_dyce):
            theirs, their_odds = measure(peer, size, cap)
            if their_odds not in (None, odds):
                sys.exit(f"{peer.__name__} disagrees at {size} dice a side.")
            over = ">" if their_odds is None else ""
            line += f"{over}{theirs * 1000:.1f}".rjust(14) + f"{over}{theirs / seconds:.0f}".rjust(9)
        print(line, flush=True)


if __name__ == "__main__":
    main()
