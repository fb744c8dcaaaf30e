import pytest

from critical_table.games.personae import GAME
from critical_table.games.personae.rules.traits import Enhancement, Preterna
from critical_table.kit import Refused
from tests.games.personae.cast import add_foe, add_hero, challenge, charm, stage, strike


def wound(play, who, times):
    for _ in range(times):
        play.do("inflict", who=who, hits=3)


def order(play):
    return [play[id_].name for id_ in play.state.fight.order]


def test_p17_whoever_escalates_acts_first_and_the_chorus_sets_the_rest():
    play = stage()
    add_hero(play, "Bo")
    add_foe(play, "Crow")
    strike(play, [1, 1, 9, 9], who="Crow", skill="Repel", target="Ann")
    assert order(play) == ["Crow", "Ann", "Rook", "Bo"]
    play.do("reorder", who="Bo", place=1)
    assert [play[id_].name for id_ in play.state.fight.waiting] == ["Bo", "Ann", "Rook"]
    with pytest.raises(Refused, match="not your turn"):
        strike(play, [], as_="Ann")


def test_p17_a_turn_is_a_move_and_an_action():
    play = stage()
    play.do("start_fight")
    play.do("move", as_="Ann", to="near")
    assert play.state.fight.current == play["Ann"].id
    play.do("move", as_="Ann", to="far")
    assert play.state.fight.current == play["Rook"].id


@pytest.mark.parametrize(("standing", "actions"), [("superior", 2), ("plain", 1)])
def test_p17_a_subsequent_challenge_needs_another_action(standing, actions):
    traits = [Enhancement("Edge", "result"), Enhancement("Quick", "action", standing=standing)]
    play = stage({"enhancements": traits})
    play.do("start_fight")
    for _ in range(actions):
        strike(play, as_="Ann")
    assert (play.state.fight.current, play.state.fight.turns) == (play["Rook"].id, 1)


def test_p19_four_hits_on_vitality_three_are_shock_one_and_each_later_attack_adds_one():
    play = stage({"ordinary_hits": 4})
    for shock in (1, 2, 3):
        strike(play)
        assert play["Rook"].shock == shock


def test_p19_a_power_challenge_may_inflict_hits():
    play = stage()
    charm(play, [9, 9, 1, 1], kind="power")
    charm(play, [9, 9, 1, 1], kind="power", harm=True)
    assert play["Rook"].hits == 1


@pytest.mark.parametrize(
    ("skill", "pool", "shock", "left"), [("Charm", 5, 2, 3), ("Charm", 3, 2, 2), ("Unskilled", 3, 1, 1)]
)
def test_p20_shock_removes_dice_down_to_a_floor(skill, pool, shock, left):
    play = stage({"shock": shock}, pool=pool)
    ctx = play.do("challenge", who="Ann", skill=skill, target="Rook", dice=[9] * left + [1, 1])
    assert ctx.result == "clear_success"


@pytest.mark.parametrize(("at_4", "shock"), [(False, 3), (True, 4)])
def test_p20_inoperative_at_three_or_by_option_four(at_4, shock):
    play = stage(inoperative_at_4=at_4)
    wound(play, "Ann", shock - 1)
    assert play["Ann"].status == "active"
    wound(play, "Ann", 1)
    with pytest.raises(Refused, match="inoperative"):
        charm(play, [])


@pytest.mark.parametrize(
    ("move", "args", "status"),
    [("stabilise", {"who": "Bo", "patient": "Ann"}, "inoperative"), ("end_fight", {}, "negated")],
)
def test_p20_shock_four_is_negated_at_the_end_unless_stabilised(move, args, status):
    play = stage()
    add_hero(play, "Bo")
    play.do("start_fight")
    wound(play, "Ann", 4)
    wound(play, "Rook", 3)
    assert "Stabilise Ann" in GAME.board(play.view()).headline
    play.do(move, **args)
    assert (play["Ann"].status, play.state.fight.result) == (status, "won")


@pytest.mark.parametrize(
    ("grade", "statuses"),
    [
        ("minor", ["negated"]),
        ("medium", ["active", "inoperative", "negated"]),
        ("major", ["active", "active", "inoperative", "inoperative"]),
    ],
)
def test_p21_grades(grade, statuses):
    play = stage(foe={"grade": grade})
    for status in statuses:
        wound(play, "Rook", 1)
        assert play["Rook"].status == status


def test_p22_hits_short_of_shock_clear_when_the_encounter_ends():
    play = stage({"hits": 2}, {"hits": 3, "shock": 1})
    play.do("start_fight")
    play.do("end_fight")
    assert (play["Ann"].hits, play["Rook"].hits) == (0, 3)


def test_p22_from_shock_one_half_the_hits_go_now_and_half_after_the_next_scene():
    play = stage({"stature": 2, "hits": 5, "shock": 1})
    assert play.do("recover", as_="Ann", dice=[8, 5]).result == "failure"
    with pytest.raises(Refused, match="once a scene"):
        play.do("recover", as_="Ann")
    play.do("next_scene")
    play.do("recover", as_="Ann", dice=[9, 5])
    hits = [play["Ann"].hits]
    for _ in range(2):
        play.do("next_scene")
        hits.append(play["Ann"].hits)
    assert (play["Ann"].shock, hits) == (0, [3, 3, 0])


def test_p22_shock_two_waits_a_scene_and_faces_two_dice():
    play = stage({"stature": 9, "extra_vitality": -7})
    wound(play, "Ann", 2)
    with pytest.raises(Refused, match="Wait for the next"):
        play.do("recover", as_="Ann")
    play.do("next_scene")
    play.do("recover", as_="Ann", dice=[5, 7, 1])
    assert (play["Ann"].shock, play["Ann"].hits) == (1, 5)


def test_p22_in_a_fight_only_shock_one_recovers_and_it_takes_no_action():
    play = stage({"hits": 3, "shock": 1}, {"hits": 4, "shock": 2})
    play.do("start_fight")
    play.do("recover", as_="Ann", dice=[9, 1])
    assert play.state.fight.current == play["Ann"].id
    with pytest.raises(Refused, match="during a fight"):
        play.do("recover", who="Rook")


@pytest.mark.parametrize(("quiet_scenes", "status"), [(1, "inoperative"), (2, "active")])
def test_p22_roused_from_shock_three_one_lasts_a_round_until_a_quiet_scene_has_passed(quiet_scenes, status):
    play = stage({"hits": 5, "shock": 3, "status": "inoperative"})
    play.do("recover", as_="Ann", dice=[10, 1, 1, 1])
    assert (play["Ann"].status, play["Ann"].shock) == ("active", 3)
    for _ in range(quiet_scenes):
        play.do("next_scene")
    play.do("start_fight")
    play.do("end_turn", who="Ann")
    play.do("end_turn", who="Rook")
    assert play["Ann"].status == status


def test_p22_shock_four_takes_two_recoveries_before_acting():
    play = stage({"hits": 6, "shock": 4, "status": "inoperative", "stabilised": True})
    for status in ("inoperative", "active"):
        play.do("recover", as_="Ann", dice=[10, 1, 1, 1, 1])
        assert play["Ann"].status == status
        play.do("next_scene")


def test_p23_a_point_per_threshold_challenges_won_or_lost():
    play = stage()
    for dice in ([9, 9, 1, 1], [1, 1, 9, 9], [1, 1, 9, 9]):
        assert play["Ann"].development == 0
        charm(play, dice)
    assert (play["Ann"].development, play["Ann"].tally) == (1, 0)


@pytest.mark.parametrize(("rule", "bystander"), [("victor", 0), ("party", 1)])
def test_p23_a_point_for_a_negated_adversary(rule, bystander):
    play = stage({"ordinary_hits": 3}, {"grade": "minor"}, negation_point=rule)
    add_hero(play, "Bo")
    strike(play)
    assert (play["Ann"].development, play["Bo"].development, play.state.fight.result) == (1, bystander, "won")


def test_p23_two_points_from_one_blow_each_say_what_they_are_for():
    play = stage({"ordinary_hits": 3}, {"grade": "minor"})
    play.do("set", who="Ann", key="tally", value=2)
    assert sorted(line for line in strike(play).told() if "development" in line) == [
        "Ann earns a development point for 3 challenges issued.",
        "Ann earns a development point for a foe beaten.",
    ]


def test_p24_a_door_takes_hits_from_any_skill_and_never_a_turn():
    play = stage()
    play.do("add_foes", foe="Locked door")
    for _ in range(2):
        play.do("challenge", who="Ann", skill="Charm", target="Locked door", dice=[9, 9, 1, 1])
    assert (play["Locked door"].status, play.state.fight.on) == ("negated", False)
    play.do("add_foes", foe="Suspicious crowd")
    play.do("start_fight")
    for name in ("Ann", "Rook"):
        play.do("end_turn", who=name)
    assert play.state.fight.round == 2


def test_p8_a_harmful_preterna_is_answered_with_steel_and_reaches_its_targets_only():
    play = stage({"preternae": [Preterna("Bolt", "hits", level=2)]})
    add_foe(play, "Crow")
    with pytest.raises(Refused, match="reaches 1"):
        strike(play, [], preterna="bolt", also=["Crow"])
    assert "Rook rolls 2d10 for Steel: 1, 1" in strike(play, preterna="bolt").told()
    assert play["Rook"].hits == 2


@pytest.mark.parametrize(("duration", "lasts"), [("maintain", [1, 1, 0, 0]), ("independent", [1, 1, 1, 0])])
def test_p8_durations(duration, lasts):
    play = stage({"preternae": [Preterna("Glow", "dice", duration)]})
    play.do("start_fight")
    seen = []
    for move in ("use_preterna", "maintain", "end_turn"):
        play.do(move, as_="Ann", **({} if move == "end_turn" else {"preterna": "Glow"}))
        seen.append(len(play["Ann"].modifiers("dice")))
        play.do("end_turn", who="Rook")
    play.do("end_fight")
    assert [*seen, len(play["Ann"].effects)] == lasts


def test_p8_a_special_preterna_takes_no_action_and_lasts_until_let_go():
    play = stage({"preternae": [Preterna("Ward", "result", "special")]})
    play.do("start_fight")
    play.do("use_preterna", as_="Ann", preterna="Ward")
    assert play.state.fight.current == play["Ann"].id
    play.do("end_fight")
    assert play["Ann"].modifiers("result") == [("Ward", 1)]
    play.do("release", as_="Ann", preterna="Ward")
    assert not play["Ann"].effects


def test_p8_hindering_needs_a_win_and_healing_lifts_shock():
    play = stage({"preternae": [Preterna("Hex", "hinder", "maintain"), Preterna("Balm", "heal")]})
    add_hero(play, "Bo", hits=3, shock=3, status="inoperative")
    charm(play, [1, 1, 9, 9], preterna="Hex")
    assert not play["Rook"].effects
    charm(play, [9, 9, 1, 1], preterna="Hex")
    play.do("use_preterna", as_="Ann", preterna="Balm", on=["Bo"])
    assert (play["Rook"].modifiers("result"), play["Bo"].shock, play["Bo"].status) == (
        [("Hex", -1)],
        2,
        "active",
    )


@pytest.mark.parametrize(("who", "result"), [("Ann", "lost"), ("Rook", "won")])
def test_the_last_of_a_side_to_withdraw_ends_the_fight(who, result):
    play = stage()
    play.do("start_fight")
    play.do("withdraw", who=who, how="surrender")
    assert (play.state.fight.result, play["Ann"].status) == (result, "active")


def test_hits_set_by_hand_are_caught_up_with():
    play = stage()
    play.do("set", who="Ann", key="hits", value=3)
    assert play["Ann"].shock == 1


def test_a_hero_hurt_while_away_comes_back_in_that_state():
    play = stage()
    add_hero(play, "Bo")
    play.do("start_fight")
    play.do("withdraw", who="Ann")
    wound(play, "Ann", 3)
    play.do("withdraw", who="Rook")
    assert (play.state.fight.result, play["Ann"].status) == ("won", "inoperative")


@pytest.mark.parametrize(("skill", "extra", "left"), [("Charm", 1, 2), ("Charm", 3, 3), ("Unskilled", 2, 1)])
def test_p20_shock_takes_bonus_dice_too(skill, extra, left):
    ctx = challenge(
        stage({"shock": 2}), [9] * left + [1, 1], who="Ann", skill=skill, target="Rook", dice=extra
    )
    assert ctx.result == "clear_success"


@pytest.mark.parametrize(
    ("limit", "using", "actions"),
    [
        ({"skill": "Strike"}, [], 2),
        ({"skill": "Charm"}, [], 1),
        ({"needs_critical": True}, [], 1),
        ({"needs_critical": True}, ["Quick"], 2),
        ({"conditions": "when cornered"}, [], 1),
        ({"conditions": "when cornered"}, ["Quick"], 3),
    ],
)
def test_p7_p17_a_limited_enhancement_gives_actions_only_in_the_turn_that_it_is_used(limit, using, actions):
    traits = [Enhancement("Quick", "action", **limit)]
    play = stage({"enhancements": traits, "criticals": 1}, {"extra_vitality": 9})
    play.do("start_fight")
    for action in range(actions):
        strike(play, as_="Ann", using=() if action else using)
    assert play["Ann"].criticals == (0 if using and "needs_critical" in limit else 1)
    play.do("end_turn", as_="Rook")
    play.do("improvise", as_="Ann")
    assert play.state.fight.current == play["Rook"].id


def crowded():
    """A fight in the order Ann, Rook, Bo, with Cy at shock 4. Ann maintains Glow."""
    play = stage({"preternae": [Preterna("Glow", "dice", "maintain")]})
    add_hero(play, "Bo")
    add_hero(play, "Cy", hits=4, shock=4, status="inoperative")
    play.do("use_preterna", who="Ann", preterna="Glow")
    play.do("start_fight")
    return play


ACTIONS = [
    ("improvise", {}),
    ("assist", {"ally": "Bo"}),
    ("guard", {"skill": "Strike"}),
    ("stabilise", {"patient": "Cy"}),
    ("use_preterna", {"preterna": "Glow"}),
    ("maintain", {"preterna": "Glow"}),
    ("withdraw", {}),
]


@pytest.mark.parametrize(("move", "args"), ACTIONS)
def test_p17_each_action_takes_the_turn(move, args):
    play = crowded()
    play.do(move, as_="Ann", **args)
    assert (play.state.fight.current, play.state.fight.turns) == (play["Rook"].id, 1)


@pytest.mark.parametrize(("move", "args"), [*ACTIONS, ("move", {})])
def test_p17_each_action_waits_for_the_turn(move, args):
    play = crowded()
    play.do("maintain", as_="Ann", preterna="Glow")
    with pytest.raises(Refused, match="not your turn"):
        play.do(move, as_="Ann", **args)


@pytest.mark.parametrize(
    ("move", "args", "reason"),
    [
        ("assist", {"who": "Ann", "ally": "Cy"}, "someone else who can act"),
        ("stabilise", {"who": "Ann", "patient": "Bo"}, "at shock 4"),
        ("rejoin", {"who": "Cy"}, "who fled"),
        ("recover", {"who": "Bo"}, "someone in shock"),
        ("recover", {"who": "Cy"}, "stabilised first"),
        ("use_preterna", {"who": "Ann", "preterna": "Glow", "on": ["Ann", "Bo"]}, "reaches 1"),
        ("next_scene", {}, "End the fight first"),
    ],
)
def test_refusals_in_a_fight(move, args, reason):
    with pytest.raises(Refused, match=reason):
        crowded().do(move, **args)


@pytest.mark.parametrize(
    ("hero", "move", "args", "reason"),
    [
        ({}, "end_turn", {"who": "Ann"}, "no turn to end"),
        ({}, "withdraw", {"who": "Ann"}, "no fight to leave"),
        ({}, "reorder", {"who": "Ann"}, "Only a fight"),
        ({"shock": 3, "status": "inoperative"}, "start_fight", {}, "needs a hero"),
        ({"shock": 3, "status": "inoperative"}, "escalate", {"who": "Ann"}, "cannot act"),
        ({"shock": 1}, "recover", {"who": "Ann", "helpers": ["Ann"]}, "Only others"),
        (
            {"preternae": [Preterna("Bolt", "hits")]},
            "use_preterna",
            {"who": "Ann", "preterna": "Bolt"},
            "resisted",
        ),
    ],
)
def test_refusals_outside_a_fight(hero, move, args, reason):
    with pytest.raises(Refused, match=reason):
        stage(hero).do(move, **args)


def test_one_who_fled_can_rejoin_and_a_latecomer_gets_a_turn():
    play = crowded()
    play.do("withdraw", who="Ann")
    play.do("rejoin", as_="Ann")
    play.do("add_foes", foe="Guard dog")
    assert (play["Ann"].status, order(play)[-1]) == ("active", "Guard dog")


@pytest.mark.parametrize(("grade", "times"), [("major", 3), ("minor", 1)])
def test_p8_p20_falling_ends_a_maintained_preterna_and_an_active_defence(grade, times):
    play = crowded()
    play.do("set", who="Ann", key="grade", value=grade)
    play.do("guard", who="Ann", skill="Strike")
    wound(play, "Ann", times)
    ann = play["Ann"]
    assert (ann.guard, ann.workings, ann.effects, play.state.fight.downed) == ("", [], [], [ann.id])


def test_p20_a_hit_undoes_stabilising():
    play = crowded()
    play.do("stabilise", who="Ann", patient="Cy")
    wound(play, "Cy", 1)
    assert play["Cy"].dying


def test_p8_starting_a_preterna_again_moves_it():
    play = crowded()
    play.do("use_preterna", who="Ann", preterna="Glow", on=["Bo"])
    assert (play["Ann"].modifiers("dice"), play["Bo"].modifiers("dice")) == ([], [("Glow", 1)])


@pytest.mark.parametrize(
    ("before", "level", "after"),
    [((6, 2), 1, (5, 1)), ((6, 1), 1, (2, 0)), ((6, 1), 2, (1, 0)), ((1, 0), 2, (0, 0))],
)
def test_p8_healing_lifts_a_level_of_shock_or_else_a_hit(before, level, after):
    play = stage(
        {"hits": before[0], "shock": before[1], "preternae": [Preterna("Balm", "heal", level=level)]}
    )
    play.do("use_preterna", who="Ann", preterna="Balm")
    assert (play["Ann"].hits, play["Ann"].shock) == after


def test_only_the_chorus_brings_back_the_negated():
    play = stage({"preternae": [Preterna("Balm", "heal")]}, {"grade": "minor"})
    wound(play, "Rook", 2)
    assert play["Rook"].hits == 3
    with pytest.raises(Refused, match="does not bring back"):
        play.do("use_preterna", who="Ann", preterna="Balm", on=["Rook"])
    play.do("restore", who="Rook")
    assert (play["Rook"].status, play["Rook"].hits, play["Rook"].shock) == ("active", 0, 0)


def test_p22_an_assistant_adds_a_die_to_a_recovery_which_counts_as_a_challenge():
    play = stage({"stature": 2, "extra_vitality": 0})
    add_hero(play, "Bo")
    play.do("inflict", who="Ann", hits=8)
    play.do("recover", as_="Ann", helpers=["Bo"], dice=[1, 9, 1])
    assert (play["Ann"].shock, play["Ann"].hits, play["Ann"].tally) == (0, 4, 1)


def test_a_new_scene_ends_what_lasted_for_the_last():
    play = stage({"preternae": [Preterna("Glow", "dice", "independent")]})
    play.do("use_preterna", who="Ann", preterna="Glow")
    charm(play, [7, 5, 1, 7, 4], kind="power")
    play.do("pay_cost", who="Ann", shaken=True)
    play.do("guard", who="Ann", skill="Strike")
    play.do("call_challenge")
    play.do("next_scene")
    assert (play.state.scene, play.state.calls, play["Ann"].effects, play["Ann"].guard) == (2, [], [], "")


def test_p24_an_obstacle_holds_a_fight_open_only_when_it_is_the_only_foe():
    play = stage(foe={"grade": "minor"})
    play.do("add_foes", foe="Locked door")
    play.do("start_fight")
    wound(play, "Rook", 1)
    assert play.state.fight.result == "won"
    play.do("remove", who="Rook")
    play.do("start_fight")
    assert play.state.fight.on
    wound(play, "Locked door", 1)
    assert play.state.fight.result == "won"


def test_p24_talking_to_a_door_and_a_person_at_once_hurts_nobody():
    play = stage()
    play.do("add_foes", foe="Locked door")
    charm(play, [9, 9, 1, 1, 1, 1], also=["Locked door"])
    assert play["Rook"].hits == 0


def test_whoever_leaves_the_table_is_forgotten():
    play = stage({"preternae": [Preterna("Glow", "dice", "independent")]})
    add_hero(play, "Bo")
    play["Bo"].patron = play["Ann"].id
    charm(play, [7, 5, 7, 4])
    play.do("use_preterna", who="Ann", preterna="Glow", on=["Bo"])
    play.do("assist", who="Ann", ally="Bo")
    play.do("call_challenge", who="Ann")
    play.do("remove", who="Ann")
    bo, state = play["Bo"], play.state
    assert not (bo.effects or bo.helpers or bo.patron or state.calls or state.costs or state.latest)


def test_a_character_from_another_campaign_leaves_its_scenes_behind():
    play = stage({"recover_from": 40, "readied": ["Law"], "guard": "Strike", "patron": "h9", "moved": True})
    ann = play["Ann"]
    assert not (ann.recover_from or ann.readied or ann.guard or ann.patron or ann.moved)


def test_p19_a_challenge_that_inflicts_no_hits_adds_no_shock():
    play = stage(foe={"hits": 3, "shock": 1})
    charm(play, [9, 9, 1, 1])
    assert play["Rook"].shock == 1


def test_a_fight_that_the_chorus_stops_is_neither_won_nor_lost_and_a_foe_who_fled_stays_away():
    play = crowded()
    add_foe(play, "Crow")
    play.do("withdraw", who="Crow")
    play.do("end_fight")
    assert (play.state.fight.result, play["Crow"].status) == ("ended", "withdrawn")


def test_p22_a_scene_with_a_fight_in_it_is_not_the_quiet_one_that_ends_frailty():
    play = stage({"hits": 5, "shock": 3, "status": "inoperative"})
    play.do("recover", as_="Ann", dice=[10, 1, 1, 1])
    frail = []
    for moves in ((), ("start_fight", "end_fight"), ()):
        for move in (*moves, "next_scene"):
            play.do(move)
        frail.append(bool(play["Ann"].frail_until))
    assert frail == [True, True, False]


def test_p7_a_plain_enhancement_that_gives_an_action_is_the_turns_only_one():
    play = stage({"enhancements": [Enhancement("Brutal", "hits"), Enhancement("Quick", "action")]})
    play.do("start_fight")
    play.do("improvise", as_="Ann")
    strike(play, as_="Ann")
    assert play["Rook"].hits == 1


def test_p8_even_a_special_preterna_needs_a_user_who_can_act():
    play = stage({"preternae": [Preterna("Ward", "result", "special")], "shock": 3, "status": "inoperative"})
    with pytest.raises(Refused, match="cannot act"):
        play.do("use_preterna", who="Ann", preterna="Ward")


@pytest.mark.parametrize(("wounds", "told"), [(3, "You are inoperative"), (4, "Your character is negated")])
def test_the_beaten_are_told_how_to_play_on(wounds, told):
    play = stage()
    add_hero(play, "Bo")
    play.do("start_fight")
    wound(play, "Ann", wounds)
    play.do("end_fight")
    assert GAME.board(play.view("Ann")).headline.startswith(told)
    assert GAME.board(play.view("Bo")).headline.startswith("Say what you do.")
    assert GAME.board(play.view()).headline.startswith("Set the scene")
    wound(play, "Bo", 3)
    assert GAME.board(play.view()).headline.startswith("The whole party is down.")
