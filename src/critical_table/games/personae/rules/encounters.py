"""Violent encounters, scenes and game nights (P17, P20, P22)."""

from itertools import chain, zip_longest
from typing import Annotated

from critical_table.games.personae.rules.checks import let_go
from critical_table.games.personae.rules.harm import end_working, negate, update_status
from critical_table.games.personae.rules.turns import can_act, require_active
from critical_table.games.personae.state import Ctx, Hero, Identity, State
from critical_table.kit import (
    GM,
    Actions,
    Refused,
    between,
    close_fight,
    expire,
    next_round,
    open_fight,
    pass_turn,
)

MOVES = Actions()


def start(ctx: Ctx, first: Identity | None = None) -> None:
    """After whoever escalated, the sides take turns about, until the chorus changes the order."""
    state = ctx.state
    if not any(map(can_act, state.heroes.values())) or beaten(state):
        raise Refused("A fight needs a hero and a foe who can act. Heal someone or add foes first.")
    sides: list[list[Identity]] = [list(state.heroes.values()), list(state.foes.values())]
    if first and not isinstance(first, Hero):
        sides.reverse()
    for side in sides:
        side.sort(key=lambda who: (who is not first, who.status == "negated"))
        for who in side:
            who.renew("encounter")
    open_fight(ctx, filter(None, chain(*zip_longest(*sides))))


@MOVES.add("Escalate to violence", actor="who")
def escalate(ctx: Ctx, who: Identity) -> None:
    require_active(who)
    ctx.tell("{who} {who:escalates/escalate}, and so {who:acts/act} first.", who=who)
    start(ctx, who)


@MOVES.add("Change the order")
def reorder(ctx: Ctx, who: Identity, place: Annotated[int, between(1)] = 1) -> None:
    """Nobody gains or loses a turn by it."""
    fight = ctx.state.fight
    if who.id not in fight.order:
        raise Refused("Only a fight has an order. Start one first.")
    fight.order.remove(who.id)
    fight.order.insert(place - 1, who.id)
    fight.waiting = [id_ for id_ in fight.order if id_ in fight.waiting]
    ctx.tell(
        "{who} takes place {n} in the order.", who=who, n=fight.order.index(who.id) + 1, to=GM, tone="detail"
    )


def beaten(state: State) -> bool:
    """Obstacles hold a fight open only when there is nobody else to fight."""
    obstacle, fought = False, False
    for foe in reversed(state.foes.values()):
        if foe.inert:
            obstacle = obstacle or foe.status == "active"
        elif foe.status == "active":
            return False
        else:
            fought = True
    return not obstacle or fought


def settle(ctx: Ctx) -> None:
    state = ctx.state
    for who in state.figures():
        if who.status != "negated" and (
            who.shock or who.status != "active" or who.hits > who.stature + who.extra_vitality
        ):
            update_status(ctx, who)
    move_on(ctx)


def move_on(ctx: Ctx) -> None:
    if ctx.state.fight.on and not _close_if_decided(ctx):
        pass_turn(ctx, can_act, _end_round)


def end(ctx: Ctx) -> None:
    """Whoever is still at shock 4 and not stabilised is negated. Hits short of shock clear."""
    state = ctx.state
    standing = next(filter(can_act, state.heroes.values()), None)
    lost, won = state.heroes and not standing, state.foes and beaten(state)
    for who in state.figures():
        if who.status == "withdrawn" and isinstance(who, Hero):
            who.status = "active"
            update_status(ctx, who)
        if who.dying:
            negate(ctx, who, standing)
        if not who.shock and not who.mending_until:
            who.hits = who.mending_hits = 0
        if who.frail_until:
            who.frail_until = state.scene + 1
        stand_down(ctx, who)
    close_fight(ctx, "lost" if lost else "won" if won else "ended")


@MOVES.add("Next scene")
def next_scene(ctx: Ctx) -> None:
    state = ctx.state
    if state.fight.on:
        raise Refused("The scene lasts as long as its fight. End the fight first.")
    for who in state.figures():
        if who.mending_until <= state.scene:
            who.mending_until = who.mending_hits = 0
            if not who.shock and not who.inert:
                who.hits = 0
        if who.frail_until <= state.scene:
            who.frail_until = 0
        who.renew("scene")
        stand_down(ctx, who)
    expire(ctx, "fight")
    for call in state.calls:
        let_go(ctx, call)
    state.scene += 1
    state.calls, state.latest = [], ()
    ctx.tell("Scene {n}", n=scene_number(state), tone="heading")


def scene_number(state: State) -> int:
    """As the table is told it: each adventure begins at 1."""
    return max(1, state.scene - state.scenes_before)


@MOVES.add("New game night")
def new_night(ctx: Ctx) -> None:
    """P7, P8: expertise comes back, and enhancements that are allowed only so often."""
    for who in ctx.state.figures():
        if spent := spent_tonight(who):
            who.expertise_used = []
            who.renew("game night")
            told = "A new game night: {who} can call on {spent} again."
            ctx.tell(told, who=who, spent=spent, to=None if isinstance(who, Hero) else GM, tone="good")


def spent_tonight(who: Identity) -> list[str]:
    enhancements = [name for name, span in who.called_on if span == "game night"]
    return list(dict.fromkeys([*who.expertise_used, *enhancements]))


def _close_if_decided(ctx: Ctx) -> bool:
    """The winners keep their turns while one of them still needs stabilising."""
    heroes = ctx.state.heroes.values()
    for hero in heroes:
        if can_act(hero):
            if not beaten(ctx.state) or any(each.dying for each in heroes):
                return False
            break
    end(ctx)
    return True


def _end_round(ctx: Ctx) -> None:
    """Someone roused from deep shock, with no quiet scene since, lasts one round."""
    for who in ctx.state.figures():
        if who.frail_until and who.roused:
            who.roused, who.frail_until = False, 0
            update_status(ctx, who)
    if not _close_if_decided(ctx):
        next_round(ctx)


def stand_down(ctx: Ctx, who: Identity) -> None:
    who.forget_turn()
    who.renew("encounter")
    who.guard, who.position, who.helpers = "", "", []
    for working in [each for each in who.workings if each.duration != "special"]:
        end_working(ctx, who, working.name)
