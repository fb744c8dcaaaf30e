"""Critical!: Go Westerly, by Geoff Bottone and Jonathan Lavallee."""

from critical_table.games.westerly.game import Westerly

GAME = Westerly()
