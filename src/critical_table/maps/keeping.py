"""Keeping what follows from a plan for as long as the plan lasts, so that no table's map crowds out another's."""

from collections.abc import Callable
from functools import lru_cache, partial, wraps
from typing import Any, TypeVar, cast

from critical_table.maps.plan import KEPT, Plan

Work = TypeVar("Work", bound=Callable[..., Any])


def kept_with_plan(most: int = 1) -> Callable[[Work], Work]:
    """For a function of a plan and any hashable arguments. Each plan keeps the `most` recent answers."""

    def decorate(work: Work) -> Work:
        @wraps(work)
        def look_up(plan: Plan, *args: object) -> Any:
            kept = vars(plan).setdefault(KEPT, {})
            return (kept.get(work) or kept.setdefault(work, lru_cache(most)(partial(work, plan))))(*args)

        return cast(Work, look_up)

    return decorate
