"""Moving in battle, on the mat or without it."""

from itertools import cycle, repeat
from math import atan2, cos, dist, radians, sin, sqrt
from typing import Literal

from critical_table.games.encounter.rules import walls
from critical_table.games.encounter.rules.arms import arms, longest_missile, promise
from critical_table.games.encounter.rules.entries import Inches
from critical_table.games.encounter.rules.positions import (
    SLACK,
    Spot,
    can_strike,
    enemies,
    enemies_within,
    engaged,
)
from critical_table.games.encounter.rules.scores import move_rate
from critical_table.games.encounter.rules.survey import kept, survey_of
from critical_table.games.encounter.rules.turns import able, catch_unaware, due, reveal
from critical_table.games.encounter.state import Ctx, Place, Unit, World
from critical_table.kit import GM, Actions, Refused, move_token, require_fight, towards
from critical_table.kit.mat.looking import notice
from critical_table.kit.mat.plans import ground_of
from critical_table.kit.tactics import NO_WAY, approach, take

MOVES = Actions()
PLACES: dict[Place, str] = {"melee": "in melee", "short": "at short range", "long": "at long range"}
_SHORT_RANGE = 14  # Ours: two unarmoured moves.
_TOKEN = 0.95  # Tokens are an inch across, and may touch.
_WIDE_RING = 3
_FLANKS = [radians(degrees) for degrees in (0, 30, -30, 60, -60, 90, -90)]


def inches_left(world: World, unit: Unit) -> float:
    if unit.halted or not able(unit):
        return 0
    return max(0, move_rate(world, unit) - world.state.battle.terrain - unit.moved)


def may_move(world: World, unit: Unit) -> bool:
    """With its side in the movement phase; or, if it was passed over for being in melee, before its blow."""
    state = world.state
    waited_for = due(state)
    if state.battle.phase == "movement":
        return not unit.spent and any(each.party == unit.party for each in waited_for)
    return state.battle.phase == "melee" and state.rules.stand_fast and unit in waited_for and not unit.swings


def _allowance(ctx: Ctx, unit: Unit) -> float:
    require_fight(ctx)
    if not ctx.by_gm and not may_move(ctx, unit):
        raise Refused("It is not your side's movement. Wait for the next round.")
    left = inches_left(ctx, unit)
    if left <= 0:
        fix = "Wait for the next." if ctx.narrated else "The Journey Master can still place them freely."
        raise Refused(f"They have no movement left this round. {fix}")
    return left


def _end_move(ctx: Ctx, unit: Unit, *, halt: bool = True) -> None:
    """The leading side moves first. So if one of them moves late, out of a melee, the other side may follow."""
    state, battle = ctx.state, ctx.state.battle
    unit.halted |= halt
    if battle.phase == "movement" and halt:
        state.fight.acted(unit)
    elif battle.phase == "melee" and unit.party == battle.party_leads and may_move(ctx, unit):
        battle.phase, battle.idle = "movement", []
        state.fight.waiting = [each.id for each in state.units(state.fight.order) if each.party != unit.party]


def _entry(start: Spot, goal: Spot, centre: Spot, radius: float) -> float | None:
    """The inches along a straight path at which it enters a circle from outside."""
    length, apart = dist(start, goal), dist(start, centre)
    if not length or apart <= radius + SLACK:
        return None
    x, y = start
    along = ((goal[0] - x) * (centre[0] - x) + (goal[1] - y) * (centre[1] - y)) / length
    depth = radius**2 - (apart**2 - along**2)
    return along - sqrt(depth) if along > 0 and depth >= 0 else None


def walk(ctx: Ctx, unit: Unit, goal: Spot) -> Spot:
    """As far as movement allows, halting at the melee range of any enemy that it was not already within."""
    if not ctx.state.fight.on:
        return goal
    spots, left = ctx.state.mat.spots, _allowance(ctx, unit)
    if ctx.state.mat.map and (ground := ground_of(ctx)):
        end, inches, stopped = walls.stride(ctx, ground, unit, goal, left)
        unit.moved += inches
        _end_move(ctx, unit, halt=stopped or inches >= left - SLACK)
        return end
    start = spots[unit.id]
    inches, stopped = min(left, dist(start, goal)), False
    survey = kept(ctx, "playing")
    for enemy in enemies_within(survey, unit, inches + survey.threat(unit) + SLACK):
        spot, reach = spots[enemy.id], survey.reach(enemy)
        if enemy.held or dist(start, spot) > inches + reach + 2 * SLACK:
            continue
        entry = _entry(start, goal, spot, reach)
        if entry is not None and entry <= inches + SLACK:
            inches, stopped = min(inches, entry), True
    unit.moved += inches
    _end_move(ctx, unit, halt=stopped or inches >= left - SLACK)
    return towards(start, goal, inches)


def _approach(world: World, who: Unit, target: Unit, inches: float) -> Spot:
    """The nearest spot at this distance from the target where no token stands yet."""
    spots = world.state.mat.spots
    start, (x, y) = spots[who.id], spots[target.id]
    if dist(start, (x, y)) <= inches + SLACK:
        return start
    facing = atan2(start[1] - y, start[0] - x)
    survey, best, most_room = survey_of(world), start, -1.0
    # A small ring is looked round once; on a wide one, only the ground at each spot matters.
    ring = survey.around((x, y), inches + _TOKEN + SLACK) if inches < _WIDE_RING else None
    for turn in _FLANKS:
        spot = x + inches * cos(facing + turn), y + inches * sin(facing + turn)
        around = survey.around(spot, _TOKEN) if ring is None else ring
        room = min(map(dist, repeat(spot), around), default=_TOKEN)
        if room < _TOKEN and (room > _TOKEN - SLACK or dist(spot, start) < _TOKEN):
            # Its own token is not in the way, nor one that just touches the ring from outside.
            taken = [each for each in around if each != start and dist(each, (x, y)) < inches + _TOKEN]
            room = min(map(dist, repeat(spot), taken), default=_TOKEN)
        if room >= _TOKEN:
            return spot
        if room > most_room:
            best, most_room = spot, room
    return best


def lay_out_melee(world: Ctx) -> None:
    """A melee that was under way without the mat forms up in its middle, the larger side around the smaller."""
    mat = world.state.mat
    locked = [unit for unit in world.state.figures() if unit.place == "melee" and unit.condition == "up"]
    few, many = sorted(([unit for unit in locked if unit.party == side] for side in (True, False)), key=len)
    if locked and mat.map and (ground := ground_of(world)) and (ground.plan.walls or ground.plan.rooms):
        walls.form_up(world, locked)
        notice(world)
        few = many = []
    for row, unit in enumerate(few):
        y = mat.height * (row + 1) / (len(few) + 1)
        mat.spots[unit.id] = round(mat.width / 2 + (-0.5 if unit.party else 0.5), 2), round(y, 2)
    for unit, enemy in zip(many, cycle(few), strict=False):
        mat.spots[unit.id] = 0 if unit.party else mat.width, mat.spots[enemy.id][1]
        x, y = _approach(world, unit, enemy, 1)
        mat.spots[unit.id] = round(x, 2), round(min(max(y, 0.5), mat.height - 0.5), 2)
    for unit in locked:
        unit.place = "short"


def pack_up_mat(world: World) -> None:
    """Turn inches into places, so that a fight goes on as it stood."""
    spots = world.state.mat.spots
    for unit in world.state.figures() if world.state.fight.on else ():
        apart = min((dist(spots[unit.id], spots[each.id]) for each in enemies(world, unit)), default=0)
        if (
            unit.condition == "up"
            and not unit.invisible
            and (engaged(world, unit) or can_strike(world, unit))
        ):
            unit.place = "melee"
        else:
            unit.place = "long" if apart > _SHORT_RANGE else "short"


def _best_reach(world: World, unit: Unit) -> float:
    in_hand = (weapon for weapon in arms(world, unit) if weapon.melee)
    return max(in_hand, key=lambda weapon: (promise(world, unit, weapon), weapon.reach)).reach


@MOVES.add("Close in", actor="who", sight=())
def advance(ctx: Ctx, who: Unit, target: Unit, to: Literal["melee", "short"] = "melee") -> None:
    """As far as melee, or `to` short range. Without the mat, a move is one step: long, short, melee."""
    _allowance(ctx, who)
    if target is who or target.party == who.party:
        raise Refused("That is one of their own side. Choose an enemy to close with.")
    if not ctx.by_gm and target not in enemies(ctx, who):
        raise Refused("That one is fallen, gone or not to be seen. Choose an enemy who stands in view.")
    if ctx.state.mat.on:
        missile = longest_missile(ctx, who) if to == "short" else None
        inches = missile.short if missile else _best_reach(ctx, who)
        if not ctx.state.mat.map:
            move_token(ctx, who, *_approach(kept(ctx, "playing"), who, target, inches))
        elif leg := approach(ctx, who, target, inches, touching=not missile):
            take(ctx, who, leg)
        else:
            raise Refused(NO_WAY)
    elif who.place == "long" or target.place == "long":
        (who if who.place == "long" else target).place = "short"
        ctx.tell("{who} {who:closes/close} the distance to {target}.", who=who, target=target)
    elif to == "short":
        raise Refused("They are within short range already. Hold position, or charge.")
    else:
        reveal(ctx, who)
        who.place = target.place = "melee"
        ctx.tell("{who} {who:charges/charge} at {target}.", who=who, target=target)
    _end_move(ctx, who)


@MOVES.add("Fall back", actor="who")
def fall_back(ctx: Ctx, who: Unit) -> None:
    left, mat = _allowance(ctx, who), ctx.state.mat
    if mat.on:
        start = mat.spots[who.id]
        threats = [mat.spots[each.id] for each in enemies(ctx, who)]
        nearest = min(threats, key=lambda spot: dist(start, spot), default=start)
        ground = ground_of(ctx)
        away = walls.refuge(ctx, ground, who, threats, left) if ground else towards(start, nearest, -left)
        move_token(ctx, who, *away)
    else:
        who.place = "short" if who.place == "melee" else "long"
        ctx.tell("{who} {who:falls/fall} back to {place} range.", who=who, place=who.place)
    _end_move(ctx, who)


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
def surprise(ctx: Ctx, side: Literal["foes", "party", "nobody"] = "foes") -> None:
    """Now, or as the next fight starts. They do nothing until attacked or the round ends."""
    battle = ctx.state.battle
    was, battle.surprised = battle.surprised, "" if side == "nobody" else side
    if ctx.state.fight.on:
        catch_unaware(ctx)
    elif was or battle.surprised:
        ctx.tell("Unaware as the next fight starts: {side}.", side=side, to=GM, tone="detail")


@MOVES.add("Set the terrain")
def set_terrain(ctx: Ctx, inches: Inches = 0) -> None:
    ctx.state.battle.terrain = inches
    ctx.tell('Moving here costs {inches}" extra.' if inches else "The ground is clear.", inches=f"{inches:g}")
