"""Campaigns saved by earlier releases, mid-question, open whole."""

import json
import shutil
from pathlib import Path

import pytest

from critical_table.content.values import dump
from critical_table.kit.registry import game_ids
from critical_table.storage.schema import current_format
from critical_table.table import Table

FIXTURES = Path(__file__).parents[1] / "fixtures"


def holds(now, then):
    """A later release may add keys."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], then[key]) for key in then)
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("version", range(1, current_format() + 1))
@pytest.mark.parametrize("game", game_ids())
def test_it_opens_plays_on_and_undoes_to_its_start(game, version, tmp_path):
    saved = FIXTURES / f"format-{version}" / f"{game}.ctable"
    then = json.loads(saved.with_suffix(".json").read_text(encoding="utf-8"))
    with Table.open(shutil.copy(saved, tmp_path)) as table:
        assert holds(dump(table.campaign.state), then["view"]["state"])
        assert [line["text"] for line in table.feed()] == then["feed"]
        (question,) = table.view()["questions"]
        assert question["dice"] == then["view"]["questions"][0]["dice"]
        table.answer("roll", seed=1)
        assert table.auto(seed=1)["result"] != "stalemate"
        assert len(table.log()) > then["steps"]
        table.undo(len(table.log()))
        assert holds(dump(table.campaign.state), then["start"])
