from fractions import Fraction
from functools import cache
from random import Random

import pytest

from critical_table.engine.simulated import Simulated
from critical_table.forecast import Plan, forecast
from critical_table.games.encounter import GAME
from critical_table.kit import clone
from tests.games.encounter.arena import Arena, skirmish


def test_bots_charge_unless_they_shoot_as_well():
    play = skirmish()
    play.do("start_fight", dice=[1, 6])
    play.do("bot_turn")
    play.do("bot_turn")
    assert (play["Orc"].place, play["Elk"].place, play.due()) == ("melee", "short", ["Bo"])


def blow(hit, save, sides):
    """The chance of each amount of damage, from the rules alone."""
    hit, clean, halved = Fraction(hit, 100), Fraction(save // 2, 100), Fraction(save - save // 2, 100)
    damage = dict.fromkeys(range(sides + 1), 0) | {0: 1 - hit + hit * clean}
    for face in range(1, sides + 1):
        damage[face // 2] += hit * halved / sides
        damage[face] += hit * (1 - clean - halved) / sides
    return damage


def duel_chance(hers, its, her_hp, its_hp):
    """Each leads half the rounds, so a round that could fell both is won half the time."""

    @cache
    def win(her_hp, its_hp):
        if min(her_hp, its_hp) <= 0:
            return Fraction(1, 2) if max(her_hp, its_hp) <= 0 else int(her_hp > 0)
        after = (
            p * q * win(her_hp - b, its_hp - a) for a, p in hers.items() for b, q in its.items() if a or b
        )
        return sum(after) / (1 - hers[0] * its[0])

    return win(her_hp, its_hp)


@pytest.mark.parametrize("mat", [False, True])
def test_the_forecast_of_a_duel_holds_the_exact_chance(mat):
    """Ann: 7 HP, hits 40% for d6, saves 40%. The Orc: 5 HP, hits 50% for d8, saves 25%."""
    play = Arena().hero(hp=7, max_hp=7, weapons=["Sword"]).foe(hp=5, damage="d8", save=25)
    play.do("set_mat", on=mat)
    exact = duel_chance(blow(40, 25, 6), blow(50, 40, 8), 7, 5)
    low, high = forecast(Plan(GAME, play.state, play.content), 2000, 1).as_json()["win_interval"]
    assert low < exact < high


def test_a_warlock_keeps_its_distance_even_with_a_better_weapon_in_hand():
    play = Arena().warlock(weapons=["Maul"], level=5).foe().fight()
    play.do("bot_turn")
    assert play["Ann"].place == "short"


def test_an_archer_stops_at_short_range_and_shoots_what_is_within_it():
    play = Arena().hero(weapons=["Bow"], ammunition={"Bow": 1}).foe().foe("Elk", hp=2)
    play.lay_out(Ann=(5, 5), Orc=(18, 5), Elk=(22, 5)).fight()
    play.do("bot_turn")
    assert play.spot("Ann") == (8, 5)
    play.do("next_phase")
    play.do("bot_turn", dice=[20, 3, 6, 1])
    assert (play["Orc"].hp, play["Elk"].hp) == (7, 2)


@pytest.mark.parametrize(("x", "casts"), [(14, False), (13.5, False), (12, True)])
def test_bots_do_not_bomb_their_friends(x, casts):
    play = Arena().warlock("Warlock Bomb").hero("Bo").foe().lay_out(Ann=(2, 5), Bo=(x - 0.5, 5), Orc=(21, 5))
    play.fight(phase="missile").do("bot_turn", dice=None)
    assert bool(play["Ann"].memorised) != casts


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
