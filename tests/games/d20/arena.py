"""Small fights for the d20 tests."""

from critical_table.games.d20 import GAME
from tests.rules import Play

QUIET_TABLES = {
    "feats": [{"name": "Flourish"}],
    "fumbles": [{"name": "Oops", "low": 1, "high": 1}],
}


def arena(*, content=None, rules=(), heroes=("Ada",), class_="Warrior", start="start_fight", **foe):
    """Level 1 heroes with 20 health, Defense 14 and a d8, against a Beast: 100 health, AC 14, bite d8."""
    play = Play(GAME, content)
    for name in heroes:
        play.do(
            "build_hero", name=name, level=1, health=20, defense=14, weapon="Broadsword", **{"class": class_}
        )
    play.do("new_foe", **{"name": "Beast", "health": 100, "ac": 14, "bite": "d8", **foe})
    for rule, value in dict(rules).items():
        play.do("house_rule", rule=rule, value=value)
    if start:
        play.do(start)
    return play


def told(ctx, play, as_=None):
    return " | ".join(ctx.told(play.viewer(as_)))


def offers(play, name, as_=None):
    return {offer.label: offer for offer in GAME.card(play.view(as_), play[name]).offers}
