"""What the table says is what happens, and nothing happens unsaid."""

from random import Random

import pytest

from critical_table.content.values import dump
from critical_table.engine.narrating import Narrating
from critical_table.engine.simulated import Simulated
from critical_table.games.westerly import GAME
from critical_table.games.westerly.kinds import TWISTS
from critical_table.games.westerly.rules.criticals import suggestions
from critical_table.games.westerly.rules.gear import Item, Potion
from critical_table.games.westerly.rules.judging import BehindTheBar
from critical_table.games.westerly.rules.rolling import TakeBribe
from critical_table.games.westerly.state import Critical
from critical_table.kit import clone
from critical_table.table import Table
from tests.games.westerly.tavern import HIT, MISS, Tavern, total

BEAM, BUCKET = "The follow-through meets a low beam.", "A boot is now firmly wedged in a bucket."


def test_always_paying_4_gold_never_pays_more(tmp_path):
    with Table.create(tmp_path / "night.ctable", "westerly") as table:
        table.do("build_hero", {"name": "Ada"})
        table.do("set", {"who": "Ada", "key": "gold", "value": 50})

        def roll(rolled):
            """It needs 10."""
            table.do("call_check", {"what": "Leap", "be_hit": 6})
            asked = table.do("check", {"call": "Leap"}, as_="Ada", dice=total(rolled))["questions"]
            return len(asked), table.campaign.state.heroes["h1"].gold

        assert roll(9) == (1, 50)
        table.answer("yes", as_="Ada", always=True)
        assert [roll(9), roll(2)] == [(0, 42), (1, 42)]


def test_always_pocketing_the_full_price_does_not_pocket_less():
    ada = Tavern().hero("Ada")["Ada"]
    agreed = TakeBribe(ada, 4, 4).remember("yes")
    assert [TakeBribe(ada, gold, 32).recall(agreed) for gold in (32, 1)] == ["yes", None]


def test_an_area_attack_that_hit_some_has_not_fallen_short():
    play = Tavern().hero("Ada", gold=20).foe("Slow", be_hit=0).foe("Quick", be_hit=3)
    prompts = [
        play.do("attack", hero="Ada", target=["Slow", "Quick"], dice=total(rolled))
        .asked[0][1]
        .prompt(play.viewer("Ada"))
        for rolled in (4, 3)
    ]
    assert prompts[0].startswith("Your 4 hits some of the targets.")
    assert prompts[1].startswith("Your 3 falls short.")


def test_improving_an_item_is_told_as_that():
    play = Tavern().hero("Ada", gold=4, items=[Item("Sword", damage=1)])
    assert play.do("improve_item", hero="Ada", item="Sword").told() == [
        "Ada improves Sword for 4 gold: now Damage +2."
    ]


def test_of_two_things_with_one_name_the_one_tapped_is_taken():
    small, big = Potion("Tonic", healing=1), Potion("Tonic", healing=3)
    blunt, sharp = Item("Tonic", damage=1), Item("Tonic", damage=2)
    play = Tavern().hero("Ada", fortitude=5, gold=6, items=[blunt, sharp], potions=[small, big]).hero("Bo")
    offers = play.offers("Ada")
    play.do("drink", hero="Ada", potion=offers["Drink"].fields[0].options[1].value)
    assert (play["Ada"].fortitude, play["Ada"].potions) == (14, [small])
    play.do("improve_item", hero="Ada", item=offers["Improve an item"].fields[0].options[1].value)
    assert [item.damage for item in play["Ada"].items] == [1, 3]
    pack = next(
        panel for panel in GAME.card(play.view(), play["Ada"]).panels if panel.title == "Items and potions"
    )
    lose = pack.rows[2].offers[-1]
    assert (lose.confirm, lose.detail) == (True, "Tonic (3) will be gone for good.")
    play.do("lose_item", owner="Ada", item=lose.args["item"])
    play.do("give_item", giver="Ada", item=pack.rows[1].offers[0].args["item"], to="Bo")
    assert (play["Ada"].potions, play["Ada"].items, play["Bo"].items[0].damage) == ([], [blunt], 3)


def unlucky(bad):
    play = Tavern().hero("Ada", gold=3).foe("Orc").fight()
    play.do("attack", hero="Ada", target="Orc", dice=total(7))
    play.do("tell_critical", bad=bad)
    return play


def test_w16_a_bad_thing_is_on_the_card_and_lands_before_the_next_roll():
    play = unlucky(BUCKET)
    assert [tag.detail for tag in GAME.card(play.view("Ada"), play["Ada"]).tags] == [f"{BUCKET} (To Hit −1)"]
    play.pass_rounds(1)
    assert play.needs("attack", hero="Ada", target="Orc") == 8
    assert play.do("attack", hero="Ada", target="Orc", dice=total(7), answers=()).result == "failure"
    play.pass_rounds(1)
    assert play.needs("attack", hero="Ada", target="Orc") == 7


def test_w18_a_bad_thing_waits_while_gold_is_on_the_bar():
    play = unlucky(BEAM)
    play.do("haggle", as_="Ada", gold=1)
    play.do("attack", hero="Ada", target="Orc", dice=HIT)
    assert play["Ada"].fortitude == 20


@pytest.mark.parametrize(("ending", "fortitude"), [("end_fight", 18), ("rest", 20)])
def test_w16_a_bad_thing_does_not_reach_the_next_fight(ending, fortitude):
    for bad, left in ((BEAM, fortitude), (BUCKET, 20)):
        play = unlucky(bad)
        play.do(ending)
        play.fight()
        assert (play["Ada"].fortitude, play["Ada"].effects, play.state.criticals) == (left, [], [])


@pytest.mark.parametrize("mood", ["good", "bad"])
@pytest.mark.parametrize("fighting", [False, True])
@pytest.mark.parametrize("who", ["h1", "f1"])
def test_w16_the_first_suggestion_differs_from_one_critical_to_another(mood, fighting, who):
    state, content = Tavern().hero("Tara").state, GAME.library()
    state.fight.on = fighting
    rolled = (Critical(f"c{n}", [who]) for n in range(10))
    assert len({suggestions(state, content, each, mood, "")[0] for each in rolled}) > 2


@pytest.mark.parametrize("fighting", [False, True])
def test_w16_the_two_pairs_on_offer_have_different_bad_things(fighting):
    state, content = Tavern().hero("Tara").state, GAME.library()
    state.fight.on = fighting
    for n in range(100):
        state.criticals = [Critical(f"c{n}", ["h1"])]
        ruling = next(BehindTheBar().rulings(state, content, ["h1"]))
        assert len({way.move.args["bad"] for way in ruling.ways}) == 2


def test_w16_the_suggested_good_and_bad_things_never_cancel_out():
    play = Tavern().hero("Ada").foe("Orc", 999).fight()
    for _ in range(40):
        play.do("attack", hero="Ada", target="Orc", dice=total(7))
        good, bad = (
            play.content[TWISTS][each.default] for each in GAME.board(play.view()).panels[0].offers[0].fields
        )
        assert not [
            on for on in ("fortitude", "ac", "gold", "to_hit") if getattr(good, on) and getattr(bad, on)
        ]


def test_a_lowered_maximum_takes_fortitude_down_with_it():
    play = Tavern().hero("Ada", fortitude=25, bought_fortitude=5).foe("Orc", 24)
    play.set("Orc", most_fortitude=10)
    play.set("Ada", bought_fortitude=1)
    assert (play["Orc"].fortitude, play["Ada"].fortitude) == (10, 21)
    play.set("Orc", fortitude=15)
    assert play["Orc"].fortitude == 15


def test_a_one_round_modifier_covers_the_next_turn_of_someone_who_has_acted():
    play = Tavern().hero("Ada").foe("Orc").fight()
    play.do("attack", hero="Ada", target="Orc", dice=MISS)
    play.do("add_effect", who="Ada", name="Blessed", amount=1, on="to_hit", rounds=1)
    needed = []
    for _ in range(2):
        play.pass_rounds(1)
        needed.append(play.needs("attack", hero="Ada", target="Orc"))
    assert needed == [6, 7]


def test_w22_a_latecomer_to_an_ambush_acts_with_their_side():
    play = Tavern().hero("Ada").foe("Orc").foe("Rat", 2)
    play.do("ambush")
    assert play.hero("Bo").foe("Ogre", 30).waiting() == ["Rat", "Orc", "Ogre", "Ada", "Bo"]
    for name in ("Rat", "Orc", "Ogre"):
        play.do("pass", who=name)
    assert "Gnat acts from the next round." in play.do("new_foe", name="Gnat").told()
    assert play.waiting() == ["Ada", "Bo"]


def test_wasted_healing_and_dropped_checks_are_told():
    play = Tavern().hero("Ada", fortitude=19, potions=[Potion("Mend", healing=1)])
    assert (
        "Fortitude stops at 20, so 2 of the healing goes to waste."
        in play.do("drink", hero="Ada", potion="Mend").told()
    )
    play.do("call_check", what="Leap")
    assert "No more rolls for: Leap." in play.do("end_encounter").told()


def test_a_trap_shows_its_odds_before_it_is_sprung():
    spring = Tavern().hero("Ada").foe("Pit", role="trap").offers("Pit")["Spring the trap"]
    assert spring.primary and GAME.actions.of(spring.move).outcomes


class Narrated(Narrating, Simulated):
    """The dice and decisions of a simulation, with all the words of live play."""

    wordy = True


@pytest.mark.parametrize("reckless", [False, True])
def test_bots_end_in_the_same_state_with_words_and_without(reckless):
    play = Tavern()
    GAME.sample(play.context())
    play.do("check", hero="Pim", be_hit=5, dice=total(7))
    play.do("tell_critical", bad=BEAM)
    for seed in range(12):
        ends = []
        for driver in (Narrated, Simulated):
            ctx = driver(GAME, clone(play.state), play.content, Random(seed), reckless=reckless)
            while ctx.state.fight.on:
                GAME.bot_turn(ctx)
                GAME.settle(ctx)
            ends.append(dump(ctx.state))
        assert ends[0] == ends[1]


@pytest.mark.parametrize(("gold", "ending"), [(0, "10 Fortitude."), (5, "10 Fortitude and 3 gold lighter.")])
def test_a_revival_names_its_fee_only_if_there_is_one(gold, ending):
    tavern = Tavern().hero("Tara", fortitude=2, ac=5, gold=gold).hero("Bo")
    assert f"Tara is brought round, sober, with {ending}" in tavern.do("revive", hero="Tara").told()
