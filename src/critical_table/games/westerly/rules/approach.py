"""What a hero brings to a roll, and the To Hit and Damage that it adds up to (W7, W11, W13, W19, W20, W23)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from critical_table.games.westerly.rules.gear import Bonus
from critical_table.games.westerly.rules.house_rules import Rules
from critical_table.games.westerly.rules.traits import RANK_CAP, STAT_CAP, STATS, Habit, Skill, StatName
from critical_table.games.westerly.state import Aid, Ctx, Hero, World
from critical_table.kit import Refused, Sum, derived, named, unknown

Use = Literal["to_hit", "damage"]
Names = Sequence[str]


@dataclass(slots=True)
class Approach:
    stat: StatName
    skill: Skill | None = None
    gear: Sequence[Bonus] = ()
    habits: Sequence[Habit] = ()
    hindrances: Sequence[Habit] = ()
    skill_to: Use = "to_hit"
    habits_to: Use = "to_hit"
    help_to: Use = "to_hit"
    lent: Aid | None = None
    #: The player is not told the Success Number.
    blind: bool = False
    #: The Bartender rolls it, and the player is told nothing.
    secret: bool = False


def read_approach(
    ctx: Ctx, hero: Hero, stat: StatName | None, skill: str | None, habits: Names, hinder: Names, gear: Names
) -> Approach:
    """The approach that these names describe."""
    helpful = [named(name, hero.all_habits, "habit") for name in habits]
    hindrances = [named(name, hero.all_habits, "habit") for name in hinder]
    once = hindrances if ctx.state.rules.habit_penalties == "once" else []
    for habit in (*helpful, *once):
        require_fresh(hero, habit)
    best_first = sorted(hero.all_skills, key=lambda each: -each.rank)
    return Approach(
        stat or hero.best_stat,
        named(skill, best_first, "skill") if skill else None,
        find_gear(hero, gear),
        list(dict.fromkeys(helpful)),
        list(dict.fromkeys(hindrances)),
    )


def require_fresh(hero: Hero, habit: Habit) -> None:
    if habit.name in hero.used_habits:
        raise Refused(
            f"A habit counts once per encounter, and {habit.name} has had its turn. "
            "Leave it out until the encounter ends."
        )


def find_gear(hero: Hero, names: Names) -> list[Bonus]:
    """The bonuses with these names. The bare name of an item or potion means all of its bonuses."""
    bonuses = hero.bonuses
    known = {word.casefold() for bonus in bonuses for word in (bonus.name, bonus.source)}
    wanted = {name.strip().casefold() for name in names}
    for name in names:
        if name.strip().casefold() not in known:
            raise unknown("item or potion at work called", name, [bonus.name for bonus in bonuses])
    return [each for each in bonuses if each.name.casefold() in wanted or each.source.casefold() in wanted]


def usual_gear(hero: Hero, kind: str = "") -> list[Bonus]:
    """What needs no arguing for: every fixed bonus, and the item skills of this kind."""
    return [bonus for bonus in hero.bonuses if bonus.on != "skill" or bonus.kind == kind]


def best_skill(hero: Hero, *kinds: str) -> Skill | None:
    """The highest-ranked of the hero's own skills of these kinds."""
    best = None
    for skill in hero.skills:
        if skill.kind in kinds and (best is None or skill.rank > best.rank):
            best = skill
    return best


def stacked(rules: Rules, bonuses: list[Bonus]) -> list[Bonus]:
    """The bonuses to one number that count together."""
    if rules.items_stack:
        return bonuses
    items = sorted((bonus for bonus in bonuses if not bonus.drunk), key=lambda bonus: -bonus.amount)
    return [bonus for bonus in bonuses if bonus.drunk or bonus.source == items[0].source]


def add_gear(total: Sum, rules: Rules, bonuses: Sequence[Bonus], on: str) -> Sum:
    for bonus in stacked(rules, [bonus for bonus in bonuses if bonus.on == on]) if bonuses else ():
        total.add(bonus.source, bonus.amount)
    return total


def gather(ctx: Ctx, hero: Hero, approach: Approach, be_hit: int) -> None:
    """Bring in what others have put on this roll: the Bartender's penalties and an ally's help."""
    if approach.secret:
        return
    if hero.imposed:
        imposed = [habit for habit in hero.all_habits if habit.name in hero.imposed]
        approach.hindrances = list(dict.fromkeys([*approach.hindrances, *imposed]))
    if approach.hindrances:
        approach.habits = [habit for habit in approach.habits if habit not in approach.hindrances]
    if len(hero.aid) > 1:
        ctx.note("Several helpers get in each other's way: no bonus.", tone="warning")
    elif hero.aid and hero.aid[0].rank:
        aid = hero.aid[0]
        if aid.be_hit >= be_hit:
            lend(ctx.state.rules, approach, aid)
        elif not approach.blind:
            wasted = "The help was for something easier, and does not count here."
            ctx.note(wasted, tone="warning")
            ctx.tell(wasted, tone="detail")


def lend(rules: Rules, approach: Approach, aid: Aid) -> None:
    if rules.help_stacks or approach.skill is None:
        approach.lent = aid
    elif approach.skill.rank < aid.rank:
        approach.skill, approach.lent = None, aid


def _at_work(hero: Hero, gear: Sequence[Bonus]) -> Sequence[Bonus]:
    """The gear that was claimed, and every boost whether or not it was."""
    return [bonus for bonus in gear if not bonus.is_boost] + hero.boosts


def to_hit(world: World, hero: Hero, approach: Approach) -> Sum:
    total = rating(world, hero, approach)
    return total.copy().add_all(hero.modifiers("to_hit")) if hero.effects else total


def rating(world: World, hero: Hero, approach: Approach) -> Sum:
    """A stat with all that the approach adds to it, in attack or in defence. Copy it before adding more."""
    total = _own_rating(world, hero, approach.stat, approach.skill_to, approach.skill, approach.gear)
    if approach.hindrances or approach.habits or approach.lent:
        total = total.copy()
        for habit in approach.hindrances:
            total.sub(habit.name, habit.rank)
        _add_habits_and_help(total, approach, "to_hit")
    return total


@derived(*STATS, "drunk", rules=("items_stack", "caps"))
def _own_rating(
    world: World, hero: Hero, stat: StatName, skill_to: Use, skill: Skill | None, gear: Sequence[Bonus]
) -> Sum:
    rules = world.state.rules
    base: int = getattr(hero, stat)
    total = Sum(base, stat.title())
    rank = skill.rank if skill and skill_to == "to_hit" else 0
    if skill:
        total.add(skill.name, rank)
    # A potion's skill may be the one skill or a bonus on top of it, but not both.
    usable = [
        bonus
        for bonus in _at_work(hero, gear)
        if bonus.on == stat
        or (bonus.on == "skill" and not (skill and bonus.drunk and bonus.what == skill.name))
    ]
    counted = stacked(rules, usable)
    for bonus in counted:
        total.add(bonus.source, bonus.amount)
    if rules.caps == "everything":
        for on, own, cap in ((stat, base, STAT_CAP), ("skill", rank, RANK_CAP)):
            extra = sum(bonus.amount for bonus in counted if bonus.on == on)
            total.sub(f"cap of {cap}", min(extra, max(0, own + extra - cap)))
    return total


def damage(world: World, hero: Hero, approach: Approach) -> Sum:
    """Copy it before adding more."""
    total = _own_damage(world, hero, approach.skill_to, approach.skill, approach.gear)
    if approach.habits or approach.lent or hero.effects:
        total = _add_habits_and_help(total.copy(), approach, "damage").add_all(hero.modifiers("damage"))
    return total


@derived("damage", "drunk", rules=("items_stack",))
def _own_damage(world: World, hero: Hero, skill_to: Use, skill: Skill | None, gear: Sequence[Bonus]) -> Sum:
    total = Sum(hero.damage, "Damage")
    if skill and skill_to == "damage":
        total.add(skill.name, skill.rank)
    return add_gear(total, world.state.rules, _at_work(hero, gear), "damage")


def _add_habits_and_help(total: Sum, approach: Approach, use: Use) -> Sum:
    if approach.habits_to == use:
        for habit in approach.habits:
            total.add(habit.name, habit.rank)
    if approach.lent and approach.help_to == use:
        total.add(f"help from {approach.lent.skill}", approach.lent.rank)
    return total
