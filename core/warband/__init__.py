"""Warband: a match of several fights between two armies that last and grow."""

from core.warband.content import load_content
from core.warband.game import Warband

__all__ = ["Warband", "load_content"]
