"""Gold and belongings changing hands: loot, gifts, theft and breakage (W31)."""

from collections.abc import Sequence
from typing import TypeVar

from critical_table.games.westerly.kinds import Positive
from critical_table.games.westerly.rules.gear import Item, Packed, Potion
from critical_table.games.westerly.rules.leave import out_of_turn
from critical_table.games.westerly.rules.readiness import require_able
from critical_table.games.westerly.state import Ctx, Foe, Hero
from critical_table.kit import Actions, Refused, gm_weighs, named, seeming

MOVES = Actions()
Thing = TypeVar("Thing", bound=Item | Potion)


def split(ctx: Ctx, gold: int, heroes: Sequence[Hero]) -> None:
    """Equal shares. The odd coins wait with the loot for the Bartender to assign."""
    share, odd = divmod(gold, len(heroes))
    for hero in heroes:
        hero.gold += share
    ctx.state.loot += odd
    if share:
        each = " each" if len(heroes) > 1 else ""
        ctx.tell("That is {share} gold" + each + " for {heroes}.", share=share, heroes=heroes, tone="good")
    if odd:
        ctx.tell("That leaves {odd:coin/coins} to argue over.", odd=odd, tone="detail")


@MOVES.add("Share out the loot")
def share_loot(ctx: Ctx, to: Sequence[Hero] = ()) -> None:
    """Among everyone awake, unless `to` says who."""
    heroes = to or ctx.state.conscious()
    if not heroes:
        raise Refused("Nobody is awake to take the loot. Wake someone first.")
    gold, ctx.state.loot = ctx.state.loot, 0
    split(ctx, gold, heroes)


@MOVES.add("Award or take gold")
def award_gold(ctx: Ctx, gold: int, to: Sequence[Hero] = (), shared: bool = False) -> None:
    """To each of `to`, or to everyone; if `shared`, between them. Below 0 takes gold, as far as the purse goes."""
    if shared and (heroes := to or list(ctx.state.heroes.values())):
        if gold > 0:
            split(ctx, gold, heroes)
            return
        gold //= len(heroes)
    for hero in to or ctx.state.heroes.values():
        change = max(gold, -hero.gold)
        hero.gold += change
        verb = "{hero:gains/gain}" if gold > 0 else "{hero:loses/lose}"
        ctx.tell("{hero} " + verb + " {gold} gold.", hero=hero, gold=abs(change))


@MOVES.add("Give gold", actor="giver")
def give_gold(ctx: Ctx, giver: Hero | Foe, to: Hero | Foe, gold: Positive = 1) -> None:
    require_able(ctx, giver)
    _require_two(giver, to)
    if gold > giver.gold:
        raise Refused(f"Nobody can give more gold than they have. Give {giver.gold} at most.")
    if is_enemy(ctx, to) and not gm_weighs(
        ctx, giver, "routine", "give {taker} {gold} gold", taker=to, gold=gold
    ):
        return
    giver.gold, to.gold = giver.gold - gold, to.gold + gold
    ctx.tell("{giver} {giver:gives/give} {to_} {gold} gold.", giver=giver, to_=to, gold=gold)


@MOVES.add("Steal gold")
def steal_gold(ctx: Ctx, thief: Hero | Foe, victim: Hero | Foe, gold: Positive = 1) -> None:
    _require_two(thief, victim)
    gold = min(gold, victim.gold)
    victim.gold, thief.gold = victim.gold - gold, thief.gold + gold
    took = "{gold} gold" if gold else "nothing but lint"
    ctx.tell("{thief} {thief:lifts/lift} " + took + " from {victim}.", thief=thief, victim=victim, gold=gold)


@MOVES.add("Hand over an item or potion", actor="giver")
def give_item(ctx: Ctx, giver: Hero | Foe, item: Packed, to: Hero | Foe) -> None:
    """The Bartender uses this for theft and loot too."""
    require_able(ctx, giver)
    _require_two(giver, to)
    thing = packed(giver, item, belongings(giver), "item or potion")
    early = isinstance(giver, Hero) and out_of_turn(ctx, giver)
    deed = "hand {thing} to {taker}" + (" out of turn" if early else "")
    if (early or is_enemy(ctx, to)) and not gm_weighs(
        ctx, giver, "stretch" if early else "routine", deed, thing=thing.name, taker=to
    ):
        return
    receive(to, take_away(giver, thing))
    ctx.tell("{item} passes from {giver} to {to_}.", item=thing.name, giver=giver, to_=to)


def is_enemy(ctx: Ctx, figure: Hero | Foe) -> bool:
    return isinstance(figure, Foe) and seeming(ctx, figure).role != "friend"


@MOVES.add("Lose or break an item or potion", actor="owner")
def lose_item(ctx: Ctx, owner: Hero | Foe, item: Packed) -> None:
    require_able(ctx, owner)
    thing = take_away(owner, packed(owner, item, belongings(owner), "item or potion"))
    ctx.tell("That is the last of {owner's} {item}.", owner=owner, item=thing.name)


@MOVES.add("Recover the lost belongings")
def recover_stash(ctx: Ctx) -> None:
    """Everything lost when the party went down goes back to its owner, if they are here. The absent's waits."""
    state = ctx.state
    for stash in state.stashes:
        hero = state.heroes.get(stash.owner)
        if hero:
            hero.gold += stash.gold
            hero.potions += stash.potions
            for item in stash.items:
                receive(hero, item)
            ctx.tell("{hero} {hero:gets/get} everything back.", hero=hero, tone="good")
    state.stashes = [stash for stash in state.stashes if stash.owner in state.evening.away]


def belongings(owner: Hero | Foe) -> list[Item | Potion]:
    return [*owner.items, *(owner.potions if isinstance(owner, Hero) else ())]


def pack_names(owner: Hero | Foe) -> dict[Item | Potion, str]:
    """A name for each different thing. Where two share one, the second is "Tonic (2)"."""
    things = dict.fromkeys(belongings(owner))
    own, used, names = {thing.name.casefold() for thing in things}, set(), {}
    for thing in things:
        name, number = thing.name, 1
        while name.casefold() in used or (number > 1 and name.casefold() in own):
            number += 1
            name = f"{thing.name} ({number})"
        used.add(name.casefold())
        names[thing] = name
    return names


def packed(owner: Hero | Foe, name: str, among: Sequence[Thing], what: str) -> Thing:
    """The thing that the pack lists under this name, or else the first that is called so."""
    names, wanted = pack_names(owner), name.strip().casefold()
    return next((each for each in among if names[each].casefold() == wanted), None) or named(
        name, among, what
    )


def receive(owner: Hero | Foe, thing: Item | Potion) -> None:
    """An item's Fortitude comes and goes with it, so passing it round heals nobody."""
    if isinstance(thing, Item):
        owner.items.append(thing)
        _carry_fortitude(owner, thing.fortitude)
    elif isinstance(owner, Hero):
        owner.potions.append(thing)
    else:
        raise Refused("Monsters covet items but do not carry potions. Have the potion lost instead.")


def take_away(owner: Hero | Foe, thing: Item | Potion) -> Item | Potion:
    if isinstance(thing, Item):
        owner.items.remove(thing)
        _carry_fortitude(owner, -thing.fortitude)
    elif isinstance(owner, Hero):
        owner.potions.remove(thing)
    return thing


def _carry_fortitude(owner: Hero | Foe, amount: int) -> None:
    if isinstance(owner, Hero) or owner.fate != "dead":
        owner.fortitude += amount


def _require_two(one: Hero | Foe, other: Hero | Foe) -> None:
    if one is other:
        raise Refused("It takes two for something to change hands. Choose someone else.")
