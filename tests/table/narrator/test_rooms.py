"""With no GM, on a map."""

import json
from random import Random

import pytest

from critical_table.errors import Refused
from critical_table.kit.adventures import ADVENTURES
from critical_table.kit.adventures.pages.reading import read_page
from critical_table.kit.adventures.rooms import squares_of
from critical_table.kit.registry import game_ids
from critical_table.maps.plan import MAPS
from tests.kit.adventures.test_rooms import PLAN
from tests.table.narrator.party import Party

PAGE = """# Row
Map: Row

## Porch
Room: West
> A porch.

[[Hall]]

## Hall
Room: Middle
> A hall.

Fight: {foe}

[[Den]]

## Den
Room: East
> A den.

Fight:
"""


def on_the_map(folder, game):
    party = Party(folder, game, 4)
    foe = party.table.campaign.game.downtime.commoner
    plan = PLAN | {"lurkers": [PLAN["lurkers"][0] | {"foe": foe}]}
    (folder / "row.json").write_text(json.dumps({"maps": [plan]}), encoding="utf-8")
    party.table.import_file(folder / "row.json")
    return party.begin(page=PAGE.format(foe=foe))


def test_a_room_that_a_player_walks_into_is_read(tmp_path):
    party = on_the_map(tmp_path, "d20")
    party.table.do("move_token", {"x": 5.5, "y": 1.5})
    party.table.do("door", {"x": 6, "y": 1.5, "open": True})
    party.table.do("move_token", {"x": 7.5, "y": 1.5})
    assert party.told()[-1] == "A hall."


def test_the_scene_of_a_defeat_offers_no_rematch_with_the_foes_who_won(tmp_path):
    party = Party(tmp_path, "sanctuary")
    (tmp_path / "row.json").write_text(json.dumps({"maps": [PLAN | {"lurkers": []}]}), encoding="utf-8")
    party.table.import_file(tmp_path / "row.json")
    page = "# Row\nMap: Row\n\n## Porch\nRoom: West\nFight: 4 Glacier wyrm\nFailure: [[Lost]]\n\n"
    party.begin(page=page + "## Lost\n> You wake in the cold.\n\nEnding: defeat\n")
    for _ in range(100):
        if party.state.story.scene != "Lost":
            party.tap()
    assert any(not foe.unseen for foe in party.state.foes.values())
    assert party.ways == ["The end"]


def test_a_player_walks_back_without_the_companions(tmp_path):
    party = Party(tmp_path, "d20")
    (tmp_path / "row.json").write_text(json.dumps({"maps": [PLAN | {"lurkers": []}]}), encoding="utf-8")
    party.table.import_file(tmp_path / "row.json")
    rooms = "".join(f"## {name}\nRoom: {name}\n> Dust.\n\n" for name in ("West", "Middle", "East"))
    party.begin(page=f"# Row\nMap: Row\n\n{rooms}")
    party.tap()
    party.tap()
    assert party.state.story.scene == "East"
    party.table.do("move_token", {"x": 2.5, "y": 1.5})
    assert party.state.story.scene == "West"


@pytest.mark.parametrize("buttons", ["big", pytest.param("random", marks=pytest.mark.long)])
@pytest.mark.parametrize("game", game_ids())
def test_the_narrator_walks_the_party_from_room_to_room(tmp_path, game, buttons):
    party = on_the_map(tmp_path, game)
    party.play_out(Random(1) if buttons == "random" else None)
    assert {"A porch.", "A hall.", "A den."} <= set(party.told())
    assert any(x > 12 for x, _ in party.state.mat.spots.values())


@pytest.mark.parametrize(
    "game", [pytest.param(e, marks=[pytest.mark.long] * (e != "d20")) for e in game_ids()]
)
def test_a_map_that_waits_to_be_wanted_is_laid_out_by_a_vote_and_played_on(tmp_path, game):
    party = Party(tmp_path, game, 3)
    party.begin(party.table.campaign.content[ADVENTURES].all[0].name)
    while all(way["label"] != "Lay out the map" for way in party.page()["ways"]):
        assert party.state.story.adventure
        party.tap()
    ways = party.ways
    party.agree("Lay out the map")
    assert party.state.mat.map
    assert party.ways == ways
    party.play_out()


@pytest.mark.parametrize("ended", [False, True])
@pytest.mark.parametrize(("line", "stays"), [("", False), ("Map: Row", True)])
def test_the_next_adventure_is_not_played_on_the_last_ones_map(tmp_path, ended, line, stays):
    party = on_the_map(tmp_path, "encounter")
    if ended:
        party.play_out(None)
    assert party.state.mat.on
    party.begin(page=f"# Dunes\n{line}\n\n## Sand\n> Sand.\n")
    assert (party.state.story.adventure, party.state.mat.on) == ("Dunes", stays)


def test_a_rooms_number_stands_for_its_name(tmp_path):
    party = Party(tmp_path, "d20")
    rooms = [each | {"name": f"Room {n}"} for n, each in enumerate(PLAN["rooms"], 1)]
    plan = PLAN | {"rooms": rooms, "lurkers": []}
    (tmp_path / "row.json").write_text(json.dumps({"maps": [plan]}), encoding="utf-8")
    party.table.import_file(tmp_path / "row.json")
    campaign = party.table.campaign
    page = read_page(campaign.game, campaign.content, "# A\nMap: Row\n\n## One\nRoom: 2\n> Dust.\n", "A")
    laid = campaign.content[MAPS]["Row"]
    assert not page.remarks and squares_of(laid, "2") == squares_of(laid, "Room 2") != frozenset()


@pytest.mark.parametrize(("game", "move"), [("d20", "surrender"), ("sanctuary", "roll")])
def test_a_refusal_sends_nobody_to_a_gm(tmp_path, game, move):
    party = on_the_map(tmp_path, game)
    with pytest.raises(Refused, match="Go on with the story"):
        party.table.do(move)
