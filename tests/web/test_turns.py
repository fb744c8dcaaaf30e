from concurrent.futures import ThreadPoolExecutor

import pytest

from critical_table.web.turns import Turns


def test_turns_do_not_overlap_and_a_failure_ends_one():
    turns, inside = Turns(patience=3600), []
    with pytest.raises(KeyError), turns.one():
        raise KeyError

    def work(number):
        with turns.one():
            inside.append(number)
            sum(range(100_000))
            return inside.pop() == number and not inside

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(work, range(20)))


def test_nobody_waits_out_a_long_turn():
    turns = Turns(patience=0.001)

    def work():
        with turns.one():
            return "done"

    with ThreadPoolExecutor(1) as pool, turns.one():
        assert pool.submit(work).result() == "done"
