"""Runs a rule three ways: live at the table, simulated by bots, or exactly for its odds."""

from critical_table.engine.actions import Actions
from critical_table.engine.context import GM, Context
from critical_table.engine.figures import Figure, Viewer
from critical_table.engine.pools import Dice, DiceText, Die
from critical_table.engine.questions import Choice, Question, YesNo
from critical_table.engine.sums import Sum
from critical_table.errors import BadInput, Refused

__all__ = [
    "GM",
    "Actions",
    "BadInput",
    "Choice",
    "Context",
    "Dice",
    "DiceText",
    "Die",
    "Figure",
    "Question",
    "Refused",
    "Sum",
    "Viewer",
    "YesNo",
]
