"""Scenes that are rooms of a map."""

import json

import pytest

from critical_table.kit.adventures.pages.reading import read_page
from critical_table.kit.registry import find_game
from tests.kit.adventures.playing import Evening

#: Three rooms in a row, each 6 by 4, with a door in the middle of each wall between.
PLAN = {
    "name": "Row",
    "width": 18,
    "height": 4,
    "start": [1.5, 1.5],
    "rooms": [
        {"id": name, "name": name, "outline": [[x, 0], [x + 6, 0], [x + 6, 4], [x, 4]]}
        for name, x in (("West", 0), ("Middle", 6), ("East", 12))
    ],
    "walls": [[x, top, x, low] for x in (6, 12) for top, low in ((0, 1), (2, 4))],
    "doors": [{"id": f"d{x}", "line": [x, 1, x, 2]} for x in (6, 12)],
    "lurkers": [{"id": "w", "foe": "Wolf", "at": [16.5, 3.5]}],
}
PAGE = """# Row
Map: Row

## Porch
Room: West
[[Hall]]

## Hall
Room: Middle
Fight: 2 Toll bandit

[[Den]]

## Den
Room: East, on sight
Fight:
"""


def bring_map(folder, **changes):
    (folder / "row.json").write_text(json.dumps({"maps": [PLAN | changes]}))
    return lambda night: night.table.import_file(folder / "row.json")


@pytest.fixture
def night(tmp_path):
    night = Evening(tmp_path, "d20", PAGE, heroes=2, before=bring_map(tmp_path))
    with night.table:
        yield night


def columns(night, side):
    return [night.state.mat.spots[id_][0] for id_ in getattr(night.state, side)]


def test_walking_in_begins_a_rooms_scene_once(night):
    assert night.state.mat.on and night.story.scene == "Porch"
    night.do("door", x=6, y=1.5, open=True)
    assert night.story.scene == "Porch"
    night.do("move_token", who="h1", x=7.5, y=1.5, as_="h1")
    night.do("move_token", who="h2", x=2.5, y=2.5, as_="h2")
    assert night.story.trail == ("Porch", "Hall")
    assert columns(night, "heroes") == [7.5, 2.5]


def test_a_way_on_walks_the_party_there_and_the_foes_stand_in_the_room(night):
    night.press("Hall", "Go: Fight 2 Toll bandit")
    assert night.state.mat.doors == {"d6": "open"}
    assert all(5 < x < 12 for x in columns(night, "heroes"))
    assert [6 < x < 12 for x in columns(night, "foes")] == [True, True]


def test_nobody_is_put_in_the_rock_that_a_rooms_outline_takes_in(tmp_path):
    """Of the middle room, only the two squares' width by the first door is floor."""

    def bring_map(night):
        plan = PLAN | {"walls": [*PLAN["walls"], [8, 0, 8, 4]]}
        (tmp_path / "row.json").write_text(json.dumps({"maps": [plan]}))
        night.table.import_file(tmp_path / "row.json")

    night = Evening(tmp_path, "d20", PAGE, heroes=2, before=bring_map)
    with night.table:
        night.press("Hall", "Go: Fight 2 Toll bandit")
        assert night.state.mat.doors == {"d6": "open"}
        assert all(5 < x < 8 for x in columns(night, "heroes"))
        assert [6 < x < 8 for x in columns(night, "foes")] == [True, True]


def test_seeing_into_a_room_begins_it_with_the_foes_placed_there(night):
    night.press("Hall", "Skip")
    night.do("door", x=12, y=1.5, open=True)
    assert (night.story.scene, columns(night, "foes")) == ("Den", [16.5])
    assert all(x < 12 for x in columns(night, "heroes"))
    night.do("start_fight")
    assert night.story.awaiting == 0


def test_a_scene_off_the_map_is_not_left_for_the_room_that_the_tokens_stand_in(night):
    night.write(PAGE + "\n[[Home]]\n\n## Home\nMap: none\n> Supper.\n")
    night.do("go_to_scene", scene="Home")
    night.do("read_scene")
    assert night.story.scene == "Home"


def test_a_hero_who_catches_up_does_not_take_the_story_back(tmp_path):
    page = "# Row\nMap: Row\n" + "".join(f"## {n}\nRoom: {n}\n" for n in ("West", "Middle", "East"))
    night = Evening(tmp_path, "d20", page, heroes=2, before=bring_map(tmp_path, lurkers=[]))
    with night.table:
        for x in (6, 12):
            night.do("door", x=x, y=1.5, open=True)
        for who, x in (("h1", 8.5), ("h1", 14.5), ("h2", 8.5)):
            night.do("move_token", who=who, x=x, y=1.5)
        assert night.story.trail == ("West", "Middle", "East")
        night.do("move_token", who="h1", x=9.5, y=1.5)
        assert night.story.scene == "Middle"


@pytest.mark.parametrize(("mark", "from_the_last"), [("", []), ("Ending: victory", ["Hall"])])
def test_rooms_without_links_are_no_endings(mark, from_the_last):
    page = (
        "# Row\n## Inn\n[[Porch]]\n## Porch\nMap: Row\n## Hall\nRoom: Middle\n## Den\nRoom: East\n[[Home]]\n"
        f"## Shed\nRoom: West\n## Home\nMap: none\n{mark}"
    )
    game = find_game("d20")
    scenes = read_page(game, game.library(), page, "File").adventure.scenes
    ways = {each.name: [name for _, name in each.links()] for each in scenes}
    assert ways == {
        "Inn": ["Porch"],
        "Porch": ["Hall"],
        "Hall": ["Den"],
        "Den": ["Home"],
        "Shed": from_the_last,
        "Home": [],
    }
