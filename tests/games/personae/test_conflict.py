import pytest

from critical_table.games.personae import GAME
from critical_table.games.personae.traits import Enhancement, Preterna
from critical_table.kit import Refused
from tests.games.personae.cast import add_foe, add_hero, charm, stage, strike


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
    args = {"who": "Ann", "skill": skill, "target": "Rook", "dice": extra}
    play = stage({"shock": 2})
    ctx = play.context([9] * left + [1, 1])
    GAME.perform(ctx, "challenge", args)
    ctx.finish()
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
