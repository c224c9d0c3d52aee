"""The base classes for an ability that is written in Python."""

from core.battle.effects.hooks import Ability, Power

__all__ = ["Ability", "Power"]
