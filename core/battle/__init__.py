"""Battle: a lane auto-battler, exact to the tick."""

from core.battle.engine.battle import Battle, Outcome
from core.battle.model.catalogue import UNITS, load_units
from core.battle.model.scenario import load_scenario

__all__ = ["Battle", "Outcome", "load_scenario", "load_units"]

SECTIONS, load_content = (UNITS,), load_units
