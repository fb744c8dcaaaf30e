"""The registry that each chapter of the rules adds its moves to."""

from critical_table.kit import Actions

MOVES = Actions()
