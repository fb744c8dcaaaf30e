from fractions import Fraction

import pytest

from critical_table.errors import Refused
from critical_table.games.d20 import GAME
from critical_table.games.d20.kinds import Foe
from tests.games.d20.arena import arena, offers, told


def order(play):
    return [play[id_].name for id_ in play.state.fight.order]


def test_turn_order_options():
    assert order(arena()) == ["Ada", "Beast"]
    assert order(arena(rules={"turn_order": "creatures_first"})) == ["Beast", "Ada"]
    play = arena(rules={"turn_order": "rolled"}, heroes=("Ada", "Bo"), level=10, start=None)
    play.do("start_fight", dice=[9, 15, 8])
    assert order(play) == ["Bo", "Beast", "Ada"]


def test_d11_a_round_is_two_seconds():
    play = arena()
    for round_, shown in ((1, "0:00"), (2, "0:02"), (32, "1:02")):
        play.do("set", key="fight.round", value=round_)
        assert GAME.board(play.view("Ada")).stats[0].value == shown


def test_d11_the_timer_nudges_players_after_a_minute():
    assert GAME.board(arena().view()).nudge == 60
    assert GAME.board(arena(start="ambush").view()).nudge == 0
    assert GAME.board(arena(rules={"turn_timer": False}).view()).nudge == 0


def test_d12_parley_works_only_before_the_fight():
    with pytest.raises(Refused, match="too late to talk"):
        arena().do("parley")
    play = arena(start=None)
    play.do("parley")
    with pytest.raises(Refused, match="standing on each side"):
        play.do("start_fight")
    play.do("rejoin", who="Beast")
    play.do("start_fight")
    assert play.state.fight.on


def test_a_party_that_flees_or_surrenders_loses_but_lives():
    play = arena(heroes=("Ada", "Bo"))
    play.do("surrender", as_="Bo")
    play.do("flee", as_="Ada", dice=[11])
    assert play.state.fight.result == "lost"
    assert play["Ada"].standing and play["Bo"].standing


def test_health_set_to_zero_by_hand_ends_the_fight():
    play = arena()
    play.do("set", who="Beast", key="health", value=0)
    assert play.state.fight.result == "won"


def test_a_player_is_offered_an_attack_only_on_their_turn():
    play = arena(heroes=("Ada", "Bo"))
    assert offers(play, "Ada", "Ada")["Attack"].primary
    assert list(offers(play, "Bo", "Bo")) == ["Size up"]


def test_a_group_check_passes_if_half_do():
    for faces, result in (((11, 10), "succeeds"), ((10, 10), "fails")):
        play = arena(heroes=("Ada", "Bo"), start=None)
        play.do("call_check", what="Climb")
        play.do("roll_check", as_="Ada", dice=faces[:1])
        headlines = [GAME.board(play.view(name)).headline for name in ("Ada", "Bo")]
        assert headlines == ["Climb: waiting for Bo.", "Climb: roll the check."]
        with pytest.raises(Refused, match="No check is waiting"):
            play.do("roll_check", as_="Ada")
        assert f"the party {result}" in told(play.do("roll_check", as_="Bo", dice=faces[1:]), play)
        assert play.state.trial is None


def test_trying_something_takes_the_turn():
    play = arena()
    ctx = play.do("improvise", as_="Ada", what="Swing", difficulty=16, rulings="high_ground", dice=[14])
    assert "Swing: you succeed." in told(ctx, play, "Ada")
    assert play.state.fight.current == play["Beast"].id


def test_a_cautious_bot_heals_a_fallen_friend_or_else_drags_them_clear():
    for class_, dice, expected in (("Healer", [2, 3], (5, "defeated")), ("Rogue", [], (0, "clear"))):
        play = arena(heroes=("Ada", "Bo"), class_=class_, rules={"gentler_deaths": True})
        play.do("harm", who="Bo", damage="20")
        play.do("bot_turn", dice=dice)
        assert (play["Bo"].health, play["Bo"].fallen) == expected


@pytest.mark.parametrize(
    ("class_", "move", "args", "dice"),
    [
        ("Monk", "use_ability", {"ability": "Tiger stance"}, []),
        ("Healer", "use_ability", {"ability": "Mending touch"}, [1, 1]),
        ("Rogue", "flee", {}, [10]),
        ("Rogue", "wait", {}, []),
    ],
)
def test_d2_anything_done_in_a_fight_takes_the_turn(class_, move, args, dice):
    play = arena(class_=class_)
    play.do("harm", damage="5")
    play.do(move, as_="Ada", dice=dice, **args)
    assert play.state.fight.current == play["Beast"].id


@pytest.mark.parametrize(
    ("start", "move", "args", "reason"),
    [
        ("start_fight", "attack", {"who": "Bo", "target": "Beast"}, "on their feet"),
        ("start_fight", "surrender", {"who": "Bo"}, "on their feet"),
        ("start_fight", "rejoin", {"who": "Ada"}, "who fled"),
        ("start_fight", "ambush", {}, "already on"),
        ("start_fight", "call_check", {"who": "Bo"}, "on their feet"),
        (None, "improvise", {"who": "Bo"}, "on their feet"),
        (None, "use_ability", {"who": "Bo", "ability": "Second wind"}, "on their feet"),
        (None, "attack", {"who": "Ada", "target": "Beast"}, "No fight is on"),
        (None, "surrender", {"who": "Ada"}, "no fight to give up"),
        (None, "cancel_check", {}, "No check is open"),
    ],
)
def test_moves_are_refused_out_of_place(start, move, args, reason):
    play = arena(heroes=("Ada", "Bo"), start=start)
    play.do("harm", who="Bo", damage="20")
    with pytest.raises(Refused, match=reason):
        play.do(move, **args)


def test_a_fight_needs_only_one_standing_on_each_side_and_the_others_may_come_back():
    play = arena(heroes=("Ada", "Bo"), count=2, start=None)
    play.do("harm", who="Bo", damage="20")
    play.do("parley")
    with pytest.raises(Refused, match="nobody to talk to"):
        play.do("parley")
    play.do("rejoin", who="Beast 1")
    play.do("start_fight")
    play.do("rejoin", who="Beast 2")
    for name in ("Ada", "Beast 1"):
        play.do("wait", who=name)
    assert play.state.fight.current == play["Beast 2"].id


def test_a_check_has_odds_and_can_be_called_off():
    play = arena(start=None)
    play.do("call_check", difficulty=16)
    assert play.preview("roll_check", who="Ada", helps="a rope").odds["success"] == Fraction(7, 20)
    play.do("cancel_check")
    assert play.state.trial is None


def test_one_success_in_three_is_not_half():
    play = arena(heroes=("Ada", "Bo", "Cy"), start=None)
    play.do("call_check")
    for name, face in (("Ada", 11), ("Bo", 10), ("Cy", 10)):
        ctx = play.do("roll_check", who=name, dice=[face])
    assert "the party fails" in told(ctx, play)


@pytest.mark.parametrize("begin", ["begin_lesson", "begin_adventure"])
def test_no_timer_runs_in_a_lesson(begin):
    play = arena(start=None)
    play.do(begin, adventure="The Granary")
    play.do("new_foe", name="Rat")
    play.do("start_fight")
    assert play.state.fight.current in play.state.heroes
    assert GAME.board(play.view("Ada")).nudge == 0


def test_the_library_and_the_table_both_say_defense():
    play = arena(start=None)
    assert Foe("Yak", 1, 9, 12, "d6").summary == "Level 1, 9 health, Defense 12, bite d6"
    (form,) = (each for each in GAME.board(play.view()).offers if each.label == "Make up a creature")
    assert [each.label for each in form.fields if each.key == "ac"] == ["Defense"]
