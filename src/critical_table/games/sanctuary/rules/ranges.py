"""S24: what the mat says of an attack's range. The GM has the last word."""

from math import cos, dist, sin, tau

from critical_table.games.sanctuary.rules.box import Powers, box_of
from critical_table.games.sanctuary.rules.terms import MELEE_METRES
from critical_table.games.sanctuary.state import Ctx, Foe, Hero, State
from critical_table.kit import View, distance
from critical_table.kit.mat.plans import ground_of, is_dark
from critical_table.kit.mat.sight import area_known, light_of, within
from critical_table.kit.state import Spot

_RING = [(cos(step * tau / 24), sin(step * tau / 24)) for step in range(24)]
_TO_SHOOT, _TO_SWING = (MELEE_METRES + 1,), (1.5, 3, MELEE_METRES)


def _metres(state: State, hero: Hero, foe: Foe) -> int | None:
    """Whole, so that the number shown is the number judged."""
    exact = distance(state, hero, foe)
    return None if exact is None else round(exact)


def range_words(state: State, hero: Hero, foe: Foe) -> str:
    """Empty with no mat."""
    metres = _metres(state, hero, foe)
    return "" if metres is None else f"{metres} m, {'melee' if metres <= MELEE_METRES else 'ranged'}"


def suits(state: State, hero: Hero, foe: Foe, weapon: Powers | None) -> bool:
    """Anything can be thrown or swung, and with no mat nothing says otherwise."""
    metres = _metres(state, hero, foe)
    if metres is None or weapon is None:
        return True
    return weapon.reach in ("both", "melee" if metres <= MELEE_METRES else "ranged")


def spot_in_range(world: Ctx | View[State], hero: Hero, foe: Foe, weapon: Powers) -> Spot | None:
    """S29's move, to where the weapon suits: in a straight line, over known ground, and with the foe still in sight."""
    state, mat = world.state, world.state.mat
    if not mat.on or box_of(world.content).barred(hero, "move"):
        return None
    start, there, ground = mat.spots[hero.id], mat.spots[foe.id], ground_of(world, believed=True)
    taken = [mat.spots[each.id] for each in state.figures() if each is not hero and not each.unseen]
    unlit = (
        ground is not None
        and is_dark(mat, ground.plan)
        and all(
            dist(mat.spots[e.id], there) > light_of(state, e.id) for e in state.present() if e is not hero
        )
    )

    def serves(spot: Spot) -> bool:
        if not (0.5 <= spot[0] <= mat.width - 0.5 and 0.5 <= spot[1] <= mat.height - 0.5):
            return False
        if any(dist(spot, each) < 1 for each in taken):
            return False
        return ground is None or (
            within(area_known(mat), [spot])
            and ground.terrain.landing(spot) == spot
            and ground.clear(start, spot)
            and ground.terrain.sees(spot, there, ground.opened)
        )

    for radius in _TO_SHOOT if weapon.reach == "ranged" else _TO_SWING:
        if unlit and radius >= light_of(state, hero.id):
            break
        ring = [(round(there[0] + radius * x, 2), round(there[1] + radius * y, 2)) for x, y in _RING]
        if found := next(filter(serves, sorted(ring, key=lambda spot: dist(spot, start))), None):
            return found
    return None
