"""Moving in battle, on the mat or without it."""

from math import dist, sqrt

from critical_table.games.encounter.entries import LONGEST_REACH, Inches
from critical_table.games.encounter.positions import SLACK, enemies, enemies_within, melee_range
from critical_table.games.encounter.rounds import able, due, reveal
from critical_table.games.encounter.scores import move_rate
from critical_table.games.encounter.state import MOVES, Ctx, Place, Table, Unit
from critical_table.kit import Refused, move_token, require_fight, towards

Spot = tuple[float, float]
PLACES: dict[Place, str] = {"melee": "in melee", "short": "at short range", "long": "at long range"}


def inches_left(table: Table, unit: Unit) -> float:
    if unit.halted or not able(unit):
        return 0
    return max(0, move_rate(table, unit) - table.state.battle.terrain - unit.moved)


def may_move(table: Table, unit: Unit) -> bool:
    """With its side in the movement phase; or, if it was passed over for being in melee, before its blow."""
    state = table.state
    waited_for = due(state)
    if state.battle.phase == "movement":
        return any(each.party == unit.party for each in filter(None, map(state.figure, waited_for[:1])))
    return (
        state.battle.phase == "melee" and state.rules.stand_fast and unit.id in waited_for and not unit.swings
    )


def _allowance(ctx: Ctx, unit: Unit) -> float:
    require_fight(ctx)
    if not ctx.by_gm and not may_move(ctx, unit):
        raise Refused("It is not your side's movement. Wait for the next round.")
    left = inches_left(ctx, unit)
    if left <= 0:
        raise Refused(
            "They have no movement left this round. The Journey Master can still place them freely."
        )
    return left


def _halt(ctx: Ctx, unit: Unit) -> None:
    unit.halted = True
    if ctx.state.battle.phase == "movement":
        ctx.state.fight.acted(unit)


def _entry(start: Spot, goal: Spot, centre: Spot, radius: float) -> float | None:
    """The inches along a straight path at which it enters a circle from outside."""
    length, apart = dist(start, goal), dist(start, centre)
    if not length or apart <= radius + SLACK:
        return None
    along = sum((goal[axis] - start[axis]) * (centre[axis] - start[axis]) for axis in (0, 1)) / length
    depth = radius**2 - (apart**2 - along**2)
    return along - sqrt(depth) if along > 0 and depth >= 0 else None


def walk(ctx: Ctx, unit: Unit, goal: Spot) -> Spot:
    """As far as movement allows, halting at the melee range of any enemy that it was not already within."""
    if not ctx.state.fight.on:
        return goal
    spots, left = ctx.state.mat.spots, _allowance(ctx, unit)
    start = spots[unit.id]
    inches, stopped = min(left, dist(start, goal)), False
    for enemy in enemies_within(ctx, unit, inches + LONGEST_REACH):
        entry = None if enemy.held else _entry(start, goal, spots[enemy.id], melee_range(ctx, enemy))
        if entry is not None and entry <= inches + SLACK:
            inches, stopped = min(inches, entry), True
    unit.moved += inches
    if stopped or inches >= left - SLACK:
        _halt(ctx, unit)
    return towards(start, goal, inches)


@MOVES.add("Close in", actor="who")
def advance(ctx: Ctx, who: Unit, target: Unit) -> None:
    """Without the mat, one move closes from long range to short, or from short range to melee."""
    _allowance(ctx, who)
    if target is who or target.party == who.party:
        raise Refused("That is one of their own side. Choose an enemy to close with.")
    mat = ctx.state.mat
    if mat.on:
        start, goal = mat.spots[who.id], mat.spots[target.id]
        move_token(ctx, who, *towards(start, goal, max(0, dist(start, goal) - melee_range(ctx, who))))
    elif who.place == "long" or target.place == "long":
        (who if who.place == "long" else target).place = "short"
        ctx.tell("{who} {who:closes/close} the distance to {target}.", who=who, target=target)
    else:
        reveal(ctx, who)
        who.place = target.place = "melee"
        ctx.tell("{who} {who:charges/charge} at {target}.", who=who, target=target)
    _halt(ctx, who)


@MOVES.add("Fall back", actor="who")
def fall_back(ctx: Ctx, who: Unit) -> None:
    left, mat = _allowance(ctx, who), ctx.state.mat
    if mat.on:
        start = mat.spots[who.id]
        threats = [mat.spots[each.id] for each in enemies(ctx, who)]
        nearest = min(threats, key=lambda spot: dist(start, spot), default=start)
        move_token(ctx, who, *towards(start, nearest, -left))
    else:
        who.place = "short" if who.place == "melee" else "long"
        ctx.tell("{who} {who:falls/fall} back to {place} range.", who=who, place=who.place)
    _halt(ctx, who)


@MOVES.add("Set where someone stands")
def set_place(
    ctx: Ctx, who: Unit, place: Place | None = None, covered: bool | None = None, unaware: bool | None = None
) -> None:
    """`covered` is out of the line of sight. Putting a unit in a melee that has no enemy brings one in."""
    who.place = place or who.place
    who.covered = who.covered if covered is None else covered
    who.unaware = who.unaware if unaware is None else unaware
    others = enemies(ctx, who)
    if place == "melee" and others and all(each.place != "melee" for each in others):
        others[0].place = "melee"
    marks = (
        [PLACES[who.place]] * (not ctx.state.mat.on)
        + ["out of sight"] * who.covered
        + ["unaware"] * who.unaware
    )
    ctx.tell("{who} {who:is/are} {marks}.", who=who, marks=marks or "in plain view", tone="detail")


@MOVES.add("Catch a side unaware")
def surprise(ctx: Ctx, party: bool = False) -> None:
    """They do nothing until attacked or the round ends, and are open to Sneak Attacks."""
    for unit in ctx.state.figures():
        unit.unaware = unit.party == party and unit.condition == "up"
    ctx.tell("The party is caught unaware." if party else "The foes are caught unaware.", tone="warning")


@MOVES.add("Set the terrain")
def set_terrain(ctx: Ctx, inches: Inches = 0) -> None:
    ctx.state.battle.terrain = inches
    ctx.tell('Moving here costs {inches}" extra.' if inches else "The ground is clear.", inches=f"{inches:g}")
