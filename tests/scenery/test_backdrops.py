"""The drawings, and which of them a scene gets."""

import re
from xml.etree import ElementTree

import pytest

from critical_table.kit.adventures import ADVENTURES
from critical_table.kit.registry import find_game, game_ids
from critical_table.scenery import choosing
from critical_table.scenery.backdrops import BACKDROPS, PLACES, backdrop
from critical_table.scenery.choosing import fitting
from critical_table.scenery.shapes import moved
from critical_table.scenery.style import style_of
from critical_table.table.screens.backdrops import style_for

PLAIN = style_of("sixth", "critical_table", 80)
STYLES = {id_: style_for(find_game(id_)) for id_ in game_ids()}


@pytest.mark.parametrize("style", [*STYLES.values(), PLAIN], ids=lambda style: style.game)
def test_every_place_is_a_small_picture_of_its_own_with_no_filters(style):
    hours = ("day", "dusk", "night")
    drawn = [backdrop(style, f"{place}-{hours[n % 3]}") for n, place in enumerate(PLACES)]
    assert len(set(drawn)) == len(PLACES) >= 8
    for svg in drawn:
        elements = list(ElementTree.fromstring(svg).iter())
        assert len(svg) < 25_000
        assert not {"filter", "style", "script", "image"} & {each.tag.split("}")[1] for each in elements}
        assert set(re.findall(r'(?:url\(|href=")#([\w-]+)', svg)) <= {each.get("id") for each in elements}


def test_a_backdrop_is_the_same_every_time_and_differs_by_game_and_hour():
    assert backdrop(PLAIN, "forest-day") == backdrop(PLAIN, "forest-day")
    drawn = [backdrop(style, name) for style in STYLES.values() for name in ("road-day", "road-night")]
    assert len(set(drawn)) == len(drawn)


def test_a_path_is_moved_scaled_and_mirrored():
    assert moved("M1 2h3V4a5 6 0 0 1 7-8z", 100, 50, 2, flip=True) == "M98 54h-6V58a10 12 0 0 0-14-16z"


@pytest.mark.parametrize("id_", ["westerly", "sanctuary", "encounter", "personae", "d20"])
def test_every_shipped_scene_has_a_backdrop_chosen_for_it(id_):
    style = STYLES[id_]
    scenes = {
        each.name: {scene.name for scene in each.scenes} for each in find_game(id_).library()[ADVENTURES]
    }
    assert {name: set(chosen) for name, chosen in style.adventures.items()} == scenes
    assert {style.cover}.union(*(chosen.values() for chosen in style.adventures.values())) <= set(BACKDROPS)


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("The Drowned Rat Inn", "You come in off the road.", "tavern-dusk"),
        ("An ambush", "The trees close in, and the WOODS go quiet.", "forest-day"),
        ("An ambush", "At midnight something moves among the trees.", "forest-night"),
        ("The Forest Temple", "", "hall-day"),
        ("The king's tomb", "", "dungeon-dusk"),
        ("Beginning", "An innocent winner cowers.", "road-dusk"),
        ("", "", "road-dusk"),
    ],
)
def test_a_scene_gets_the_place_that_its_words_suggest_or_else_the_cover(name, text, expected):
    assert fitting(PLAIN, name, text) == expected


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("The Long Gallery", "A portrait of an admiral, lost at sea.", "dungeon-dusk"),
        ("The Sump", "", "dungeon-dusk"),
        ("The Cloister", "A square of grass.", "hall-day"),
        ("The Snug", "A road map hangs over a barrel.", "cellar-dusk"),
        ("The Glade", "", "forest-day"),
        ("An ambush", "The trees close in, and the woods go quiet.", "forest-day"),
    ],
)
def test_a_room_of_a_map_is_indoors_unless_it_plainly_is_not(name, text, expected):
    assert fitting(PLAIN, name, text, room=True) == expected


@pytest.mark.parametrize("id_", STYLES)
def test_every_games_plain_room_is_an_interior(id_):
    assert STYLES[id_].room in BACKDROPS
    assert choosing._lists()["places"][STYLES[id_].room.partition("-")[0]]["indoors"]


def test_a_choice_for_a_shipped_scene_is_not_lent_to_another_adventure():
    assert (
        fitting(STYLES["d20"], "The Landing", "A pier.", adventure="The Thirteenth Stroke") == "clockwork-day"
    )
    assert fitting(STYLES["d20"], "The Landing", "A pier.", adventure="Pirates") == "harbour-dusk"


def test_every_place_has_words_that_no_other_has():
    places = choosing._lists()["places"]
    assert {f"{place}-{entry['hour']}" for place, entry in places.items()} <= set(BACKDROPS)
    assert set(places) == set(PLACES)
    words = [word for entry in places.values() for word in entry["words"].split()]
    assert len(words) == len(set(words))
