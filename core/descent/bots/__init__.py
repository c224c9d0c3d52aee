"""Bots that play by the player's commands and sight, to measure the game's balance."""

from core.descent.bots.careful import Careful
from core.descent.bots.rusher import Rusher

BOTS = {"rusher": Rusher, "careful": Careful}
