"""How a fight starts, whose turn it is, and how it ends."""

from operator import attrgetter

from critical_table.games.d20.blows import D20, level_bonus
from critical_table.games.d20.state import Ctx, Fighter, State
from critical_table.kit import (
    Actions,
    Refused,
    close_fight,
    open_fight,
    report,
    require_fight,
    require_turn,
    settle_fight,
)

MOVES = Actions()
ROUND_SECONDS = 2
TURN_SECONDS = 60
_standing = attrgetter("standing")


def clock(state: State) -> str:
    """D11: the game time that has gone by when this round starts."""
    minutes, seconds = divmod(max(0, state.fight.round - 1) * ROUND_SECONDS, 60)
    return f"{minutes}:{seconds:02}"


def start(ctx: Ctx, turn_order: str) -> None:
    state = ctx.state
    if state.fight.on:
        raise Refused("A fight is already on. Finish it or end it first.")
    if not can_fight(state):
        raise Refused("A fight needs someone standing on each side. Add foes, or heal the party.")
    order = state.figures()
    if turn_order == "creatures_first":
        order.sort(key=lambda each: each.id in state.heroes)
    elif turn_order == "rolled":
        order.sort(key=lambda each: -_initiative(ctx, each) if each.standing else 0)
    open_fight(ctx, order)


def can_fight(state: State) -> bool:
    return any(map(_standing, state.heroes.values())) and any(map(_standing, state.foes.values()))


def _initiative(ctx: Ctx, who: Fighter) -> int:
    return ctx.roll(D20, who, "turn order") + level_bonus(who).total


@MOVES.add("Start with an ambush")
def ambush(ctx: Ctx) -> None:
    """The creatures go first, whatever the usual turn order."""
    start(ctx, "creatures_first")


@MOVES.add("End the encounter by parley")
def parley(ctx: Ctx) -> None:
    """D12: talk is a way out only while no fight has started."""
    if ctx.state.fight.on:
        raise Refused(
            "It is too late to talk once a fight has started. End the fight, or let them surrender."
        )
    foes = [foe for foe in ctx.state.foes.values() if foe.standing]
    if not foes:
        raise Refused("There is nobody to talk to. Add foes first.")
    for foe in foes:
        foe.away = "at peace"
    ctx.tell("Talk wins the day: there will be no fight with {foes}.", foes=foes, tone="good")
    report(ctx, True)


def require_standing(who: Fighter) -> None:
    if not who.standing:
        raise Refused(
            "Only someone on their feet and in the fight can do that. Heal them or bring them back."
        )


def take_turn(ctx: Ctx, who: Fighter) -> None:
    """D2: one thing a turn."""
    require_fight(ctx)
    require_standing(who)
    require_turn(ctx, who)
    ctx.state.fight.acted(who)


def settle(ctx: Ctx) -> None:
    state = ctx.state
    while state.fight.on:
        settle_fight(ctx, _standing)
        if not state.fight.on:
            _regroup(ctx)
        due = state.figure(state.fight.current)
        if due is None or not due.dazed:
            return
        due.dazed = False
        del state.fight.waiting[0]
        ctx.tell("{who} {who:loses/lose} a turn.", who=due)


def stop(ctx: Ctx) -> None:
    close_fight(ctx, "ended")
    _regroup(ctx)


def _regroup(ctx: Ctx) -> None:
    """After a fight the party gathers again, and the defeated come round with 1 health."""
    for each in ctx.state.figures():
        each.dazed, each.target = False, ""
    for hero in ctx.state.heroes.values():
        hero.away = ""
        if not hero.health and not hero.dead:
            hero.health, hero.fallen = 1, "defeated"
            ctx.tell("{who} {who:comes/come} round with 1 health.", who=hero)
