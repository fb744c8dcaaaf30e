"""Drawing the parts of a screen that a step on the mat leaves as they were, once for a whole walk.

A part is first drawn from a state that will not say where anything stands. If that succeeds, it cannot depend on it.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from typing import Any, NoReturn, TypeVar, cast

from critical_table.content import Library
from critical_table.content.values import adapter
from critical_table.kit import TableState, View
from critical_table.kit.state import Mat
from critical_table.table.campaign import Campaign

T = TypeVar("T")
_PLACES = {"spots", "trails", "explored", "doors", "last_seen"}


class _Asked(BaseException):
    """No game's `except Exception` may swallow it."""


class _UnplacedMat(Mat):
    __slots__ = ()

    def __getattr__(self, name: str) -> NoReturn:
        raise _Asked if name in _PLACES else AttributeError(name)


@dataclass(slots=True)
class _Kept:
    """The `parts` drawn from this content and the `rest` of a state. One that asked for a place is None."""

    content: Library
    rest: bytes
    parts: dict[object, Any] = field(default_factory=dict)


def need_places(view: View[Any]) -> None:
    """Call this before drawing anything from the campaign's own state, and not the view's."""
    if isinstance(view.state.mat, _UnplacedMat):
        raise _Asked


def wherever_they_stand(
    campaign: Campaign, view: View[Any], key: object, draw: Callable[[View[Any]], T]
) -> T:
    """`draw(view)`, which depends on nothing but the view and the `key`. Do not change what this gives."""
    if not view.state.mat.on or view.state.fight.on:  # In a fight, a step changes more than a place.
        return draw(view)
    state, rest = campaign.derived(view.state, "unplaced", lambda: _unplaced(view.state))
    kept: _Kept | None = campaign.last_drawn.get(slot := ("unplaced", view.gm))
    if kept is None or kept.content is not view.content or kept.rest != rest:
        kept = campaign.last_drawn[slot] = _Kept(view.content, rest)
    if (key := (key, view.seat, view.own, view.led, view.narrated)) not in kept.parts:
        try:
            kept.parts[key] = draw(replace(view, state=state))
        except _Asked:
            kept.parts[key] = None
    return draw(view) if kept.parts[key] is None else cast(T, kept.parts[key])


def _unplaced(state: TableState) -> tuple[TableState, bytes]:
    mat = object.__new__(_UnplacedMat)
    for name in {each.name for each in fields(Mat)} - _PLACES:
        setattr(mat, name, getattr(state.mat, name))
    return replace(state, mat=mat), adapter(cast(Any, type(state))).dump_json(state, exclude={"mat": _PLACES})
