"""The Descent: ten floors of the Dungeon with one life, and only what the player's light shows."""

from core.descent.content import load_content
from core.descent.game import Descent

__all__ = ["Descent", "load_content"]
