"""What every evening promises, in each game and in one that has no tables."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from critical_table.engine.simulated import Simulated
from critical_table.forecast.playtests import Outing, playtest
from critical_table.generating.checking import mistakes_in
from critical_table.generating.dealing import Dealer, plain_rows
from critical_table.generating.foes import Bestiary
from critical_table.generating.slots import filled
from critical_table.kit.adventures import ADVENTURES
from critical_table.kit.adventures.pages.reading import read_page
from critical_table.kit.adventures.standing import party_is_down
from critical_table.kit.adventures.tables import EVENING_TABLES
from critical_table.kit.cast import add_hero
from tests.generating.drafts import GAMES, Drafted, game_called, party, sample, themes


def read_aloud(adventure):
    for scene in adventure.scenes:
        texts = [scene.text, *(each.text for each in scene.handouts)]
        texts += [text for each in scene.steps for text in (each.text, each.success.text, each.failure.text)]
        yield from (part for text in texts for part in text.split("\n\n") if part)


def remembered(step):
    return {each.args["fact"] for each in step.moves if each.action == "remember"}


def within_reach(adventure, *, locks=True):
    """The scenes that a party comes to if it fails every check and makes no choice."""
    facts, seen = set(), {adventure.scenes[0].name}
    for _ in adventure.scenes:
        for scene in map(adventure.scene, list(seen)):
            for step in scene.steps:
                facts |= remembered(step) if locks and not step.optional else set()
                seen |= {step.success.scene} if step.kind == "fight" and step.success.scene else set()
            seen |= {each.scene for each in scene.branches if set(each.needs) <= facts}
    return seen


def check(made, rooms):
    adventure = made.adventure
    assert len(made.rooms) == rooms and "{" not in "".join(read_aloud(adventure))
    assert not [text for text, times in Counter(read_aloud(adventure)).items() if times > 1]
    fights = [each for each in made.rooms if any(step.kind == "fight" for step in each.steps)]
    assert 1 <= len(fights) <= rooms / 2
    assert {"Rest", "Secret", "Goal"} <= {each.kind for each in made.rooms}
    people = [each.args for each in adventure.scenes[0].moves if each.action == "add_person"]
    assert len({each["name"] for each in people if each["wants"]}) == 3
    assert sum(len(each.handouts) for each in made.rooms) >= 3
    victory, defeat = adventure.scenes[-2:]
    assert defeat.defeat and not victory.defeat and victory.text
    assert victory.name in within_reach(adventure)
    assert made.rooms[-1].name not in within_reach(adventure, locks=False)
    villain = made.draft.plot.dealt.slots["villain"]
    assert villain in adventure.summary and villain in "".join(each.text for each in made.rooms[-1].steps)


@pytest.mark.parametrize("game", GAMES)
def test_an_evening_hangs_together(game):
    for seed, rooms in [(1, 5), (3, 30 if game == "sixth" else 10)]:
        check(Drafted(game, seed, rooms), rooms)


@pytest.mark.parametrize("game", GAMES)
def test_the_suspects_descriptions_are_handed_out_and_are_told_again_just_before_the_naming(game):
    made = next(each for each in (Drafted(game, seed, 5) for seed in range(30)) if each.draft.plot.culprit)
    start, lair = made.adventure.scenes[0], made.rooms[-1]
    handout = next(each for each in start.handouts if each.name == start.steps[-1].hands_out)
    naming = next(n for n, each in enumerate(lair.steps) if each.name.startswith("Name "))
    for person in (each.args for each in start.moves if each.action == "add_person"):
        line = f"**{person['name']}**, {person['about']}.".casefold()
        assert line in handout.text.casefold() and line in lair.steps[naming - 1].text.casefold()


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
def test_evenings_of_every_length_hang_together_and_never_stick(game):
    for seed in range(52):
        made = Drafted(game, seed, 5 + seed % 26)
        check(made, 5 + seed % 26)
        found = playtest(Outing(made.game, sample(made.game).state, made.content, made.adventure), 10, seed)
        assert not found.tally.sticks and not found.tally.refusals, seed


@pytest.mark.parametrize("game", GAMES[:-1])
def test_a_game_has_three_themes_with_no_mistakes_and_enough_for_the_longest_evening(game):
    rules = game_called(game)
    content = rules.library()
    rows = content[EVENING_TABLES].every
    assert len(themes(game)) >= 3
    assert [(row.name, each) for row in rows for each in mistakes_in(rules, content, row)] == []
    for theme in themes(game):
        check(made := Drafted(game, 1, 30, theme=theme), 30)
        assert [each.name for each in plain_rows() if each.table == "room" and each.mark in made.page] == []


@pytest.mark.parametrize("game", GAMES)
def test_no_check_or_choice_fells_a_lone_hero_who_is_at_the_brink(game):
    rules = game_called(game)
    content = rules.library()
    dealer = Dealer(rules, content, party(game), themes(game)[0], 1)
    rows = [
        e
        for e in (*content[EVENING_TABLES], *plain_rows())
        if e.table in ("trap", "talk", "puzzle", "choice")
    ]
    rows = [each for each in rows if not dealer.fault_in(each) and "{foes}" not in each.passage]
    slots = {word: "it" for theme in themes(game) for word in theme.settings}
    page = "# All\n" + "".join(
        f"\n## {n}\n{dealer.text(dealer.roll(row, slots), row.body)}\n" for n, row in enumerate(rows)
    )
    adventure = replace(read_page(rules, content, page).adventure, page="")
    for row, scene in zip(rows, adventure.scenes, strict=True):
        for step in scene.steps:
            ctx = Simulated(rules, rules.state_type(), content.trying(ADVENTURES, adventure), Random(1))
            add_hero(ctx, content[rules.kind("characters")].all[0].name)
            (hero,) = ctx.state.heroes.values()
            for action, args in [
                ("begin_adventure", {"adventure": "All"}),
                ("go_to_scene", {"scene": scene.name}),
            ]:
                rules.perform(ctx, action, args)
            rules.perform(ctx, "scathe", {"by": 9999})
            rules.perform(ctx, "run_step", {"step": step.name, "hero": hero.id})
            for called in list(ctx.state.open_checks()):
                move = rules.adventuring.answer(ctx.state, called, hero)
                rules.perform(ctx, move.action, move.args)
            if step.is_played:
                rules.perform(ctx, "follow_up", {"success": False})
            assert not party_is_down(rules, ctx.state), row.name


def test_harm_that_fells_nobody_is_as_much_as_it_can_be():
    ctx = sample(game_called("d20"))
    stout, frail = list(ctx.state.heroes.values())[:2]
    stout.health, frail.health = 20, 3
    ctx.game.perform(ctx, "scathe", {"by": 5, "who": [stout.id, frail.id]})
    assert (stout.health, frail.health) == (15, 1)


@pytest.mark.parametrize(
    ("line_up", "words"),
    [
        ({"Wolf": 3, "Toll bandit": 1}, "three wolves and a toll bandit"),
        ({"Oathless knight": 1}, "an oathless knight"),
        ({"Cellar Rat of Some Standing": 2}, "two Cellar Rats of Some Standing"),
        (
            {"Rattling spearman": 14, "Harpy": 2, "Lich": 2},
            "14 rattling spearmen, two harpies and two liches",
        ),
        ({"The Understudy": 1}, "the Understudy"),
        ({"Snow child": 2}, "two snow children"),
        ({"Colossus": 2}, "two colossuses"),
        ({"Grim [[x]]": 1}, "a Grim ((x))"),
    ],
)
def test_foes_in_words(line_up, words):
    assert Bestiary({}, ["Grim [[x]]"], 4).in_words(line_up) == words


def test_braces():
    text = '{Who} {waits/wait} {by {the|the} {door|door}|by the door}. Do: line_up foes={"Wolf": 2}'
    assert filled(text, {"who": "two eels"}, Random(1), several=True) == (
        'Two eels wait by the door. Do: line_up foes={"Wolf": 2}'
    )
