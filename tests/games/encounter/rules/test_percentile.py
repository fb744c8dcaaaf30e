import pytest

from critical_table.content.values import dump
from critical_table.games.encounter import GAME
from critical_table.games.encounter.rules.scores import odds
from critical_table.games.encounter.state import Trait
from tests.games.encounter.arena import PLAIN, Arena, told


def test_e6_odds_sum_stats_race_and_class_with_their_sources():
    play = Arena().hero(calling="doxy", level=2, race="Amazon", esp=14)
    seduce = odds(play.view(), play["Ann"], "seduce")
    assert str(seduce) == "LEA (11) 22 + ROB (7) 14 + Courtier (level 2) 20 + Amazon 10 + Interaction 4"
    assert play.odds("Ann", "invisibility") == 20 + 22
    play.refuses("never rolled", "roll", who="Ann", ability="Interaction")


def test_e7_tables_go_on_past_20():
    assert Arena().hero(ada=23).odds("Ann", "camping") == 46


@pytest.mark.parametrize(
    ("chance", "dice", "outcome"),
    [
        (41, [41], "success"),
        (41, [42], "failure"),
        (150, [99], "success"),
        (150, [100], "failure"),
        (0, [], "failure"),
    ],
)
def test_e8_check_percent(chance, dice, outcome):
    ctx = Arena().context(dice)
    GAME.checks["percent"].run(ctx, {"chance": chance}, [])
    ctx.finish()
    assert ctx.result == outcome


def test_e8_e10_odds_stay_unclamped_to_meet_modifiers():
    play = Arena().hero(race="Frankenstein", int=6, ada=60)
    assert play.odds("Ann", "argue") == -15
    play.refuses("no chance", "roll", who="Ann", ability="argue", modifier=15)
    assert play.chance("roll", "success", who="Ann", ability="argue", modifier=20) == 5
    assert play.chance("roll", "success", who="Ann", ability="camping") == 99
    assert play.chance("roll", "success", who="Ann", ability="camping", modifier=-30) == 90


def test_e9_a_basic_roll():
    assert Arena().hero(ada=12).chance("roll", "success", who="Ann", ability="ADA") == 12


def test_e10_others_work_magic_only_indirectly():
    play = Arena().hero(mag=20)
    assert play.do("roll", who="Ann", ability="conjure", dice=[40]).result == "success"
    assert not play["Ann"].drained
    play.refuses("Only a warlock", "roll", who="Ann", ability="conjure", magic=True)
    play.refuses("no memorised spell", "cast", who="Ann", spell="Cure")


def test_e14_hints_until_a_failure():
    assert "3 hints" in told(
        Arena().hero().do("roll", who="Ann", ability="See the Future", dice=[1, 20, 5, 21])
    )


@pytest.mark.parametrize(("rule", "chance"), [("strength", 11), ("lesser_feat", 22)])
def test_e15_a_mad_robot(rule, chance):
    play = (
        Arena(berserk=rule)
        .hero(race="Robodroid", rob=1)
        .hero("Sane", race="Robodroid", rob=2)
        .hero("Man", rob=3)
    )
    assert play.chance("berserk", "berserk", hero="Ann") == chance
    play.refuses("mad", "berserk", hero="Sane")
    play.refuses("mad", "berserk", hero="Man")


@pytest.mark.parametrize(
    ("rule", "dex", "luc", "bonus"),
    [
        ("each", 9, 9, 20),
        ("each", 8, 18, 10),
        ("each", 16, 15, 20),
        ("each", 16, 16, 30),
        ("average", 8, 18, 20),
    ],
)
def test_e16_qualifying_stats(rule, dex, luc, bonus):
    assert Arena(qualifiers=rule).hero(dex=dex, luc=luc).odds("Ann", "experience_bonus") == bonus


@pytest.mark.parametrize(
    ("alias", "chance"),
    [("Robot Friend", 40), ("Missile Attack", 20), ("Greater Feat", 20), ("Mistaken Identify", 20)],
)
def test_the_texts_other_names_for_abilities(alias, chance):
    assert Arena().hero().chance("roll", "success", who="Ann", ability=alias) == chance


@pytest.mark.parametrize(("need", "passed"), [("half", True), ("all", False)])
def test_a_roll_called_for_waits_for_everyone(need, passed):
    play = Arena().hero().hero("Bo")
    play.state.story.awaiting = 0
    play.do("call_check", ability="camping", modifier=5, need=need)
    play.do("answer_check", as_="Ann", dice=[25])
    assert play.state.story.succeeded is None
    play.do("answer_check", as_="Bo", dice=[26])
    assert (play.state.story.succeeded, play.state.request) == (passed, None)


@pytest.mark.parametrize("need", ["half", "all"])
def test_a_party_that_falls_short_despite_a_success_is_told_why(need):
    play = Arena().hero().hero("Bo").hero("Cy")
    play.do("call_check", ability="camping", need=need)
    play.do("answer_check", as_="Ann", dice=[1])
    play.do("answer_check", as_="Bo", dice=[99])
    assert f"falls short: {need} had to succeed" in told(play.do("answer_check", as_="Cy", dice=[99]))


def test_one_success_is_enough_and_no_chance_is_a_failure_without_a_roll():
    play = Arena().hero().hero("Bo").hero("Cy", "pioneer").hero("Di")
    play.do("call_check", ability="explore")
    assert play.do("answer_check", hero="Ann").result == "failure"
    play.do("answer_check", hero="Cy", dice=[10])
    assert play.state.request is None


def test_every_ability_is_on_the_sheet_with_its_sum_and_one_tap_roll():
    play = Arena(None).hero()
    panel = play.card("Ann", as_="Ann").panels[0]
    rows = {row.label: row for row in panel.rows}
    assert panel.searchable
    assert {"Illicit", "Conjure", "Restore Courage", "Charm"} <= rows.keys()
    assert not rows.pop("Magical Attack").offers
    assert all(row.stand_in and row.value.terms and not row.offers[0].fields for row in rows.values())


def test_neutral_labels_are_on_by_default():
    shown = repr(Arena().hero(calling="doxy").hero("Bo").card("Ann"))
    assert "Courtier" in shown
    assert "Doxy" not in shown and "Seduce" not in shown
    shown = repr(Arena(neutral_labels=False).hero(calling="doxy").card("Ann"))
    assert "Doxy" in shown and "Seduce" in shown


def test_e8_a_chance_of_1_may_be_rolled_and_100_fails_at_any_odds():
    play = Arena().hero()
    assert play.do("roll", who="Ann", ability="sneak", modifier=-19, dice=[1]).result == "success"
    assert play.do("roll", who="Ann", ability="sneak", modifier=80, dice=[100]).result == "failure"


def test_e11_only_a_warlock_or_a_device_rolls_magical_attack():
    Arena().hero().refuses("magical device", "roll", who="Ann", ability="magical_attack")
    assert Arena().hero(weapons=["Wand"]).chance("roll", "success", who="Ann", ability="magical_attack") == 20


def test_a_roll_called_for_goes_to_those_standing_and_can_be_closed_early():
    play = Arena().hero().hero("Bo").hero("Cy").hero("Di", hp=0, condition="defeated")
    play.do("call_check", ability="sneak", need="half")
    play.do("answer_check", hero="Ann", dice=[20])
    play.do("answer_check", hero="Bo", dice=[21])
    play.refuses("Nobody has called", "answer_check", hero="Ann")
    assert play.state.request.waiting == [play["Cy"].id]
    assert "manages it" in told(play.do("close_check"))


def test_e37_each_hero_makes_their_own_called_save_and_half_the_chance_is_a_clean_dodge():
    play = Arena().hero().hero("Bo").hero("Cy")
    play.do("call_check", ability="Saving Throw")
    assert "clean dodge" in told(play.do("answer_check", as_="Ann", dice=[20]))
    assert "clean dodge" not in told(play.do("answer_check", as_="Bo", dice=[21]))
    assert [row.value for row in GAME.board(play.view()).panels[0].rows] == [
        "clean dodge",
        "success",
        "to roll",
    ]
    assert "The party" not in told(play.do("answer_check", as_="Cy", dice=[41]))
    assert "clean dodge" in told(play.do("roll", as_="Cy", ability="saving_throw", dice=[20]))


def test_our_mutation_keeps_its_mark_and_its_effect_when_the_table_is_replaced():
    theirs = {"mutations": [{"low": 1, "high": 100, "name": "Gills"}]}
    play = Arena(PLAIN | theirs).hero(mutations=[Trait("Third Eye"), Trait("Gills")])
    marks = {row.label: row.stand_in for row in play.card("Ann").panels[-1].rows}
    assert (marks["Third Eye"], marks["Gills"], play.odds("Ann", "see_the_future")) == (True, False, 40)


def test_only_the_numbers_that_were_changed_lose_the_stand_in_mark():
    rows = [dump(row) for row in GAME.library()[GAME.kind("adaptation")]]
    for row in rows:
        row["camping"] += 1
    marks = {row.label: row.stand_in for row in Arena({"adaptation": rows}).hero().card("Ann").panels[0].rows}
    assert (marks["Camping"], marks["Appease"]) == (False, True)
