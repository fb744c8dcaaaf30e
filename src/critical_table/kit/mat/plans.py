"""The plan of the map in play, and how its doors stand."""

from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Protocol

from critical_table.content import Library
from critical_table.engine import Refused
from critical_table.kit.state import Mat, Spot, TableState
from critical_table.maps.keeping import kept_with_plan
from critical_table.maps.plan import MAPS, Door, DoorState, Plan

if TYPE_CHECKING:
    from critical_table.maps.terrain import Terrain

#: The plain mat as one of the maps. It has a plan of its own only once the GM has edited it as one.
PLAIN, PLAIN_NAME = "mat", "Battle mat"


class World(Protocol):
    """A context or a view."""

    @property
    def state(self) -> Any: ...

    @property
    def content(self) -> Library: ...


@dataclass(frozen=True, slots=True)
class Ground:
    """A map with these doors open."""

    plan: Plan
    terrain: "Terrain"
    opened: frozenset[str]

    def clear(self, one: Spot, other: Spot) -> bool:
        """Whether feet can go straight from one to the other."""
        return self.terrain.clear(one, other, self.opened)


def stored_plans(content: Library) -> dict[str, Plan]:
    return content.derived(_by_id)


def _by_id(content: Library) -> dict[str, Plan]:
    return {plan.id or plan.name: plan for plan in content[MAPS].every}


def all_plans(state: TableState, content: Library) -> dict[str, Plan]:
    """By id. The plain mat is among them once it has been used."""
    plain = plain_mat(state)
    used = plain.on or plain.picture or plain.spots
    return ({PLAIN: _plain_plan(plain.width, plain.height, plain.picture)} if used else {}) | stored_plans(
        content
    )


def plain_mat(state: TableState) -> Mat:
    if state.mat.map in ("", PLAIN):
        return state.mat
    kept = state.mats_put_away.get(PLAIN)
    return kept.mat if kept else Mat()


@lru_cache(maxsize=32)
def _plain_plan(width: float, height: float, picture: str) -> Plan:
    return Plan(name=PLAIN_NAME, id=PLAIN, width=width, height=height, picture=picture)


def plan_in_play(world: World) -> Plan | None:
    """The map on the table. None with no mat, or a plain one that has no fog."""
    mat = world.state.mat
    if not (mat.map and mat.on):
        return None
    plan = stored_plans(world.content).get(mat.map)
    return _plain_plan(mat.width, mat.height, mat.picture) if not plan and mat.map == PLAIN else plan


def ground_of(world: World, *, believed: bool = False) -> Ground | None:
    """With its doors as they are, or as the party last saw them."""
    plan = plan_in_play(world)
    if plan is None:
        return None
    mat = world.state.mat
    return _ground(plan, tuple((mat.doors | mat.last_seen if believed else mat.doors).items()))


@kept_with_plan(8)
def _ground(plan: Plan, changes: tuple[tuple[str, DoorState], ...]) -> Ground:
    from critical_table.maps.terrain import Terrain

    changed = dict(changes)
    opened = frozenset(door.id for door in plan.doors if changed.get(door.id, door.state) == "open")
    return Ground(plan, Terrain.of(plan), opened)


def require_ground(world: World) -> Ground:
    ground = ground_of(world)
    if ground is None:
        raise Refused("No map is on the table. The GM can put one there from Maps, or with use_map.")
    return ground


def require_mat(state: TableState) -> None:
    if not state.mat.on:
        raise Refused("The battle mat is not in use. The GM can lay it out.")


def door_state(mat: Mat, door: Door) -> DoorState:
    return mat.doors.get(door.id, door.state)


def is_dark(mat: Mat, plan: Plan) -> bool:
    return plan.dark if mat.dark is None else mat.dark
