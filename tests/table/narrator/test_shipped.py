"""Every shipped adventure and lesson is played to an ending with no GM."""

import re
from random import Random

import pytest

from critical_table.kit.adventures import ADVENTURES
from critical_table.kit.registry import find_game, game_ids
from critical_table.table import opening
from tests.table.narrator.party import Party
from tests.table.steps import screen

COUNTERS = ("serial", "checks_called")


def runs():
    """By default each lesson is played both ways by one size of party, and one adventure once."""
    for n, game in enumerate(game_ids()):
        for place, adventure in enumerate(find_game(game).library()[ADVENTURES]):
            for size in range(1, 7):
                for buttons in ("big", "random"):
                    usual = size == (n + 3 * (buttons == "big")) % 6 + 1 if adventure.is_lesson else False
                    usual |= (game, place, size, buttons) == ("d20", 0, 3, "big")
                    yield pytest.param(
                        game, adventure.name, size, buttons, marks=() if usual else pytest.mark.long
                    )


@pytest.mark.parametrize(("game", "adventure", "size", "buttons"), list(runs()))
def test_it_is_played_to_an_ending(tmp_path, game, adventure, size, buttons):
    party = Party(tmp_path, game, size, people=1 + (size % 2 == 0), seed=size)
    before = party.table.view()["state"]
    party.begin(adventure).play_out(Random(size) if buttons == "random" else None)
    assert any(line.startswith(f"Here ends {adventure}") for line in party.told())
    assert party.table.campaign.game.faults(party.state) in ([], ())
    if party.table.campaign.content[ADVENTURES][adventure].is_lesson:
        after = party.table.campaign.snapshot["state"]
        assert {key for key in before if before[key] != after[key]} <= set(COUNTERS)


@pytest.mark.parametrize("game", game_ids())
def test_a_game_opens_with_its_adventure_and_offers_its_lesson(tmp_path, game):
    party = Party(tmp_path, game, 1)
    shelf, ways = party.table.campaign.content[ADVENTURES], opening.ways_in(party.table.campaign)
    assert ways["adventure"] == shelf.all[0].name != ways["lesson"]
    kinds = [step.kind for scene in shelf[ways["lesson"]].scenes for step in scene.steps]
    assert {"check", "fight"} <= set(kinds)


def test_an_adventure_made_on_the_title_scene_is_tonights(tmp_path):
    party = Party(tmp_path, "d20", 1)
    for name in ("The Mill", "The Church"):
        party.write(f"# {name}\n## The door\n> It is shut.")
    assert opening.ways_in(party.table.campaign)["adventure"] == "The Church"


@pytest.mark.parametrize("game", game_ids())
def test_a_lesson_speaks_of_no_gm(tmp_path, game):
    party = Party(tmp_path, game, 2)
    party.begin(opening.ways_in(party.table.campaign)["lesson"])
    seen = set()
    while party.state.before_lesson:
        drawn = screen(party.table, None)
        seen |= set(sentences([drawn["board"], drawn["cards"], party.offers(party.people[0])]))
        party.tap()
    gm = re.compile(rf"\bthe (GM|{party.table.campaign.game.gm_title})\b", re.IGNORECASE)
    # Go Westerly's Bartender is also the one in the story who takes bribes.
    in_the_story = re.compile("bribe|gold|^The Bartender$", re.IGNORECASE)
    assert not [each for each in {*seen, *party.told()} if gm.search(each) and not in_the_story.search(each)]


@pytest.mark.parametrize(
    "game", [pytest.param(game, marks=() if game == "westerly" else pytest.mark.long) for game in game_ids()]
)
def test_the_companions_leave_a_learner_more_than_one_turn(tmp_path, game):
    party = Party(tmp_path, game, 4, seed=3)
    party.people = list(party.state.heroes)[-1:]
    party.begin(opening.ways_in(party.table.campaign)["lesson"])
    rounds = set()
    while party.state.before_lesson:
        if party.state.fight.on and party.page()["kind"] == "wait":
            rounds.add(party.state.fight.round)
        party.tap()
    assert len(rounds) > 1


def sentences(drawn):
    if isinstance(drawn, str):
        yield drawn
    elif isinstance(drawn, dict | list):
        for each in drawn.values() if isinstance(drawn, dict) else drawn:
            yield from sentences(each)
