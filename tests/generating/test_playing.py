"""A made evening on a real table and its map, by the big button alone: with a GM, and with none."""

from random import Random

import pytest
import shapely

from critical_table.content.values import dump
from critical_table.table import Table
from tests.generating.drafts import GAMES, Drafted
from tests.kit.adventures.test_shipped import Screen, play_to_an_ending
from tests.maps.files import bring
from tests.table.narrator.party import Party

games = pytest.mark.parametrize(
    "game", [each if each == "d20" else pytest.param(each, marks=pytest.mark.long) for each in GAMES[:-1]]
)


def brought_in(table, folder, game, rooms):
    """Untuned for four, and played by six, who should see the whole of it."""
    made = Drafted(game, 3, rooms)
    bring(table, folder, "a.json", {"maps": [dump(made.plan)], "adventures": [dump(made.adventure)]})
    return made


@games
def test_with_a_gm(tmp_path, game):
    with Table.create(tmp_path / "a.ctable", game) as table:
        made, gm = brought_in(table, tmp_path, game, 5), Screen(table, 6, Random(1))
        gm.do("begin_adventure", adventure=made.adventure.name)
        ending = play_to_an_ending(gm, 0)
        assert ending.scene in [each.name for each in made.adventure.scenes[-2:]]
        assert gm.state.story.revealed[-1].text == made.adventure.scene(ending.scene).text
        assert "locked" not in {gm.state.mat.doors.get(each.id, each.state) for each in made.plan.doors}
        assert not [each["text"] for each in table.feed() if each["text"].startswith("Left out")]


@games
def test_with_no_gm(tmp_path, game):
    party = Party(tmp_path, game, 6)
    made = brought_in(party.table, tmp_path, game, 5)
    party.begin(made.adventure.name).play_out()
    assert party.state.story.ending.scene in [each.name for each in made.adventure.scenes[-2:]]
    assert party.state.story.revealed[-1].text == made.adventure.scene(party.state.story.ending.scene).text


@pytest.mark.parametrize(("seed", "rooms"), [(683947, 5), (1, 10), (2, 10)])
def test_a_way_is_walked_by_its_own_doors_and_crosses_no_other_room(tmp_path, seed, rooms):
    made = Drafted("sanctuary", seed, rooms)
    plan, scenes = made.plan, {each.room: each.name for each in reversed(made.rooms)}
    ways = [way for ways in made.draft.site.survey.ways.values() for way in ways]
    with Table.create(tmp_path / "a.ctable", "sanctuary") as table:
        bring(table, tmp_path, "a.json", {"maps": [dump(plan)], "adventures": [dump(made.adventure)]})
        gm = Screen(table, 3, Random(1))
        gm.do("begin_adventure", adventure=made.adventure.name)
        for way in (each for each in ways if all(door.state in ("shut", "open") for door in each.doors)):
            start, end = plan.rooms[way.start], plan.rooms[way.end]
            gm.do("go_to_scene", scene=scenes[start.name])
            before = dict(gm.state.mat.doors)
            gm.do("go_to_scene", scene=scenes[end.name])
            opened = {id_ for id_, state in gm.state.mat.doors.items() if before.get(id_) != state}
            assert opened <= {door.id for door in way.doors}, (start.name, end.name)
            walked = shapely.MultiLineString([*gm.state.mat.trails.values()])
            others = (each for each in plan.rooms if each.name in scenes and each not in (start, end))
            assert not [e.name for e in others if walked.intersects(shapely.Polygon(e.outline))], end.name
            table.undo(2)
