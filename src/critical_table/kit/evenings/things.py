"""Anything can be carried: by a hero, or in the party's stash. The game's own gear changes hands the same way."""

import re
from dataclasses import replace
from typing import Annotated, Any

from critical_table.content import Library, Name
from critical_table.content.values import between
from critical_table.engine import Actions, Context, Refused
from critical_table.kit.evenings.absence import require_hero
from critical_table.kit.evenings.state import Several, Thing, Words
from critical_table.kit.game import Game, game_of
from critical_table.kit.names import find, named
from critical_table.kit.permissions import gm_allows
from critical_table.kit.state import Combatant, TableState

MOVES = Actions()
MOST_THINGS = 500
MOST_GEAR_AT_ONCE = 50
_MOST_OF_ONE = 1_000_000
_MONEY = re.compile(r"gold|silver|copper|platinum|[gscp]p", re.IGNORECASE)
_PLURAL = re.compile(r"(?!(?:an?|the|some) )[a-z].*[^siu']s")
Few = Annotated[int, between(1, 999)]


def held_by(state: TableState, holder: str) -> list[Thing]:
    """With no `holder`, the stash. What a hero carried when they were removed lies there too."""
    things = state.evening.things
    if holder:
        return [each for each in things if each.holder == holder]
    return [
        each for each in things if each.holder not in state.heroes and each.holder not in state.evening.away
    ]


def labelled(things: list[Thing]) -> dict[str, Thing]:
    """By the name that moves take. Of two different things of one name, the second is "Key (2)"."""
    found: dict[str, Thing] = {}
    taken: set[str] = set()
    for thing in things:
        label, n = thing.name, 1
        while label.casefold() in taken:
            label = f"{thing.name[:74]} ({(n := n + 1)})"
        taken.add(label.casefold())
        found[label] = thing
    return found


def belongings(game: Game[Any], state: TableState, content: Library, hero: Combatant) -> dict[str, Thing]:
    """All that a hero could hand over. The game's gear that is in hand has no `holder`."""
    return labelled([*held_by(state, hero.id), *game.downtime.gear(content, hero)])


def coins(game: Game[Any], state: TableState, hero: Combatant) -> Thing | None:
    return find(game.downtime.money, held_by(state, hero.id))


def receive(ctx: Context[Any], hero: Combatant | None, thing: Thing) -> None:
    """With no `hero`, the stash does."""
    downtime, state = game_of(ctx).downtime, ctx.state
    if hero and thing.stored and thing.count > MOST_GEAR_AT_ONCE:
        raise Refused(f"A hero takes {MOST_GEAR_AT_ONCE} pieces of gear at once at most. Give fewer.")
    left = thing.count
    while hero and thing.stored and left and not downtime.in_the_way(ctx.content, hero):
        downtime.unpack(ctx, hero, thing)
        left -= 1
    if left:
        _add(state, replace(thing, holder=hero.id if hero else "", count=left))


def _add(state: TableState, thing: Thing) -> None:
    things = state.evening.things
    for place, old in enumerate(things):
        alike = (old.holder, old.name.casefold(), old.stored) == (
            thing.holder,
            thing.name.casefold(),
            thing.stored,
        )
        if alike and old.plot == thing.plot and thing.about in (old.about, ""):
            if old.count + thing.count > _MOST_OF_ONE:
                raise Refused(f"Nobody keeps more than {_MOST_OF_ONE:,} of one thing. Give fewer.")
            things[place] = replace(old, count=old.count + thing.count)
            return
    if len(things) >= MOST_THINGS:
        raise Refused(f"The party keeps {MOST_THINGS} different things at most. Drop some first.")
    things.append(thing)


def take_out(state: TableState, thing: Thing, count: int) -> Thing:
    if count > thing.count:
        raise Refused(
            f"There {'is' if thing.count == 1 else 'are'} only {thing.count:,} of {thing.name}. Take fewer."
        )
    things = state.evening.things
    place = things.index(thing)
    things[place : place + 1] = [replace(thing, count=thing.count - count)] if count < thing.count else []
    return replace(thing, count=count)


def _chosen(name: str, things: dict[str, Thing], what: str) -> Thing:
    return things[named(name, things, what)]


def _carried(ctx: Context[Any], hero: Combatant, name: str) -> Thing:
    require_hero(ctx, hero)
    if not ctx.by_gm and game_of(ctx).is_down(ctx.state, hero):
        fix = "Get them up first." if ctx.narrated else f"Ask the {ctx.game.gm_title} to."
        raise Refused(f"Someone who is out of action handles nothing. {fix}")
    return _chosen(name, belongings(game_of(ctx), ctx.state, ctx.content, hero), "thing carried")


def _part_with(ctx: Context[Any], hero: Combatant, thing: Thing, count: int) -> Thing:
    if thing.holder:
        return take_out(ctx.state, thing, count)
    if count > 1:
        raise Refused("Gear that is in hand goes one piece at a time. Give 1.")
    return game_of(ctx).downtime.pack(ctx, hero, thing.name)


def _may_in_a_fight(ctx: Context[Any], hero: Combatant, wish: str, **facts: object) -> bool:
    return not ctx.state.fight.on or gm_allows(ctx, hero, wish + ", in the middle of the fight", **facts)


def counted(thing: Thing, count: int | None = None) -> str:
    return so_many(thing.name, count or thing.count)


def so_many(name: str, count: int) -> str:
    """As "10 gold" or "3 torches". A name that a number cannot stand before is "Rope ×3"."""
    if name.casefold() in ("coin", "coins"):
        return f"{count:,} coin" + "s" * (count != 1)
    if _MONEY.fullmatch(name):
        return f"{count:,} {name.lower()}"
    if count > 1 and _PLURAL.fullmatch(name.partition(" of ")[0]):
        return f"{count:,} {name}"
    return name + f" ×{count:,}" * (count > 1)


@MOVES.add("Give the party something")
def grant_thing(
    ctx: Context[Any],
    name: Name,
    to: Combatant | None = None,
    about: Words = "",
    count: Several = 1,
    plot: bool = False,
) -> None:
    """To a hero, or else to the stash. A name from the game's catalogue is that gear, unless it is a `plot` item."""
    if to:
        require_hero(ctx, to)
    gear = None if plot else game_of(ctx).downtime.fresh(ctx.content, name)
    thing = replace(gear, count=count) if gear else Thing(" ".join(name.split()), about.strip(), count, plot)
    receive(ctx, to, thing)
    told = "{to_} {to_:gets/get} {thing}." if to else "The party adds {thing} to its stash."
    ctx.tell(told, to_=to, thing=counted(thing), tone="good")


@MOVES.add("Pick something up", actor="who")
def note_thing(ctx: Context[Any], who: Combatant, name: Name, about: Words = "", count: Few = 1) -> None:
    """It is only words, whatever it is called. Money waits for the GM's yes."""
    require_hero(ctx, who)
    thing = Thing(" ".join(name.split()), about.strip(), count)
    is_money = find(thing.name, [game_of(ctx).downtime.money])
    if is_money and not gm_allows(ctx, who, "pick up {thing}", thing=counted(thing)):
        return
    receive(ctx, who, thing)
    ctx.tell("{who} {who:picks/pick} up {thing}.", who=who, thing=counted(thing))


@MOVES.add("Hand something over", actor="who")
def hand_over(
    ctx: Context[Any], who: Combatant, thing: Name, to: Combatant | None = None, count: Several = 1
) -> None:
    """To another hero, or else to the stash."""
    chosen = _carried(ctx, who, thing)
    if to:
        require_hero(ctx, to)
    if to is who:
        raise Refused("It takes two for something to change hands. Choose someone else.")
    facts: dict[str, Any] = {"thing": counted(chosen, count), "taker": to or "the party's stash"}
    if _may_in_a_fight(ctx, who, "hand {thing} to {taker}", **facts):
        told = (
            "{who} {who:hands/hand} {thing} to {taker}." if to else "{who} {who:puts/put} {thing} in {taker}."
        )
        ctx.tell(told, who=who, **facts)
        receive(ctx, to, _part_with(ctx, who, chosen, count))


@MOVES.add("Take from the stash", actor="who")
def take_from_stash(ctx: Context[Any], who: Combatant, thing: Name, count: Several = 1) -> None:
    require_hero(ctx, who)
    chosen = _chosen(thing, labelled(held_by(ctx.state, "")), "thing in the stash")
    if _may_in_a_fight(ctx, who, "take {thing} from the stash", thing=counted(chosen, count)):
        ctx.tell(
            "{who} {who:takes/take} {thing} from the party's stash.", who=who, thing=counted(chosen, count)
        )
        receive(ctx, who, take_out(ctx.state, chosen, count))


@MOVES.add("Take something in hand", actor="who")
def take_in_hand(ctx: Context[Any], who: Combatant, thing: Name) -> None:
    """Spare gear takes the place of the piece in hand, which is then carried."""
    chosen, downtime = _carried(ctx, who, thing), game_of(ctx).downtime
    if not (chosen.holder and chosen.stored):
        raise Refused("Only spare gear is taken in hand. Choose a piece of that.")
    if _may_in_a_fight(ctx, who, "change to {thing}", thing=chosen.name):
        take_out(ctx.state, chosen, 1)
        if old := downtime.in_the_way(ctx.content, who):
            _add(ctx.state, replace(downtime.pack(ctx, who, old), holder=who.id))
        downtime.unpack(ctx, who, chosen)
        ctx.tell("{who} {who:takes/take} {thing} in hand.", who=who, thing=chosen.name)


@MOVES.add("Use up or drop something", actor="who")
def drop_thing(ctx: Context[Any], thing: Name, who: Combatant | None = None, count: Several = 1) -> None:
    """With no `who`, from the stash. A plot item waits for the GM's yes."""
    if who is None:
        chosen = _chosen(thing, labelled(held_by(ctx.state, "")), "thing in the stash")
        ctx.tell(
            "The party parts with {thing} from its stash.", thing=counted(take_out(ctx.state, chosen, count))
        )
        return
    chosen = _carried(ctx, who, thing)
    if not chosen.plot or gm_allows(ctx, who, "part with {thing} for good", thing=chosen.name):
        ctx.tell("{who} {who:parts/part} with {thing}.", who=who, thing=counted(chosen, count))
        _part_with(ctx, who, chosen, count)
