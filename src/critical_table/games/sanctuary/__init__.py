"""Critical: Sanctuary."""

from critical_table.games.sanctuary.game import GAME

__all__ = ["GAME"]
