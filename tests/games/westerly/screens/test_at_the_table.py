"""The game as people meet it: through its buttons, its adventure and its forecast."""

import json
from fractions import Fraction
from functools import cache
from random import Random

import pytest

from critical_table.games.westerly import GAME
from critical_table.kit.adventures import ADVENTURES
from critical_table.table import Table
from tests.games.westerly.tavern import HIT, MISS, Tavern

PARTY = ("Hilda Anvilbottom", "Pim Quickfinger", "Osric the Adequate", "Lark Evensong")
OWN_MOVES = {move.name for move in GAME.moves} - {"build_hero"}
QUEST = GAME.library()[ADVENTURES]["The Last Barrel"]


@pytest.fixture
def table(tmp_path):
    with Table.create(tmp_path / "night.ctable", "westerly", sample=True) as opened:
        yield opened


def test_random_taps_on_untouched_forms_are_all_legal(table):
    rng = Random(3)
    for _ in range(25):
        seat = rng.choice([None, None, *(hero.name for hero in table.campaign.state.heroes.values())])
        offered = [each for each in table.actions(as_=seat) if each["action"] in OWN_MOVES]
        offer = rng.choice(offered)
        table.do(offer["action"], offer["args"], as_=seat, seed=rng.randrange(99))
        while table.view()["questions"]:
            table.answer("yes")
        assert not GAME.faults(table.campaign.state)


def test_an_attack_is_ready_to_roll_with_the_usual_skill_and_gear(table):
    attack = table.actions(as_="Hilda")[0]
    args = attack["args"]
    assert (attack["action"], args["stat"], args["skill"]) == ("attack", "strength", "Percussive Repair")
    assert len(args["gear"]) == 2


def test_the_bartenders_default_attack_matches_the_standing_defence():
    play = Tavern()
    GAME.sample(play.context())
    ogre = play["Off-Duty Ogre"]
    fields = {each.key: each for each in GAME.card(play.view(), ogre).offers[0].fields}
    for hero in PARTY:
        swing = {"foe": ogre.id, "target": hero, "stat": "sneak"}
        assert play.notes("foe_attack", **swing, defence=fields["defence"].default) == play.notes(
            "foe_attack", **swing
        )


def test_players_learn_nothing_of_hidden_or_disguised_foes(table):
    table.do("conceal", {"who": "Unlicensed Wizard", "hidden": True})
    table.do("conceal", {"who": "Off-Duty Ogre", "veiled": True, "alias": "Large Shape"})
    seen = len(table.feed(as_="Hilda"))
    table.do("attack", {"target": ["Large Shape", "Toll Goblin 1"]}, as_="Hilda", dice=HIT)
    for foe in ("Unlicensed Wizard", "Off-Duty Ogre"):
        table.do("foe_attack", {"foe": foe, "target": "Hilda"}, dice=(4, 3))
    view = table.view(as_="Hilda")
    shown = json.dumps([table.actions(as_="Hilda"), table.feed(as_="Hilda")[seen:], view])
    assert "Large Shape" in shown
    assert not [word for word in ("Wizard", "Ogre", "stool", "fireball") if word in shown]


def test_the_forecast_of_a_duel_holds_the_exact_chance(tmp_path, monkeypatch):
    # The sum below has no good and bad things in it.
    monkeypatch.setattr("critical_table.games.westerly.bot.tell_defaults", lambda *_: None)
    # Ada hits on 8 or more and needs two hits. The orc hits on 6 or more and needs two.
    ada, orc = Fraction(15, 36), Fraction(26, 36)

    @cache
    def wins(to_land, to_take):
        if not to_take:
            return 0
        after_hit = 1 if to_land == 1 else orc * wins(1, to_take - 1) + (1 - orc) * wins(1, to_take)
        return (ada * after_hit + (1 - ada) * orc * wins(to_land, to_take - 1)) / (1 - (1 - ada) * (1 - orc))

    with Table.create(tmp_path / "duel.ctable", "westerly") as duel:
        duel.do("build_hero", {"name": "Ada"})
        duel.do("new_foe", {"name": "Orc", "be_hit": 4, "to_hit": 4, "damage": 11, "fortitude": 4})
        duel.do("start_fight")
        low, high = duel.forecast(3000, seed=1)["win_interval"]
    assert low < wins(2, 2) < high


def questing():
    play = Tavern()
    for name in PARTY:
        play.do("add_hero", character=name)
    play.do("begin_adventure", adventure=QUEST.name)
    return play


def play_step(play, step, succeed):
    play.do("run_step", step=step.name, hero="Hilda", dice=None)
    while play.state.calls:
        call = play.state.calls[0]
        play.do("check", hero=(call.waiting or ["Lark"])[0], call=call.id, dice=HIT if succeed else MISS)
    if play.state.fight.on:
        for loser in list(play.state.foes if succeed else play.state.heroes):
            play.set(loser, fortitude=-1)
    if step.kind in ("check", "fight"):
        assert play.state.story.succeeded is succeed
        play.do("follow_up")


@pytest.mark.parametrize("succeed", [True, False])
def test_every_step_of_the_quest_runs_and_leads_on(succeed):
    for scene in QUEST.scenes:
        for step in scene.steps:
            play = questing()
            play.do("go_to_scene", scene=scene.name)
            play_step(play, step, succeed)
            assert play.state.conscious() or play.state.story.scene == "The Morning After"


@pytest.mark.parametrize(("succeed", "ending"), [(True, "Closing Time"), (False, "A Nice Cup of Tea")])
def test_the_quest_plays_to_an_ending(succeed, ending):
    play, route = questing(), []
    while not route or route[-1].branches:
        scene = QUEST.scene(play.state.story.scene)
        route.append(scene)
        for step in scene.steps:
            if play.state.story.scene == scene.name:
                play_step(play, step, succeed)
        if play.state.story.scene == scene.name and scene.branches:
            onward = next(each for each in scene.branches if QUEST.scene(each.scene) not in route)
            play.do("go_to_scene", scene=onward.scene)
    assert route[-1].name == ending


def test_stand_ins_are_marked_on_cards_and_sheets_but_a_players_own_work_is_not():
    play = Tavern().hero("Ada", gold=4)
    play.do("add_hero", character=PARTY[0])
    play.do("add_foes", foe="Toll Goblin")
    play.do("buy_item", hero="Ada", item="Thick Socks")
    play.do("make_item", hero="Ada", name="Stick", damage=1)
    cards = [GAME.card(play.view(), figure) for figure in play.state.figures()]
    pack = next(panel for panel in cards[0].panels if panel.title == "Items and potions")
    assert [part.stand_in for part in (*cards, *pack.rows)] == [False, True, True, True, False]


def test_the_bartenders_headline_names_the_next_step_of_the_quest():
    play = questing()
    assert GAME.board(play.view()).headline.startswith("Read the scene")
    play.do("run_step", step="Ask for an advance")
    play.do("check", hero="Lark", call=play.state.calls[0].id, dice=(3, 4))
    assert GAME.board(play.view()).headline.startswith("A Critical!")
    play.do("close_critical")
    assert GAME.board(play.view()).headline.endswith("On with the story.")
