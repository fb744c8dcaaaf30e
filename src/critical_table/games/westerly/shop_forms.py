"""The forms for spending gold and handing things over."""

from collections.abc import Callable
from functools import cache

from critical_table.games.westerly import gold, shop
from critical_table.games.westerly.gear import Item, Potion
from critical_table.games.westerly.kinds import ITEMS, POTIONS
from critical_table.games.westerly.roll_forms import STAT_OPTIONS, Table
from critical_table.games.westerly.state import Foe, Hero
from critical_table.games.westerly.traits import RANK_CAP, SKILL_KINDS, STAT_CAP, STATS
from critical_table.kit import Browse, Field, Icon, Number, Offer, Option, Pick, Toggle, Write

KIND_OPTIONS = [Option(kind, label) for kind, label in SKILL_KINDS.items()]
_SHOP = "Shop"


def _on_the_house(view: Table, hero: Hero, price: int) -> list[Field]:
    return [Toggle("free", "On the house", bool(hero.out) or price > hero.gold)] if view.gm else []


def shop_offers(view: Table, hero: Hero) -> list[Offer]:
    """A player is offered only what the purse can cover."""
    offers = []

    def sell(move: Callable[..., None], label: str, fields: list[Field], icon: Icon, price: int) -> None:
        if view.gm or (price <= hero.gold and not hero.out):
            fields = [*fields, *_on_the_house(view, hero, price)]
            offers.append(Offer(move, label, {"hero": hero}, fields, icon, group=_SHOP, submit="Buy"))

    potion = min(view.content[POTIONS], key=lambda each: each.price)
    item = min(view.content[ITEMS], key=lambda each: each.price)
    sell(
        shop.buy_potion,
        "Buy a potion",
        [Browse("potion", "Potion", POTIONS, potion.name)],
        "potion",
        potion.price,
    )
    sell(shop.buy_item, "Buy an item", [Browse("item", "Item", ITEMS, item.name)], "bag", item.price)
    sell(shop.make_potion, "Have a potion brewed", _potion_fields(), "mug", 2)
    sell(shop.make_item, "Have an item made", _item_fields(), "gear", 2)
    if hero.items:
        plainest = min(hero.items, key=lambda each: each.price)
        price = shop.improvement_price(view.state.rules, plainest)
        sell(shop.improve_item, "Improve an item", _improve_fields(hero, plainest), "up", price)
    cost = view.state.rules.training_cost
    sell(
        shop.train,
        "Train: +1 to a stat or skill",
        [Pick("what", "Improve", _trainable(view, hero))],
        "up",
        cost,
    )
    learning: list[Field] = [Write("what", "Skill", "Juggling"), Pick("new_kind", "Kind", KIND_OPTIONS)]
    sell(shop.train, "Learn a new skill", learning, "book", cost)
    return offers


def _trainable(view: Table, hero: Hero) -> list[Option]:
    ranks = [("Damage", hero.damage, None), ("Fortitude", hero.most_fortitude, None)]
    capped = view.state.rules.caps != "nothing"
    options = [(stat.title(), getattr(hero, stat), STAT_CAP) for stat in STATS]
    options += [(skill.name, skill.rank, RANK_CAP) for skill in hero.skills]
    return [
        Option(name, name, f"{rank} to {rank + 1}")
        for name, rank, cap in (*options, *ranks)
        if not (capped and cap and rank >= cap)
    ]


@cache
def _item_fields() -> list[Field]:
    return [
        Write("name", "Name", "Pointy Thing"),
        Number("damage", "Damage", 1, 0, 9),
        Number("armour", "Armour", 0, 0, 9),
        Write("skill", "Skill that it gives"),
        Number("skill_rank", "Its rank", 0, 0, 9),
        Pick("skill_kind", "Its kind", KIND_OPTIONS),
        *(Number(stat, stat.title(), 0, 0, 9, more=True) for stat in (*STATS, "fortitude")),
        Write("second_skill", "Second skill", more=True),
        Number("second_rank", "Its rank", 0, 0, 9, more=True),
    ]


def _improve_fields(hero: Hero, usual: Item) -> list[Field]:
    items = [Option(each.name, each.name, each.effect) for each in dict.fromkeys(hero.items)]
    bonuses = [
        Option("damage", "Damage"),
        Option("armour", "Armour"),
        Option("fortitude", "Fortitude"),
        *STAT_OPTIONS,
    ]
    bonuses.append(Option("skill_rank", "Its skill"))
    second = [each.name for each in hero.items if each.second_rank]
    bonuses += [Option("second_rank", "Its second skill", when={"item": second})] if second else []
    return [Pick("item", "Item", items, usual.name), Pick("bonus", "+1 to", bonuses)]


@cache
def _potion_fields() -> list[Field]:
    return [
        Write("name", "Name", "House Special"),
        Number("healing", "Healing doses", 1, 0, 20, hint="Each: 3 Fortitude, 1 AC, 2 gold."),
        Number("boost", "Boost", 0, 0, 20, hint="Each +1: 1 AC, 2 gold."),
        Pick("stat", "The boost is to", [*STAT_OPTIONS, Option("damage", "Damage")]),
        Write("magic", "Magic effects", hint="Each: 2 AC, 4 gold. Put a semicolon between them."),
        Write("skill", "The boost is this skill instead", more=True),
        Pick("skill_kind", "Its kind", KIND_OPTIONS, more=True),
        Write("habit", "A habit that it gives", hint="Counts as a magic effect.", more=True),
        Number("habit_rank", "Its rank", 3, 1, 3, more=True),
    ]


def _asleep(view: Table, owner: Hero | Foe) -> bool:
    return isinstance(owner, Hero) and bool(owner.out) and not view.gm


def _others(view: Table, owner: Hero | Foe) -> list[Hero | Foe]:
    foes = [foe for foe in view.visible(view.state.foes.values()) if foe.fate in ("", "surrendered")]
    everyone: list[Hero | Foe] = [*view.state.heroes.values(), *foes]
    return [each for each in everyone if each is not owner]


def thing_offers(view: Table, owner: Hero | Foe, thing: Item | Potion) -> list[Offer]:
    if _asleep(view, owner):
        return []
    takers = [each for each in _others(view, owner) if isinstance(thing, Item) or isinstance(each, Hero)]
    handing = {"giver": owner, "item": thing.name}
    return [
        Offer(gold.give_item, "Hand over", handing, [Pick("to", "To", takers)], "swap"),
        Offer(gold.lose_item, "Lose", {"owner": owner, "item": thing.name}, icon="trash", confirm=True),
    ]


def purse_offers(view: Table, owner: Hero | Foe) -> list[Offer]:
    if not owner.gold or _asleep(view, owner):
        return []
    others, amount = _others(view, owner), Number("gold", "Gold", 1, 1, owner.gold)
    theft = [Pick("thief", "By", others), amount]
    return [
        Offer(
            gold.give_gold,
            "Give gold",
            {"giver": owner},
            [Pick("to", "To", others), amount],
            "coin",
            group="Gold",
        ),
        Offer(gold.steal_gold, "Have gold stolen", {"victim": owner}, theft, "mask", group="Gold"),
    ]
