"""The battle mat: where tokens stand, and the moves that shift them."""

from itertools import count
from math import dist
from typing import Annotated, Any

from pydantic import Field

from critical_table.engine import Context, Figure, Refused
from critical_table.kit.game import SHARED, game_of
from critical_table.kit.state import Combatant, TableState

Spot = tuple[float, float]
Side = Annotated[float, Field(ge=6, le=200)]
_SPACING = 2.5


def distance(state: TableState, one: Figure, other: Figure) -> float | None:
    """Inches between two tokens' centres; None when the mat is not in use."""
    spots = state.mat.spots
    return dist(spots[one.id], spots[other.id]) if state.mat.on else None


def towards(start: Spot, goal: Spot, inches: float) -> Spot:
    """The spot reached by going at most `inches` straight at `goal`; negative inches go away from it."""
    whole = dist(start, goal)
    share = min(1.0, inches / whole) if whole else 0.0
    return start[0] + (goal[0] - start[0]) * share, start[1] + (goal[1] - start[1]) * share


def place(state: TableState, figure: Figure) -> None:
    """Give a figure the first free spot on its side: heroes to the left, foes to the right."""
    mat = state.mat
    if not mat.on or figure.id in mat.spots:
        return
    rows = max(1, int(mat.height / _SPACING) - 1)
    side = -1 if figure.id in state.heroes else 1
    for index in count():
        column, row = divmod(index, rows)
        offset = (row + 1) // 2 * (-1) ** row * _SPACING
        x = mat.width / 2 + side * (mat.width / 6 + column * _SPACING)
        spot = _on_mat(state, (x, mat.height / 2 + offset))
        if spot[0] != round(x, 2) or all(dist(spot, other) >= 1 for other in mat.spots.values()):
            mat.spots[figure.id] = spot
            return


@SHARED.add("Battle mat")
def set_mat(
    ctx: Context[Any],
    on: bool = True,
    width: Side | None = None,
    height: Side | None = None,
    picture: Annotated[str, Field(max_length=80)] | None = None,
) -> None:
    """Taking the mat away keeps its picture; `picture="none"` removes that."""
    state, mat = ctx.state, ctx.state.mat
    mat.on, mat.width, mat.height = on, width or mat.width, height or mat.height
    mat.picture = "" if picture == "none" else picture or mat.picture
    mat.spots = {id_: _on_mat(state, spot) for id_, spot in mat.spots.items()} if on else {}
    for figure in state.figures():
        place(state, figure)
    ctx.tell("The battle mat is on the table." if on else "The battle mat is put away.", tone="detail")


@SHARED.add("Move on the mat", actor="who")
def move_token(ctx: Context[Any], who: Combatant, x: float, y: float, freely: bool = False) -> None:
    """The GM may move a token `freely`, whatever the game allows."""
    state = ctx.state
    if not state.mat.on:
        raise Refused("The battle mat is not in use. The GM can lay it out.")
    start, goal = state.mat.spots[who.id], _on_mat(state, (x, y))
    if not (freely and ctx.by_gm):
        goal = _on_mat(state, game_of(ctx).walk(ctx, who, goal))
    state.mat.spots[who.id] = goal
    if ctx.wordy:
        ctx.tell(
            '{who} {who:moves/move} {inches}".', who=who, inches=f"{dist(start, goal):.1f}", tone="detail"
        )


def _on_mat(state: TableState, spot: Spot) -> Spot:
    x, y = spot
    return round(min(max(x, 0.5), state.mat.width - 0.5), 2), round(
        min(max(y, 0.5), state.mat.height - 0.5), 2
    )
