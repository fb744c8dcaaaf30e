import pytest

from critical_table.forecast import Plan, forecast
from critical_table.games.encounter import GAME
from critical_table.kit.adventures import ADVENTURES
from tests.games.encounter.arena import Arena, told

MOON = GAME.library()[ADVENTURES]["The Moon Is Overdue"]
FIGHTS = [step for scene in MOON.scenes for step in scene.steps if step.kind == "fight"]


def new_party(seed):
    play = Arena(None)
    for number in range(4):
        play.do("random_hero", dice=None, seed=4 * seed + number)
    return play


def play_through(seed, verdict=None):
    """Every step of each scene, with `verdict` overruling the dice if given. Returns the table and the route."""
    play, route = new_party(seed), []

    def do(action, **args):
        nonlocal seed
        seed += 1000
        play.do(action, dice=None, seed=seed, **args)

    do("begin_adventure", adventure=MOON.name)
    while True:
        scene = MOON.scene(play.state.story.scene)
        route.append(scene.name)
        for step in scene.steps:
            if play.state.story.scene != scene.name:
                break
            do("run_step", step=step.name, hero=play.state.living()[0].id)
            while play.state.request:
                do("answer_check", hero=play.state.request.waiting[0])
            while play.state.fight.on:
                do("bot_turn")
            if step.kind in ("check", "fight"):
                do("follow_up", success=verdict)
        if not scene.branches:
            return play, route
        if play.state.story.scene == scene.name:
            do("go_to_scene", scene=scene.branches[0].scene)


@pytest.mark.parametrize("seed", range(4))
def test_the_adventure_plays_to_an_ending(seed):
    play, route = play_through(seed)
    assert route[-1] in ("Moonrise", "Community Service")
    assert all(hero.classes[0].xp >= 50 for hero in play.state.living())
    assert not GAME.faults(play.state)


def test_failing_everything_is_no_dead_end():
    play, route = play_through(0, verdict=False)
    assert route[-4:] == ["The Returns Chute", "The Stacks", "The Reading Room", "Community Service"]
    assert len(play.state.living()) == 4


def test_a_learner_who_fails_the_save_is_not_told_that_a_friends_success_saved_them():
    play = Arena().hero().hero("Bo")
    play.do("begin_adventure", adventure="Salvage Rights")
    play.do("go_to_scene", scene="The corridor")
    play.do("run_step", step="Duck the cable")
    assert "One success is enough" in GAME.board(play.view()).panels[0].text
    play.do("answer_check", as_="Ann", dice=[99])
    play.do("answer_check", as_="Bo", dice=[1])
    assert "Whoever failed tastes pennies" in told(play.do("follow_up"))


@pytest.mark.parametrize("step", FIGHTS, ids=lambda step: step.name)
def test_new_parties_win_most_fights(step):
    parties = [new_party(seed) for seed in range(20)]
    wins = [
        forecast(Plan(GAME, each.state, each.content, [step.moves]), 15, 1).as_json()["win"]
        for each in parties
    ]
    assert 0.6 <= sum(wins) / len(wins) <= 0.95


@pytest.mark.parametrize("step", FIGHTS, ids=lambda step: step.name)
def test_the_ready_characters_get_a_real_fight_too(step):
    play = Arena(None)
    for name in ("Brakka", "Vorlag", "Pib", "Tock"):
        play.do("add_hero", character=name)
    assert (
        0.55 <= forecast(Plan(GAME, play.state, play.content, [step.moves]), 200, 1).as_json()["win"] <= 0.97
    )


def test_the_sample_is_a_real_contest_with_a_hero_first():
    play = Arena(None)
    GAME.sample(play.context(dice=None))
    assert (play.state.battle.phase, play.due()) == ("melee", ["Brakka"])
    assert 0.6 <= forecast(Plan(GAME, play.state, play.content), 300, 1).as_json()["win"] <= 0.9
