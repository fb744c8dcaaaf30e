from concurrent.futures import ThreadPoolExecutor

import pytest

from critical_table.conformance.secrets import two_tables
from critical_table.errors import NotAllowed, Refused
from critical_table.forecast import rollouts, swings
from critical_table.forecast.swings import turning_point
from critical_table.games.d20 import state as d20
from critical_table.kit.registry import find_game
from critical_table.table import reviews
from tests.forecast.positions import change, fight, override


@pytest.mark.parametrize(
    ("line", "result", "place"),
    [
        ([0.5, 0.1, 0.4, 0.9, 1], "won", 3),
        ([0.5, 0.95, 0.3, 0], "lost", 2),
        ([0.95, 0.97, 1], "won", None),
        ([0.5, 0.6, 0.2], "ended", 2),
    ],
)
def test_the_turning_point_is_the_biggest_swing_towards_the_result(line, result, place):
    assert turning_point(line, result) == place


@pytest.fixture
def duel(tmp_path):
    """Each hits half the time and falls to one blow, so whoever is to swing wins two times in three."""
    hero = d20.Hero(name="Ann", health=1, defense=11, to_hit=0)
    with fight(tmp_path, "d20", [hero], [d20.Creature(name="Rat", health=1, defense=11, to_hit=0)]) as table:
        override(table, "fumbles", effect="none")
        table.do("attack", {"who": "Ann", "target": "Rat"}, dice=[5])
        table.do("attack", {"who": "Rat", "target": "Ann"}, dice=[5])
        table.do("attack", {"who": "Ann", "target": "Rat"}, dice=[5])
        table.do("attack", {"who": "Rat", "target": "Ann"}, dice=[15, 1])
        yield table


def test_the_chart_follows_the_true_chances(duel):
    before = duel.view()
    review = duel.review()
    turns = [each for each in review["turns"] if "Set" not in each["text"]]
    assert [each["win"] for each in turns] == pytest.approx([2 / 3, 1 / 3, 2 / 3, 1 / 3, 0], abs=0.07)
    assert [each["round"] for each in turns] == [1, 1, 1, 2, 2]
    assert review["result"] == "lost" and "Ann dies" in turns[-1]["text"]
    assert duel.view() == before


def test_the_recap_has_the_chart_and_the_turning_point(duel):
    draft = duel.draft_recap()
    assert "▁" in draft and "The turning point, in round" in draft


@pytest.fixture
def charted(duel, monkeypatch):
    """For each chart that is worked out, whether another thread could use the table meanwhile."""
    free, lock = [], duel.campaign._lock

    def try_the_lock():
        if got := lock.acquire(blocking=False):
            lock.release()
        return got

    def chances(moments, *_):
        with ThreadPoolExecutor(1) as other:
            free.append(other.submit(try_the_lock).result())
        return [0.9] * (len(moments) - 2) + [0.1, 0]

    monkeypatch.setattr(swings, "chances", chances)
    return free


def test_ending_an_evening_works_out_its_charts_with_the_table_free(duel, charted):
    duel.do("end_evening")
    assert charted == [True] and "The turning point" in duel.recaps()[0]["text"]


def test_no_chart_is_worked_out_for_a_recap_that_is_written_or_refused(duel, charted):
    with pytest.raises(NotAllowed):
        duel.do("end_evening", as_="Ann")
    duel.do("end_evening", {"recap": "A rat."})
    assert charted == []


def test_screens_that_ask_at_once_share_one_working_out(duel, charted):
    duel.coach(players=True)
    with duel.campaign.reading():
        asked = [reviews.latest(duel.campaign, duel.seat("Ann")) for _ in range(3)]
    with ThreadPoolExecutor(3) as screens:
        first, *others = screens.map(reviews.Review.work_out, asked)
    assert len(charted) == 1 and others == [first, first]


def test_a_turning_point_against_the_side_that_moved_says_so(duel, charted):
    review = duel.review()
    text = review["turns"][review["turning_point"]]["text"]
    assert text.startswith("Ann") and text.endswith("The party needed more.")


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ([0.79, 0.72, 0.88, 1], "▃▁▅█"),
        ([0.97, 0.99, 1], "▇██"),
        ([0.12, 0.03, 0], "▅▂▁"),
    ],
)
def test_the_line_of_bars_spans_the_chances_that_the_fight_had(line, shown):
    assert reviews.bars(line) == shown


@pytest.mark.parametrize("first", [1, 0.5])
def test_the_recap_gives_a_chance_once(duel, monkeypatch, first):
    monkeypatch.setattr(swings, "chances", lambda moments, *_: [first] + [1] * (len(moments) - 1))
    monkeypatch.setattr(swings, "turning_point", lambda *_: None if first == 1 else 1)
    assert duel.draft_recap().count("100%") == 1


def test_a_fight_that_never_swung_is_not_measured_again(tmp_path, monkeypatch):
    """The rat needs a thousand bites, and Ann one blow."""
    stops, play = [], rollouts.play
    monkeypatch.setattr(rollouts, "play", lambda job, seed: stops.append(job.stop) or play(job, seed))
    hero = d20.Hero(name="Ann", health=9999, defense=11, to_hit=0)
    with fight(tmp_path, "d20", [hero], [d20.Creature(name="Rat", health=1, defense=11, to_hit=0)]) as table:
        override(table, "fumbles", effect="none")
        table.do("attack", {"who": "Ann", "target": "Rat"}, dice=[5])
        table.do("attack", {"who": "Rat", "target": "Ann"}, dice=[5])
        table.do("attack", {"who": "Ann", "target": "Rat"}, dice=[15, 1])
        assert "Our chances were 100% throughout." in table.draft_recap()
    assert max(stops) == swings._MOST


def test_an_undone_ending_leaves_nothing_to_look_back_on(duel):
    with pytest.raises(NotAllowed):
        duel.review(as_="Ann")
    duel.undo()
    with pytest.raises(Refused, match="no fight to look back on"):
        duel.review()


def test_what_players_see_of_it_rests_on_no_secret(tmp_path, monkeypatch):
    monkeypatch.setattr("critical_table.forecast.swings._MOST", 10)
    with two_tables(find_game("d20"), tmp_path) as tables:
        secretive, _ = tables
        secretive.do("add_foes", {"foe": "Wolf", "count": 4, "hidden": True})
        change(
            secretive, lambda ctx: [setattr(foe, "abilities", ("Venom",)) for foe in ctx.state.foes.values()]
        )
        for table in tables:
            table.coach(players=True)
            for name in ("Brannoch", "Ilse", "Tam"):
                table.do("attack", {"who": name, "target": "Wayside monk"}, dice=[18, 3])
            table.do("end_fight")
        one, other = (table.review(as_="Tam") for table in tables)
        assert one == other and len(one["turns"]) == 4
        assert tables[0].review()["turns"][-1]["win"] < tables[1].review()["turns"][-1]["win"]
