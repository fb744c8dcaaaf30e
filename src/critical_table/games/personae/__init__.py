"""Personae, with the S&P criticals."""

from critical_table.games.personae.game import Personae

GAME = Personae()
