"""Battle: a lane auto-battler, exact to the tick."""

from core.battle.battle import Battle, Outcome
from core.battle.scenario import load_scenario
from core.battle.units import load_units

__all__ = ["Battle", "Outcome", "load_scenario", "load_units"]
