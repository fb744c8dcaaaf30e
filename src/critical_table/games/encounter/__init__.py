"""Encounter Critical, by S. John Ross."""

from critical_table.games.encounter.game import EncounterCritical

GAME = EncounterCritical()
