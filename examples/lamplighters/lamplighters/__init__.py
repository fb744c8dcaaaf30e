"""Lamplighters: hold back the dark with a handful of d6 and one can of oil between you."""

from lamplighters.game import Lamplighters

GAME = Lamplighters()
