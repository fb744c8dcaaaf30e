"""Whatever a screen offers must be a legal move as it stands, in states far from the sample's."""

from random import Random

import pytest

from critical_table.content.values import dump, load
from critical_table.errors import TableError
from critical_table.games.encounter import GAME
from critical_table.games.encounter.state import Career
from critical_table.kit import Figure, Option, Pick, Tick, Write
from tests.games.encounter.arena import Arena


def offers_for(play, as_):
    view = play.view(as_)
    screens = [GAME.card(view, unit) for unit in play.state.figures() if view.controls(unit)]
    for screen in [*screens, *([] if as_ else [GAME.board(view)])]:
        rows = [row for panel in screen.panels for row in panel.rows]
        yield from (offer for part in (screen, *screen.panels, *rows) for offer in part.offers)


def defaults(offer, typed):
    args = dict(offer.args)
    for field in offer.fields:
        if any(args.get(key) not in values for key, values in (field.when or {}).items()):
            continue
        value = field.default
        if isinstance(field, Pick) and value is None and not field.optional:
            first = field.options[0]
            value = (
                first.value if isinstance(first, Option) else first.id if isinstance(first, Figure) else first
            )
        if isinstance(field, Write) and field.key in ("name", "text"):
            value = typed
        if value not in (None, ""):
            args[field.key] = list(value) if isinstance(field, Tick) else value
    return args


def veterans(seed):
    play = Arena(None, slain_strike_back=seed % 2 == 1, neutral_labels=seed % 3 > 0)
    for entry in play.content[GAME.kind("characters")]:
        play.do("add_hero", character=entry.name)
    for hero in play.state.heroes.values():
        hero.classes[0] = Career(hero.classes[0].calling, 4, 9000, deed=seed % 2 == 0)
    play["Vorlag"].grimoire = [spell.name for spell in play.content[GAME.kind("spells")]]
    play["Vorlag"].memorised = play["Vorlag"].grimoire.copy()
    play["Brakka"].companion = "steed"
    play.do("set_mat", on=seed % 2 == 1)
    return play


def wander(seed, steps):
    play, rng = veterans(seed), Random(seed)
    for step in range(steps):
        if step % 60 == 15 and not play.state.fight.on:
            for foe in ("Hedge Warlock", "Dune Wolf", "Toll Robot", "Brain in a Tank"):
                play.do("add_foes", foe=foe, seed=step)
            play.do("set_condition", who="Brakka", condition="up")
            if any(unit.party and unit.condition == "up" for unit in play.state.figures()):
                play.do("start_fight", dice=None, seed=step)
        due = [name for name in play.due() if play[name].id in play.state.heroes]
        as_ = rng.choice([None, *due, *due] if due else [None, rng.choice(list(play.state.heroes))])
        by_move = {}
        for offer in offers_for(play, as_):
            by_move.setdefault((offer.move, offer.args.get("spell")), []).append(offer)
        offer = rng.choice(rng.choice(list(by_move.values())))
        args = defaults(offer, f"Thing {step}")
        ctx = play.context(dice=None, seed=step)
        ctx.by_gm = not as_
        try:
            GAME.perform(ctx, GAME.actions.of(offer.move).name, args, play.viewer(as_))
        except TableError as error:
            pytest.fail(f"Seed {seed}, step {step}: {offer.label} {args} was offered but refused: {error}")
        if play.state.fight.on and rng.random() < 0.6:
            play.do("bot_turn", dice=None, seed=step)
        assert not GAME.faults(play.state)
    assert dump(load(GAME.state_type, dump(play.state))) == dump(play.state)


@pytest.mark.parametrize("seed", range(4))
def test_every_offer_is_a_legal_move(seed):
    wander(seed, 120)


@pytest.mark.parametrize(
    ("other", "begins"),
    [("defeated", "The whole party is down."), ("dead", "The whole party is down."), ("up", "Foes are on")],
)
def test_the_gm_of_a_beaten_party_is_not_told_to_start_a_fight(other, begins):
    play = Arena().hero(hp=0, condition="defeated").hero("Bo", condition=other).foe()
    assert GAME.board(play.view()).headline.startswith(begins)


@pytest.mark.parametrize("condition", ["up", "dead"])
def test_only_the_living_are_offered_repairs_and_advancement(condition):
    play = Arena().hero(gold=500, condition=condition).hero("Tin", race="Robodroid", hp=1)
    labels = {offer.label for offer in offers_for(play, "Ann")}
    for label in ("Pay for repairs", "Take a second class", "Roll a mutation"):
        assert (label in labels) == (condition == "up")
