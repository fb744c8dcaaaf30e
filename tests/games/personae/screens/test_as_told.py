"""What the table says is what happens."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from critical_table.content.values import dump
from critical_table.engine.simulated import Simulated
from critical_table.games.personae import GAME
from critical_table.games.personae.characters.shopping import resource_cap
from critical_table.games.personae.rules.decisions import Trade
from critical_table.games.personae.rules.hands import CLEAR, COSTLY, FAILURE
from critical_table.games.personae.rules.traits import Enhancement, Preterna, Sphere
from critical_table.kit import Refused, clone
from critical_table.table import Table
from tests.games.personae.cast import add_hero, charm, stage, strike
from tests.rules import Play


def test_p22_a_recovery_takes_half_the_hits_however_many_are_left():
    play = stage({"stature": 2, "extra_vitality": 0})
    play.do("inflict", who="Ann", hits=9)
    play.do("recover", who="Ann", dice=[10, 1])
    play.do("next_scene")
    assert (play["Ann"].shock, play["Ann"].hits, GAME.faults(play.state)) == (0, 5, [])
    play.do("inflict", who="Ann")
    assert (play["Ann"].shock, play["Ann"].hits) == (1, 6)


def test_p22_a_recovery_won_by_breaking_a_tie_has_no_cost_to_trade_away():
    play = stage({"stature": 2, "extra_vitality": 0, "hits": 3, "shock": 1, "criticals": 1})
    add_hero(play, "Bo")
    wins = sum(max(pair) + 2 >= wound + 3 for *pair, wound in product(range(1, 11), repeat=3))
    odds = play.preview("recover", who="Ann", helpers=["Bo"]).odds
    assert odds == {CLEAR: Fraction(wins, 1000), FAILURE: 1 - Fraction(wins, 1000)}
    ctx = play.do("recover", who="Ann", helpers=["Bo"], dice=[6, 2, 5], answers=["no"])
    assert (ctx.result, len(ctx.asked), play.state.latest[1].result) == (CLEAR, 1, CLEAR)


def test_the_recover_button_gives_its_chance():
    play = stage({"stature": 2, "extra_vitality": 0, "hits": 3, "shock": 1})
    play.do("start_fight")
    (offer,) = [each for each in GAME.card(play.view("Ann"), play["Ann"]).offers if each.label == "Recover"]
    assert f"{sum(own + 2 > wound + 3 for own, wound in product(range(10), repeat=2))}%" in offer.detail


@pytest.mark.parametrize(
    ("move", "args", "rule", "points"),
    [
        ("inflict", {"hits": 3}, "victor", [1, 0]),
        ("inflict", {"hits": 3, "by": "Bo"}, "victor", [0, 1]),
        ("inflict", {"hits": 3}, "party", [1, 1]),
        ("set", {"key": "hits", "value": 3}, "victor", [1, 0]),
    ],
)
def test_p23_an_adversary_earns_its_point_however_it_is_negated(move, args, rule, points):
    play = stage(foe={"grade": "minor"}, negation_point=rule)
    add_hero(play, "Bo")
    play.do(move, who="Rook", **args)
    assert [hero.development for hero in play.state.heroes.values()] == points


@pytest.mark.parametrize(
    ("condition", "uses", "renewals"),
    [
        ("Once per encounter", 1, ["start_fight"]),
        ("only twice a fight", 2, ["next_scene"]),
        ("1/scene", 1, ["start_fight", "end_fight", "next_scene"]),
        ("once in a session, by night", 1, ["next_scene", "new_night"]),
    ],
)
def test_p7_an_enhancement_is_called_on_no_more_often_than_it_says(condition, uses, renewals):
    play = stage({"enhancements": [Enhancement("Burst", "result", conditions=condition)]})
    for _ in range(uses):
        assert charm(play, [5, 1, 6, 1], using=["Burst"]).result == CLEAR
    for move in renewals:
        assert "'Burst'" not in str([each.fields for each in GAME.card(play.view(), play["Ann"]).offers])
        for refused in ({"skill": "Charm", "target": "Rook"}, {}):
            with pytest.raises(Refused, match="used up"):
                play.do("challenge" if refused else "ready", who="Ann", using=["Burst"], **refused)
        play.do(move)
    assert charm(play, [5, 1, 6, 1], using=["Burst"]).result == CLEAR


def test_p7_a_condition_said_twice_is_one_upgrade():
    assert Enhancement("Edge", conditions="by night; By  night;").level == 2


def test_p18_armour_ignores_the_highest_die_of_an_attack_and_of_nothing_else():
    play = stage(foe={"enhancements": [Enhancement("Mail", "armour")]})
    assert charm(play, [9, 2, 5, 1]).result == CLEAR
    assert strike(play, [9, 2, 5, 1]).result == FAILURE
    assert strike(play, [10, 10, 5, 1]).result == CLEAR
    assert play["Ann"].criticals == 1


@pytest.mark.parametrize(("level", "reroll"), [(1, False), (2, False), (3, False), (1, True)])
def test_the_odds_against_armour_are_those_of_every_roll(level, reroll):
    """Three dice against one. The reroll takes the lowest die and keeps the better face."""
    again = [Enhancement("Again", "reroll", upgrades=1)] * reroll
    mail = [Enhancement("Mail", "armour", upgrades=level - 1)]
    play, ways = stage({"enhancements": again}, {"enhancements": mail}, pool=3, vs_pool=1), Counter()
    for *hand, new in product(*[range(1, 11)] * 3, range(1, 11) if reroll else [1]):
        low, *rest = sorted(hand)
        left = sorted([max(low, new), *rest], reverse=True)[min(level, 2) :]
        for answer in range(1, 11):
            ways[CLEAR if left[0] > answer else COSTLY if left[0] == answer and left[1:] else FAILURE] += 1
    shown = play.preview("challenge", who="Ann", skill="Strike", target="Rook")
    assert shown.odds == {name: Fraction(ways[name], ways.total()) for name in (CLEAR, COSTLY, FAILURE)}


def test_p8_a_purchase_may_lower_the_cap_but_not_below_one():
    play, caps = stage({"spheres": [Sphere("Rents", "resource", 3)]}), []
    assert play.preview("acquire", who="Ann", item="Horse", cost=3).odds["cap_drops"] == Fraction(3, 10)
    for cost, dice in ((3, [4]), (0, []), (3, [3]), (1, [1]), (1, [])):
        play.do("acquire", who="Ann", item="Horse", cost=cost, dice=dice)
        caps.append(resource_cap(play["Ann"]).total)
    play.do("end_effect", who="Ann", name="Spending")
    assert (caps, resource_cap(play["Ann"]).total) == ([3, 3, 2, 1, 1], 3)


def test_of_two_things_with_one_name_the_one_meant_goes():
    play = stage({"gear": ["rope", "Rope"], "preternae": [Preterna("Glow", "result", "special", level=2)]})
    play.do("add_effect", who="Ann", name="Glow", amount=1)
    play.do("use_preterna", who="Ann", preterna="Glow")
    play.do("release", who="Ann", preterna="Glow")
    play.do("discard", who="Ann", item="Rope")
    assert (play["Ann"].gear, play["Ann"].modifiers("result")) == (["rope"], [("Glow", 1)])


def test_the_builder_counts_what_is_over_without_minus_signs():
    play = Play(GAME)
    shown = play.preview("build_hero", name="Ann", stature=3, spheres=[{"name": "A"}, {"name": "B"}])
    notes = " ".join(each.words(play.viewer()) for each in shown.notes)
    assert "1 over the 10" in notes and "Over the limit: spheres by 1." in notes and "-" not in notes


@pytest.mark.parametrize(
    ("args", "helps"), [({"competence": 4, "stature": 0}, False), ({"hindrance": "competence"}, True)]
)
def test_the_builder_advises_other_priorities_only_if_they_would_help(args, helps):
    assert (
        "change the priorities" in str(Play(GAME).preview("build_hero", name="Ann", **args).error)
    ) is helps


def test_the_builder_suggests_only_skills_that_everyone_has():
    play = stage()
    (builder,) = [each for each in GAME.board(play.view("Ann")).offers if each.label == "Build a character"]
    (rows,) = [each for each in builder.fields if each.key == "enhancements"]
    assert "Strike" not in next(each for each in rows.fields if each.key == "skill").suggestions


@pytest.mark.parametrize("remembered", ["win", "3"])
@pytest.mark.parametrize(
    ("hand", "answer", "edge", "key"),
    [
        ((6, 2), (9, 8), 0, "2"),
        ((6, 3), (9, 8), -2, "no"),
        ((6, 3), (10, 8), 0, None),
        ((6, 3), (6, 1), 0, None),
    ],
)
def test_always_trading_spends_one_critical_and_only_to_win(remembered, hand, answer, edge, key):
    """A campaign may also remember a face."""
    trade = Trade(stage()["Ann"], hand, 0, 2, None, answer, edge, FAILURE)
    assert trade.recall(remembered) == key


def test_at_the_table_always_keeps_a_critical_that_could_not_win_and_the_tray_shows_a_trade(tmp_path):
    with Table.create(tmp_path / "a.ctable", GAME, sample=True) as table:
        table.do("set", {"who": "Marit", "key": "criticals", "value": 3})
        args = {"who": "Marit", "skill": "Halberd", "target": "The Masked Duellist"}
        table.do("challenge", args, dice=[6, 3, 2])
        table.answer("no", as_="Marit", always=True, dice=[8, 1, 1])
        table.answer("2", as_="Marit", always=True)
        own, answer = [line["dice"] for line in table.feed(as_="Marit") if line["dice"]][-2:]
        assert [die["face"] for die in (*own, *answer)] == ["10", "6", "3", "8", "1", "1"] and own[0][
            "afresh"
        ]
        assert not table.do("challenge", {**args, "vs_bonus": 9}, dice=[6, 3, 2, 8, 1, 1])["questions"]
        assert table.campaign.state.heroes["h1"].criticals == 2


@pytest.mark.parametrize(("alias", "attack"), [("Old Woman", "Attack"), ("Street tough", "Cudgel")])
def test_a_disguise_names_none_of_its_own_traits(alias, attack):
    play = stage()
    play.do("add_foes", foe="Hedge witch", alias=alias)
    play.do("add_effect", who="Hedge witch", name="Lucky", amount=1)
    ctx = play.do("challenge", who="Hedge witch", preterna="Thorn hex", target="Ann", dice=None)
    heard = " ".join(ctx.told(play.viewer("Ann"))) + str(play.state.latest)
    assert f"{alias} goes for you with {attack}." in heard and "hex" not in heard and "witch" not in heard


def test_a_simulation_plays_the_same_fight_with_or_without_words():
    play = Play(GAME)
    GAME.sample(play.context(None))
    play["Hired blade"].hits = 9
    ends = []
    for wordy in (True, False):
        ctx = Simulated(GAME, clone(play.state), play.content, Random(1))
        ctx.wordy = wordy
        GAME.settle(ctx)
        while ctx.state.fight.on:
            GAME.bot_turn(ctx)
            GAME.settle(ctx)
        ends.append(dump(ctx.state))
    assert ends[0] == ends[1]


def test_in_an_adventure_no_button_but_its_own_claims_to_lead_to_the_next_scene():
    play = stage()

    def labels():
        return {offer.label for offer in GAME.board(play.view()).offers} & {"Next scene", "Let time pass"}

    assert labels() == {"Next scene"}
    play.do("begin_adventure", adventure="The Understudy")
    assert labels() == {"Let time pass"}
