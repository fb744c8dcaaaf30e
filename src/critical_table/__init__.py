"""Critical Table: a game table that runs the rules."""

__version__ = "0.1.0"
