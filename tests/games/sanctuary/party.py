"""Small tables for the tests. The D12 is X,0,0,1,1,1,1,2,2,2,3,3."""

from critical_table.games.sanctuary import GAME
from critical_table.games.sanctuary.state import Held
from tests.rules import Play

HEROES = {
    "Briar": ("Warrior", "Gladiator"),
    "Lexa": ("Ranger", ""),
    "Azalia": ("Sorcerer", ""),
    "Jacqueline": ("Thief", "Spy"),
}
OGRE = {"name": "Ogre", "difficulty": 2, "health": 20, "attack": 2, "weakness": "A bad knee."}


def party(*names, content=None, **rules):
    """Briar and Lexa unless others are named, in their first episode."""
    content = {**(content or {}), "foes": [OGRE, *(content or {}).get("foes", [])]}
    play = Play(GAME, content)
    for rule, value in rules.items():
        play.do("house_rule", rule=rule, value=value)
    for name in names or ("Briar", "Lexa"):
        hero_class, background = HEROES[name]
        play.do("build_hero", name=name, hero_class=hero_class, background=background)
    play.do("begin_episode")
    return play


def fight(*names, foes=("Ogre",), first="heroes", **setup):
    """An Ogre rolls two dice: a target or a flame is 1 Wound, a skull 2."""
    play = party(*names, **setup)
    for foe in foes:
        play.do("add_foes", foe=foe)
    play.do("start_fight")
    if first:
        play.do("set_initiative", first=first)
    return play


def check(play, hero, skill, difficulty, *dice, answers=(), hero_token=False, **call):
    """Calls for an individual check and rolls it."""
    play.do("call_check", skill=skill, difficulty=difficulty, heroes=[hero], **call)
    return play.do("roll", as_=hero, dice=dice, answers=answers, hero_token=hero_token)


def group(play, skill, difficulty, *dice, **call):
    """Calls for a group check and rolls one die for each hero. Returns what the last roll told."""
    play.do("call_check", skill=skill, difficulty=difficulty, group=True, **call)
    for hero, die in zip(play.state.present(), dice, strict=True):
        ctx = play.do("roll", as_=hero.name, dice=[die])
    return " ".join(ctx.told())


def give(play, hero, *items):
    for item in items:
        play.do("give_equipment", hero=hero, item=item)


def teach(play, hero, ability, level=1):
    play[hero].abilities.append(Held(ability, level=level))


def skill_bonus(play, hero, skill):
    sheet = GAME.card(play.view(), play[hero])
    rows = next(panel.rows for panel in sheet.panels if panel.title == "Skills")
    return next(row.value.total for row in rows if row.label == skill)


def offered(play, hero):
    return [offer.label for offer in GAME.card(play.view(hero), play[hero]).offers]
