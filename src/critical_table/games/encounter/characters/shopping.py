"""Money and equipment: buying, wearing, handing over and the state of the market."""

from collections.abc import Sequence
from typing import Annotated, Literal

from critical_table.games.encounter.kinds import (
    ARMOUR,
    GEAR,
    RACES,
    WEAPONS,
    Item,
    all_items,
    choose_item,
    wares,
)
from critical_table.games.encounter.rules.arms import promise, too_much
from critical_table.games.encounter.rules.entries import Armour, Gear, Weapon
from critical_table.games.encounter.rules.nature import nature
from critical_table.games.encounter.rules.percentile import PASS_FAIL, succeeds, verdict
from critical_table.games.encounter.rules.scores import odds, strength_short, worn
from critical_table.games.encounter.rules.turns import require_peace
from critical_table.games.encounter.state import Ctx, Hero
from critical_table.kit import Actions, Count, Name, Refused, Sum, between, find, gm_weighs, named

MOVES = Actions()
Several = Annotated[int, between(1, 50)]
Counter = Literal["weapons", "armour", "gear"]
_SOLD_AT: dict[Counter, type] = {"weapons": Weapon, "armour": Armour, "gear": Gear}
_KIT_AMMUNITION = 5


def credits_of(gold: float) -> str:
    return f"{gold:,.2f}".removesuffix(".00")


def pay(ctx: Ctx, hero: Hero, cost: float) -> None:
    left = round(hero.gold - cost, 2)
    ctx.note("Costs {cost} GC of {gold}.", cost=credits_of(cost), gold=credits_of(hero.gold))
    if left < 0:
        raise Refused(
            f"That costs {credits_of(cost)} GC, which is {credits_of(-left)} too many. Choose less."
        )
    hero.gold = left


def take(ctx: Ctx, hero: Hero, item: Item) -> None:
    if isinstance(item, Weapon):
        hero.weapons.append(item.name)
    elif isinstance(item, Armour) and not _clashes(ctx, hero, item) and (ctx.by_gm or not ctx.state.fight.on):
        hero.armour.append(item.name)
        _warn_of_weight(ctx, hero, item)
    else:
        hero.gear.append(item.name)


def _warn_of_weight(ctx: Ctx, hero: Hero, piece: Armour, *, beforehand: bool = False) -> None:
    if short := strength_short(ctx, hero, piece):
        told = '{piece} needs {short} more STR than {hero} {hero:has/have}: −{penalty} to hit, and {inches}" slower.'
        facts = {"piece": piece.name, "short": short, "penalty": 3 * short, "inches": f"{short / 2:g}"}
        if beforehand:
            ctx.note(told, tone="warning", hero=hero, **facts)
        else:
            ctx.tell(told, to=None, about=None, tone="warning", hero=hero, **facts)


def _clashes(ctx: Ctx, hero: Hero, piece: Armour) -> list[Armour]:
    """One suit and one shield at a time, and no two of the same energy armour."""
    return [each for each in worn(ctx, hero) if each == piece or each.type == piece.type != "energy"]


@MOVES.add("Buy", actor="hero")
def buy(ctx: Ctx, hero: Hero, item: Name, count: Several = 1, kind: Counter | None = None) -> None:
    """Armour is put on if there is room for it. A missile weapon comes with ammunition for one battle.

    `kind` tells apart things of one name.
    """
    require_peace(ctx, "shopping")
    stock = all_items(ctx) if ctx.by_gm else wares(ctx)
    stock = [each for each in stock if not kind or isinstance(each, _SOLD_AT[kind])]
    _buy(ctx, hero, named(item, stock, "item"), count)


def _buy(ctx: Ctx, hero: Hero, chosen: Item, count: int = 1) -> None:
    if not ctx.state.allows(chosen.name):
        raise Refused(f"The Journey Master has ruled out {chosen.name}. Choose something else.")
    if isinstance(chosen, Weapon) and too_much(ctx, hero, chosen):
        ctx.note("Too much weapon for a non-warrior of this level: −25 to hit.", tone="warning")
    if isinstance(chosen, Armour) and chosen.type == "suit" and nature(ctx, hero).unclothed:
        ctx.note("This race attacks at −20 in a suit of armour.", tone="warning")
    if isinstance(chosen, Armour):
        _warn_of_weight(ctx, hero, chosen, beforehand=True)
    pay(ctx, hero, chosen.price * count)
    _receive(ctx, hero, chosen, count)


@MOVES.add("Give an item")
def give_item(ctx: Ctx, hero: Hero, item: Name, count: Several = 1) -> None:
    """Loot, free of charge. A name that no catalogue has is carried as plain gear."""
    _receive(ctx, hero, find(item, all_items(ctx)) or Gear(item), count)


def _receive(ctx: Ctx, hero: Hero, item: Item, count: int) -> None:
    told = "{hero} {hero:gets/get} {item}" + (" ×{count}." if count > 1 else ".")
    ctx.tell(told, hero=hero, item=item.name, count=count)
    for _ in range(count):
        take(ctx, hero, item)
    if isinstance(item, Weapon) and item.needs_ammunition:
        hero.ammunition[item.name] = hero.ammunition.get(item.name, 0) + count


@MOVES.add("Buy ammunition", actor="hero")
def buy_ammunition(ctx: Ctx, hero: Hero, weapon: Name, battles: Several = 1) -> None:
    require_peace(ctx, "shopping")
    chosen = choose_item(ctx, named(weapon, hero.weapons, "weapon carried"))
    if not (isinstance(chosen, Weapon) and chosen.needs_ammunition):
        raise Refused(f"{chosen.name} needs no ammunition. Choose a missile weapon.")
    wish = "stock {weapon}, which has no price, with free ammunition for {battles:battle/battles}"
    if chosen.price or gm_weighs(
        ctx, hero, "stretch" if battles == 1 else "beyond", wish, weapon=chosen.name, battles=battles
    ):
        _stock(ctx, hero, chosen, battles)


def _stock(ctx: Ctx, hero: Hero, chosen: Weapon, battles: int) -> None:
    pay(ctx, hero, chosen.price * battles / 100)
    hero.ammunition[chosen.name] = hero.ammunition.get(chosen.name, 0) + battles
    told = "{hero} {hero:stocks/stock} {weapon} for {battles:more battle/more battles}."
    ctx.tell(told, hero=hero, weapon=chosen.name, battles=battles)


@MOVES.add("Buy a starting kit", actor="hero")
def outfit(ctx: Ctx, hero: Hero) -> None:
    require_peace(ctx, "shopping")
    buy_kit(ctx, hero)


def buy_kit(ctx: Ctx, hero: Hero) -> None:
    """Sensible weapons, armour and a remedy for whatever the hero lacks, each for a part of the money left."""
    born, before = nature(ctx, hero), hero.gold

    def affordable(item: Item, share: float) -> bool:
        return 0 < item.price <= hero.gold * share and ctx.state.allows(item.name)

    owned = [each for each in ctx.content[WEAPONS].every if each.name in hero.weapons]
    for missile in (False, True):
        if (missile and hero.career("warlock")) or any(bool(each.long) == missile for each in owned):
            continue
        stock = [
            each for each in ctx.content[WEAPONS] if bool(each.long) == missile and affordable(each, 0.4)
        ]
        stock = [each for each in stock if not too_much(ctx, hero, each) and not each.magical]
        if stock:
            best = max(stock, key=lambda each: (not each.thrown, promise(ctx, hero, each), -each.price))
            _buy(ctx, hero, best)
            if best.needs_ammunition:
                _stock(ctx, hero, best, _KIT_AMMUNITION - 1)
    strength = odds(ctx, hero, "str").total + born.levels.get("warrior", 0)
    unsuited = born.unclothed or hero.career("warlock") or hero.career("doxy")
    stock_armour = [
        each
        for each in ctx.content[ARMOUR]
        if affordable(each, 0.8) and each.strength <= strength and not (each.type == "suit" and unsuited)
    ]
    if stock_armour and not hero.armour:
        _buy(ctx, hero, max(stock_armour, key=lambda each: (each.stops != "energy", each.save)))
    remedies = [each for each in ctx.content[GEAR] if each.heals and affordable(each, 0.8)]
    if remedies and not born.robot and not any(each.name in hero.gear for each in remedies):
        _buy(ctx, hero, min(remedies, key=lambda each: each.price))
    told = "{hero} {hero:spends/spend} {spent} GC on a kit, leaving {gold}."
    ctx.tell(told, hero=hero, spent=credits_of(before - hero.gold), gold=credits_of(hero.gold))


@MOVES.add("Put on or take off armour", actor="hero")
def wear(ctx: Ctx, hero: Hero, item: Name, on: bool = True) -> None:
    require_peace(ctx, "changing armour")
    name = named(item, hero.gear, "spare armour") if on else named(item, hero.armour, "armour worn")
    if on:
        piece = ctx.content[ARMOUR][name]
        for old in [each.name.casefold() for each in _clashes(ctx, hero, piece)]:
            wear(ctx, hero, old, on=False)
    (hero.gear if on else hero.armour).remove(name)
    (hero.armour if on else hero.gear).append(name)
    told = "{hero} {hero:puts/put} on {item}." if on else "{hero} {hero:takes/take} off {item}."
    ctx.tell(told, hero=hero, item=name)
    if on:
        _warn_of_weight(ctx, hero, piece)


@MOVES.add("Dress or undress", actor="hero")
def dress(ctx: Ctx, hero: Hero, clothed: bool) -> None:
    hero.clothed = clothed
    ctx.tell(
        "{hero} {hero:is/are} in clothes." if clothed else "{hero} {hero:wears/wear} only fur.", hero=hero
    )


@MOVES.add("Sell, drop or hand over", actor="hero")
def part_with(
    ctx: Ctx, hero: Hero, item: Name, price: Count = 0, to: Hero | None = None, kind: Counter | None = None
) -> None:
    """A `price` needs the Journey Master's yes. Handing it `to` a friend is free.

    `kind` tells apart things of one name: armour that is worn is "armour", and a spare suit is "gear".
    """
    holds = {"gear": hero.gear, "weapons": hero.weapons, "armour": hero.armour}
    places = [holds[kind]] if kind else list(holds.values())
    name = named(item, [each for place in places for each in place], "item carried")
    place = next(each for each in places if name in each)
    if place is hero.armour and not ctx.by_gm:
        require_peace(ctx, "changing armour")
    shapes = Weapon if place is hero.weapons else Armour if place is hero.armour else (Gear, Armour)
    known = find(name, [each for each in all_items(ctx) if isinstance(each, shapes)])
    if price and not to:
        wish = "sell {item} for {price} GC" + (" (it costs {new} GC new)" if known and known.price else "")
        if not gm_weighs(
            ctx,
            hero,
            "routine" if known and 2 * price <= known.price else "beyond",
            wish,
            item=name,
            price=f"{price:,}",
            new=known.price if known else 0,
        ):
            return
    place.remove(name)
    if to:
        if known:
            take(ctx, to, known)
        else:
            to.gear.append(name)
        if name in hero.ammunition and name not in hero.weapons:
            to.ammunition[name] = to.ammunition.get(name, 0) + hero.ammunition.pop(name)
        ctx.tell("{hero} {hero:hands/hand} {item} to {friend}.", hero=hero, item=name, friend=to)
    else:
        hero.gold = round(hero.gold + price, 2)
        told = (
            "{hero} {hero:sells/sell} {item} for {price} GC." if price else "{hero} {hero:drops/drop} {item}."
        )
        ctx.tell(told, hero=hero, item=name, price=price)


@MOVES.add("Pay", actor="hero")
def spend_gold(ctx: Ctx, hero: Hero, gold: Count, to: Hero | None = None) -> None:
    pay(ctx, hero, gold)
    if to:
        to.gold = round(to.gold + gold, 2)
    ctx.tell(
        "{hero} {hero:pays/pay} {gold} GC" + (" to {friend}." if to else "."), hero=hero, gold=gold, friend=to
    )


@MOVES.add("Give money")
def give_gold(ctx: Ctx, gold: Count, heroes: Sequence[Hero] = ()) -> None:
    """Shared among `heroes`, or among everyone alive. Money earns no experience."""
    sharers = list(heroes) or ctx.state.living()
    for hero in sharers:
        hero.gold = round(hero.gold + gold / len(sharers), 2)
    told = "{gold} GC for {heroes}" + (" to share." if len(sharers) > 1 else ".")
    ctx.tell(told, gold=gold, heroes=sharers, tone="good")


@MOVES.add("Roll Lemon or Army odds", outcomes=PASS_FAIL)
def market(ctx: Ctx, item: Name, chance: Literal["army", "lemon"] = "army", modifier: int = 0) -> None:
    chosen = choose_item(ctx, item)
    total = Sum(getattr(chosen, chance), chosen.name).add("this world", modifier)
    found = verdict(
        ctx, succeeds(ctx, ctx.explain(f"{chance.title()} odds", total), None, f"{chance.title()} odds")
    )
    if chance == "army":
        ctx.tell(
            "{item}: " + ("there are dozens to be had today." if found else "no bulk stock today."),
            item=chosen.name,
        )
    else:
        ctx.tell("{item}: " + ("this one is a lemon." if found else "this one is sound."), item=chosen.name)


@MOVES.add("Limit races and weapons")
def restrict(ctx: Ctx, banned: Sequence[Name] = ()) -> None:
    """What new characters and shoppers may not have: races, items, or "Mutations"."""
    known = [
        "Mutations",
        *(race.name for race in ctx.content[RACES]),
        *(item.name for item in all_items(ctx)),
    ]
    ctx.state.banned = [named(name, known, "race or item") for name in banned]
    if not any(ctx.state.allows(race.name) for race in ctx.content[RACES]):
        raise Refused("That leaves no race to play. Allow at least one.")
    ctx.tell(
        "Ruled out: {banned}." if banned else "Every race and weapon is allowed.", banned=ctx.state.banned
    )
