"""Bots that play by the player's commands and sight, to measure the game's balance."""

from collections.abc import Callable
from functools import partial

from core.descent.bots.routines import Careful, Rusher, Skirmisher
from core.descent.bots.tactician import Tactician

BOTS: dict[str, Callable[[], Rusher]] = {
    "rusher": Rusher,
    "careful": Careful,
    "skirmisher": Skirmisher,
    "tactician": Tactician,
    "flatfoot": partial(Tactician, dodges=False),
    "brawler": partial(Tactician, has_verbs=False),
}
