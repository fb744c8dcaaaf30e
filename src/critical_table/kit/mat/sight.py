"""What the party sees. Each answer is worked out once, and kept by where the eyes stand and which doors are open."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import dist
from typing import Any

from critical_table.engine import Figure
from critical_table.kit.game import Game
from critical_table.kit.mat.plans import Ground, World, ground_of, is_dark
from critical_table.kit.state import Mat, Spot, TableState
from critical_table.maps import known
from critical_table.maps.keeping import kept_with_plan
from critical_table.maps.plan import Plan

Area = dict[str, str]
#: Ours: how far a hero's light reaches unless the GM says otherwise, and what one with none can feel.
TORCH, TOUCH = 6, 1.5
_AROUND = ((1, 0), (-1, 0), (0, 1), (0, -1))


@dataclass(frozen=True, slots=True)
class Eyes:
    """Where the party looks from and, in the `dark`, how far each one's light reaches."""

    ground: Ground
    at: tuple[tuple[Spot, float], ...]
    dark: bool

    def see(self, spot: Spot) -> bool:
        terrain, opened = self.ground.terrain, self.ground.opened
        near = sorted(self.at, key=lambda eye: dist(eye[0], spot))
        if not any(terrain.sees(eye, spot, opened) for eye, _ in near):
            return False
        lights = [*near, *((lamp.at, lamp.reach) for lamp in self.ground.plan.lamps)] if self.dark else None
        return lights is None or any(
            dist(at, spot) <= reach and terrain.sees(at, spot, opened) for at, reach in lights
        )

    def see_token(self, spot: Spot, size: float) -> bool:
        """A big creature shows round a corner before its middle does."""
        terrain, opened = self.ground.terrain, self.ground.opened
        sides = ((spot[0] + x * (size - 1) / 2, spot[1] + y * (size - 1) / 2) for x, y in _AROUND if size > 1)
        return self.see(spot) or any(terrain.sees(spot, side, opened) and self.see(side) for side in sides)


def in_sight(world: World, one: Figure, other: Figure) -> bool:
    """Whether no wall or shut door stands between two figures. `world` is a context or a view."""
    if not world.state.mat.map or (ground := ground_of(world)) is None:
        return True
    spots = world.state.mat.spots
    return ground.terrain.sees(spots[one.id], spots[other.id], ground.opened)


def party(game: Game[Any], state: TableState) -> list[Any]:
    """The heroes, and whatever obeys one and is not hidden."""
    led = (foe for foe in state.foes.values() if not foe.hidden and game.master_of(state, foe))
    return [*state.heroes.values(), *led]


def eyes_of(game: Game[Any], state: TableState, ground: Ground) -> Eyes:
    """Those who are down see nothing, unless all are."""
    mat = state.mat
    placed = [each for each in party(game, state) if each.id in mat.spots]
    looking = [each for each in placed if not game.is_down(state, each)] or placed
    dark = is_dark(mat, ground.plan)
    at = tuple((mat.spots[each.id], light_of(state, each.id) if dark else 0) for each in looking)
    return Eyes(ground, at, dark)


def light_of(state: TableState, id_: str) -> float:
    return max(TOUCH, state.mat.lights.get(id_, TORCH if id_ in state.heroes else 0))


def area_seen(eyes: Eyes) -> Area:
    """Do not change what this gives."""
    return _area_seen(eyes.ground.plan, eyes)


@kept_with_plan(16)
def _area_seen(plan: Plan, eyes: Eyes) -> Area:
    import shapely

    def views(lights: Iterable[tuple[Spot, float | None]]) -> Any:
        terrain, opened = eyes.ground.terrain, eyes.ground.opened
        return shapely.union_all([terrain.view(at, opened, reach) for at, reach in lights])

    lamps = [(lamp.at, lamp.reach) for lamp in plan.lamps if lamp.reach]
    if eyes.dark and not lamps:
        shape = views(eyes.at)  # Whoever carries a light sees all that it shows.
    else:
        shape = views((at, None) for at, _ in eyes.at)
        if eyes.dark and eyes.at:
            apart = shapely.distance(shape, shapely.points([at for at, _ in lamps]))
            near = (lamp for lamp, far in zip(lamps, apart, strict=True) if far < lamp[1])
            lit = shape & views([*eyes.at, *near])
            shape = shapely.union_all([part for part in shapely.get_parts(lit) if part.area])
    return known.of(shape, plan.width, plan.height) if shape.area else {}


def area_shown(game: Game[Any], state: TableState, ground: Ground) -> Area | None:
    """Where players are shown creatures. None is everywhere."""
    mat = state.mat
    if mat.fog == "sight":
        return area_seen(eyes_of(game, state, ground))
    return area_known(mat)


def area_known(mat: Mat) -> Area | None:
    """None is everything."""
    return None if mat.fog == "off" or not mat.map else mat.explored


def within(area: Area | None, spots: Iterable[Spot]) -> bool:
    """Whether any of the spots is."""
    return area is None or any(known.covers(area, spot) for spot in spots)


def around(spot: Spot, reach: float = 0.25) -> list[Spot]:
    return [spot, *((spot[0] + x * reach, spot[1] + y * reach) for x, y in _AROUND)]


def shown_test(game: Game[Any], state: TableState, ground: Ground | None) -> Callable[[Spot, float], bool]:
    """A function of a spot and a token's size: whether players would be shown a creature there."""
    mat = state.mat
    if ground is None or mat.fog == "off":
        return lambda spot, size: True
    if mat.fog == "sight":
        return eyes_of(game, state, ground).see_token
    return lambda spot, size: within(mat.explored, around(spot, max(0, size - 1) / 2))
