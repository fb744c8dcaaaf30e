"""The forms for spending gold and handing things over."""

from collections.abc import Callable
from functools import cache

from critical_table.engine.sharing import shared, without
from critical_table.games.westerly.characters import gold, shopping
from critical_table.games.westerly.kinds import ITEMS, POTIONS
from critical_table.games.westerly.rules.gear import HIGHEST_LEVEL, Item, Potion
from critical_table.games.westerly.rules.traits import RANK_CAP, SKILL_KINDS, STAT_CAP, STATS
from critical_table.games.westerly.screens.forms import STAT_OPTIONS
from critical_table.games.westerly.state import Foe, Hero, State
from critical_table.kit import Browse, Field, Icon, Library, Number, Offer, Option, Pick, Toggle, View, Write

KIND_OPTIONS = [Option(kind, label) for kind, label in SKILL_KINDS.items()]
_SHOP = "Shop"


def _on_the_house(view: View[State], hero: Hero, price: int) -> list[Field]:
    return [Toggle("free", "On the house", bool(hero.out) or price > hero.gold)] if view.gm else []


def _cheapest(content: Library) -> tuple[Potion | None, Item | None]:
    return (
        min(content[POTIONS].offered, key=lambda each: each.price, default=None),
        min(content[ITEMS].offered, key=lambda each: each.price, default=None),
    )


def shop_offers(view: View[State], hero: Hero) -> list[Offer]:
    """A player is offered only what the purse can cover."""
    offers = []

    def sell(move: Callable[..., None], label: str, fields: list[Field], icon: Icon, price: int) -> None:
        if view.gm or (price <= hero.gold and not hero.out):
            fields = [*fields, *_on_the_house(view, hero, price)]
            offers.append(Offer(move, label, {"hero": hero}, fields, icon, group=_SHOP, submit="Buy"))

    if shopping.has_room(hero):
        potion, item = view.content.derived(_cheapest)
        if potion:
            shelf: list[Field] = [Browse("potion", "Potion", POTIONS, potion.name)]
            sell(shopping.buy_potion, "Buy a potion", shelf, "potion", potion.price)
        if item:
            sell(
                shopping.buy_item,
                "Buy an item",
                [Browse("item", "Item", ITEMS, item.name)],
                "bag",
                item.price,
            )
        sell(shopping.make_potion, "Have a potion brewed", _potion_fields(), "mug", 2)
        sell(shopping.make_item, "Have an item made", _item_fields(), "gear", 2)
    improvable = [each for each in hero.items if each.damage < HIGHEST_LEVEL]
    if plainest := min(improvable, key=lambda each: each.price, default=None):
        price = shopping.improvement_price(view.state.rules, plainest)
        sell(shopping.improve_item, "Improve an item", _improve_fields(hero, plainest), "up", price)
    cost = view.state.rules.training_cost
    sell(
        shopping.train,
        "Train: +1 to a stat or skill",
        [Pick("what", "Improve", _trainable(view, hero))],
        "up",
        cost,
    )
    known = {skill.name for skill in hero.skills}
    idea = "" if "Juggling" in known else "Juggling"
    learning: list[Field] = [Write("what", "Skill", idea), Pick("new_kind", "Kind", KIND_OPTIONS)]
    sell(shopping.train, "Learn a new skill", learning, "book", cost)
    return offers


def _trainable(view: View[State], hero: Hero) -> list[Option]:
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
    names = gold.pack_names(hero)
    items = [Option(names[each], names[each], each.effect) for each in dict.fromkeys(hero.items)]
    bonuses = [
        Option("damage", "Damage"),
        Option("armour", "Armour"),
        Option("fortitude", "Fortitude"),
        *STAT_OPTIONS,
    ]
    bonuses.append(Option("skill_rank", "Its skill"))
    second = [names[each] for each in hero.items if each.second_rank]
    bonuses += [Option("second_rank", "Its second skill", when={"item": second})] if second else []
    return [Pick("item", "Item", items, names[usual]), Pick("bonus", "+1 to", bonuses)]


@cache
def _potion_fields() -> list[Field]:
    return [
        Write("name", "Name", "House Special"),
        Number("healing", "Healing doses", 1, 0, 20, hint="Each: 3 Fortitude, 1 AC, 2 gold."),
        Number("boost", "Boost", 0, 0, 20, hint="Each +1: 1 AC, 2 gold."),
        Pick(
            "stat",
            "The boost is to",
            [*STAT_OPTIONS, Option("damage", "Damage"), Option("fortitude", "Fortitude")],
        ),
        Write("magic", "Magic effects", hint="Each: 2 AC, 4 gold. Put a semicolon between them."),
        Write("skill", "The boost is this skill instead", more=True),
        Pick("skill_kind", "Its kind", KIND_OPTIONS, more=True),
        Write("habit", "A habit that it gives", hint="Counts as a magic effect.", more=True),
        Number("habit_rank", "Its rank", 3, 1, 3, more=True),
    ]


def _asleep(view: View[State], owner: Hero | Foe) -> bool:
    return isinstance(owner, Hero) and bool(owner.out) and not view.gm


@shared
def _sides(view: View[State]) -> tuple[list[Hero | Foe], list[Hero | Foe]]:
    foes = [foe for foe in view.visible(view.state.foes.values()) if foe.fate in ("", "surrendered")]
    party: list[Hero | Foe] = [*view.state.heroes.values(), *(foe for foe in foes if foe.role == "friend")]
    return party, [foe for foe in foes if foe.role != "friend"]


def _others(view: View[State], owner: Hero | Foe) -> tuple[list[Hero | Foe], list[Hero | Foe]]:
    """The party with its friends, and the monsters."""
    party, monsters = _sides(view)
    return without(party, owner), without(monsters, owner)


def thing_offers(view: View[State], owner: Hero | Foe, thing: Item | Potion, name: str) -> list[Offer]:
    """`name` is the one that the owner's pack lists it under."""
    if _asleep(view, owner):
        return []
    party, monsters = _others(view, owner)
    takers = party if isinstance(thing, Item) else without(list(view.state.heroes.values()), owner)
    handing, loss = {"giver": owner, "item": name}, f"{name} will be gone for good."
    offers = [Offer(gold.give_item, "Hand over", handing, [Pick("to", "To", takers)], "swap")]
    if view.gm and monsters and isinstance(thing, Item):
        offers.append(
            Offer(gold.give_item, "A monster takes it", handing, [Pick("to", "Which", monsters)], "mask")
        )
    losing = {"owner": owner, "item": name}
    return [*offers, Offer(gold.lose_item, "Lose", losing, icon="trash", detail=loss, confirm=True)]


def purse_offers(view: View[State], owner: Hero | Foe) -> list[Offer]:
    if not owner.gold or _asleep(view, owner):
        return []
    (party, monsters), amount = _others(view, owner), Number("gold", "Gold", 1, 1, owner.gold)
    hero, giving = isinstance(owner, Hero), {"giver": owner}
    theft = [Pick("thief", "By", monsters + party if hero else party + monsters), amount]
    gift = [Pick("to", "To", party if hero else party + monsters), amount]
    offers = [Offer(gold.give_gold, "Give gold", giving, gift, "coin", group="Gold")]
    if hero and monsters:
        toll = [Pick("to", "Which", monsters), amount]
        offers.append(Offer(gold.give_gold, "Pay off a monster", giving, toll, "coin", group="Gold"))
    return [
        *offers,
        Offer(gold.steal_gold, "Have gold stolen", {"victim": owner}, theft, "mask", group="Gold"),
    ]
