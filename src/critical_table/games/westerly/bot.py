"""Bots. A cautious one keeps its gold, boosts and habits for later; a reckless one spends them all."""

from collections.abc import Iterable
from itertools import accumulate

from critical_table.games.westerly.approach import Approach, best_skill, usual_gear
from critical_table.games.westerly.checks import tend
from critical_table.games.westerly.combat import strike
from critical_table.games.westerly.defence import Blow, menace
from critical_table.games.westerly.drinking import drink, knockout_from
from critical_table.games.westerly.knockouts import healed
from critical_table.games.westerly.rolling import EVEN, HIGHEST, LOWEST, TWO_D6
from critical_table.games.westerly.rounds import flee, hold, surrender
from critical_table.games.westerly.state import Ctx, Foe, Hero
from critical_table.games.westerly.traits import GOLD_HABIT

_THIRSTY_MARGIN = 5
_WORTH_HEALING = 2
_HARD = 6
_BLAST_CATCHES = 4
#: Throws of 2d6 that reach each Success Number.
_WAYS = dict(zip(range(HIGHEST, LOWEST - 1, -1), accumulate(reversed(TWO_D6.weights.values())), strict=True))


def take_turn(ctx: Ctx) -> None:
    figure = ctx.state.figure(ctx.state.fight.current)
    if isinstance(figure, Hero):
        if not (figure.potions and _drink(ctx, figure)) and not _rescue(ctx, figure):
            _attack(ctx, figure)
    elif figure:
        _foe_turn(ctx, figure)


def weakest_monster(foes: Iterable[Foe]) -> Foe | None:
    """The one closest to death, of those in sight if there are any."""
    best = None
    for foe in foes:
        if foe.fate or foe.role == "friend":
            continue
        if best is None or (best.hidden if best.hidden != foe.hidden else foe.fortitude < best.fortitude):
            best = foe
    return best


def usual_attack(hero: Hero, foe: Foe | None) -> Approach:
    """The best stat and fighting skill, with the skill where it does most against this foe."""
    stat, skill = hero.best_stat, best_skill(hero, "hurt_others") or best_skill(hero, "cheat")
    approach = Approach(stat, skill, usual_gear(hero, "hurt_others"))
    if skill and foe:
        needed, damage = EVEN + foe.be_hit - getattr(hero, stat), hero.damage
        for bonus in approach.gear:
            if bonus.on == "damage":
                damage += bonus.amount
            elif bonus.on in (stat, "skill"):
                needed -= bonus.amount
        aimed = _ways(needed - skill.rank) * min(damage, foe.fortitude)
        if _ways(needed) * min(damage + skill.rank, foe.fortitude) > aimed:
            approach.skill_to = "damage"
    return approach


def _ways(needed: int) -> int:
    return _WAYS.get(needed) or _WAYS[LOWEST if needed < LOWEST else HIGHEST]


def _attack(ctx: Ctx, hero: Hero) -> None:
    foe = weakest_monster(ctx.state.foes.values())
    if foe is None:
        hold(ctx, hero)
        return
    approach = usual_attack(hero, foe)
    if ctx.reckless and EVEN + foe.be_hit - getattr(hero, approach.stat) >= _HARD:
        approach.habits = [habit for habit in hero.fresh_habits if habit != GOLD_HABIT or foe.gold][:1]
    strike(ctx, hero, [foe], approach)


def _drink(ctx: Ctx, hero: Hero) -> bool:
    hurt = hero.fortitude - hero.ac <= _THIRSTY_MARGIN
    if not (hurt or ctx.reckless):
        return False
    for potion in hero.potions:
        if hurt:
            wanted = potion.heals > potion.ac
        else:
            wanted = bool(potion.boost) and not potion.skill and potion.stat in (hero.best_stat, "damage")
        if wanted and not knockout_from(ctx.state.rules, hero, potion):
            drink(ctx, hero, potion.name)
            return True
    return False


def _rescue(ctx: Ctx, hero: Hero) -> bool:
    """Heal a fallen friend, if one success would have them up again."""
    skill = best_skill(hero, "help_others") if ctx.state.fight.downed else None
    if skill is None or skill.rank < _WORTH_HEALING:
        return False
    for patient in ctx.state.heroes.values():
        if patient.out and healed(ctx.state.rules, patient, skill.rank) > max(patient.ac, patient.fortitude):
            tend(ctx, hero, patient, Approach(hero.best_stat, skill, usual_gear(hero, "help_others")))
            return True
    return False


def _foe_turn(ctx: Ctx, foe: Foe) -> None:
    if foe.frightened and foe.role == "monster":
        foe.frightened = False
        ctx.pick((flee, surrender, hold))(ctx, foe)
        return
    targets: list[Hero | Foe]
    if foe.role == "friend":
        monster = weakest_monster(ctx.state.foes.values())
        targets = [monster] if monster else []
    else:
        targets = [hero for hero in ctx.state.heroes.values() if not (hero.out or hero.fate)]
    if not targets:
        hold(ctx, foe)
        return
    caught = min(len(targets), _BLAST_CATCHES) if foe.area else 1
    first = ctx.draw(len(targets)) if len(targets) > caught else 0
    menace(ctx, foe, [targets[first - step] for step in range(caught)], Blow(foe.against))
