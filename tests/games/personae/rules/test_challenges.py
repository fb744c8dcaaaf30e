import pytest

from critical_table.engine.scripted import Scripted
from critical_table.games.personae import GAME
from critical_table.games.personae.rules.traits import Enhancement, Skill, Sphere
from critical_table.kit import BadInput, Refused
from tests.games.personae.cast import add_foe, add_hero, charm, stage, strike

CLEAR, COSTLY, FAILURE = "clear_success", "success_with_cost", "failure"


@pytest.mark.parametrize(
    ("hand", "bonus", "answer", "vs_bonus", "outcome", "criticals"),
    [
        ([1, 5, 6], 3, [3, 7], 2, COSTLY, 0),
        ([10, 10, 10], 0, [9, 2], 0, CLEAR, 2),
        ([7, 4, 1], 1, [7, 4], 1, COSTLY, 0),
        ([7, 4], 1, [7, 4, 1], 1, FAILURE, 0),
        ([7, 4], 1, [7, 4], 1, FAILURE, 0),
        ([7, 3], 0, [7, 4], 0, FAILURE, 0),
        ([10] * 6, -1, [10], 0, FAILURE, 5),
    ],
)
def test_p9_p10_p11_worked_examples(hand, bonus, answer, vs_bonus, outcome, criticals):
    ctx = Scripted(GAME, GAME.state_type(), GAME.library(), dice=[*hand, *answer])
    keys = {"pool": len(hand), "bonus": bonus, "vs_pool": len(answer), "vs_bonus": vs_bonus}
    assert GAME.checks["challenge"].run(ctx, keys, []) == {"criticals": criticals}
    assert ctx.result == outcome


def test_p10_the_comparison_is_told_and_shown_die_by_die():
    play = stage({"competence": 3}, {"competence": 2}, pool=3)
    assert "Die by die: 9 ties 9, then 8 beats 5." in charm(play, [1, 5, 6, 3, 7]).told()
    rows = GAME.board(play.view("Ann")).panels[-1].rows
    assert rows[0].dice == [(10, "6"), (10, "5"), (10, "1")]
    assert (rows[2].label, rows[2].detail) == ("Success with a cost", "9 ties 9, then 8 beats 5.")


def test_p10_option_a_full_tie_is_rolled_again():
    assert charm(stage(full_tie="reroll"), [7, 4, 4, 7, 9, 1, 2, 2]).result == CLEAR


@pytest.mark.parametrize(("kind", "prompt"), [("interaction", "give away"), ("power", "freedom to act")])
def test_p11_a_cost_is_prompted_by_type_and_blocks_nobody(kind, prompt):
    play = stage()
    assert prompt in charm(play, [7, 5, 7, 4], kind=kind).told()[-1]
    charm(play, [9, 9, 1, 1])
    play.do("pay_cost", as_="Ann", what="My real name.", shaken=kind == "power")
    assert not play.state.costs
    assert play["Ann"].modifiers("result") == ([("Shaken", -1)] if kind == "power" else [])


def test_p11_a_costly_attack_exchanges_the_answerers_ordinary_hits():
    play = stage(foe={"ordinary_hits": 2})
    strike(play, [7, 5, 7, 4])
    assert (play["Ann"].hits, play["Rook"].hits, play.state.costs) == (2, 1, [])


def test_p12_extra_tens_are_banked_win_or_lose_and_by_the_answerer():
    play = stage(foe={"competence": 1}, vs_pool=3)
    assert charm(play, [10, 10, 10, 10, 10]).result == FAILURE
    assert (play["Ann"].criticals, play["Rook"].criticals) == (1, 2)


def test_p12_option_only_winners_earn():
    play = stage(foe={"competence": 1}, winners_only=True)
    charm(play, [10, 10, 10, 10])
    assert (play["Ann"].criticals, play["Rook"].criticals) == (0, 1)


@pytest.mark.parametrize(("size", "kept"), [(0, 3), (1, 1)])
def test_p12_the_bank_holds_the_threshold_or_the_house_size(size, kept):
    play = stage(pool=5, bank_size=size)
    told = charm(play, [10] * 5 + [1, 1]).told()
    assert play["Ann"].criticals == kept
    assert any("bank is full" in line for line in told)


@pytest.mark.parametrize(
    ("rule", "grade", "own", "shared"),
    [
        ("major", "major", 1, 0),
        ("major", "medium", 0, 0),
        ("none", "major", 0, 0),
        ("all", "minor", 1, 0),
        ("shared", "minor", 0, 1),
    ],
)
def test_p12_option_which_adversaries_earn(rule, grade, own, shared):
    play = stage(foe={"grade": grade}, chorus_criticals=rule)
    charm(play, [1, 1, 10, 10])
    assert (play["Rook"].criticals, play.state.chorus_bank) == (own, shared)


def test_p13_success_bought_before_any_roll():
    play = stage({"criticals": 1})
    assert charm(play, [], automatic=True).result == CLEAR
    with pytest.raises(Refused, match="critical bank"):
        charm(play, [], automatic=True)


def test_p13_success_bought_after_the_issuers_roll_leaves_the_answer_unrolled():
    play = stage({"criticals": 1})
    assert charm(play, [2, 1], ["yes"]).result == CLEAR
    assert play["Ann"].criticals == 0


def test_p13_a_rolls_own_criticals_cannot_help_it_and_the_answerer_is_never_asked():
    play = stage(foe={"competence": 1, "criticals": 2}, pool=3)
    ctx = charm(play, [10, 10, 1, 10, 1])
    assert (ctx.result, ctx.asked, play["Ann"].criticals) == (FAILURE, [], 1)


def test_p14_one_trade_wins_and_earns_nothing():
    play = stage({"criticals": 2, "competence": 2}, {"competence": 2})
    assert charm(play, [6, 3, 9, 8], ["no", "3"]).result == CLEAR
    assert play["Ann"].criticals == 1


def test_p14_two_trades_can_still_lose_and_the_player_is_warned():
    play = stage({"criticals": 2}, {"competence": 2})
    ctx = charm(play, [6, 3, 9, 8], ["no", "3", "6"])
    assert (ctx.result, play["Ann"].criticals) == (FAILURE, 0)
    trade = ctx.asked[1][1]
    assert "No trade can win" in trade.prompt(play.viewer("Ann"))
    assert [choice.key for choice in trade.choices(play.viewer("Ann"))] == ["no", "3", "6"]


def test_p14_after_the_answer_success_cannot_be_bought_and_the_best_trade_comes_first():
    play = stage({"criticals": 1})
    with pytest.raises(BadInput):
        charm(play, [6, 3, 9, 8], ["no", "yes"])
    trade = charm(play, [6, 3, 9, 8]).asked[1][1]
    assert [choice.key for choice in trade.choices(play.viewer("Ann"))] == ["3", "6", "no"]


def test_p14_a_trade_can_lift_a_cost():
    assert charm(stage({"criticals": 1}), [7, 5, 7, 4], ["no", "5"]).result == CLEAR


def test_p15_gifts_go_to_anyone_with_room():
    play = stage({"criticals": 3}, {"criticals": 2})
    play.do("give_critical", as_="Ann", to="Rook")
    assert (play["Ann"].criticals, play["Rook"].criticals) == (2, 3)
    with pytest.raises(Refused, match="no room"):
        play.do("give_critical", as_="Ann", to="Rook")


def test_p15_criticals_buy_a_bonus_a_hit_or_an_enhancements_effect():
    wound = Enhancement("Wound", "hits", upgrades=1, needs_critical=True)
    play = stage({"criticals": 3, "enhancements": [wound]}, {"extra_vitality": 9}, critical_bonus=4)
    assert strike(play, [2, 1, 5, 5], boost=1, extra_hits=1, using=["Wound"]).result == CLEAR
    assert (play["Ann"].criticals, play["Rook"].hits) == (0, 4)


def test_p16_each_assistant_adds_a_die():
    play = stage()
    add_hero(play, "Bo")
    add_hero(play, "Cy")
    assert charm(play, [1, 1, 1, 9, 8, 8], helpers=["Bo", "Cy"]).result == CLEAR


def test_p16_in_a_fight_assisting_takes_a_turn():
    play = stage()
    add_hero(play, "Bo")
    play.do("escalate", who="Bo")
    with pytest.raises(Refused, match="own action"):
        play.do("challenge", as_="Bo", skill="Repel", target="Rook", helpers=["Ann"])
    play.do("assist", as_="Bo", ally="Ann")
    assert strike(play, [1, 1, 9, 8, 8]).result == CLEAR
    assert play["Ann"].helpers == []


def test_p16_unopposed_rolls_one_die_fewer_and_a_full_tie_has_a_cost():
    play = stage({"competence": 3}, pool=3)
    assert play.do("challenge", who="Ann", skill="Charm", difficulty=2, dice=[1, 5, 6, 3, 7]).result == COSTLY
    assert play.do("challenge", who="Ann", skill="unskilled", difficulty=3, dice=[4, 4]).result == COSTLY


def test_p16_a_call_sets_the_difficulty_and_is_for_the_one_asked():
    play = stage()
    add_hero(play, "Bo")
    play.do("call_challenge", skill="study", difficulty=5, who="Ann")
    (call,) = play.state.calls
    with pytest.raises(Refused, match="someone else"):
        play.do("challenge", as_="Bo", call=call.id)
    assert play.do("challenge", as_="Ann", call=call.id, difficulty=0, dice=[5, 5, 1]).result == FAILURE
    assert not play.state.calls


def test_p17_one_roll_meets_several_opponents():
    play = stage()
    add_foe(play, "Crow", extra_vitality=2)
    strike(play, [6, 2, 9, 9, 1, 1], also=["Crow"])
    assert (play["Rook"].hits, play["Crow"].hits) == (0, 1)


def test_player_against_player_starts_no_fight():
    play = stage()
    add_hero(play, "Bo", stature=2)
    strike(play, [9, 1, 6, 6], target="Bo", as_="Ann")
    assert (play["Bo"].hits, play.state.fight.on) == (1, False)


@pytest.mark.parametrize(
    ("kind", "skill"), [("interaction", "Counter"), ("power", "Steel"), ("attack", "Defend")]
)
def test_p18_default_answers(kind, skill):
    assert f"Rook rolls 2d10 for {skill}: 1, 1" in charm(stage(), [9, 9, 1, 1], kind=kind).told()


def test_p18_an_active_defence_takes_the_action_and_lasts_until_the_next():
    play = stage(pool=3)
    play.do("escalate", who="Ann")
    play.do("guard", as_="Ann", skill="Strike")
    assert play.state.fight.current == play["Rook"].id
    assert strike(play, [5, 5, 1, 1, 9], who="Rook", skill="Repel", target="Ann").result == FAILURE
    play.do("end_turn", as_="Ann")
    assert strike(play, [5, 5, 1, 1], who="Rook", skill="Repel", target="Ann").result == CLEAR


def edge(name="Edge", effect="result", **values):
    return Enhancement(name, effect, **values)


def bonus_and_dice(play, **args):
    notes = play.preview("challenge", who="Ann", skill="Charm", target="Rook", **args).notes
    dice, bonus = notes[0].facts["own"].split("d10")
    return int(bonus), int(dice)


def test_p7_one_plain_enhancement_applies_and_every_superior_one():
    traits = [
        edge(),
        edge("Extra", "dice"),
        edge("Always", standing="superior"),
        edge("Other", skill="Strike", standing="superior"),
    ]
    play = stage({"enhancements": traits})
    assert bonus_and_dice(play) == (2, 2)
    assert bonus_and_dice(play, using=["extra"]) == (1, 3)
    with pytest.raises(Refused, match="Only one enhancement"):
        charm(play, [], using=["Edge", "Extra"])


def test_p7_each_condition_is_a_free_upgrade_that_must_be_called_on():
    play = stage({"enhancements": [edge(conditions="at night; in the rain")]})
    assert (bonus_and_dice(play), bonus_and_dice(play, using=["Edge"])) == ((0, 2), (3, 2))


def test_p7_only_exceptional_enhancements_survive_deprivation():
    play = stage({"enhancements": [edge(standing="superior"), edge("Core", "dice", standing="exceptional")]})
    play.do("deprive", who="Ann")
    assert bonus_and_dice(play) == (0, 3)


@pytest.mark.parametrize(
    ("effect", "upgrades", "dice", "outcome"),
    [
        ("reroll", 0, [7, 2, 9, 8, 8], CLEAR),
        ("reroll", 0, [7, 5, 1, 7, 4], FAILURE),
        ("reroll", 1, [7, 5, 1, 7, 4], COSTLY),
        ("force_reroll", 0, [7, 5, 7, 6, 1], COSTLY),
        ("force_reroll", 0, [8, 5, 7, 6, 9], FAILURE),
        ("force_reroll", 1, [8, 5, 7, 6, 9], CLEAR),
        ("force_reroll", 2, [7, 5, 10, 1, 2], CLEAR),
    ],
)
def test_p7_rerolls_by_level(effect, upgrades, dice, outcome):
    assert charm(stage({"enhancements": [edge(effect=effect, upgrades=upgrades)]}), dice).result == outcome


def test_p8_expertise_adds_a_die_once_a_night_issuing_or_answering():
    play = stage({"spheres": [Sphere("Law")]})
    charm(play, [1, 1, 9, 2, 2], using=["Law"])
    with pytest.raises(Refused, match="once per game night"):
        charm(play, [], using=["Law"])
    play.do("new_night")
    play.do("ready", as_="Ann", using=["law"])
    assert (
        play.do("challenge", who="Rook", skill="Argue", target="Ann", dice=[5, 5, 1, 1, 9]).result == FAILURE
    )
    assert (play["Ann"].readied, play["Ann"].expertise_used) == ([], ["Law"])


@pytest.mark.parametrize(("dice", "hits"), [([9, 6, 1, 8, 5], 3), ([9, 4, 1, 8, 5], 1), ([7, 6, 1, 8, 5], 0)])
def test_p17_follow_ups_reuse_the_next_highest_dice_after_a_win(dice, hits):
    play = stage({"enhancements": [edge(effect="follow_up", upgrades=4)]}, {"extra_vitality": 9}, pool=3)
    strike(play, dice)
    assert play["Rook"].hits == hits


def test_p5_another_attribute_and_timed_modifiers_count():
    play = stage({"cunning": 4, "skills": [Skill("Charm", dice=3)]})
    play.do("add_effect", who="Ann", name="Dazed", amount=-5, on="dice")
    assert bonus_and_dice(play, attribute="cunning", bonus=-1) == (3, 1)


@pytest.mark.parametrize(("veiled", "asked"), [(False, 0), (True, 1)])
def test_p13_nobody_is_asked_who_can_see_that_the_success_is_clear(veiled, asked):
    play = stage({"criticals": 1, "competence": 2}, {"veiled": veiled})
    assert len(charm(play, [9, 1, 10, 1]).asked) == asked
    assert charm(play, [8, 1], ["yes"]).asked


def test_p8_a_new_night_is_offered_to_the_chorus_once_an_expertise_is_spent():
    def offered():
        return [each.detail for each in GAME.board(play.view()).offers if each.label == "New game night"]

    play = stage({"spheres": [Sphere("Law")]})
    assert not offered()
    strike(play, [1, 1, 9, 2, 2], using=["Law"])
    assert play.state.fight.on and "Ann" in offered()[0]


@pytest.mark.parametrize(
    ("args", "reason"),
    [
        ({"skill": ""}, "needs a skill"),
        ({"target": "Ann"}, "someone else who is still"),
        ({"helpers": ["Rook"]}, "third party"),
        ({"extra_hits": 1}, "inflicts hits"),
        ({"answer": "Unskilled"}, "not the issuer's to pick"),
        ({"using": ["Edge"]}, "does not help with Charm"),
        ({"call": 99}, "no longer open"),
    ],
)
def test_a_player_cannot_bend_a_challenge(args, reason):
    play = stage({"criticals": 1, "enhancements": [edge(skill="Strike")]})
    with pytest.raises(Refused, match=reason):
        play.do("challenge", as_="Ann", **{"skill": "Charm", "target": "Rook", **args})


def test_p9_modifiers_count_on_both_sides_and_the_chorus_may_name_the_answer():
    play = stage()
    play.do("add_effect", who="Ann", name="Blessed", amount=3, on="result")
    told = charm(play, [5, 1, 5], vs_bonus=2, answer="Unskilled").told()
    assert {"2d10+3 against 1d10+2", "Issuer's bonus 3 = Competence 0 + Blessed 3"} <= set(told)


@pytest.mark.parametrize(
    ("pool", "vs_pool", "end"), [(2, 1, "4 stands unanswered."), (1, 2, "no die left to meet 4.")]
)
def test_p10_running_out_of_dice_is_told(pool, vs_pool, end):
    told = charm(stage(pool=pool, vs_pool=vs_pool), [7, 4][:pool] + [7, 4][:vs_pool]).told()
    assert f"Die by die: 7 ties 7, then {end}" in told


def test_p10_option_only_the_opponent_who_tied_is_rolled_against_again():
    play = stage(full_tie="reroll")
    add_foe(play, "Crow", extra_vitality=2)
    ctx = strike(play, [7, 4, 10, 10, 7, 4, 9, 9, 1, 1], also=["Crow"])
    assert (play["Rook"].hits, play["Rook"].criticals, play["Crow"].hits) == (0, 1, 1)
    assert "Against Crow: 7 ties 7, then 4 ties 4." in ctx.told()


def test_p11_a_costly_attack_costs_one_hit_unopposed_and_none_against_the_helpless():
    play = stage(foe={"shock": 3, "status": "inoperative"})
    strike(play, [7, 5, 7, 4])
    assert play["Ann"].hits == 0
    strike(play, [7, 5, 7], target=None, difficulty=0)
    assert play["Ann"].hits == 1


def test_p11_only_whoever_owes_a_cost_tells_it():
    play = stage()
    charm(play, [7, 5, 7, 4])
    with pytest.raises(Refused, match="No such cost"):
        play.do("pay_cost", who="Rook")


def test_p12_p13_a_bought_success_still_banks_the_rolls_tens_and_is_put_on_show():
    play = stage({"criticals": 1}, pool=3)
    charm(play, [10, 10, 10], ["yes"])
    assert play["Ann"].criticals == 2
    assert GAME.board(play.view()).panels[-1].rows[-1].detail == "Bought with a critical."


def test_p14_each_trade_shows_where_it_leads_and_a_hand_of_tens_has_none():
    ctx = charm(stage({"criticals": 3}), [6, 3, 10, 10], ["no", "3", "6"])
    assert [(each.label, each.detail) for each in ctx.asked[1][1].choices(stage().viewer())[1:]] == [
        ("Turn the 3 into a 10", "10, 6: failure."),
        ("Turn the 6 into a 10", "10, 3: failure."),
    ]
    assert len(ctx.asked) == 3


def test_p14_a_trade_that_can_win_is_called_best():
    ctx = charm(stage({"criticals": 1}), [6, 3, 8, 2], ["no", "3"])
    assert ctx.asked[1][1].choices(stage().viewer())[0].label == "Turn the 3 into a 10 (best)"


def test_p15_a_critical_buys_a_bonus_alone_or_something_special():
    play = stage({"criticals": 2})
    play.do("spend_critical", as_="Ann", on="a chandelier")
    assert charm(play, [4, 1, 5, 5], boost=1).result == CLEAR
    assert play["Ann"].criticals == 0


def test_p15_the_shared_bank_takes_gifts_but_not_from_itself():
    play = stage({"criticals": 1}, chorus_criticals="shared")
    add_foe(play, "Crow")
    play.do("give_critical", as_="Ann", to="Rook")
    assert play.state.chorus_bank == 1
    with pytest.raises(Refused, match="same bank"):
        play.do("give_critical", who="Rook", to="Crow")


def test_p16_a_call_takes_its_skills_type_cannot_name_a_hidden_foe_and_can_be_withdrawn():
    play = stage(foe={"hidden": True})
    with pytest.raises(Refused, match="players can see"):
        play.do("call_challenge", against="Rook")
    play.do("call_challenge", skill="impose")
    (call,) = play.state.calls
    assert (call.skill, call.kind) == ("Impose", "power")
    play.do("drop_call", call=call.id)
    assert not play.state.calls


def test_p7_an_extra_hit_applies_by_itself_only_where_it_can_matter():
    play = stage({"enhancements": [edge("Brutal", "hits"), edge()]})
    assert bonus_and_dice(play) == (1, 2)
    strike(play)
    assert play["Rook"].hits == 2


def test_p7_the_strongest_forced_reroll_among_several_opponents_applies():
    play = stage()
    add_foe(play, "Crow", enhancements=[edge(effect="force_reroll", upgrades=2)])
    assert charm(play, [10, 1, 2, 5, 5, 5, 5], also=["Crow"]).result == FAILURE


@pytest.mark.parametrize(("criticals", "outcome", "readied"), [(1, FAILURE, []), (0, CLEAR, ["Edge"])])
def test_p7_a_readied_enhancement_waits_for_its_critical(criticals, outcome, readied):
    play = stage(foe={"enhancements": [edge(needs_critical=True, upgrades=1)], "criticals": criticals})
    play.do("ready", who="Rook", using=["Edge"])
    assert (charm(play, [6, 1, 5, 5]).result, play["Rook"].readied, play["Rook"].criticals) == (
        outcome,
        readied,
        0,
    )


@pytest.mark.parametrize("values", [{}, {"standing": "superior", "needs_critical": True}])
def test_p7_an_answer_cannot_ready_two_that_are_plain_or_cost_criticals(values):
    play = stage({"enhancements": [edge(**values), edge("Other", **values)]})
    with pytest.raises(Refused, match="Leave one out"):
        play.do("ready", as_="Ann", using=["Edge", "Other"])


def test_p17_a_follow_up_starts_after_the_dice_that_broke_a_tie_and_is_tallied():
    play = stage(
        {"enhancements": [edge(effect="follow_up")], "competence": 1}, {"competence": 1}, pool=3, vs_pool=3
    )
    told = charm(play, [9, 8, 3, 9, 7, 5]).told()
    assert ("Die by die: 4 loses to 6." in told, play["Ann"].tally) == (True, 2)


def test_p17_a_bought_success_or_a_spent_hand_has_no_follow_up():
    play = stage({"enhancements": [edge(effect="follow_up")], "criticals": 1})
    strike(play, [9, 9], ["yes"])
    strike(play, [9, 8, 9, 1])
    assert play["Rook"].hits == 2


def test_p13_one_opponent_who_could_win_is_enough_to_be_asked():
    play = stage({"criticals": 1, "competence": 2})
    add_foe(play, "Crow", competence=5)
    assert charm(play, [9, 1], ["yes"], also=["Crow"]).asked


def test_p5_p16_a_call_for_a_skill_that_one_lacks_is_rolled_unskilled():
    play = stage()
    play.do("call_challenge", skill="Juggle", difficulty=0, goal="Keep them up.")
    told = play.do("challenge", as_="Ann", call=play.state.calls[0].id, dice=[5, 4]).told()
    assert told[:2] == ["Ann tries Unskilled, unopposed. The goal: Keep them up.", "1d10+0 against 1d10+0"]


def test_a_goal_with_no_full_stop_gets_one_so_that_a_recap_does_not_run_on():
    told = stage().do("challenge", who="Ann", skill="Unskilled", goal="Keep them up", dice=[5, 4]).told()
    assert told[0] == "Ann tries Unskilled, unopposed. The goal: Keep them up."


def test_p8_an_expertise_readied_and_then_spent_is_neither_used_nor_readied_again():
    play = stage({"spheres": [Sphere("Law")]})
    play.do("ready", as_="Ann", using=["Law"])
    charm(play, [1, 1, 9, 2, 2], using=["Law"])
    assert play.do("challenge", who="Rook", skill="Argue", target="Ann", dice=[5, 5, 1, 1]).result == CLEAR
    with pytest.raises(BadInput, match="unused expertise"):
        play.do("ready", as_="Ann", using=["Law"])
