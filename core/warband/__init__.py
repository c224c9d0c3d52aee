"""Warband: a match of several fights between two armies that last and grow."""

from functools import partial

from core.games import starter_for
from core.warband.content import SECTIONS, load_content
from core.warband.game import Warband

__all__ = ["SECTIONS", "Warband", "load_content", "starter"]

starter = partial(starter_for, Warband, load_content)
