"""The values before and after a step, so that undo restores them without running any rule."""

from collections.abc import Iterator
from typing import Any

Patch = list[tuple[list[str], Any, Any]]


def diff(before: Any, after: Any) -> Patch:
    """An object whose keys changed is kept whole, which also restores their order."""
    return list(_changes([], before, after))


def apply(value: Any, patch: Patch, *, backwards: bool = False) -> Any:
    """Changes `value` in place where it can, and returns the result."""
    for path, before, after in patch:
        wanted = before if backwards else after
        if not path:
            return wanted
        holder = value
        for key in path[:-1]:
            holder = holder[key]
        holder[path[-1]] = wanted
    return value


def _changes(path: list[str], before: Any, after: Any) -> Iterator[tuple[list[str], Any, Any]]:
    if isinstance(before, dict) and isinstance(after, dict) and list(before) == list(after):
        for key in before:
            yield from _changes([*path, key], before[key], after[key])
    elif before != after or isinstance(before, dict):
        yield path, before, after
