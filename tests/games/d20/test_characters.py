import pytest

from critical_table.errors import Refused
from critical_table.games.d20 import GAME
from tests.games.d20.arena import arena
from tests.rules import Play


def numbers(hero):
    return hero.level, hero.health, hero.max_health, hero.defense


def test_building_at_a_level_matches_rising_to_it():
    play = Play(GAME)
    play.do("build_hero", name="Ada", **{"class": "warrior"})
    for _ in range(4):
        play.do("level_up")
    play.do("build_hero", name="Bo", **{"class": "warrior"})
    assert numbers(play["Ada"]) == numbers(play["Bo"]) == (5, 18 + 4 * 6, 18 + 4 * 6, 13)
    assert play["Bo"].weapon_die == "d12"


def test_the_builder_shows_the_numbers_before_it_asks_for_a_name():
    play = Play(GAME)
    ahead = play.preview("build_hero", **{"class": "Mage"})
    assert "needs a name" in str(ahead.error)
    assert "10 health, Defense 10, dagger d4" in ahead.notes[0].words(play.viewer())


@pytest.mark.parametrize(("rules", "health"), [({}, 13), ({"rest_heals": 100}, 20)])
def test_a_rest_brings_back_health_and_abilities(rules, health):
    play = arena(rules=rules)
    play.do("attack", who="Ada", target="Beast", ability="Mighty blow", dice=[2])
    play.do("harm", damage="17")
    with pytest.raises(Refused, match="rest in a fight"):
        play.do("rest")
    play.do("end_fight")
    play.do("rest")
    assert (play["Ada"].health, play["Ada"].used) == (health, {})


def test_a_successor_takes_a_dead_characters_place_in_the_fight():
    play = arena(heroes=("Ada", "Bo"), bite="30")
    with pytest.raises(Refused, match="Only a dead"):
        play.do("replace_hero", as_="Ada")
    play.do("attack", who="Beast", target="Ada", dice=[14])
    with pytest.raises(Refused, match="only for the living"):
        play.do("heal", who="Ada", amount="5")
    seat = play["Ada"].id
    play.do("replace_hero", as_="Ada")
    assert play[seat].name != "Ada" and play[seat].standing and seat in play.state.fight.order


def test_the_gm_teaches_an_ability():
    play = arena()
    play.do("teach", who="Ada", ability="firebolt")
    play.do("attack", as_="Ada", target="Beast", ability="Firebolt", dice=[12, 6, 6])
    assert play["Beast"].health == 88
