"""What the table says is what happens."""

import pytest

from critical_table.games.d20 import GAME
from critical_table.games.d20.rules.blows import to_hit
from tests.games.d20.arena import arena, offers, told
from tests.rules import Play


def order(play, ids=None):
    return [play[id_].name for id_ in (play.state.fight.order if ids is None else ids)]


def pass_until(play, name):
    while play.state.fight.current != play[name].id:
        play.do("wait", who=play.state.fight.current)


@pytest.mark.parametrize(
    ("class_", "level", "weapon"),
    [("Mage", 3, "dagger"), ("Mage", 40, "dagger"), ("Monk", 3, "staff"), ("Warrior", 3, "greataxe")],
)
def test_the_usual_weapon_suits_the_class(class_, level, weapon):
    play = Play(GAME)
    play.do("build_hero", name="Ada", level=level, **{"class": class_})
    assert play["Ada"].weapon == weapon


@pytest.mark.parametrize(("args", "shown"), [({"level": 10}, "To hit +2"), ({"to_hit": -1}, "To hit −1")])
def test_the_builder_shows_to_hit(args, shown):
    play = Play(GAME)
    assert shown in play.preview("build_hero", **{"class": "Mage"}, **args).notes[0].words(play.viewer())


@pytest.mark.parametrize(("foe", "label"), [("Wayside monk", "Damage"), ("Wolf", "Bite")])
def test_only_a_bite_is_labelled_one(foe, label):
    play = Play(GAME)
    play.do("add_foes", foe=foe)
    assert GAME.card(play.view(), play[foe]).stats[2].label == label


def test_a_numb_arm_spoils_one_swing_whenever_it_comes():
    play = arena()
    play.do("attack", who="Ada", target="Beast", dice=[20, 1], answers=["numb their arm"])
    for name in ("Beast", "Ada") * 3:
        play.do("wait", who=name)
    assert play.do("attack", who="Beast", target="Ada", dice=[17]).result == "miss"
    assert play.do("attack", who="Beast", target="Ada", dice=[14, 1]).result == "hit"


def test_a_numb_arm_does_not_outlast_the_fight():
    play = arena()
    play.do("attack", who="Ada", target="Beast", dice=[20, 1], answers=["numb their arm"])
    play.do("end_fight")
    assert not play["Beast"].effects


def test_a_fumble_of_one_round_covers_the_fumblers_next_turn():
    play, bonuses = arena(), []
    play.do("attack", who="Ada", target="Beast", dice=[1, 5])
    for _ in range(2):
        play.do("wait", who="Beast")
        bonuses.append(to_hit(play["Ada"]).total)
        play.do("wait", who="Ada")
    assert bonuses == [-2, 0]


def test_a_hit_for_no_damage_is_not_told_as_a_miss():
    play = arena(bite="d4-3")
    heard = told(play.do("attack", who="Beast", target="Ada", dice=[14, 1]), play, "Ada")
    assert "Beast's bite lands on you, but does no damage." in heard and play["Ada"].health == 20
    assert "does no damage to Ada" in told(play.do("harm", who="Ada", damage="d4-3", dice=[1]), play)


def test_health_follows_full_health_down():
    play = arena(start=None)
    play.do("set", who="Ada", key="max_health", value=10)
    assert (play["Ada"].health, play["Ada"].max_health) == (10, 10)


def test_a_new_hero_goes_with_the_party():
    play = arena(heroes=("Ada", "Bo"))
    play.do("wait", who="Ada")
    play.do("add_hero", character="Tam")
    assert order(play, play.state.fight.waiting) == ["Bo", "Tam", "Beast"]
    pass_until(play, "Beast")
    play.do("add_hero", character="Ilse")
    assert order(play, play.state.fight.waiting) == ["Beast"]
    assert order(play) == ["Ada", "Bo", "Tam", "Ilse", "Beast"]


def test_a_new_creature_joins_the_ambush():
    play = arena(start="ambush")
    play.do("add_foes", foe="Wolf")
    assert order(play, play.state.fight.waiting) == ["Beast", "Wolf", "Ada"]


@pytest.mark.parametrize(
    ("face", "everyone", "this_round"),
    [
        (19, "Wolf Ada Bo Beast", "Bo Beast"),
        (10, "Ada Bo Wolf Beast", "Bo Wolf Beast"),
        (1, "Ada Bo Beast Wolf", "Bo Beast Wolf"),
    ],
)
def test_a_latecomer_rolls_for_order(face, everyone, this_round):
    play = arena(heroes=("Ada", "Bo"), rules={"turn_order": "rolled"}, start=None)
    play.do("start_fight", dice=[15, 10, 5])
    play.do("wait", who="Ada")
    play.do("add_foes", foe="Wolf", dice=[face])
    assert (order(play), order(play, play.state.fight.waiting)) == (everyone.split(), this_round.split())


@pytest.mark.parametrize(("alias", "blow"), [("Old Woman", "blow"), ("Toll bandit", "greataxe")])
def test_a_disguise_names_none_of_its_own_abilities(alias, blow):
    play = arena(abilities=["Venom", "Tiger stance", "Knitting flesh"], alias=alias)
    play.do("harm", who="Beast", damage="5")
    moves = [
        play.do("use_ability", who="Beast", ability="Tiger stance"),
        play.do("use_ability", who="Beast", ability="Knitting flesh", dice=[1]),
        play.do("attack", who="Beast", target="Ada", ability="Venom", dice=[2]),
    ]
    assert "Tiger stance" not in offers(play, "Beast")
    heard = " ".join(told(ctx, play, "Ada") for ctx in [*moves, play.do("end_fight")])
    assert f"{alias}'s {blow} misses you" in heard
    assert not [word for word in ("venom", "tiger", "knitting", "beast") if word in heard.lower()]


def test_a_disguise_is_sized_up_as_what_it_poses_as():
    heard = []
    for foe, alias in (("Cinder dragon", "Granary rat"), ("Granary rat", "")):
        play = arena(start=None)
        play.do("add_foes", foe=foe, alias=alias)
        heard.append(told(play.do("size_up", as_="Ada", target="Granary rat"), play, "Ada"))
    assert heard[0] == heard[1]


def test_what_must_be_confirmed_names_who_is_lost():
    play = arena(heroes=("Ada", "Bo"), bite="30")
    assert "Ada" in offers(play, "Ada", "Ada")["Surrender"].detail
    play.do("attack", who="Beast", target="Bo", dice=[14])
    assert "Bo" in offers(play, "Bo", "Bo")["Bring in a successor"].detail


def test_second_wind_is_offered_for_its_user_though_a_friend_is_worse_hurt():
    play = arena(heroes=("Ada", "Bo"), start=None)
    play["Ada"].abilities = ("Second wind", "Mending touch")
    play["Ada"].health, play["Bo"].health = 15, 2

    def patients(ability):
        return [each.name for each in offers(play, "Ada", "Ada")[ability].fields[0].options]

    assert (patients("Second wind"), patients("Mending touch")) == (["Ada", "Bo"], ["Bo", "Ada"])
    play["Ada"].health = 20
    assert offers(play, "Ada", "Ada")["Second wind"].group
