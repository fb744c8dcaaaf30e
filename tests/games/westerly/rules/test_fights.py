import pytest

from critical_table.games.westerly.rules.gear import Item, Potion
from critical_table.games.westerly.rules.traits import Habit, Skill
from critical_table.kit import Refused
from tests.games.westerly.tavern import HIT, MISS, Tavern, total


def test_w23_urist_puts_his_skill_to_hit_or_to_damage():
    play = Tavern().hero("Urist", strength=5, skills=[Skill("Axe", 3)]).foe("Door", be_hit=8)
    swing = {"hero": "Urist", "target": "Door", "skill": "Axe"}
    assert (play.needs("attack", **swing), play.needs("attack", **swing, skill_to="damage")) == (7, 10)
    play.do("attack", **swing, dice=HIT)
    assert play["Door"].fortitude == 18
    play.do("attack", **swing, skill_to="damage", dice=HIT)
    assert play["Door"].fortitude == 13


def test_w24_tara_kills_an_imp_which_drops_its_gold():
    sword = Item("Sword", damage=1, skill_rank=1)
    play = Tavern().hero("Tara", strength=5, skills=[Skill("Swords", 2)], items=[sword])
    play.foe("Imp", 3, be_hit=4, gold=2).fight()
    ctx = play.do("attack", as_="Tara", target="Imp", skill="Swords", gear="Sword", dice=total(11))
    assert ctx.told()[0].startswith("Success Number 3 =")
    assert (play["Imp"].fate, play.state.fight.result, play.state.loot) == ("dead", "won", 2)
    with pytest.raises(Refused, match="out of the fight"):
        play.do("attack", hero="Tara", target="Imp")


def test_habits_add_damage_only_by_house_rule():
    play = Tavern().hero("Ada", habits=[Habit("Rage", 3)]).foe("Orc")
    blow = {"hero": "Ada", "target": "Orc", "habits": "Rage", "habits_to": "damage", "dice": HIT}
    with pytest.raises(Refused, match="house rules"):
        play.do("attack", **blow)
    play.do("house_rule", rule="habit_damage", value=True)
    play.do("attack", **blow)
    assert play["Orc"].fortitude == 15


def blast(play, rolled, **args):
    ctx = play.do("attack", hero="Ada", target=list(play.state.foes), dice=total(rolled), **args)
    return ctx.result, [20 - foe.fortitude for foe in play.state.foes.values()]


def test_w25_a_fireball_of_four_does_one_to_each_goblin_and_less_only_frightens():
    play = Tavern().hero("Ada", skills=[Skill("Fire", 2)])
    play.do("new_foe", name="Goblin", count=4, fortitude=20)
    assert blast(play, 12, skill="Fire", skill_to="damage") == ("success", [1, 1, 1, 1])
    assert not any(foe.frightened for foe in play.state.foes.values())
    assert blast(play, 12) == ("success", [1, 1, 1, 1])
    assert all(foe.frightened for foe in play.state.foes.values())


def crowd(gold=0, **rules):
    """Success Numbers 5, 7 and 9, and 7 Damage."""
    play = Tavern(**rules).hero("Ada", damage=7, gold=gold)
    return (
        play.foe("Slow", be_hit=1, items=[Item("Mail", armour=1)])
        .foe("Fair", be_hit=3)
        .foe("Quick", be_hit=5)
    )


def test_w25_the_quick_leap_clear_and_armour_counts_after_the_split():
    assert blast(crowd(), 8) == ("success", [2, 3, 0])
    assert blast(crowd(), 7) == ("critical", [2, 3, 0])
    assert blast(crowd(area_split="everyone_caught"), 8) == ("success", [1, 2, 0])


def test_w25_a_bribe_reaches_a_chosen_success_number():
    play = crowd(gold=12)
    assert blast(play, 6, answers=["9"]) == ("critical", [1, 2, 2])
    assert (play["Ada"].gold, len(play.state.criticals)) == (0, 1)


def defender(**rules):
    skills, habits = [Skill("Dodge", 2), Skill("Duck", 1)], [Habit("Wary", 3)]
    play = Tavern(**rules).hero(
        "Ada", sneak=4, skills=skills, habits=habits, items=[Item("Lid", skill_rank=1)]
    )
    return play.foe("Orc", to_hit=8, damage=5)


def test_w21_the_stat_is_the_be_hit_and_defences_add_difficulty():
    swing = {"foe": "Orc", "target": "Ada"}
    everything = ["Dodge", "Duck", "Wary", "Lid: To Hit"]
    assert defender().needs("foe_attack", **swing, stat="sneak") == 3
    assert defender().needs("foe_attack", **swing, defence=everything) == 8
    assert defender(single_defence=True).needs("foe_attack", **swing, defence=everything) == 5


def test_w21_a_standing_defence_counts_until_its_habit_is_spent():
    play, swing = defender(), {"foe": "Orc", "target": "Ada"}
    play.do("choose_defence", as_="Ada", skill="Dodge", habits=["Wary"])
    assert (play.needs("foe_attack", **swing), play.needs("foe_attack", **swing, defence=[])) == (7, 2)
    play.do("foe_attack", **swing, dice=total(6))
    assert (play["Ada"].fortitude, play.needs("foe_attack", **swing)) == (20, 4)


def test_w21_monsters_roll_criticals_and_never_bribe():
    play = Tavern().hero("Ada", gold=50).foe("Orc", gold=50)
    assert play.do("foe_attack", foe="Orc", target="Ada", dice=total(6)).asked == []
    assert play.do("foe_attack", foe="Orc", target="Ada", dice=total(7)).result == "critical"
    assert play["Ada"].fortitude == 18
    with pytest.raises(Refused, match="cannot bribe"):
        play.do("name_price", gold=1)


def test_a_monsters_tricks_work_unless_the_attack_is_harmless():
    play = Tavern().hero("Ada", gold=1).foe("Ooze", steals=2, intoxicates=3)
    play.do("foe_attack", foe="Ooze", target="Ada", harmless=True, dice=HIT)
    assert (play["Ada"].fortitude, play["Ada"].gold, play["Ada"].ac) == (20, 1, 0)
    play.do("foe_attack", foe="Ooze", target="Ada", dice=HIT)
    assert (play["Ada"].fortitude, play["Ada"].gold, play["Ada"].ac, play["Ooze"].gold) == (18, 0, 3, 1)


@pytest.mark.parametrize(("armour", "least", "left"), [(1, 0, 19), (5, 0, 20), (5, 1, 19)])
def test_w7_armour_comes_off_damage_and_never_heals(armour, least, left):
    play = Tavern(least_damage=least).hero("Ada", items=[Item("Mail", armour=armour)]).foe("Orc")
    play.do("foe_attack", foe="Orc", target="Ada", dice=HIT)
    assert play["Ada"].fortitude == left


def test_timed_modifiers_reach_every_number():
    play = Tavern().hero("Ada").foe("Orc", damage=5)
    for who, on, amount in [
        ("Ada", "to_hit", 1),
        ("Ada", "damage", 2),
        ("Ada", "be_hit", 3),
        ("Ada", "armour", 4),
    ]:
        play.do("add_effect", who=who, name=on, on=on, amount=amount)
    assert (
        play.needs("attack", hero="Ada", target="Orc"),
        play.needs("foe_attack", foe="Orc", target="Ada"),
    ) == (6, 10)
    play.do("attack", hero="Ada", target="Orc", dice=HIT)
    play.do("foe_attack", foe="Orc", target="Ada", dice=HIT)
    assert (play["Orc"].fortitude, play["Ada"].fortitude) == (16, 19)


def melee():
    return Tavern().foe("Boy", 1, role="friend").foe("Ogre", 30).foe("Rat", 4).hero("Ada").hero("Bo")


def test_w22_players_then_the_weakest_monsters_then_friends():
    play = melee().fight()
    play.set("Ogre", fortitude=1)
    play.pass_rounds(1)
    assert play.waiting() == ["Ada", "Bo", "Rat", "Ogre", "Boy"]
    with pytest.raises(Refused, match="not your turn"):
        play.do("attack", as_="Bo", target="Rat")


def test_w22_surprise_and_the_bartenders_whim_change_the_order():
    play = melee()
    play.do("ambush")
    assert play.waiting() == ["Rat", "Ogre", "Ada", "Bo", "Boy"]
    play.do("go_next", who="Ogre", every_round=True)
    assert play.waiting()[0] == "Ogre"
    play.pass_rounds(1)
    assert play.waiting() == ["Ada", "Bo", "Ogre", "Rat", "Boy"]


def test_w22_latecomers_take_their_place():
    play = melee().fight().hero("Cy").foe("Orc", 10)
    assert play.waiting() == ["Ada", "Bo", "Cy", "Rat", "Orc", "Ogre", "Boy"]


def test_fleeing_and_surrendering_end_fights_and_friends_do_not_prolong_them():
    play = melee().fight()
    play.do("flee", who="Rat")
    play.do("surrender", who="Ogre")
    assert play.state.fight.result == "won"
    play = melee().fight()
    play.do("flee", as_="Ada")
    play.do("rejoin", as_="Ada")
    play.do("surrender", as_="Bo")
    assert play.state.fight.on
    play.do("flee", as_="Ada")
    assert play.state.fight.result == "lost"


def golems(**rules):
    play = Tavern(**rules).hero("Mabel", fortitude=3, gold=5).hero("Angelique", fortitude=15, ac=10)
    play.hero("Marten", fortitude=12).foe("Golem", damage=8).fight()
    for name in ("Mabel", "Angelique", "Marten"):
        play.do("foe_attack", foe="Golem", target=name, dice=HIT)
    return play


def condition(play, name):
    return play[name].fortitude, play[name].ac, play[name].out


def test_w26_w27_w28_the_iron_golems():
    play = golems()
    assert [condition(play, id_) for id_ in play.state.heroes] == [(-5, 0, 5), (7, 10, 3), (4, 0, 0)]
    with pytest.raises(Refused, match="unconscious"):
        play.do("attack", hero="Mabel", target="Golem")
    play.pass_rounds(1 + 4)
    assert (condition(play, "Angelique"), play["Mabel"].out) == ((11, 10, 0), 1)
    play.set("Golem", fortitude=0)
    assert (condition(play, "Mabel"), play["Mabel"].gold, play.state.loot) == ((10, 0, 0), 4, 1)
    play.do("share_loot", to=["Marten"])
    assert (play["Marten"].gold, play.state.loot) == (1, 0)


@pytest.mark.parametrize(("rule", "left"), [("next_round", 5), ("same_round", 4)])
def test_when_the_countdown_starts(rule, left):
    play = golems(countdown=rule)
    play.pass_rounds(1)
    assert play["Mabel"].out == left


def test_w28_fees_go_to_those_who_were_awake_and_leave_no_debt():
    play = golems()
    play.do("end_fight")
    assert [hero.gold for hero in play.state.heroes.values()] == [0, 0, 5]
    assert condition(play, "Angelique") == (10, 0, 0)


@pytest.mark.parametrize(("fortitude", "ac"), [(0, 0), (4, 4)])
def test_w26_exactly_at_the_threshold(fortitude, ac):
    assert Tavern().hero("Ada", fortitude=fortitude, ac=ac)["Ada"].out == 0
    assert Tavern(out_at_threshold=True).hero("Ada", fortitude=fortitude, ac=ac)["Ada"].out == 1


@pytest.mark.parametrize(("rule", "rounds"), [("by_the_change", 5), ("afresh", 7)])
def test_hurt_or_healed_while_out(rule, rounds):
    play = golems(recount=rule)
    play.pass_rounds(1 + 2)
    play.set("Mabel", fortitude=-7)
    assert play["Mabel"].out == rounds
    play.set("Mabel", fortitude=2)
    assert condition(play, "Mabel") == (2, 0, 0)


def test_a_knockout_outside_a_fight_offers_both_ways_back():
    play = Tavern().hero("Ada", fortitude=2, ac=5, gold=9).hero("Bo", fortitude=-1)
    play.do("wake", hero="Bo")
    play.do("revive", hero="Ada")
    assert (condition(play, "Bo"), condition(play, "Ada"), play["Bo"].gold) == ((1, 0, 0), (10, 0, 0), 3)


def test_w29_a_wipe_waits_for_the_bartender_and_can_be_won_back():
    gear = {"items": [Item("Socks", fortitude=2)], "potions": [Potion("Nip", healing=1)]}
    play = Tavern().hero("Ada", gold=7, ac=3, **gear).foe("Giant", damage=30).fight()
    with pytest.raises(Refused, match="everyone is down"):
        play.do("wake_at_tavern")
    play.do("foe_attack", foe="Giant", target="Ada", dice=HIT)
    assert (play.state.fight.result, play["Ada"].gold) == ("lost", 7)
    play.do("wake_at_tavern")
    assert not play.state.foes
    assert play.game.board(play.view("Ada")).headline == "The fight is lost. Say what you do."
    ada = play["Ada"]
    assert (condition(play, "Ada"), ada.gold, ada.items, ada.potions) == ((20, 0, 0), 0, [], [])
    play.do("recover_stash")
    assert (play["Ada"].gold, play["Ada"].items, play["Ada"].potions) == (7, gear["items"], gear["potions"])


@pytest.mark.parametrize(("free", "due"), [(False, "Orc"), (True, "Mabel")])
def test_w8_mabels_potion_heals_nine_and_takes_her_turn(free, due):
    play = Tavern(free_drinks=free).hero("Mabel", fortitude=5, potions=[Potion("Hat", healing=3)])
    play.foe("Orc").fight().do("drink", as_="Mabel", potion="hat")
    assert (condition(play, "Mabel"), play.waiting()[0], play["Mabel"].potions) == ((14, 3, 0), due, [])


def test_a_drink_that_would_knock_you_out_comes_with_a_warning():
    play = Tavern().hero(
        "Ada", fortitude=4, ac=4, potions=[Potion("Mend", healing=2), Potion("Grog", boost=2)]
    )
    assert "knock" not in " ".join(play.notes("drink", as_="Ada", potion="Mend"))
    assert "This will knock you out for 2 rounds!" in play.notes("drink", as_="Ada", potion="Grog")


def test_a_potion_can_be_poured_into_a_fallen_friend():
    play = Tavern().hero("Ada", potions=[Potion("Mend", healing=2)]).hero("Bo", fortitude=-3)
    play.do("drink", as_="Ada", potion="Mend", patient="Bo")
    assert condition(play, "Bo") == (3, 2, 0)


def test_w31_gifts_theft_and_awards_never_make_debt():
    play = Tavern().hero("Ada", gold=5).hero("Bo").foe("Imp")
    play.do("give_gold", as_="Ada", to="Bo", gold=2)
    with pytest.raises(Refused, match="3 at most"):
        play.do("give_gold", as_="Ada", to="Bo", gold=4)
    play.do("steal_gold", thief="Imp", victim="Ada", gold=9)
    play.do("award_gold", gold=-1)
    assert [figure.gold for figure in play.state.figures()] == [0, 1, 3]


def test_w31_a_monster_uses_a_stolen_sword_until_it_breaks():
    sword = Item("Sword", damage=2, skill_rank=1, skill_kind="hurt_others")
    play = Tavern().hero("Ada", items=[sword]).foe("Imp")
    play.do("give_item", giver="Ada", item="Sword", to="Imp")
    play.do("foe_attack", foe="Imp", target="Ada", dice=total(6))
    assert (play["Ada"].fortitude, play["Ada"].items) == (16, [])
    play.do("lose_item", owner="Imp", item="Sword")
    assert play.needs("foe_attack", foe="Imp", target="Ada") == 7


def test_w7_an_items_fortitude_travels_with_it():
    play = Tavern().hero("Ada", gold=2).hero("Bo")
    play.do("buy_item", hero="Ada", item="Thick Socks")
    play.do("give_item", as_="Ada", item="Thick Socks", to="Bo")
    assert [(hero.fortitude, hero.most_fortitude) for hero in play.state.heroes.values()] == [
        (20, 20),
        (21, 21),
    ]


def test_picking_a_pocket_is_sneak_against_smarts_and_coins():
    play = Tavern().hero("Ada", sneak=5).hero("Bo", smarts=2, gold=9)
    assert play.needs("pickpocket", hero="Ada", victim="Bo", gold=3) == 7
    play.do("pickpocket", as_="Ada", victim="Bo", gold=3, dice=MISS)
    play.do("pickpocket", as_="Ada", victim="Bo", gold=3, dice=HIT)
    assert (play["Ada"].gold, play["Bo"].gold) == (3, 6)


def test_w25_targets_with_the_same_sum_share_a_line_unless_one_is_veiled():
    play = Tavern().hero("Ada").foe("Imp").foe("Rat").foe("Shape")
    play.do("conceal", who="Shape", veiled=True)
    told = play.do("attack", as_="Ada", target=["Imp", "Rat", "Shape"], dice=MISS).told(play.viewer("Ada"))
    assert [line for line in told if "Success" in line] == [
        "Against Imp, Rat: Success Number 7 = 7 + Be Hit 3 − Strength 3"
    ]
    assert told[-1] == "You miss Imp, Rat and Shape."


def test_w25_a_share_under_one_frightens_a_pair_until_they_act_but_never_a_lone_target():
    play = Tavern().hero("Ada", damage=1).hero("Bo", damage=0).foe("Imp", damage=1).foe("Rat")
    play.do("attack", hero="Bo", target="Imp", dice=HIT)
    assert (play["Imp"].fortitude, play["Imp"].frightened) == (20, False)
    play.do("attack", hero="Ada", target=["Imp", "Rat"], dice=HIT)
    told = play.do("foe_attack", foe="Imp", target=["Ada", "Bo"], dice=HIT).told()
    assert (play["Imp"].frightened, play["Rat"].frightened, play["Ada"].fortitude) == (False, True, 20)
    assert {"Imp hits Ada and Bo.", "Bo is unhurt, but scared witless."} <= set(told)
    assert play.state.criticals == []


def test_timed_modifiers_reach_a_foes_numbers():
    play = Tavern().hero("Ada").foe("Orc")
    for on, amount in (("be_hit", 1), ("to_hit", 2), ("damage", 3)):
        play.do("add_effect", who="Orc", name=on, on=on, amount=amount)
    play.do("foe_attack", foe="Orc", target="Ada", dice=total(5))
    assert (play.needs("attack", hero="Ada", target="Orc"), play["Ada"].fortitude) == (8, 15)


def test_w21_the_unconscious_do_not_dodge_and_a_single_defence_may_be_an_item():
    play, swing = defender(single_defence=True), {"foe": "Orc", "target": "Ada", "stat": "sneak"}
    assert play.needs("foe_attack", **swing, defence="Lid: To Hit") == 4
    play.set("Ada", fortitude=-1)
    assert play.needs("foe_attack", **swing, defence="Dodge") == 3


def test_w22_a_latecomer_whose_side_has_been_waits_for_the_next_round():
    play = melee().fight()
    for name in ("Ada", "Bo"):
        play.do("pass", who=name)
    play.hero("Cy").foe("Gnat", 1)
    assert play.waiting() == ["Rat", "Gnat", "Ogre", "Boy"]
    play.pass_rounds(1)
    assert play.waiting() == ["Ada", "Bo", "Cy", "Gnat", "Rat", "Ogre", "Boy"]


def test_w24_a_monster_stands_at_1_and_a_corrected_death_drops_its_gold_once():
    play = Tavern().hero("Ada").foe("Orc", gold=3).foe("Rat").fight()
    for fortitude, waiting in ((1, 3), (0, 2), (1, 3), (0, 2)):
        play.set("Orc", fortitude=fortitude)
        assert len(play.waiting()) == waiting
    assert play.state.loot == 3


def test_whoever_fled_is_back_after_the_fight_and_a_foe_can_return_to_a_later_one():
    play = melee().fight()
    play.do("flee", who="Ada")
    play.do("flee", who="Rat")
    play.do("end_fight")
    assert play["Ada"].active
    play.fight().do("rejoin", who="Rat")
    assert play.waiting() == ["Ada", "Bo", "Rat", "Ogre", "Boy"]


def test_w27_healing_the_last_rounds_away_wakes_a_hero_at_1():
    play = golems()
    play.pass_rounds(1 + 2)
    assert [play[id_].name for id_ in play.state.fight.downed] == ["Mabel", "Angelique"]
    play.set("Mabel", fortitude=-2)
    assert condition(play, "Mabel") == (1, 0, 0)


def test_w26_one_who_was_out_before_the_fight_counts_its_first_round():
    play = Tavern().hero("Ada", fortitude=-1).hero("Bo").foe("Orc").fight()
    play.pass_rounds(1)
    assert (condition(play, "Ada"), play.waiting()[0]) == ((1, 0, 0), "Ada")


def test_w29_a_wipe_loses_the_loot_and_a_stash_is_won_back_once():
    play = Tavern().hero("Ada", gold=7, fortitude=-1)
    play.state.loot = 5
    for action in ("wake_at_tavern", "recover_stash", "recover_stash"):
        play.do(action)
    assert (play["Ada"].gold, play.state.loot) == (7, 0)


def test_w25_an_area_attacks_odds_count_a_match_with_any_number_as_critical():
    odds = crowd().preview("attack", hero="Ada", target=["Slow", "Fair", "Quick"]).odds
    assert {outcome: chance * 36 for outcome, chance in odds.items()} == {
        "success": 16,
        "critical": 14,
        "failure": 6,
    }


def test_each_change_while_out_counts_once():
    play = golems()
    for fortitude in (-7, -8):
        play.set("Mabel", fortitude=fortitude)
    assert play["Mabel"].out == 8
