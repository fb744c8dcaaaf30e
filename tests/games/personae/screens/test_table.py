"""Personae at a live table: secrets, bots, the forecast and the adventure."""

import json
from fractions import Fraction
from itertools import product

import pytest

from critical_table.games.personae import GAME
from critical_table.table import Table
from tests.games.personae.cast import stage
from tests.rules import Play


@pytest.fixture
def table(tmp_path):
    with Table.create(tmp_path / "night.ctable", GAME, sample=True) as table:
        yield table


def attack(table, target, **more):
    return table.do("challenge", {"skill": "Halberd", "target": target}, as_="Marit", **more)


def test_p13_the_answer_is_not_rolled_while_the_issuer_decides(table):
    (question,) = attack(table, "The Masked Duellist", dice=[6, 3, 2])["questions"]
    assert question["choices"] == ["no", "yes"]
    assert "rolled 6, 3, 2: the highest die, 6, plus 3 makes a total of 9." in question["prompt"]
    assert "if you then trade 1 critical" in question["options"][0]["detail"]
    assert not any("for Defend" in line["text"] for line in table.feed())
    (trade,) = table.answer("no", as_="Marit", dice=[7, 1, 1])["questions"]
    assert trade["choices"] == ["2", "3", "6", "no"]


def test_a_veiled_foe_gives_away_no_dice_totals_or_chances(table):
    table.do("conceal", {"who": "The Masked Duellist", "veiled": True, "alias": "A stranger"})
    before = len(table.feed(as_="Marit"))
    heard = [attack(table, "A stranger", dice=[6, 3, 2])]
    heard += [table.answer("no", as_="Marit", dice=[8, 7, 7]), table.view(as_="Marit")]
    heard += [table.answer("no", as_="Marit"), table.view(as_="Marit")]
    heard.append(table.feed(as_="Marit")[before:])
    for secret in ("Duellist", "8, 7, 7", "against 11", "loses to", "% to win"):
        assert secret not in json.dumps(heard, ensure_ascii=False)


def test_the_forecast_of_a_duel_covers_the_exact_chance(tmp_path):
    """One die against two, and both fall to one hit. Nobody can bank a critical."""
    skills = [
        {"name": name, "attribute": "stature", "dice": 1, "kind": "attack"} for name in ("Repel", "Defend")
    ]
    rolls = [(own, sorted(pair, reverse=True)) for own, *pair in product(range(1, 11), repeat=3)]
    ann_wins = Fraction(sum(own > pair[0] for own, pair in rolls), 1000)
    foe_wins = Fraction(sum(pair[0] >= own for own, pair in rolls), 1000)
    exact = ann_wins / (1 - (1 - ann_wins) * (1 - foe_wins))
    with Table.create(tmp_path / "duel.ctable", GAME) as table:
        table.do("add_hero", {"character": "Tamsin Roake"})
        blank = {"stature": 0, "enhancements": [], "grade": "minor", "skills": skills}
        for key, value in blank.items():
            table.do("set", {"who": "Tamsin", "key": key, "value": value})
        table.do("new_foe", {"name": "Rook", "rating": 0})
        table.do("start_fight")
        low, high = table.forecast(2000, seed=1)["win_interval"]
    assert low < exact < high


def test_the_sample_is_a_real_contest_with_a_hero_first(table):
    assert table.actions(as_="Marit")[0]["label"] == "Attack"
    assert 0.6 < table.forecast(150, seed=1)["win"] < 0.92


def fight_it_out(play):
    for seed in range(2000):
        if not play.state.fight.on:
            return
        play.do("bot_turn", dice=None, seed=seed)
        assert not GAME.faults(play.state)
    raise AssertionError("The bots never finished.")


@pytest.mark.parametrize(
    ("route", "successes", "ending"),
    [
        ("The flies", [True] * 5, "Her own voice"),
        ("The prop store", [False, False, False, True, False, True], "The show goes on"),
        ("The flies", [False] * 6, "A star is born"),
    ],
)
def test_the_adventure_plays_to_each_ending(route, successes, ending):
    play, verdicts = Play(GAME), iter(successes)
    for name in ("Marit Oakhand", "Pell Quickwater", "Sister Ansa", "Dov Inkfinger"):
        play.do("add_hero", character=name)
    play.do("begin_adventure", adventure="The Understudy")
    adventure = play.content[GAME.kind("adventures")]["The Understudy"]
    while (scene := adventure.scene(play.state.story.scene)).branches:
        for handout in scene.handouts:
            play.do("give_handout", handout=handout.name)
        for step in scene.steps:
            if play.state.story.scene != scene.name:
                break
            play.do("run_step", step=step.name, hero="Pell")
            for call in play.state.calls:
                play.do("challenge", as_="Pell Quickwater", call=call.id, dice=None)
            fight_it_out(play)
            if step.kind != "reward":
                assert play.state.story.succeeded is not None
                play.do("follow_up", success=next(verdicts))
        if play.state.story.scene == scene.name:
            onward = [branch.scene for branch in scene.branches]
            play.do("go_to_scene", scene=route if scene.handouts else onward[0])
    assert scene.name == ending


@pytest.mark.parametrize(
    ("scene", "step"), [("The rehearsal", "The audience"), ("Curtain up", "Stop the show")]
)
def test_the_adventures_fights_are_short(table, scene, step):
    table.do("end_fight")
    table.do("begin_adventure", {"adventure": "The Understudy"})
    table.do("go_to_scene", {"scene": scene})
    table.do("run_step", {"step": step})
    assert table.forecast(100, seed=1)["turns"] < 100 * 32


def test_recovery_leads_for_a_beaten_hero_but_not_for_a_beaten_foe():
    beaten = {"shock": 2, "status": "inoperative"}
    play = stage(beaten, beaten)
    cards = (GAME.card(play.view(), play[name]) for name in ("Ann", "Rook"))
    assert [offer.primary for card in cards for offer in card.offers if offer.label == "Recover"] == [
        True,
        False,
    ]
