"""Spending gold: the shop, the item and potion makers, and self-improvement (W5 to W10)."""

from dataclasses import replace
from typing import Any, Literal

from critical_table.games.westerly.gear import (
    HIGHEST_LEVEL,
    LEGENDARY_ABOVE,
    Boosted,
    Item,
    Label,
    Level,
    Potion,
    item_price,
)
from critical_table.games.westerly.gold import receive, take_away
from critical_table.games.westerly.house_rules import Rules
from critical_table.games.westerly.kinds import ITEMS, POTIONS
from critical_table.games.westerly.moves import MOVES
from critical_table.games.westerly.readiness import require_awake
from critical_table.games.westerly.state import Ctx, Hero
from critical_table.games.westerly.traits import RANK_CAP, STAT_CAP, STATS, Skill, SkillKind, Words
from critical_table.kit import BadInput, Name, Refused, named

MOST_CARRIED = 60
IMPROVABLE = (*STATS, "damage", "fortitude")
ItemBonus = Literal[
    "damage", "armour", "fortitude", "strength", "smarts", "sneak", "smile", "skill_rank", "second_rank"
]


def pay(ctx: Ctx, hero: Hero, price: int, free: bool = False) -> None:
    """Only the Bartender can make something `free`."""
    if free:
        if not ctx.by_gm:
            raise Refused("Only the Bartender gives things away. Pay for it, or ask nicely.")
        return
    require_awake(hero)
    ctx.note("Costs {price} of {hero's} {gold} gold.", price=price, hero=hero, gold=hero.gold)
    if price > hero.gold:
        raise Refused(f"That costs {price} gold and {hero.name} has {hero.gold}. Choose something cheaper.")
    hero.gold -= price


def _acquire(ctx: Ctx, hero: Hero, thing: Item | Potion, price: int, free: bool) -> None:
    ctx.note("{effect}.", effect=thing.effect)
    if isinstance(thing, Item) and thing.modifiers > LEGENDARY_ABOVE:
        ctx.note("Beyond +5 in all, an item is legendary. Ask the Bartender first.", tone="warning")
    pay(ctx, hero, price, free)
    if not thing.name:
        raise BadInput("It needs a name. Type one.")
    if len(hero.items) + len(hero.potions) >= MOST_CARRIED:
        raise Refused(f"Nobody carries more than {MOST_CARRIED} things. Give some away first.")
    receive(hero, thing)
    how = "{hero:gets/get} {thing}" if free else "{hero:buys/buy} {thing} for {price} gold"
    ctx.tell("{hero} " + how + ": {effect}.", hero=hero, thing=thing.name, price=price, effect=thing.effect)


@MOVES.add("Buy an item", actor="hero")
def buy_item(ctx: Ctx, hero: Hero, item: Name, free: bool = False) -> None:
    chosen = ctx.content[ITEMS][item]
    _acquire(ctx, hero, chosen, chosen.price, free)


@MOVES.add("Buy a potion", actor="hero")
def buy_potion(ctx: Ctx, hero: Hero, potion: Name, free: bool = False) -> None:
    chosen = ctx.content[POTIONS][potion]
    _acquire(ctx, hero, chosen, chosen.price, free)


@MOVES.add("Have an item made", actor="hero")
def make_item(
    ctx: Ctx,
    hero: Hero,
    name: Label = "",
    strength: Level = 0,
    smarts: Level = 0,
    sneak: Level = 0,
    smile: Level = 0,
    damage: Level = 0,
    fortitude: Level = 0,
    armour: Level = 0,
    skill: Label = "",
    skill_rank: Level = 0,
    skill_kind: SkillKind = "help_self",
    second_skill: Label = "",
    second_rank: Level = 0,
    free: bool = False,
) -> None:
    fixed = (strength, smarts, sneak, smile, damage, fortitude, armour)
    item = Item(
        name.strip(), *fixed, skill.strip(), skill_rank, skill_kind, second_skill.strip(), second_rank
    )
    _acquire(ctx, hero, item, item.price, free)


@MOVES.add("Improve an item", actor="hero")
def improve_item(ctx: Ctx, hero: Hero, item: Name, bonus: ItemBonus = "damage", free: bool = False) -> None:
    """Add 1 to one of its bonuses."""
    old = named(item, hero.items, "item")
    raised: dict[str, Any] = {bonus: getattr(old, bonus) + 1}
    if raised[bonus] > HIGHEST_LEVEL:
        raise Refused("That bonus can go no higher. Improve another.")
    take_away(hero, old.name)
    _acquire(ctx, hero, replace(old, **raised), improvement_price(ctx.state.rules, old), free)


def improvement_price(rules: Rules, item: Item) -> int:
    return item_price(item.modifiers + 1) - (item.price if rules.upgrades == "difference" else 0)


@MOVES.add("Have a potion brewed", actor="hero")
def make_potion(
    ctx: Ctx,
    hero: Hero,
    name: Label = "",
    healing: Level = 0,
    boost: Level = 0,
    stat: Boosted = "strength",
    skill: Label = "",
    skill_kind: SkillKind = "help_self",
    magic: Words = "",
    habit: Label = "",
    habit_rank: Level = 3,
    free: bool = False,
) -> None:
    """Semicolons separate the effects in `magic`."""
    effects = tuple(each.strip()[:80] for each in magic.split(";") if each.strip())
    potion = Potion(
        name.strip(), healing, boost, stat, skill.strip(), skill_kind, effects, habit.strip(), habit_rank
    )
    if not potion.price:
        raise Refused("That is only a drink. Give it some healing, a boost or a magic effect.")
    _acquire(ctx, hero, potion, potion.price, free)


@MOVES.add("Train a stat or skill", actor="hero")
def train(ctx: Ctx, hero: Hero, what: Name, new_kind: SkillKind | None = None, free: bool = False) -> None:
    """With `new_kind`, `what` is a new skill."""
    pay(ctx, hero, ctx.state.rules.training_cost, free)
    if new_kind and what.casefold() not in (*IMPROVABLE, *(skill.name.casefold() for skill in hero.skills)):
        hero.skills.append(Skill(what, 0, new_kind))
    ctx.tell(
        "{hero} {hero:improves/improve}: {what} +1.", hero=hero, what=improve(ctx, hero, what), tone="good"
    )


def improve(ctx: Ctx, hero: Hero, what: str) -> str:
    """W5: +1 to any stat or skill. Returns its proper name."""
    capped, stat = ctx.state.rules.caps != "nothing", what.strip().casefold()
    if stat in IMPROVABLE:
        if capped and stat in STATS and getattr(hero, stat) >= STAT_CAP:
            raise Refused(f"No stat can be bought above {STAT_CAP}. Improve something else.")
        setattr(hero, stat, getattr(hero, stat) + 1)
        hero.bought_fortitude += stat == "fortitude"
        return stat.title()
    skill = named(what, hero.skills, "stat or skill")
    if capped and skill.rank >= RANK_CAP:
        raise Refused(f"No skill can be bought above {RANK_CAP}. Improve something else.")
    hero.skills[hero.skills.index(skill)] = replace(skill, rank=skill.rank + 1)
    return skill.name
