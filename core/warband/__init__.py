"""Warband: a match of several fights between two armies that last and grow."""

from functools import partial

from core.play.games import starter_for
from core.warband.content import load_content
from core.warband.game import Warband

__all__ = ["Warband", "load_content", "starter"]

starter = partial(starter_for, Warband, load_content)
