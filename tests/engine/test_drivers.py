"""One rule, three drivers."""

from dataclasses import dataclass, field
from fractions import Fraction
from random import Random

import pytest

from critical_table.engine.exact import preview
from critical_table.engine.live import Diverged, Live, Paused, Taped
from critical_table.engine.scripted import Scripted
from critical_table.engine.simulated import Simulated
from critical_table.kit import BadInput, Dice, Die, Refused, Sum, YesNo, clone

TWO_D6 = Dice.of(2, 6)


@dataclass(slots=True)
class Purse:
    gold: int = 10
    needed: int = 8
    spent: list[int] = field(default_factory=list)


@dataclass
class Pay(YesNo):
    gold: int

    def prompt(self, viewer):
        return f"Pay {self.gold}?"

    def bot(self, reckless):
        return reckless


def attempt(ctx, cuts=True):
    purse = ctx.state
    needed = ctx.explain("Needs", Sum(purse.needed))
    rolled = ctx.roll(TWO_D6, None, cuts=[needed] if cuts else ())
    if rolled < needed and ctx.ask(None, Pay(needed - rolled)):
        purse.gold -= needed - rolled
        purse.spent.append(needed - rolled)
        return ctx.outcome("paid")
    return ctx.outcome("success" if rolled >= needed else "failure")


class Sevens:
    thrown = 0

    def throw(self, dice, by, secret):
        self.thrown += 1
        return (3, 4)

    def answer(self, who, question):
        return None


def live(state, tape, players):
    return Live(None, clone(state), None, tape, players, Random(0))


@pytest.mark.parametrize("cuts", [True, False])
def test_exact_odds_spend_nothing_and_change_nothing(cuts):
    purse = Purse()
    ahead = preview(None, purse, None, lambda ctx: attempt(ctx, cuts), ["success", "paid", "failure"])
    assert ahead.odds == {"success": Fraction(15, 36), "paid": 0, "failure": Fraction(21, 36)}
    assert ahead.exact
    assert purse == Purse()


def test_cuts_make_one_branch_per_band():
    runs = []
    preview(None, Purse(), None, lambda ctx: (runs.append(1), attempt(ctx)), ["success"])
    assert len(runs) == 2


def test_faces_are_weighted_by_their_orders_and_repeats():
    def pair(ctx):
        one, other = ctx.faces(Dice(2, Die("odd", (0, 0, 1))), None)
        ctx.outcome("pair" if one == other else "split")

    assert preview(None, Purse(), None, pair, ["pair"]).odds == {
        "pair": Fraction(5, 9),
        "split": Fraction(4, 9),
    }


def test_past_the_budget_it_simulates_and_says_so():
    def any_ten(ctx):
        ctx.outcome("ten" if 10 in ctx.faces(Dice.of(12, 10), None) else "none")

    ahead = preview(None, Purse(), None, any_ten, ["ten", "none"])
    assert not ahead.exact
    assert float(ahead.odds["ten"]) == pytest.approx(1 - 0.9**12, abs=0.05)


def test_a_preview_keeps_its_notes_when_the_move_is_refused():
    def overspend(ctx):
        ctx.note("{left} left", left=-1)
        raise Refused("Too dear.")

    ahead = preview(None, Purse(), None, overspend, [])
    assert (str(ahead.error), [note.facts for note in ahead.notes]) == ("Too dear.", [{"left": -1}])


def test_a_paused_rule_resumes_without_rolling_again():
    tape, players = [], Sevens()
    with pytest.raises(Paused) as paused:
        attempt(live(Purse(), tape, players))
    tape.append(Taped(paused.value.asked, "yes"))
    resumed = live(Purse(), tape, players)
    assert attempt(resumed) == "paid"
    assert (resumed.state.gold, players.thrown) == (9, 1)


def test_an_answer_given_for_one_price_is_never_used_for_another():
    tape = []
    with pytest.raises(Paused) as paused:
        attempt(live(Purse(), tape, Sevens()))
    tape.append(Taped(paused.value.asked, "yes"))
    with pytest.raises(Diverged):
        attempt(live(Purse(needed=12), tape, Sevens()))
    unasked = live(Purse(needed=2), tape, Sevens())
    attempt(unasked)
    with pytest.raises(Diverged):
        unasked.finish()


@pytest.mark.parametrize(("reckless", "short"), [(False, "failure"), (True, "paid")])
def test_bots_answer_in_a_simulation(reckless, short):
    ctx = Simulated(None, Purse(), None, Random(1), reckless=reckless)
    results = [attempt(ctx) for _ in range(4000)]
    assert set(results) == {"success", short}
    assert results.count("success") / 4000 == pytest.approx(15 / 36, abs=0.03)


@pytest.mark.parametrize(("faces", "fault"), [([6], "Too few"), ([6, 6, 6], "Too many"), ([6, 7], "no face")])
def test_dice_by_hand_must_fit(faces, fault):
    ctx = Scripted(None, Purse(), None, dice=faces)
    with pytest.raises(BadInput, match=fault):
        attempt(ctx)
        ctx.finish()


def test_a_clone_shares_nothing_that_changes():
    purse = Purse(spent=[1])
    copy = clone({"a": [purse]})["a"][0]
    copy.spent.append(2)
    assert (purse.spent, copy.spent, copy.gold) == ([1], [1, 2], 10)
