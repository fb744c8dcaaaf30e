"""d20 fights: one page of rules for running creatures, with stand-ins for the rest of its game."""

from critical_table.games.d20.game import D20

GAME = D20()
