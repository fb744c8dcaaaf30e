"""The hatching, grain and grid of a map in ink, as patterns that repeat every few squares."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from math import ceil
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from critical_table.maps.limits import TILE
from critical_table.maps.tiles import PAPER

Colour = tuple[int, int, int]
INK, FLOOR = (44, 35, 30), (251, 246, 232)
_ROCK, _STAIN = (222, 209, 180), (120, 88, 40)
_PERIOD = 8
#: Patches of hatching across one period.
_PATCHES = 26
_STROKE_GAP = 0.085


@dataclass(frozen=True, slots=True)
class Patterns:
    """Three surfaces, with a pixel's RGBA in each number, and the `grid`'s share of ink, from 0 to 255.

    `down` and `across` lead from a pixel to the middle of its patch of hatching.
    """

    paper: NDArray[np.uint32]
    rock: NDArray[np.uint32]
    floor: NDArray[np.uint32]
    grid: NDArray[np.uint8]
    down: NDArray[np.int8]
    across: NDArray[np.int8]


def spread(pattern: NDArray[Any], left: int, top: int, width: int, height: int) -> NDArray[Any]:
    """One of the patterns, repeated over a box of pixels."""
    side, made = len(pattern), np.empty((height, width), pattern.dtype)
    for y, x in product(range(-(top % side), height, side), range(-(left % side), width, side)):
        part = pattern[max(0, -y) : height - y, max(0, -x) : width - x]
        made[max(0, y) : y + side, max(0, x) : x + side] = part
    return made


@lru_cache(12)
def patterns(scale: float) -> Patterns:
    """At `scale` pixels a square."""
    side = max(1, round(_PERIOD * scale))
    y, x = (np.indices((side, side), dtype=np.float32) + 0.5) * np.float32(_PERIOD / side)
    (hatching, down, across), grain, grid = _hatching(x, y, scale), _grain(x, y, scale), _grid(x, y, scale)

    def surface(colour: Colour, ink: NDArray[np.uint8]) -> NDArray[np.uint32]:
        image = Image.new("RGB", (side, side), colour)
        image.paste(INK, mask=Image.fromarray(ink))
        image.paste(_STAIN, mask=Image.fromarray(grain))
        return np.asarray(image.convert("RGBA")).view(np.uint32)[:, :, 0]

    parts: list[Any] = [surface(PAPER, np.zeros_like(grid)), surface(_ROCK, hatching), surface(FLOOR, grid)]
    times = ceil(TILE / 2 / side)  # Few copies then cover a tile.
    return Patterns(*(np.tile(each, (times, times)) for each in (*parts, grid, down, across)))


def _ink(share: NDArray[np.float32]) -> NDArray[np.uint8]:
    return np.asarray(share.clip(0, 1) * 255, dtype=np.uint8)


def _hatching(
    x: NDArray[np.float32], y: NDArray[np.float32], scale: float
) -> tuple[NDArray[np.uint8], NDArray[np.int8], NDArray[np.int8]]:
    """Each pixel belongs to the nearest of some scattered points, and each point's strokes lie their own way."""
    luck, step = np.random.RandomState(7), np.float32(_PERIOD / _PATCHES)
    middles = luck.uniform(0.2, 0.8, (2, _PATCHES, _PATCHES)).astype(np.float32)
    rows, columns = np.indices((_PATCHES, _PATCHES))
    turns = ((rows * 2 + columns) * 1.25 + luck.uniform(-0.4, 0.4, rows.shape)).astype(np.float32)
    row, column = (y[:, :1] // step).astype(int), (x[:1] // step).astype(int)
    nearest = second = np.full_like(x, np.inf)
    dx = dy = turn = np.zeros_like(x)
    for down, across in product((-1, 0, 1), repeat=2):
        at = ((row + down) % _PATCHES, (column + across) % _PATCHES)
        to_x = ((column + across).astype(np.float32) + middles[0][at]) * step - x
        to_y = ((row + down).astype(np.float32) + middles[1][at]) * step - y
        far = np.sqrt(to_x * to_x + to_y * to_y)
        closer, second = far < nearest, np.minimum(second, np.maximum(nearest, far))
        nearest = np.minimum(nearest, far)
        dx, dy, turn = (
            np.where(closer, to_x, dx),
            np.where(closer, to_y, dy),
            np.where(closer, turns[at], turn),
        )
    off_stroke = abs(((dx * np.cos(turn) + dy * np.sin(turn)) / _STROKE_GAP + 0.5) % 1 - 0.5) * _STROKE_GAP
    strokes = ((0.0125 - off_stroke) * scale + 0.5).clip(0, 1) * (
        (second - nearest - 0.012) * scale + 0.5
    ).clip(0, 1)
    fine = min(1, max(0, (scale - 12) / 20))  # Strokes closer than pixels become a tone.
    shares = strokes * fine + (0.3 + 0.07 * np.sin(turn * 3)) * (1 - fine)
    return _ink(shares), (dy * scale).round().astype(np.int8), (dx * scale).round().astype(np.int8)


def _grain(x: NDArray[np.float32], y: NDArray[np.float32], scale: float) -> NDArray[np.uint8]:
    """Soft stains, with specks of grit."""
    luck, shares = np.random.RandomState(11), np.full_like(x, 0.035)
    turn = np.float32(2 * np.pi / _PERIOD)
    for most in (2, 5, 12, 30):
        for across, down, phase in luck.randint(-most, most + 1, (8, 3)).tolist():
            shares += 0.0045 / most**0.3 * np.sin((x[:1] * across + y[:, :1] * down) * turn + phase)
    for left, top, size in luck.uniform((0.2, 0.2, 0.008), (_PERIOD - 0.2, _PERIOD - 0.2, 0.02), (70, 3)):
        spot = np.s_[
            int((top - 0.1) * scale) : int((top + 0.1) * scale),
            int((left - 0.1) * scale) : int((left + 0.1) * scale),
        ]
        shares[spot] += 0.35 * ((size - np.hypot(x[spot] - left, y[spot] - top)) * scale + 0.3).clip(0, 1)
    return _ink(shares)


def _grid(x: NDArray[np.float32], y: NDArray[np.float32], scale: float) -> NDArray[np.uint8]:
    """Faint, and fainter between the corners, as a ruled pen skips."""
    off_x, off_y = abs((x + 0.5) % 1 - 0.5), abs((y + 0.5) % 1 - 0.5)
    line = ((0.008 - np.minimum(off_x, off_y)) * scale + 0.8).clip(0, 1)
    return _ink(line * (0.36 - 0.4 * np.maximum(off_x, off_y)) * min(1, max(0, (scale - 3) / 9)))
