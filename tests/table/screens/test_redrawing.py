"""What is kept from one drawing to the next, or shared among seats, is just what would be drawn afresh."""

from dataclasses import replace
from random import Random

import pytest
from pydantic_core import to_json

from critical_table.conformance import monkey
from critical_table.engine.screen import Stat
from critical_table.kit.registry import find_game, game_ids
from critical_table.table import Table
from critical_table.table.play import feed
from critical_table.table.screens import views
from critical_table.table.seats import TV_SEAT
from tests.kit.cellar import lay
from tests.table.steps import screen


def everyone(table):
    return [*monkey.seats(table), table.campaign.seat(TV_SEAT)]


def drawn(table):
    with table.campaign.reading():
        return [
            to_json([views.screen(table.campaign, seat), views.drawn(table.campaign, seat).offers])
            for seat in everyone(table)
        ]


def afresh(table, monkeypatch):
    """By a table that has drawn nothing yet, from the true state, and with whole cards to cut down."""
    whole_card = views.full_card
    with monkeypatch.context() as patch, Table.open(table.campaign.store.path) as other:
        patch.setattr(views, "wherever_they_stand", lambda campaign, view, key, draw: draw(view))
        patch.setattr(
            views, "full_card", lambda game, view, who: whole_card(game, replace(view, brief=False), who)
        )
        return drawn(other)


def news(table, seat):
    """From every line, worded for this seat alone."""
    campaign = table.campaign
    with campaign.reading():
        viewer = campaign.reader(seat)
        told = [feed._worded(line, line.body, seat.reads, viewer) for line in campaign.store.lines()]
    return [line for n, line in enumerate(filter(None, told)) if not (n and line.get("passing"))][::-1]


def step(table, rng):
    seat = rng.choice(monkey.seats(table)[1:])
    spot = {"who": seat.characters[0], "x": rng.uniform(1, 14), "y": rng.uniform(1, 9)}
    return monkey.Tap(seat, 0, "move_token", spot | {"partway": True})


@pytest.mark.parametrize("game", game_ids())
def test_screens_are_as_if_drawn_afresh(game, tmp_path, monkeypatch):
    rng, path = Random(game), tmp_path / "table.ctable"
    with monkey.sample_table(find_game(game), path) as table:
        gm, foe = table.seat(None), next(iter(table.campaign.content[table.campaign.game.kind("foes")])).name
        story = [
            lambda: lay(table, dark=True),
            lambda: table.do("door", {"x": 11, "y": 4.5}),
            lambda: table.say("/whisper gm Psst", as_=monkey.seats(table)[1]),
            lambda: table.do("add_foes", {"foe": foe, "count": 2}, seed=1),
            lambda: table.undo(),
            lambda: monkey.Tap(gm, 1, "start_fight").make(table),
        ]
        between = max(3, monkey.some(8))
        for turn in range(len(story) * between):
            if turn % between == 1:
                story.pop(0)()
            elif turn % 3 == 2 and not table.campaign.gathering.flights:
                step(table, rng).make(table)
            elif tap := monkey.choose(table, rng, avoid=["remove", "stay_behind"]):
                tap.make(table)
            assert drawn(table) == afresh(table, monkeypatch), turn
        for seat in everyone(table):
            assert [{**line, "ends_scene": 0} for line in table.feed(as_=seat)] == [
                {**line, "ends_scene": 0} for line in news(table, seat)[-feed.PAGE :]
            ]


def test_a_step_draws_no_card_again_unless_it_reads_a_place(table, monkeypatch):
    game, asked = lay(table).campaign.game, []
    card = game.card
    monkeypatch.setattr(game, "card", lambda view, figure: asked.append(figure.id) or card(view, figure))
    screen(table, "Hilda")
    asked.clear()
    table.do("move_token", {"who": "h1", "x": 4.5, "y": 7.5}, as_="Hilda")
    assert screen(table, "Hilda")["mat"]["tokens"][0]["y"] == 7.5
    assert not asked

    def placed(view, figure):
        try:
            return replace(card(view, figure), stats=[Stat("Down", str(view.state.mat.spots[figure.id][1]))])
        except Exception:
            return card(view, figure)

    monkeypatch.setattr(game, "card", placed)
    table.do("set_clock", {"clock": "Dawn"})
    for y in (6.5, 5.5):
        table.do("move_token", {"who": "h1", "x": 4.5, "y": y}, as_="Hilda")
        assert screen(table, "Hilda")["cards"][0]["stats"][0]["value"] == str(y)


def test_a_long_walk_pushes_nothing_out_of_the_feed(table):
    lay(table).say("Before the walk")
    table.campaign.store.db.execute("PRAGMA synchronous = OFF")
    for turn in range(25):
        table.do("move_token", {"who": "h1", "x": 4.5, "y": 5.5 + turn % 2}, as_="Hilda")
    for seat in everyone(table):
        assert table.feed(as_=seat) == news(table, seat)
        assert [line.get("said") for line in table.feed(as_=seat)[-2:]] == ["Before the walk", None]
