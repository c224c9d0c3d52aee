"""The base classes for an ability that is written in Python."""

from core.battle.effects.abilities import Ability, Power

__all__ = ["Ability", "Power"]
