"""What a command led to."""

from enum import Enum, auto
from typing import NamedTuple

from core.dungeon.model.kinds import Kind
from core.grid import Tile


class What(Enum):
    BLOCKED = auto()
    STUCK = auto()
    PUSHED = auto()
    UNLOCKED = auto()
    TELEPORTED = auto()
    PICKED_UP = auto()
    LEFT_LYING = auto()
    DRANK = auto()
    QUEUED = auto()
    TOOK_EFFECT = auto()
    FIZZLED = auto()
    WORE_OFF = auto()
    PLACED = auto()
    EXPLODED = auto()
    BUILT = auto()
    SPENT = auto()
    BRIBED = auto()
    CHEATED = auto()
    CONTROLLED = auto()
    DESTROYED = auto()
    BROKE = auto()
    LOOTED = auto()
    SPAWNED = auto()
    CAME_ON = auto()
    WENT_OFF = auto()
    TRAVELLED = auto()
    VANISHED = auto()
    WON = auto()
    DIED = auto()


class Happened(NamedTuple):
    what: What
    kind: Kind
    at: Tile
    amount: int = 0
    """Ticks, tries or things, where the event has such a number."""


class Round(NamedTuple):
    """Both healths as a round began, and what each side lost in it. Healing is a negative loss."""

    health: float
    enemy_health: float
    lost: float
    enemy_lost: float
    revived: bool = False


class Fought(NamedTuple):
    """A battle. It has no rounds if the player was invincible."""

    enemy: Kind
    at: Tile
    rounds: tuple[Round, ...]
    health: float
    """The player's, afterwards."""
    gear: tuple[Kind, ...] = ()
    allies: int = 0


Event = Happened | Fought
