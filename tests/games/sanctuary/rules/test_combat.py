import re

import pytest

from critical_table.errors import NotAllowed, Refused
from critical_table.games.sanctuary import GAME
from critical_table.table import Table
from tests.games.sanctuary.party import check, fight, give, party, skill_bonus, teach


def due(play):
    return [play[id_].name for id_ in GAME.due(play.state)]


def test_s23_unarmed_is_harder_and_deals_1_even_on_a_critical():
    play = fight()
    play.do("discard", hero="Briar", item="Longsword")
    assert play.do("attack", hero="Briar", foe="Ogre", dice=[0]).result == "failure"
    assert (
        play.do("attack", hero="Briar", foe="Ogre", hero_token=True, dice=[3, 8]).result == "critical_success"
    )
    assert play.do("attack", hero="Lexa", foe="Ogre", improvised=True, dice=[3]).result == "success"
    assert play["Ogre"].health == 18


def test_s24_an_attack_shows_the_range_guide():
    play = fight()
    play.do("set_mat")
    note = play.preview("attack", as_="Lexa", foe="Ogre").notes[0].words(play.viewer())
    assert note.startswith("12 m, ranged. Up to 5 m is melee")


def test_s26_the_otherworlder_has_15_health_for_three_players_sidelined_or_not():
    play = party("Briar", "Lexa", "Azalia")
    play.do("wound", hero="Lexa", count=4)
    play.do("add_foes", foe="Otherworlder")
    assert play["Otherworlder"].health == 15
    play.do("remove", who="Azalia")
    assert play["Otherworlder"].health == 10


def test_s26_the_fight_is_won_when_health_runs_out():
    play = fight(foes=["Marsh wolf"])
    play.do("attack", as_="Briar", foe="Marsh wolf", dice=[3])
    assert (play["Marsh wolf"].health, play.state.fight.result) == (0, "won")


def test_s27_checks_use_the_opposing_npc_or_else_the_highest():
    play = fight(foes=["Ogre", "Captain"])
    assert play.do("take_cover", hero="Lexa", dice=[2]).result == "failure"
    assert play.do("take_cover", hero="Lexa", foe="Ogre", dice=[2]).result == "success"
    assert check(play, "Briar", "Athletics", None, 1).result == "failure"
    assert check(play, "Briar", "Athletics", None, 1, foe="Ogre").result == "success"


@pytest.mark.parametrize(("die", "first"), [(3, ["Briar", "Azalia"]), (2, ["Ogre", "Captain"])])
def test_s28_initiative_is_group_perception_against_the_highest(die, first):
    play = fight("Briar", "Azalia", foes=["Ogre", "Captain"], first=None)
    with pytest.raises(Refused, match="Initiative"):
        play.do("attack", as_="Briar", foe="Ogre")
    play.do("roll", as_="Briar", dice=[3])
    play.do("roll", as_="Azalia", dice=[die])
    assert due(play) == first


def test_s28_sides_alternate_and_heroes_choose_their_order():
    play = fight()
    play.do("attack", as_="Lexa", foe="Ogre", dice=[0])
    with pytest.raises(Refused, match="not your turn"):
        play.do("attack", as_="Lexa", foe="Ogre")
    play.do("end_turn", as_="Briar")
    assert due(play) == ["Ogre"]
    play.do("npc_attack", foe="Ogre", targets="Lexa", dice=["X", "X"])
    assert (play.state.fight.round, due(play), play.state.calls) == (2, ["Briar", "Lexa"], [])


def test_s28_options_fixed_order_and_initiative_every_round():
    play = fight(hero_order="fixed", initiative="every_round")
    with pytest.raises(Refused, match="not your turn"):
        play.do("attack", as_="Lexa", foe="Ogre")
    play.do("end_round")
    for name in ("Briar", "Lexa"):
        play.do("roll", as_=name, dice=[0])
    assert (play.state.fight.round, due(play)) == (2, ["Ogre"])


def test_s29_s39_detect_and_then_the_ring_of_fire_but_one_of_each():
    play = fight("Azalia", "Briar")
    give(play, "Azalia", "Ring of Fire", "Healing draught")
    play.do("wound", hero="Briar")
    play.do("detect", as_="Azalia", foe="Ogre", dice=[1])
    with pytest.raises(Refused, match="one action"):
        play.do("attack", as_="Azalia", foe="Ogre")
    play.do("use", as_="Azalia", card="Ring of Fire")
    assert (play["Ogre"].health, due(play)) == (19, ["Briar"])


def test_s29_the_weapon_is_not_the_equipment_use_but_a_reroll_is():
    play = fight("Azalia", "Briar")
    give(play, "Azalia", "Ring of Fire", "Lucky coin")
    play.do("use", as_="Azalia", card="Ring of Fire")
    with pytest.raises(Refused, match="one use of equipment"):
        play.do("use", as_="Azalia", card="Ring of Fire")
    assert not play.do("attack", as_="Azalia", foe="Ogre", dice=[0]).asked


@pytest.mark.parametrize(
    ("hero", "die", "left"), [("Briar", 0, 18), ("Briar", 2, 16), ("Lexa", 1, 20), ("Lexa", 2, 18)]
)
def test_s30_attacks_are_combat_checks_and_a_critical_doubles(hero, die, left):
    play = fight()
    play.do("attack", as_=hero, foe="Ogre", dice=[die])
    assert play["Ogre"].health == left


def test_s31_support_gives_another_hero_a_bonus_and_a_reroll_once():
    play = fight("Jacqueline", "Lexa")
    with pytest.raises(Refused, match="another hero"):
        play.do("support", as_="Jacqueline", ally="Jacqueline")
    play.do("give_status", hero="Lexa", status="Frightened")
    play.do("support", as_="Jacqueline", ally="Lexa", dice=[1])
    assert (
        play.do("attack", as_="Lexa", foe="Ogre", dice=["X", 1], answers=["support d12"]).result == "success"
    )
    assert (play["Lexa"].support, play["Lexa"].off_balance, play["Lexa"].statuses) == (0, False, [])


@pytest.mark.parametrize(("stack", "bonus"), [(False, 2), (True, 3)])
def test_s31_option_several_supports_and_they_lapse_with_the_scene(stack, bonus):
    play = fight("Jacqueline", "Briar", "Lexa", supports_stack=stack)
    play.do("support", as_="Jacqueline", ally="Lexa", dice=[3])
    play.do("support", as_="Briar", ally="Lexa", dice=[2])
    play.do("end_fight")
    assert play["Lexa"].support == bonus
    play.do("next_scene")
    assert play["Lexa"].support == 0


@pytest.mark.parametrize(
    ("rule", "wounds"), [("per_die", [1, 1]), ("per_npc", [2, 2]), ("per_round", [2, 3])]
)
def test_s32_option_what_cover_counts_against(rule, wounds):
    play = fight(foes=["Ogre", "Ogre"], cover=rule)
    play.do("take_cover", as_="Lexa", dice=[1])
    for foe, dice, expected in zip(
        ("Ogre", "Ogre 2"), (["skull", "target"], ["flame", "X"]), wounds, strict=True
    ):
        play.do("npc_attack", foe=foe, targets="Lexa", dice=dice)
        assert len(play["Lexa"].wounds) == expected


def test_s32_critical_cover_stops_2_but_no_status_and_ends_as_the_next_turn_starts():
    play = fight("Lexa", foes=["Cursed gorilla"])
    play.do("take_cover", as_="Lexa", hero_token=True, dice=[3, 2])
    play.do("npc_attack", foe="Cursed gorilla", targets="Lexa", dice=["skull", "flame"])
    assert (play["Lexa"].wounds, play["Lexa"].statuses) == ([], ["Frightened"])
    play.do("end_turn", as_="Lexa")
    assert play["Lexa"].cover == 0


def test_s33_a_weakness_is_secret_until_detected_and_then_works():
    play = fight("Azalia", "Briar", foes=["Skeleton warrior"])
    assert "wire" not in repr(GAME.card(play.view("Briar"), play["Skeleton warrior"]))
    play.do("detect", as_="Azalia", foe="Skeleton", dice=[1])
    assert "wire" in repr(GAME.card(play.view("Briar"), play["Skeleton warrior"]))
    play.do("attack", as_="Briar", foe="Skeleton", dice=[0])
    assert (play["Skeleton warrior"].health, play["Skeleton warrior"].lowered) == (1, 0)


@pytest.mark.parametrize(("stacks", "difficulties"), [(False, [2, 2, 2]), (True, [2, 1, 1])])
def test_s33_option_critical_detects_lower_difficulty_to_no_less_than_1(stacks, difficulties):
    play = fight("Azalia", detect_stacks=stacks)
    play.do("set", who="Ogre", key="difficulty", value=3)
    for expected in difficulties:
        play.do("detect", hero="Azalia", foe="Ogre", hero_token=True, dice=[3, 8])
        assert GAME.card(play.view(), play["Ogre"]).stats[0].value.total == expected
    assert play["Ogre"].weakness_known


def test_s34_after_an_x_the_gm_may_reroll_dice_of_the_next_attack_only():
    play = fight()
    play.do("attack", as_="Briar", foe="Ogre", dice=["X"])
    assert play.state.tokens == 4
    assert not play.do("npc_attack", foe="Ogre", targets="Lexa", dice=["X", "X"]).asked
    play.do("npc_attack", foe="Ogre", targets="Briar", dice=["X", "target", "skull"], answers=["yes", "no"])
    assert len(play["Briar"].wounds) == 3
    assert not play.do("npc_attack", foe="Ogre", targets="Briar", dice=["X", "X"]).asked


def test_s34_lapses_with_the_fight_and_its_option_doubles_wounds_instead():
    play = fight(combat_x="double_wounds")
    for name in ("Briar", "Lexa"):
        play.do("attack", as_=name, foe="Ogre", dice=["X"])
    assert not play.do("npc_attack", foe="Ogre", targets="Briar", dice=["X", "target"]).asked
    play.do("end_fight")
    assert (len(play["Briar"].wounds), play["Lexa"].off_balance) == (2, False)


def test_s35_two_gorillas_roll_two_dice_each_at_one_hero_or_two():
    play = fight(foes=["Cursed gorilla"] * 2, first="npcs")
    play.do("npc_attack", foe="Cursed gorilla", targets=["Briar", "Lexa"], dice=["skull", "X"])
    play.do("npc_attack", foe="Cursed gorilla 2", targets=["Lexa"], dice=["target", "target"])
    assert [len(play[name].wounds) for name in ("Briar", "Lexa")] == [2, 2]


def test_s35_a_tabled_x_misses_and_sidelined_heroes_are_no_targets():
    play = fight(foes=["Deckhand"])
    assert play.do("npc_attack", foe="Deckhand", targets="Lexa", dice=["flame"]).result == "miss"
    play.do("wound", hero="Lexa", count=4)
    with pytest.raises(Refused, match="out of this scene"):
        play.do("npc_attack", foe="Deckhand", targets="Lexa")


def test_s35_s36_players_cannot_tell_a_turned_die_from_a_rolled_one():
    plain, turned = fight(), fight()
    honest = plain.do("npc_attack", foe="Ogre", targets="Lexa", dice=["target", "X"])
    adjusted = turned.do(
        "npc_attack", foe="Ogre", targets="Lexa", adjust=True, dice=["skull", "flame"], answers=["x", "keep"]
    )
    heard = honest.told(plain.viewer("Lexa"))
    assert (
        heard
        == adjusted.told(turned.viewer("Lexa"))
        == ["Ogre goes for you.", "You take 1 Wound: Split lip."]
    )
    assert [who for who, _ in adjusted.asked] == [None, None]
    assert "Combat table" not in repr(GAME.card(plain.view("Lexa"), plain["Ogre"]))
    with pytest.raises(NotAllowed):
        plain.do("npc_attack", as_="Lexa", foe="Ogre", targets="Briar")


def test_s36_improvising_takes_the_turn_and_can_be_private():
    play = fight("Briar")
    play.do("improvise", as_="Briar", deed="Swing from the chandelier")
    ctx = play.do("npc_improvise", foe="Ogre", deed="Bars the door", secret=True)
    assert ctx.told(play.viewer("Briar")) == ["Round 2"]


@pytest.mark.parametrize(
    ("rules", "at_once", "next_round"),
    [
        ({}, 0, 4),
        ({"boarding_wounds": True}, 2, 4),
        ({"boarding_counts": "per_npc"}, 0, 3),
        ({"boarding_stacks": True}, 0, 6),
    ],
)
def test_boarding_and_its_options(rules, at_once, next_round):
    play = fight(foes=["Ogre", "Captain", "Captain"], first="npcs", **rules)
    for captain in ("Captain", "Captain 2"):
        play.do("npc_attack", foe=captain, targets="Lexa", dice=["flame"])
    play.do("npc_attack", foe="Ogre", targets="Briar", dice=["target", "X"])
    assert [len(play[name].wounds) for name in ("Lexa", "Briar")] == [at_once, 1]
    play.do("end_round")
    assert play.do("npc_attack", foe="Captain", targets="Lexa", dice=["X"]).result == "miss"
    ctx = play.do("npc_attack", foe="Ogre", targets="Briar", dice=["target", "target"])
    assert any(line.startswith(f"Briar takes {next_round} Wounds") for line in ctx.told())
    play.do("end_round")
    assert play.state.rally == 0


@pytest.mark.parametrize(
    ("valuable", "skill", "difficulty"), [(True, "Persuasion", 3), (False, "Manipulation", 5)]
)
def test_the_captain_can_be_bought_or_fooled(valuable, skill, difficulty):
    play = fight("Jacqueline", foes=["Captain"])
    give(play, "Jacqueline", *["Brass spyglass"] * valuable)
    play.do("parley", foe="Captain")
    call = play.state.calls[0]
    assert (call.group, call.skill, call.difficulty) == (True, skill, difficulty)
    play.do("roll", as_="Jacqueline", dice=[3])
    assert (play.state.fight.result, len(play["Jacqueline"].equipment)) == ("won", 1)


def test_other_results_on_a_combat_table():
    hag = {"name": "Hag", "difficulty": 2, "health": 5, "attack": 3}
    hag |= {"target": "curse, steal token", "flame": "recover 2", "skull": "1 wound to all"}
    play = fight(foes=["Hag"], content={"foes": [hag]})
    play.do("damage", foe="Hag", amount=1)
    play.do("npc_attack", foe="Hag", targets="Lexa", dice=["target", "flame", "skull"])
    assert (play["Lexa"].cursed, play.state.tokens, play["Hag"].health) == (True, 2, 5)
    assert [len(hero.wounds) for hero in play.state.heroes.values()] == [1, 1]


def test_an_ability_can_hit_every_npc():
    play = fight("Azalia", foes=["Ogre", "Captain"])
    teach(play, "Azalia", "Hailstorm", level=2)
    play.do("use", as_="Azalia", card="Hailstorm")
    assert [foe.health for foe in play.state.foes.values()] == [18, 2]


def test_newcomers_join_their_side_and_anyone_can_leave():
    play = fight()
    play.do("add_hero", character="Pell")
    play.do("end_round")
    assert due(play) == ["Briar", "Lexa", "Pell"]
    play.do("withdraw", as_="Briar")
    assert (due(play), play["Briar"].exhausted) == (["Lexa", "Pell"], 0)
    play.do("withdraw", who="Ogre", surrender=True)
    assert play.state.fight.result == "won"


def test_a_veiled_npc_keeps_its_difficulty_from_players():
    play = party()
    play.do("new_foe", name="Shade", difficulty=17)
    play.do("conceal", who="Shade", veiled=True)
    give(play, "Lexa", "Lucky coin")
    play.do("start_fight")
    view = play.view("Lexa")
    shown = repr((GAME.board(view), GAME.card(view, play["Lexa"]).panels[0], GAME.card(view, play["Shade"])))
    ctx = play.do("roll", as_="Lexa", dice=["X"])
    assert "17" not in re.sub(r"0x[0-9a-f]+", "", shown) + ctx.asked[0][1].prompt(view) + " ".join(
        ctx.told(view)
    )


def test_s36_nothing_a_player_receives_at_the_table_shows_the_dice_or_their_turning(tmp_path):
    with Table.create(tmp_path / "screen.ctable", "sanctuary", sample=True) as table:

        def received():
            return str((table.view(as_="Wren")["questions"], table.feed(as_="Wren"))).casefold()

        table.do("npc_attack", {"foe": "Captain", "targets": "Wren", "adjust": True}, dice=["skull"])
        while_waiting = received()
        assert "adjust" not in str(table.view(as_="Wren"))
        table.answer("x")
        assert "captain misses you" in received()
        assert not re.search(r"\b(skull|d6|you turn)\b", while_waiting + received())
        assert "You turn skull into X." in str(table.feed())


def test_s27_a_hidden_or_beaten_npc_sets_no_difficulty():
    play = fight(foes=["Ogre", "Captain", "Cursed gorilla"])
    play.do("conceal", who="Captain", hidden=True)
    play.do("withdraw", who="Cursed gorilla")
    assert play.do("take_cover", as_="Lexa", dice=[1]).result == "success"


def test_s28_one_success_at_initiative_is_enough_among_many():
    play = fight("Briar", "Lexa", "Azalia", first=None)
    for hero, die in (("Briar", 0), ("Lexa", 0), ("Azalia", 3)):
        play.do("roll", as_=hero, dice=[die])
    assert play.state.heroes_first


def test_s22_a_change_of_weapon_after_the_action_ends_the_turn_and_a_lost_weapon_is_replaced():
    play = fight()
    give(play, "Briar", "Ring of Fire", "Boarding axe")
    play.do("attack", as_="Briar", foe="Ogre", dice=[0])
    play.do("wield", as_="Briar", weapon="Boarding axe")
    play.do("discard", as_="Briar", item="Boarding axe")
    play.do("support", as_="Lexa", ally="Briar", dice=[0])
    assert (play["Briar"].weapon, play.state.fight.waiting) == ("Longsword", [play["Ogre"].id])


def test_s33_s35_a_weakness_can_cost_dice_and_an_odd_die_goes_at_the_first_target():
    hydra = {"name": "Hydra", "difficulty": 2, "health": 9, "attack": 4, "weakness_effects": "attack -1"}
    play = fight(foes=["Hydra"], content={"foes": [hydra]})
    play.do("reveal_weakness", foe="Hydra")
    ctx = play.do("npc_attack", foe="Hydra", targets=["Briar", "Lexa"], dice=["target", "target", "X"])
    assert (ctx.result, len(play["Briar"].wounds), play["Lexa"].wounds) == ("hit", 2, [])


def test_s35_a_disguised_npcs_special_and_its_rerolls_stay_secret():
    play = fight(foes=["Captain"])
    play.do("conceal", who="Captain", alias="Stranger")
    play.do("attack", as_="Lexa", foe="Stranger", dice=["X"])
    ctx = play.do("npc_attack", foe="Captain", targets="Lexa", dice=["X", "flame"], answers=["yes"])
    assert ctx.told(play.viewer("Lexa"))[:2] == ["Stranger goes for you.", "Something special from Stranger."]


def test_a_fight_takes_its_rally_and_parley_with_it_but_not_the_gms_own_check():
    play = fight(foes=["Captain"])
    play.do("npc_attack", foe="Captain", targets="Lexa", dice=["flame"])
    play.do("parley", foe="Captain")
    play.do("call_check", skill="Stealth")
    play.do("end_fight")
    assert (play.state.next_rally, [call.skill for call in play.state.calls]) == (0, ["Stealth"])


def test_whoever_is_brought_back_rejoins_their_side():
    play = fight(foes=["Ogre", "Deckhand"])
    play.do("withdraw", who="Briar")
    play.do("damage", foe="Deckhand", amount=3)
    play.do("end_fight")
    play.do("start_fight")
    play.do("set_initiative", first="heroes")
    for name in ("Deckhand", "Briar"):
        play.do("bring_back", who=name)
    assert [play[id_].name for id_ in play.state.fight.order] == ["Lexa", "Briar", "Ogre", "Deckhand"]
    assert (play["Deckhand"].health, play["Deckhand"].standing, play["Briar"].out) == (1, True, False)


def test_an_ally_sets_no_difficulty_trades_blows_with_npcs_and_need_not_be_beaten():
    play = fight(foes=["Ogre", "Captain"])
    play.do("change_sides", foe="Captain")
    assert play.do("take_cover", as_="Lexa", dice=[1]).result == "success"
    with pytest.raises(Refused, match="party's side"):
        play.do("attack", as_="Briar", foe="Captain")
    play.do("end_turn", as_="Briar")
    play.do("npc_clash", foe="Ogre", target="Captain", dice=["skull", "target"])
    play.do("bot_turn", dice=["skull"])
    assert (play["Captain"].health, play["Ogre"].health, play.state.fight.round) == (1, 18, 2)
    play.do("damage", foe="Ogre", amount=18)
    assert play.state.fight.result == "won"


@pytest.mark.parametrize(("wounds", "cover"), [(2, 0), (3, 1)])
def test_a_bot_one_card_from_exhaustion_takes_cover_if_it_is_unlikely_to_hit(wounds, cover):
    play = fight("Lexa", "Briar")
    play.do("curse", hero="Lexa")
    play.do("wound", hero="Lexa", count=wounds)
    play.do("bot_turn", dice=[1])
    assert play["Lexa"].cover == cover


def test_s26_a_made_up_npc_comes_in_numbers_and_fights_on_at_1_health():
    play = party()
    play.do("new_foe", name="Rat", health=1, count=2)
    play.do("new_foe", name="Dog", ally=True)
    assert [foe.name for foe in play.state.enemies()] == ["Rat 1", "Rat 2"]


def test_s29_an_open_check_holds_up_no_turn():
    play = fight("Briar")
    play.do("call_check", skill="Stealth")
    assert GAME.due(play.state) == [play["Briar"].id]
    play.do("attack", as_="Briar", foe="Ogre", dice=[0])
    play.do("npc_attack", foe="Ogre", targets="Briar", dice=["X", "X"])
    assert play.state.fight.round == 2


def test_s35_one_npcs_dice_against_another_are_secret_too():
    play = fight(foes=["Ogre", "Captain"])
    play.do("change_sides", foe="Captain")
    ctx = play.do("npc_clash", foe="Captain", target="Ogre", dice=["flame"])
    assert (ctx.result, ctx.told(play.viewer("Lexa"))) == ("miss", ["Captain goes for Ogre, and misses."])


def test_the_forecast_counts_the_free_slots_of_those_in_the_scene():
    play = party()
    play.do("wound", hero="Briar", count=4)
    play.do("wound", hero="Lexa")
    assert GAME.resources(play.state) == {"Health slots": 2, "Hero tokens": 3}


@pytest.mark.parametrize(("health", "improvised", "asked"), [(2, False, 0), (3, False, 1), (20, True, 0)])
def test_no_reroll_is_offered_after_a_hit_that_a_critical_could_not_better(health, improvised, asked):
    """The bow deals 2, and a fist 1 even on a critical (S23). The dice make 3: a plain success either way."""
    play = fight()
    give(play, "Lexa", "Lucky coin")
    play["Ogre"].health = health
    d12 = 2 - skill_bonus(play, "Lexa", "Combat")
    ctx = play.do(
        "attack",
        as_="Lexa",
        foe="Ogre",
        hero_token=True,
        improvised=improvised,
        dice=[d12, 1],
        answers=["keep"] * asked,
    )
    assert (len(ctx.asked), play["Ogre"].health) == (asked, health - (1 if improvised else 2))
