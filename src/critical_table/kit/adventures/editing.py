"""Keeping the table's place, and an adventure's foes, through an edit."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from critical_table.kit.adventures import Adventure, Move, Sequel, Step
from critical_table.kit.state import TableState

_LIKENESSES: tuple[Callable[[Any], object], ...] = (
    repr,
    lambda each: repr(replace(each, name="-")),
    lambda each: each.name.casefold(),
    lambda each: getattr(each, "text", ""),
    lambda each: "".join(getattr(each, way).text for way in ("success", "failure") if hasattr(each, way)),
    lambda each: repr(getattr(each, "moves", "") or getattr(each, "steps", "") or "").strip("'"),
)


def matched(old: Sequence[Any], new: Sequence[Any]) -> dict[int, int]:
    """Where each old entry went. It is known by all of it, else its name, its words, its moves or, last, its order."""
    found: dict[int, int] = {}
    left, free = list(range(len(old))), list(range(len(new)))
    for likeness in _LIKENESSES:
        waiting: dict[object, list[int]] = {}
        for n in reversed(free):
            waiting.setdefault(likeness(new[n]), []).append(n)
        for n in left:
            if (mark := likeness(old[n])) and waiting.get(mark):
                found[n] = waiting[mark].pop()
        used = set(found.values())
        left, free = [n for n in left if n not in found], [n for n in free if n not in used]
    return found | (dict(zip(left, free, strict=True)) if len(left) == len(free) else {})


def are_kin(old: Adventure, new: Adventure) -> bool:
    """Whether one is the other under a new title: they share the name or the words of a scene."""
    marks = {mark for each in old.scenes for mark in (each.name, each.text) if mark}
    return any(each.name in marks or each.text in marks for each in new.scenes)


def keep_place(state: TableState, old: Adventure, new: Adventure) -> None:
    """The adventure in play has been edited. If its scene is gone, the party is back in the last that is left."""
    story = state.story
    pairs = {
        old.scenes[a].name: (old.scenes[a], new.scenes[b]) for a, b in matched(old.scenes, new.scenes).items()
    }

    def steps_now(scene: str, places: Sequence[int]) -> tuple[int, ...]:
        moved = matched(pairs[scene][0].steps, pairs[scene][1].steps) if scene in pairs else {}
        return tuple(moved[n] for n in places if n in moved)

    was, owner = story.scene, story.step
    story.adventure = new.name
    story.visits = {
        pairs[each][1].name: steps_now(each, done) for each, done in story.visits.items() if each in pairs
    }
    story.trail = tuple(pairs[each][1].name for each in story.trail if each in pairs)
    story.awaiting = next(iter(steps_now(was, [] if story.awaiting is None else [story.awaiting])), None)
    story.taken, story.lost = list(steps_now(was, story.taken)), steps_now(was, story.lost)
    if was in pairs:
        before, after = pairs[was]
        story.scene = after.name
        handouts = matched(before.handouts, after.handouts)
        story.given = tuple(
            after.handouts[b].name for a, b in handouts.items() if before.handouts[a].name in story.given
        )
    else:
        story.scene = story.trail[-1] if story.trail else new.scenes[0].name
        story.taken, story.beaten = list(story.visits.get(story.scene, ())), False
    if story.awaiting is None:
        story.awaits, story.succeeded, story.passes = "", None, []
    for check in state.open_checks():
        if check.owner == owner:
            check.owner = "" if story.awaiting is None else story.step


def with_foes_renamed(adventure: Adventure, names: Mapping[str, str]) -> Adventure:
    """`names` gives the new name for each old one, in lower case. Moves name foes by entry, and figures after them."""

    def renamed(value: Any) -> Any:
        if isinstance(value, dict):
            return {renamed(key): each for key, each in value.items()}
        if isinstance(value, list):
            return [renamed(each) for each in value]
        return names.get(value.casefold(), value) if isinstance(value, str) else value

    def moves(some: Sequence[Move]) -> tuple[Move, ...]:
        return tuple(
            Move(each.action, {key: renamed(v) if key in _NAMING else v for key, v in each.args.items()})
            for each in some
        )

    def sequel(one: Sequel) -> Sequel:
        return replace(one, moves=moves(one.moves))

    old = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, names))})(?:e?s)?(?!\w)", re.IGNORECASE)

    def reworded(text: str) -> str:
        return old.sub(lambda found: names.get(found[1].casefold(), found[0]), text)

    def step(one: Step) -> Step:
        named_by_its_line = one.kind == "fight" and adventure.page and f": {one.name}" not in adventure.page
        name = reworded(one.name)[:80] if named_by_its_line else one.name
        return replace(
            one, name=name, moves=moves(one.moves), success=sequel(one.success), failure=sequel(one.failure)
        )

    scenes = tuple(
        replace(each, moves=moves(each.moves), steps=tuple(map(step, each.steps)))
        for each in adventure.scenes
    )
    if scenes == adventure.scenes:
        return adventure
    return replace(
        adventure, scenes=scenes, page=_NAMING_LINE.sub(lambda line: reworded(line[0]), adventure.page)
    )


_NAMING = ("foe", "foes", "who", "against", "target", "targets", "like")
_NAMING_LINE = re.compile(r"^[ \t*_+-]{0,20}(?:fight|foes|do)[*_]{0,2}:.*", re.IGNORECASE | re.MULTILINE)
