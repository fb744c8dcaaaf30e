"""One part of a `Treasure:` line: the game's words if they fit, however counted or shared, and otherwise a thing."""

import re
from collections.abc import Sequence

from critical_table.kit.adventures import CHOSEN_HERO, EACH_HERO, Move
from critical_table.kit.adventures.adventuring import Phrase
from critical_table.kit.adventures.pages.phrases import NUMBER, Slip, match, number

_WHOM = {" each": EACH_HERO, " for one hero": CHOSEN_HERO}
_COUNTED = re.compile(rf"(?:(?P<count>{NUMBER}) )?(?P<name>.+?)s?", re.IGNORECASE)
_MOST_REPEATS = 12


def in_game_words(part: str, phrases: Sequence[Phrase]) -> list[Move]:
    """Empty if the game has no words for it."""
    ending = next((each for each in _WHOM if part.casefold().endswith(each)), "")
    if not ending:
        return _counted(part, phrases)
    if found := match(part, (each for each in phrases if each.words.endswith(ending))):
        return [Move(*found)]
    stem = part[: -len(ending)]
    moves = _counted(stem, phrases)
    if not moves:
        return []
    keys = [
        key
        for each in phrases
        if each.action == moves[0].action
        for key, value in each.args.items()
        if value in _WHOM.values()
    ]
    if not keys:
        raise Slip(part, stem)
    return [Move(each.action, {**each.args, keys[0]: _WHOM[ending]}) for each in moves]


def _counted(text: str, phrases: Sequence[Phrase]) -> list[Move]:
    """Where the game says `a card`, `2 cards` is that twice."""
    if found := match(text, phrases):
        return [Move(*found)]
    counted = _COUNTED.fullmatch(text)
    if not (
        counted and (found := match(f"a {counted['name']}", (p for p in phrases if p.words[:2] == "a ")))
    ):
        return []
    count = number(counted["count"] or "1")
    if not 1 <= count <= _MOST_REPEATS:
        raise Slip(text, f"a {counted['name']}")
    return [Move(found[0], {**found[1]}) for _ in range(count)]
