"""Bots play a fight many times with the real rules."""

from critical_table.forecast.fights import Plan
from critical_table.forecast.running import forecast, refine
from critical_table.forecast.tally import Forecast
from critical_table.forecast.tuning import tune

__all__ = ["Forecast", "Plan", "forecast", "refine", "tune"]
