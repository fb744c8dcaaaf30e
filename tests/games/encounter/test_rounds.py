from fractions import Fraction
from random import Random

import pytest

from critical_table.engine.simulated import Simulated
from critical_table.forecast import Plan, forecast
from critical_table.games.encounter import GAME
from critical_table.games.encounter.scores import move_rate
from critical_table.kit import clone
from tests.games.encounter.arena import Arena


def skirmish(**rules):
    play = Arena(**rules).hero(weapons=["Sword"]).hero("Bo", weapons=["Bow"], ammunition={"Bow": 1})
    return play.foe().foe("Elk", missile="d6")


def test_e33_lead_each_round_then_movement_melee_and_missiles():
    play = skirmish()
    play.do("start_fight", dice=[3, 3, 2, 5])
    assert play.due() == ["Orc", "Elk"]
    play.refuses("not your side's movement", "fall_back", as_="Bo")
    play.do("advance", who="Orc", target="Ann")
    play.do("hold", who="Elk")
    assert play.due() == ["Bo"]
    play.refuses("Everyone moves before", "attack", as_="Bo", target="Elk")
    play.do("hold", as_="Bo")
    order = []
    for dice in ([100], [100], [100], [100, 6, 1]):
        who = play.due()[0]
        order.append((play.state.battle.phase, who))
        play.do("attack", who=who, target="Ann" if who in ("Orc", "Elk") else "Orc", dice=dice)
    assert order == [("melee", "Orc"), ("melee", "Ann"), ("missile", "Elk"), ("missile", "Bo")]
    assert (play.state.fight.round, play.due()) == (2, ["Bo"])


def test_e33_option_asks_everyone_to_move():
    play = skirmish(stand_fast=False).fight(melee=True)
    assert (play.state.battle.phase, play.due()) == ("movement", ["Ann", "Bo"])


def test_e35_someone_passed_over_may_break_away_and_shoot():
    play = skirmish().fight(melee=True)
    play.do("fall_back", as_="Bo")
    for _ in range(2):
        play.do("next_phase")
    assert (play.state.battle.phase, play.due()) == ("missile", ["Bo"])


def test_e33_the_slain_do_not_answer_unless_by_option():
    play = Arena().hero(weapons=["Sword"]).foe(hp=1).fight(melee=True)
    play.do("attack", who="Ann", target="Orc", dice=[1, 1])
    assert play.state.fight.result == "won"
    play = Arena(slain_strike_back=True).hero(weapons=["Sword"]).foe(hp=1).fight(melee=True)
    play.do("attack", who="Ann", target="Orc", dice=[1, 1])
    play.do("bot_turn", dice=[1, 100, 5])
    assert (play["Ann"].hp, play.state.fight.result) == (15, "won")


@pytest.mark.parametrize(
    ("hero", "inches"),
    [
        ({}, 7),
        ({"armour": ["Ring", "Buckler"]}, 6),
        ({"armour": ["Mail", "Buckler"]}, 4),
        ({"armour": ["Plate"]}, 2.5),
        ({"armour": ["Plate"], "calling": "warrior", "level": 3}, 4),
        ({"armour": ["Plate"], "str": 3}, 0),
    ],
)
def test_e34_movement(hero, inches):
    play = Arena().hero(**hero)
    assert move_rate(play.view(), play["Ann"]) == inches


def test_e34_the_immobile_stay_put():
    Arena().hero(armour=["Plate"], str=3).foe().fight().refuses(
        "no movement", "advance", who="Ann", target="Orc"
    )


def test_e34_a_drag_spends_the_allowance_less_terrain():
    play = skirmish().lay_out(Ann=(5, 5), Orc=(40, 5), Elk=(40, 9)).fight()
    play.do("set_terrain", inches=2)
    play.do("move_token", as_="Ann", x=8, y=5)
    assert GAME.reach(play.view(), play["Ann"]) == {"Move": 2, "Melee": 1}
    play.do("move_token", as_="Ann", x=8, y=25)
    assert (play.spot("Ann"), play.due()) == ((8, 7), ["Bo"])
    play.refuses("no movement left", "move_token", as_="Ann", x=1, y=1)


def test_e35_entering_melee_range_halts_and_leaving_it_is_free():
    play = skirmish(stand_fast=False).lay_out(Ann=(5, 5), Orc=(8, 5), Elk=(12, 5), Bo=(8, 4)).fight()
    play.do("move_token", who="Ann", x=20, y=5)
    assert play.spot("Ann") == (7, 5)
    play["Ann"].halted, play["Ann"].moved = False, 0
    play.do("move_token", who="Ann", x=20, y=5)
    assert play.spot("Ann") == (11, 5)
    play.do("move_token", who="Bo", x=8, y=20)
    assert play.spot("Bo") == (8, 11)


def test_e35_a_long_weapon_halts_a_charge_early_and_hidden_foes_halt_nobody():
    play = (
        Arena().hero(weapons=["Pike"]).foe().foe("Elk").lay_out(Ann=(5, 5), Orc=(10, 5), Elk=(2, 5)).fight()
    )
    play.do("advance", who="Orc", target="Ann")
    assert play.spot("Orc") == (7, 5)
    play.refuses("out of reach", "attack", who="Orc", target="Ann")
    assert play.chance("attack", "hit", who="Ann", target="Orc") == 40
    play = skirmish().lay_out(Ann=(5, 5), Orc=(8, 5)).fight()
    play.do("conceal", who="Orc", hidden=True)
    play.do("move_token", who="Ann", x=12, y=5)
    assert play.spot("Ann") == (12, 5)


@pytest.mark.parametrize(("x", "chance"), [(15, 20), (15.5, 10), (25, 10), (25.5, None)])
def test_e36_ranges_are_measured_on_the_mat(x, chance):
    play = skirmish().lay_out(Bo=(5, 5), Orc=(x, 5)).fight()
    if chance:
        assert play.chance("attack", "hit", who="Bo", target="Orc") == chance
    else:
        play.refuses("out of reach", "attack", who="Bo", target="Orc")


def test_without_the_mat_a_move_is_one_step_and_a_melee_breaks_up():
    play = skirmish().fight()
    play.do("set_place", who="Orc", place="long")
    play.do("advance", who="Ann", target="Orc")
    assert (play["Ann"].place, play["Orc"].place) == ("short", "short")
    play.do("advance", who="Bo", target="Orc")
    assert (play["Bo"].place, play["Orc"].place) == ("melee", "melee")
    play.do("leave_fight", who="Orc")
    assert (play["Bo"].place, play["Bo"].tally) == ("short", {})


def test_a_party_that_flees_has_lost_but_is_fit_to_go_on():
    play = Arena().hero().foe().fight()
    play.do("leave_fight", as_="Ann")
    assert (play.state.fight.result, play["Ann"].condition) == ("lost", "up")


def test_hit_points_set_by_hand_fell_and_raise():
    play = skirmish().fight()
    play.do("set", who="Ann", key="hp", value=0)
    assert (play["Ann"].condition, play.due()) == ("defeated", ["Bo"])
    play.do("set", who="Ann", key="hp", value=500)
    assert (play["Ann"].condition, play["Ann"].hp) == ("up", 20)


def test_bots_charge_unless_they_shoot_as_well():
    play = skirmish()
    play.do("start_fight", dice=[1, 6])
    play.do("bot_turn")
    play.do("bot_turn")
    assert (play["Orc"].place, play["Elk"].place, play.due()) == ("melee", "short", ["Bo"])


def test_the_forecast_of_a_duel_holds_the_exact_chance():
    """Any damage fells either. Ann hits 60% and dodges 20%; the Orc hits 50%; each leads half the rounds."""
    play = Arena().hero(hp=1, max_hp=1).foe(hp=1, damage="4")
    play.do("add_effect", who="Ann", name="Skill", amount=20, on="attacks")
    hers, its = Fraction(60, 100), Fraction(50, 100) * Fraction(80, 100)
    exact = (hers + (1 - its) * hers) / 2 / (1 - (1 - hers) * (1 - its))
    low, high = forecast(Plan(GAME, play.state, play.content), 3000, 1).as_json()["win_interval"]
    assert low < exact < high


@pytest.mark.parametrize("mat", [False, True])
def test_bots_finish_fights_with_every_class_spell_and_monster(mat):
    play = Arena(None, slain_strike_back=mat, spells_in_melee_phase=mat, stand_fast=not mat)
    for entry in play.content[GAME.kind("characters")]:
        play.do("add_hero", character=entry.name)
    play.warlock(*(each.name for each in play.content[GAME.kind("spells")]), level=6)
    play.do("set_mat", on=mat)
    for seed, entry in enumerate(play.content[GAME.kind("foes")]):
        ctx = Simulated(GAME, clone(play.state), play.content, Random(seed))
        GAME.perform(ctx, "add_foes", {"foe": entry.name, "count": 5, "hidden": seed % 2})
        GAME.perform(ctx, "start_fight", {})
        while ctx.state.fight.on and ctx.state.fight.round < 200:
            GAME.bot_turn(ctx)
            GAME.settle(ctx)
        assert ctx.state.fight.result in ("won", "lost"), entry.name
        assert not GAME.faults(ctx.state)
