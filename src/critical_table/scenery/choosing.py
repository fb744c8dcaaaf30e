"""Which backdrop fits a scene, by the word lists in `words.toml`."""

from __future__ import annotations

import re
import tomllib
from collections import Counter
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from critical_table.scenery.style import Style

#: A word of a scene's name outweighs this many in its text.
_NAME_WEIGHT = 5


@cache
def _lists() -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "words.toml").read_text("utf-8"))


def fitting(style: Style, name: str, text: str = "", *, adventure: str = "", room: bool = False) -> str:
    """The backdrop for a scene. Never give it the GM's notes.

    If no word tells, it is the game's cover or, for a `room` of a map, its plain interior.
    """
    chosen = style.adventures.get(adventure, {}).get(name)
    return chosen or _suggested(name, text, room) or (style.room if room else style.cover)


@lru_cache(maxsize=64)
def _suggested(name: str, text: str, room: bool) -> str:
    places = _lists()["places"]
    # The last word of a name is what it names: the Forest Temple is a temple.
    said = Counter(_words(name)[::-1] * _NAME_WEIGHT + _words(text))
    votes = _votes({place: entry["words"] for place, entry in places.items()}, said)
    if room:
        # One mention of the sea or of a road does not take its roof off.
        votes = {place: n for place, n in votes.items() if n > 1 or places[place].get("indoors")}
    place = _likeliest(votes)
    return place and f"{place}-{_likeliest(_votes(_lists()['hours'], said)) or places[place]['hour']}"


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.casefold())


def _votes(lists: Mapping[str, str], said: Counter[str]) -> Mapping[str, int]:
    """How often each list's words were said, in the order said."""
    meanings = {
        word + ending: key
        for key, words in lists.items()
        for word in words.split()
        for ending in ("", "s", "es")
    }
    votes: Counter[str] = Counter()
    for word, times in said.items():
        if word in meanings:
            votes[meanings[word]] += times
    return votes


def _likeliest(votes: Mapping[str, int]) -> str:
    """Of equals, the first."""
    return max(votes, key=votes.__getitem__, default="")
