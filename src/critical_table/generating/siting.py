"""Where an evening is played, on a new map or the GM's, and which rooms have the goal, the key and the fights."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from random import Random

from critical_table.errors import BadInput
from critical_table.generating.dealing import Dealer, Dealt
from critical_table.generating.slots import harmless
from critical_table.kit.adventures.pages.scenes import unique
from critical_table.kit.adventures.tables import names_in
from critical_table.maps.chambers import Look
from critical_table.maps.digging import dig
from critical_table.maps.plan import Door, Plan
from critical_table.maps.survey import Survey, Way, survey

CALM = ("trap", "talk", "puzzle", "choice", "treasure")
#: Ours: the share of the rooms that have a fight, besides the goal.
_FIGHTS = 0.3
#: A name that only numbers a room, as those of a One Page Dungeon do.
_NUMBERED = re.compile(r"\w* ?[\d, ]+")


@dataclass(frozen=True, slots=True)
class Site:
    """`rooms` has what was dealt for each room but the goal and those that the GM has named.

    `locks` and `secrets` are the ways that are barred, from the side that is reached first, each with its door.
    """

    survey: Survey
    rooms: Mapping[int, Dealt]
    goal: int
    locks: Mapping[Way, Door]
    secrets: Mapping[Way, Door]

    @property
    def plan(self) -> Plan:
        return self.survey.plan


def _look(name: str, dealt: Dealt, usual: str = "") -> Look:
    return Look(name, frozenset(names_in((dealt.own("shape") or usual).lower())))


def dug(dealer: Dealer, name: str, plot: Dealt, count: int) -> Site:
    hidden = [each for _ in range(1 + (count - 3) // 11) if (each := dealer.deal("secret"))]
    rooms = [dealer.need("entrance"), *(dealer.need("room") for _ in range(count - len(hidden) - 2))]
    taken: dict[str, int] = {}
    goal = _look(unique(harmless(plot.slots["lair"]), taken), plot, "large, columns")
    dealt = {unique(harmless(each.row.name), taken): each for each in (*rooms, *hidden)}
    looks = [_look(name, each, "small" * (each in hidden)) for name, each in dealt.items()]
    goal = replace(goal, words=goal.words - {"small", "long"} | {"large"})
    found = survey(dig(name, looks[: len(rooms)], goal, looks[len(rooms) :], dealer.dice("map")))
    assert found
    described = {n: dealt[each.name] for n, each in enumerate(found.plan.rooms) if each.name in dealt}
    return _site(found, described, count - 1)


def brought(dealer: Dealer, plan: Plan, plot: Dealt, most: int) -> Site:
    """The nearest rooms, if it has too many. The map gains a name for each that had none, and loses nothing."""
    found = survey(plan)
    if found is None or len(found.squares) < 2:
        raise BadInput(
            f"An evening needs two rooms that the party can walk between, and {plan.name} has not. "
            "Draw more rooms, or move its start."
        )
    found = found.only(list(found.reach())[:most])
    openly = found.reach(_with_door(found, "secret"))
    depth = openly if len(openly) > len(found.squares) / 2 else found.reach()
    roomy = [each for each in depth if depth[each] >= max(1, max(depth.values()) - 1)]
    ends = [each for each in roomy if len(found.reach(found.ways[each])) == len(found.squares) - 1]
    goal = max(ends or [next(reversed(found.reach()))], key=lambda each: len(found.squares[each]))
    rooms, described, wet = list(found.plan.rooms), dict[int, Dealt](), set(plan.water)
    taken = {room.name.casefold(): 1 for n, room in enumerate(rooms) if n not in found.squares}
    for index in sorted(found.squares, key=lambda each: not rooms[each].name):
        name, is_wet = rooms[index].name, not wet.isdisjoint(found.squares[index])
        if index != goal and (not name or _NUMBERED.fullmatch(name)):
            table = "entrance" if index == found.entrance else "room"
            alike = dealer.deal(table, lambda row: ("water" in row.settings.get("shape", "")) == is_wet)  # noqa: B023
            described[index] = alike or dealer.need(table)
        ours = described[index].row.name if index in described else plot.slots["lair"]
        rooms[index] = replace(rooms[index], name=unique(name or harmless(ours), taken))
    return _site(replace(found, plan=replace(found.plan, rooms=tuple(rooms))), described, goal)


def _with_door(found: Survey, state: str) -> Iterator[Way]:
    return (way for ways in found.ways.values() for way in ways if any(e.state == state for e in way.doors))


def _site(found: Survey, rooms: Mapping[int, Dealt], goal: int) -> Site:
    """Where no lock bars the way to the goal, its own doors are locked, if it has one on every way in."""
    order = {room: n for n, room in enumerate(found.reach(found.ways[goal]))}

    def inward(state: str) -> dict[Way, Door]:
        ways = [
            each for each in _with_door(found, state) if order.get(each.start, 1e9) < order.get(each.end, 1e9)
        ]
        return {way: next(each for each in way.doors if each.state == state) for way in ways}

    secrets = inward("secret")
    locks = {way: door for way, door in inward("locked").items() if way not in secrets}
    last = [way for ways in found.ways.values() for way in ways if way.end == goal and way not in secrets]
    if (not locks or goal in found.reach([*locks, *secrets])) and all(each.doors for each in last):
        locks |= {each: each.doors[0] for each in last}
    return Site(found, rooms, goal, locks, secrets)


def trail_to(site: Site, room: int, barred: Sequence[Way] = ()) -> list[int]:
    """The rooms of a shortest walk from the entrance."""
    steps, trail = site.survey.reach(barred), [room]
    while steps[trail[-1]]:
        trail.append(
            min((e.end for e in site.survey.ways[trail[-1]] if e.end in steps), key=steps.__getitem__)
        )
    return trail[::-1]


def key_room(site: Site) -> int:
    """As far out of the way as can be reached with no key and no secret."""
    steps = site.survey.reach([*site.locks, *site.secrets, *site.survey.ways[site.goal]])
    at_a_lock = {each.start for each in site.locks}
    on_the_way = trail_to(site, site.goal)
    return max(
        steps,
        key=lambda room: (room not in at_a_lock and steps[room] > 0, room not in on_the_way, steps[room]),
    )


def happenings(site: Site, rng: Random) -> dict[int, tuple[str, ...]]:
    """For each room that needs one, the tables to try in turn. Fights are spread out, and a rest comes late."""
    found, key = site.survey, key_room(site)
    depth, count = found.reach(), len(found.squares)
    free = [
        e for e in depth if e != site.goal and (e not in site.rooms or site.rooms[e].row.table != "secret")
    ]
    inner = [each for each in free if each != found.entrance]
    on_the_way = trail_to(site, site.goal)
    # A goal that nothing bars has a fight before it.
    is_open = site.goal in found.reach([*site.locks, *site.secrets])
    guard = next((each for each in reversed(on_the_way) if each in inner), key) if is_open else key
    late = sorted(inner, key=lambda each: (each in (key, guard), each not in on_the_way, -depth[each]))
    rests = late[:1] + rng.sample(late[1:], min(len(late[1:]), count // 14))
    fights: list[int] = []
    for _ in range(min(int(count * _FIGHTS), count // 2 - 1, len(inner) - len(rests))):
        beside = {way.end for room in fights for way in found.ways[room]}
        left = (each for each in inner if each not in (*fights, *rests))
        fights.append(
            min(
                left,
                key=lambda e: (e != guard, e != key, e in beside, len(found.squares[e]) < 15, rng.random()),
            )
        )
    calm, chosen = cycle(rng.sample(CALM, len(CALM))), dict[int, tuple[str, ...]]()
    for room in free:
        first = "rest" if room in rests else "fight" if room in fights else next(calm)
        chosen[room] = (first, *rng.sample(CALM, len(CALM)))
    return chosen


def is_named_by_the_gm(site: Site, room: int) -> bool:
    return room not in site.rooms and not _NUMBERED.fullmatch(site.plan.rooms[room].name)
