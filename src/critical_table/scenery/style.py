"""A game's look, read from the `scenery.toml` in its folder. Whatever that leaves out follows the game's hue."""

from __future__ import annotations

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from critical_table.scenery.colours import from_oklch, mix

#: Lightness, chroma and hue of each paint, before it is washed with the game's own hue.
_PAINTS = {
    "light": (0.97, 0.02, 90),
    "glow": (0.9, 0.13, 88),
    "stone": (0.62, 0.02, 270),
    "wood": (0.52, 0.07, 55),
    "plaster": (0.86, 0.04, 80),
    "leaf": (0.52, 0.09, 155),
    "grass": (0.66, 0.1, 135),
    "earth": (0.68, 0.07, 70),
    "water": (0.6, 0.08, 230),
    "metal": (0.75, 0.11, 80),
    "cloth": (0.54, 0.14, 28),
    "day_sky": (0.72, 0.09, 240),
    "day_horizon": (0.94, 0.04, 90),
    "dusk_sky": (0.45, 0.08, 290),
    "dusk_horizon": (0.83, 0.11, 60),
    "night_sky": (0.24, 0.05, 270),
    "night_horizon": (0.52, 0.07, 250),
}


@dataclass(frozen=True, slots=True, eq=False)
class Style:
    game: str
    hue: int
    manner: str
    #: The family's name in its `fontpkg` package, or nothing for the device's own lettering.
    typeface: str
    #: A percentage, to bring a wide or a small typeface to the size of the rest.
    typeface_size: int
    #: The radius of a card's corners, in pixels.
    corners: int
    paints: Mapping[str, str]
    #: The colours of the pages, as CSS names without their dashes.
    light: Mapping[str, str]
    dark: Mapping[str, str]
    #: The backdrop of the title scene and of the lobby's card.
    cover: str
    #: The backdrop of a map's room whose words suggest none.
    room: str
    #: Backdrops by the names of an adventure and of its scene.
    adventures: Mapping[str, Mapping[str, str]]


@cache
def style_of(game: str, package: str, hue: int) -> Style:
    file = files(package) / "scenery.toml"
    own = tomllib.loads(file.read_text("utf-8")) if file.is_file() else {}
    hue = own.get("hue", hue)
    return Style(
        game=game,
        hue=hue,
        manner=own.get("manner", "flat"),
        typeface=own.get("typeface", ""),
        typeface_size=own.get("typeface_size", 100),
        corners=own.get("corners", 12),
        paints=_plain_paints(hue) | own.get("paints", {}),
        light=plain_light(hue, hue) | own.get("light", {}),
        dark=plain_dark(hue) | own.get("dark", {}),
        room=own.get("room", "dungeon-dusk"),
        cover=own.get("cover", "road-dusk"),
        adventures=own.get("adventures", {}),
    )


def _plain_paints(hue: int) -> dict[str, str]:
    washed = {
        name: mix(from_oklch(*lch), from_oklch(lch[0], 0.09, hue), 0.3) for name, lch in _PAINTS.items()
    }
    return washed | {"ink": from_oklch(0.2, 0.04, hue), "trim": from_oklch(0.56, 0.11, hue)}


def plain_light(hue: int, paper: int) -> dict[str, str]:
    shades = {
        "page": (0.935, 0.018),
        "card": (0.988, 0.006),
        "well": (0.955, 0.013),
        "line": (0.85, 0.024),
        "edge": (0.6, 0.03),
        "ink": (0.24, 0.025),
        "soft": (0.45, 0.025),
        "accent": (0.43, 0.125),
        "on-accent": (0.99, 0.008),
        "wash": (0.92, 0.04),
    }
    grounds = ("page", "card", "well", "line", "edge")
    return {name: from_oklch(*shade, paper if name in grounds else hue) for name, shade in shades.items()}


def plain_dark(hue: int) -> dict[str, str]:
    shades = {
        "page": (0.17, 0.014),
        "card": (0.235, 0.018),
        "well": (0.2, 0.016),
        "line": (0.34, 0.025),
        "edge": (0.56, 0.03),
        "ink": (0.95, 0.012),
        "soft": (0.8, 0.025),
        "accent": (0.79, 0.115),
        "on-accent": (0.18, 0.04),
        "wash": (0.31, 0.05),
        "deep": (0.27, 0.06),
    }
    return {name: from_oklch(*shade, hue) for name, shade in shades.items()}
