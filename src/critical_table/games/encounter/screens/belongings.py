"""A hero's weapons, armour, gear and money, and the shop."""

from collections import Counter
from typing import Any

from critical_table.engine.sharing import shared
from critical_table.games.encounter.characters import shopping
from critical_table.games.encounter.kinds import ARMOUR, GEAR, WEAPONS, find_weapon, invented_weapons
from critical_table.games.encounter.rules.arms import arms, attack_ability, attack_odds, damage_bonus
from critical_table.games.encounter.rules.combat import retrieve
from critical_table.games.encounter.rules.entries import Weapon
from critical_table.games.encounter.rules.nature import nature
from critical_table.games.encounter.rules.rest import REPAIR_PRICE, repair, use_item
from critical_table.games.encounter.rules.scores import full_hp, is_robot, worn
from critical_table.games.encounter.rules.turns import able
from critical_table.games.encounter.screens.forms import is_due
from critical_table.games.encounter.screens.parts import friends, move_row
from critical_table.games.encounter.state import Hero, State, Unit
from critical_table.kit import Browse, Field, Kind, Number, Offer, Option, Panel, Pick, Row, View, Write

_SHOP = "Shop"
_COUNTERS: dict[str, Kind[Any]] = {"Buy a weapon": WEAPONS, "Buy armour": ARMOUR, "Buy gear": GEAR}


def _to_a_friend(view: View[State], hero: Hero) -> list[Field]:
    others = [each for each in view.state.living() if each is not hero]
    return [Pick("to", "To a friend", others, optional=True)] if others else []


def _parting_fields(view: View[State], hero: Hero) -> list[Field]:
    price = Number("price", "Sold for (GC)", 0, 0, 100_000, 5, hint="The price needs approval.")
    return [price, *_to_a_friend(view, hero)]


def _weapon_row(view: View[State], hero: Hero, weapon: Weapon) -> Row:
    missile = not weapon.melee
    key = attack_ability(hero, weapon, missile=missile)
    bonus = damage_bonus(view, hero, weapon, missile=missile).total
    notes = [
        weapon.use,
        f"{bonus:+} damage" if bonus else "",
        "thrown, not picked up" * (weapon.name in hero.thrown),
    ]
    if weapon.thrown:
        throw = attack_odds(view, hero, weapon, attack_ability(hero, weapon, missile=True))
        notes.append(f"{throw.total}% to throw")
    offers = []
    if weapon.needs_ammunition:
        notes.append(f"ammunition for {hero.ammunition.get(weapon.name, 0)} more battles")
        if not view.state.fight.on and hero.gold >= weapon.price / 100:
            args, fields = {"hero": hero.id, "weapon": weapon.name}, [Number("battles", "Battles", 1, 1, 50)]
            offers.append(Offer(shopping.buy_ammunition, "Buy ammunition", args, fields, "coin"))
    if weapon.name in hero.gear and weapon.name in hero.weapons:
        args = {"hero": hero.id, "item": weapon.name, "kind": "weapons"}
        offers.append(Offer(shopping.part_with, "Part with it", args, _parting_fields(view, hero)))
    ours = view.content[WEAPONS].find(weapon.name) and view.content[WEAPONS].is_stand_in(weapon.name)
    return Row(
        weapon.name,
        attack_odds(view, hero, weapon, key),
        "%",
        "; ".join(filter(None, notes)),
        "wand" if weapon.magical else "bow" if missile else "sword",
        stand_in=bool(ours) or key in nature(view, hero).stand_ins,
        offers=offers,
    )


def arms_panel(view: View[State], hero: Hero) -> Panel:
    carried = filter(None, (find_weapon(view, name) for name in hero.weapons))
    rows = [_weapon_row(view, hero, weapon) for weapon in dict.fromkeys([*carried, *arms(view, hero)])]
    for piece in worn(view, hero):
        args = {"hero": hero.id, "item": piece.name, "on": False}
        offers = [] if view.state.fight.on else [Offer(shopping.wear, "Take off", args)]
        if offers and piece.name in hero.gear:  # The list of belongings means the spare one.
            args = {"hero": hero.id, "item": piece.name, "kind": "armour"}
            offers.append(Offer(shopping.part_with, "Part with it", args, _parting_fields(view, hero)))
        ours = view.content[ARMOUR].is_stand_in(piece.name)
        detail = f"Survival {piece.survival}%, against {piece.against}"
        rows.append(Row(piece.name, piece.save, "% save", detail, "shield", stand_in=ours, offers=offers))
    return Panel("Arms and armour", [*rows, move_row(view, hero)], icon="sword")


def gear_panel(view: View[State], hero: Hero) -> Panel:
    who, rows = {"hero": hero.id}, []
    unlisted = [name for name in hero.weapons if not find_weapon(view, name)]
    for name, count in Counter([*hero.gear, *unlisted]).items():
        gear, spare = view.content[GEAR].find(name), view.content[ARMOUR].find(name)
        entry, shelf = (gear, view.content[GEAR]) if gear else (spare, view.content[ARMOUR])
        wearable = spare and name in hero.gear and not view.state.fight.on
        offers = [Offer(shopping.wear, "Put on", {**who, "item": name})] if wearable else []
        ours = bool(entry) and shelf.is_stand_in(name)
        rows.append(
            Row(
                name,
                f"×{count}" * (count > 1),
                "",
                entry.summary if entry else "",
                stand_in=ours,
                offers=offers,
            )
        )
    to = _to_a_friend(view, hero)
    offers = [
        Offer(shopping.spend_gold, "Pay", who, [Number("gold", "GC", 0, 0, int(hero.gold), 5), *to], "coin")
    ]
    if owned := dict.fromkeys([*hero.gear, *hero.weapons, *(() if view.state.fight.on else hero.armour)]):
        things = [
            Option(name, name + " (spare)" * (name in hero.gear and name in hero.armour)) for name in owned
        ]
        fields = [Pick("item", "What", things), *_parting_fields(view, hero)]
        offers.append(Offer(shopping.part_with, "Sell, drop or hand over", who, fields, "swap"))
    if nature(view, hero).unclothed:
        offers.append(
            Offer(
                shopping.dress, "Undress" if hero.clothed else "Dress", {**who, "clothed": not hero.clothed}
            )
        )
    if view.gm:
        offers.append(
            Offer(shopping.give_item, "Give loot", who, [Write("item", "What", "Healing Tonic")], "bag")
        )
    return Panel("Gear", rows, f"{shopping.credits_of(hero.gold)} Gold Credits.", offers, "bag")


def shop_offers(view: View[State], hero: Hero) -> list[Offer]:
    if view.state.fight.on or hero.condition == "dead":
        return []
    who, offers = {"hero": hero.id}, []
    for label, kind in _COUNTERS.items():
        stock = [
            each
            for each in view.content[kind].offered
            if each.price <= hero.gold and view.state.allows(each.name)
        ]
        if stock:
            fields = [
                Browse("item", "What", kind, stock[0].name),
                Number("count", "How many", 1, 1, 50, more=True),
            ]
            offers.append(
                Offer(
                    shopping.buy, label, {**who, "kind": kind.name}, fields, "coin", group=_SHOP, submit="Buy"
                )
            )
    affordable = [each.name for each in invented_weapons(view) if 0 < each.price <= hero.gold]
    if invented := list(filter(view.state.allows, affordable)):
        offers.append(
            Offer(
                shopping.buy, "Buy an invention", who, [Pick("item", "What", invented)], "coin", group=_SHOP
            )
        )
    bare = not hero.weapons
    kit = Offer(
        shopping.outfit, "Buy a starting kit", who, icon="bag", primary=bare, group="" if bare else _SHOP
    )
    return [*offers, kit] if not (hero.weapons and hero.armour) else offers


@shared
def _hurt(view: View[State]) -> frozenset[Unit]:
    return frozenset(each for each in view.state.figures() if each.hp < full_hp(view, each))


def care_offers(view: View[State], hero: Hero) -> list[Offer]:
    state, who, offers = view.state, {"hero": hero.id}, []
    hurt = sorted(filter(_hurt(view).__contains__, state.heroes.values()), key=lambda each: each.hp)
    free = hero.condition != "dead" and (not state.fight.on or is_due(view, hero))
    living = [
        each for each in filter(_hurt(view).__contains__, friends(view, hero)) if not is_robot(view, each)
    ]
    patients = sorted(filter(view.knows, living), key=lambda each: each.hp)
    remedies = [
        name for name in dict.fromkeys(hero.gear) if (gear := view.content[GEAR].find(name)) and gear.heals
    ]
    if free and patients and remedies and (able(hero) or not state.fight.on):
        fields = [Pick("item", "Remedy", remedies), Pick("target", "For", patients)]
        offers.append(Offer(use_item, "Use a remedy", who, fields, "potion"))
    robots = [each for each in hurt if is_robot(view, each)]
    rebuilding = view.gm and hero in robots
    if robots and (free or rebuilding) and not state.fight.on and hero.gold >= REPAIR_PRICE:
        price = Number(
            "price",
            "GC for each hit point",
            REPAIR_PRICE,
            0,
            1000,
            hint="A stand-in; another price needs approval.",
        )
        group = "" if hero in robots else _SHOP
        offers.append(
            Offer(repair, "Pay for repairs", who, [Pick("robot", "For", robots), price], "gear", group=group)
        )
    if hero.thrown and free and able(hero):
        offers.append(Offer(retrieve, "Pick up thrown weapons", who, icon="hand"))
    return offers
