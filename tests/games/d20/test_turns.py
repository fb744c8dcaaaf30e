import pytest

from critical_table.errors import Refused
from critical_table.games.d20 import GAME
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
    assert "Attack" not in offers(play, "Bo", "Bo")


def test_a_group_check_passes_if_half_do():
    for faces, result in (((11, 10), "succeeds"), ((10, 10), "fails")):
        play = arena(heroes=("Ada", "Bo"), start=None)
        play.do("call_check", what="Climb")
        play.do("roll_check", as_="Ada", dice=faces[:1])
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
