"""The Descent: ten floors of the Dungeon with one life, and only what the player's light shows."""

from functools import partial

from core.descent.content import SECTIONS, load_content
from core.descent.game import Descent
from core.games import starter_for

__all__ = ["SECTIONS", "Descent", "load_content", "starter"]

starter = partial(starter_for, Descent, load_content)
