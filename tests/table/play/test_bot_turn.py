"""Whose turn the GM's "This turn" hands to a bot."""

import time

import pytest

from critical_table.kit.registry import game_ids
from critical_table.table import Table
from critical_table.table.play import history


@pytest.mark.parametrize("game", ["sanctuary", "encounter"])
def test_a_hero_with_no_player_goes_before_those_on_phones(game, tmp_path):
    with Table.create(tmp_path / "a.ctable", game, sample=True) as table:
        campaign = table.campaign

        def due():
            return list(campaign.game.due(campaign.state))

        while len(campaign.state.heroes.keys() & due()) < 3:
            table.do("bot_turn", seed=1)
        first, second, absent, *rest = due()
        with campaign.writing():
            for id_ in (first, second, *rest):
                campaign.roster.seat_of(id_).seen = time.time()
        table.do("bot_turn", seed=1)
        assert due() == [first, second, *rest]
        table.undo()
        assert due() == [first, second, absent, *rest]
        table.redo()
        table.do("bot_turn", seed=1)
        assert first not in due()


@pytest.mark.parametrize("game", game_ids())
def test_undo_names_the_turn_that_a_bot_played(game, tmp_path):
    with Table.create(tmp_path / "a.ctable", game, sample=True) as table:
        campaign = table.campaign
        table.auto(seed=1)
        with campaign.reading():
            label = history.next_moves(campaign)["undo"]["label"]
        table.undo()
        last = campaign.state.figure(campaign.game.due(campaign.state)[0])
        assert label == f"{last.name}'s turn, by a bot"
