"""The GM's shops, each with its own stock and prices, and the market: the game's own shopping."""

from dataclasses import replace
from typing import Annotated, Any

from critical_table.content import Count, Name
from critical_table.content.values import between
from critical_table.engine import GM, Actions, Context, Refused
from critical_table.engine.actions import Action
from critical_table.kit.evenings import things
from critical_table.kit.evenings.absence import require_hero
from critical_table.kit.evenings.state import Brief, Shop, Thing, Ware, Words
from critical_table.kit.game import Game, game_of
from critical_table.kit.names import find, named
from critical_table.kit.state import Combatant, TableState

MOVES = Actions()
MOST_SHOPS = 100
MOST_WARES = 200


def market_is_offered(state: TableState) -> bool:
    """Until the GM says, it is open to any move, but nobody is offered it while exploring a map."""
    return not state.mat.map if state.evening.market is None else state.evening.market


def require_market(ctx: Context[Any], move: Action) -> None:
    if ctx.state.evening.market is False and not ctx.by_gm and move.name in ctx.game.downtime.shopping:
        fix = (
            "Go on until you find a shop."
            if ctx.narrated
            else f"Ask the {ctx.game.gm_title} where there is a shop."
        )
        raise Refused(f"The market is closed. {fix}")


def purse(game: Game[Any], state: TableState, hero: Combatant) -> float:
    if not game.downtime.money:
        return game.downtime.purse(hero)
    money = things.coins(game, state, hero)
    return money.count if money else 0


def _shop(ctx: Context[Any], name: str) -> Shop:
    """To a player, a closed shop does not exist."""
    shops: list[Shop] = ctx.state.evening.shops
    return named(
        name, (each for each in shops if each.open or ctx.by_gm), "shop" if ctx.by_gm else "open shop"
    )


def _change(ctx: Context[Any], shop: Shop, **changes: Any) -> Shop:
    shops = ctx.state.evening.shops
    changed = shops[shops.index(shop)] = replace(shop, **changes)
    return changed


@MOVES.add("Open or close the market")
def set_market(ctx: Context[Any], open_: bool = True) -> None:
    ctx.state.evening.market = open_
    ctx.tell("The market is open." if open_ else "The market is closed.")


@MOVES.add("Set up a shop")
def set_up_shop(
    ctx: Context[Any],
    shop: Name,
    keeper: Brief | None = None,
    fill: Annotated[int, between(0, MOST_WARES)] = 0,
) -> None:
    """A new one starts closed. `fill` adds that many of the game's goods at random, at their usual prices."""
    shops: list[Shop] = ctx.state.evening.shops
    if not (chosen := find(shop, shops)):
        if len(shops) >= MOST_SHOPS:
            raise Refused(f"A campaign has {MOST_SHOPS} shops at most. Remove one first.")
        shops.append(chosen := Shop(" ".join(shop.split())))
    lacking = {each.name.casefold(): each for each in game_of(ctx).downtime.goods(ctx.content)}
    for each in chosen.wares:
        lacking.pop(each.name.casefold(), None)
    goods, room = list(lacking.values()), 0 if ctx.previewing else MOST_WARES - len(chosen.wares)
    drawn = [goods.pop(ctx.draw(len(goods))) for _ in range(min(fill, room, len(goods)))]
    wares = (*chosen.wares, *sorted(drawn, key=lambda each: (each.price, each.name)))
    _change(ctx, chosen, wares=wares, keeper=chosen.keeper if keeper is None else keeper.strip())
    ctx.tell("{shop} is set up.", shop=chosen.name, to=GM, tone="detail")


@MOVES.add("Stock a shop")
def stock_shop(
    ctx: Context[Any],
    shop: Name,
    ware: Name,
    price: Count | None = None,
    count: Count | None = None,
    about: Words | None = None,
) -> None:
    """Add a ware, or change one. With no `count` it never runs out. The game's own goods have a usual price."""
    chosen = _shop(ctx, shop)
    old = find(ware, chosen.wares)
    base = old or find(ware, game_of(ctx).downtime.goods(ctx.content)) or Ware(" ".join(ware.split()), 1)
    if not old and len(chosen.wares) >= MOST_WARES:
        raise Refused(f"A shop has {MOST_WARES} wares at most. Take one off its shelves first.")
    new = Ware(
        base.name, base.price if price is None else price, base.about if about is None else about, count
    )
    wares = tuple(new if each is old else each for each in chosen.wares) if old else (*chosen.wares, new)
    _change(ctx, chosen, wares=wares)
    words = game_of(ctx).downtime.price_words(ctx.state, new.price)
    ctx.tell(
        "{shop} sells {ware} for {price}.", shop=chosen.name, ware=new.name, price=words, to=GM, tone="detail"
    )


@MOVES.add("Take a ware off the shelves")
def unstock_shop(ctx: Context[Any], shop: Name, ware: Name) -> None:
    chosen = _shop(ctx, shop)
    gone = named(ware, chosen.wares, "ware")
    _change(ctx, chosen, wares=tuple(each for each in chosen.wares if each is not gone))
    ctx.tell("{shop} no longer sells {ware}.", shop=chosen.name, ware=gone.name, to=GM, tone="detail")


@MOVES.add("Open a shop")
def open_shop(ctx: Context[Any], shop: Name) -> None:
    """The market would undercut it, so that closes unless the GM has opened it."""
    evening = ctx.state.evening
    ctx.tell("{shop} is open.", shop=_change(ctx, _shop(ctx, shop), open=True).name)
    if evening.market is None and game_of(ctx).downtime.shopping:
        evening.market = False
        ctx.tell("The market, which sells everything, is now closed.", to=GM, tone="detail")


@MOVES.add("Close a shop")
def close_shop(ctx: Context[Any], shop: Name) -> None:
    chosen = _shop(ctx, shop)
    _change(ctx, chosen, open=False)
    ctx.tell("{shop} is closed.", shop=chosen.name, to=None if chosen.open else GM)


@MOVES.add("Remove a shop")
def remove_shop(ctx: Context[Any], shop: Name) -> None:
    chosen = _shop(ctx, shop)
    ctx.state.evening.shops.remove(chosen)
    ctx.tell("{shop} is gone.", shop=chosen.name, to=None if chosen.open else GM)


@MOVES.add("Buy in a shop", actor="who")
def buy_ware(ctx: Context[Any], who: Combatant, shop: Name, ware: Name, count: things.Few = 1) -> None:
    require_hero(ctx, who)
    game, state, chosen = game_of(ctx), ctx.state, _shop(ctx, shop)
    wanted, downtime = named(ware, chosen.wares, "ware"), game.downtime
    if not ctx.by_gm and (state.fight.on or game.is_down(state, who)):
        raise Refused("Nobody shops in a fight, or while out of action. Wait until that is over.")
    if wanted.count is not None and count > wanted.count:
        left = (
            f"has only {wanted.count} left. Buy fewer"
            if wanted.count
            else "has sold out. Choose something else"
        )
        raise Refused(f"{wanted.name}: the shop {left}.")
    price = wanted.price * count
    words = downtime.price_words(state, price)
    if price > purse(game, state, who):
        raise Refused(f"{who.name} cannot pay {words}. Choose something cheaper.")
    thing = replace(downtime.fresh(ctx.content, wanted.name) or Thing(wanted.name, wanted.about), count=count)
    told = "{who} {who:buys/buy} {thing} at {shop}, for {price}."
    ctx.tell(told, who=who, thing=things.counted(thing), shop=chosen.name, price=words)
    things.receive(ctx, who, thing)
    if wanted.count is not None:
        rest = replace(wanted, count=wanted.count - count)
        _change(ctx, chosen, wares=tuple(rest if each is wanted else each for each in chosen.wares))
    if not downtime.money:
        downtime.pay(ctx, who, price)
    elif price and (money := things.coins(game, state, who)):
        things.take_out(state, money, price)
