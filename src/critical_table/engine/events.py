"""What happened, kept as a template and its facts so that each viewer gets their own words.

| In a template | Others read | The figure's player reads |
|---|---|---|
| `{hero}` | Tara | you |
| `{hero's}` | Tara's | your |
| `{hero:hits/hit}` | hits | hit |
| `{n:+}` | +2 | +2 |
| `{n:round/rounds}` | 1 round, 3 rounds | the same |

A list of figures or words reads "A, B and C". Users' text goes in the facts, never in the template.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from critical_table.engine.cues import known_as, name_for
from critical_table.engine.figures import UNSEEN, Figure, Viewer
from critical_table.engine.pools import Dice

Tone = Literal["", "good", "bad", "critical", "warning", "detail", "heading", "story"]
"""How a line or a tag is coloured. A `detail` is small, and `story` is read aloud."""
_SLOT = re.compile(r"\{(\w+)('s)?(?::([^{}]*))?\}")


@dataclass(slots=True)
class Event:
    """`to` holds the characters whose players are told, beside the GM; None tells everyone."""

    template: str
    facts: dict[str, Any] = field(default_factory=dict)
    to: list[str] | None = None
    tone: Tone = ""
    dice: list[dict[str, Any]] = field(default_factory=list)
    cues: list[dict[str, Any]] = field(default_factory=list)

    def reaches(self, viewer: Viewer) -> bool:
        """An event that names hidden figures and no other is kept from players, whatever its audience."""
        if viewer.gm:
            return True
        if self.to is not None and viewer.own.isdisjoint(self.to):
            return False
        flat = [each for fact in self.facts.values() for each in (fact if isinstance(fact, list) else [fact])]
        named = [each for each in flat if isinstance(each, dict)]
        return not named or any(name_for(each, viewer) for each in named)

    def words(self, viewer: Viewer) -> str:
        def fill(slot: re.Match[str]) -> str:
            fact = self.facts[slot[1]]
            text = _word(fact, viewer, bool(slot[2]), slot[3])
            opens = not slot.start() or self.template.endswith((". ", "! ", "? "), 0, slot.start())
            ours = isinstance(fact, dict | list) and text.startswith(("you", UNSEEN))
            return text[:1].upper() + text[1:] if opens and ours else text

        return _SLOT.sub(fill, self.template)


def event(
    template: str, facts: Mapping[str, object], to: Sequence[Figure] | None = None, tone: Tone = ""
) -> Event:
    missing = {slot[1] for slot in _SLOT.finditer(template)} - facts.keys()
    if missing:
        raise KeyError(f"{template!r} needs the facts {sorted(missing)}")
    audience = None if to is None else [figure.id for figure in to]
    return Event(template, {key: _fact(value) for key, value in facts.items()}, audience, tone)


def roll_event(dice: Dice, faces: Sequence[int], by: Figure | None, why: str, secret: bool) -> Event:
    shown = [dice.die.symbol(face) for face in faces]
    result = ", ".join(shown) + (f" ({dice.bonus:+})" if dice.bonus else "")
    who = "{by} {by:rolls/roll}" if by else "Rolled"
    template = (
        who + " {dice}" + (" for {why}" if why else "") + (" in secret" if secret else "") + ": {result}"
    )
    rolled = event(template, {"by": by, "dice": dice, "why": why, "result": result}, () if secret else None)
    rolled.dice = [{"sides": len(dice.die.faces), "face": face} for face in shown]
    return rolled


def say(viewer: Viewer, template: str, /, **facts: object) -> str:
    """A template in this viewer's words, for prompts and labels."""
    return event(template, facts).words(viewer)


def _fact(value: object) -> Any:
    if isinstance(value, Figure):
        return known_as(value)
    if isinstance(value, list | tuple):
        return [_fact(each) for each in value]
    return value if type(value) is int else str(value)


def _word(fact: Any, viewer: Viewer, possessive: bool = False, form: str | None = None) -> str:
    if isinstance(fact, list):
        seen = [_word(each, viewer) for each in fact if not isinstance(each, dict) or name_for(each, viewer)]
        return " and ".join(filter(None, [", ".join(seen[:-1]), *seen[-1:]])) or (
            UNSEEN if fact else "nobody"
        )
    if isinstance(fact, dict):
        you = viewer.own == {fact["id"]} and not viewer.gm
        if form:
            return form.split("/")[you]
        if you:
            return "your" if possessive else "you"
        return (name_for(fact, viewer) or UNSEEN) + ("'s" if possessive else "")
    if form == "+":
        return f"{fact:+}".replace("-", "−")
    return f"{fact} {form.split('/')[fact != 1]}" if form else str(fact)
