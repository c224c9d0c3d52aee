"""What happens only in the Descent, beside the Dungeon's own events."""

from enum import Enum, auto
from typing import NamedTuple

from core.descent.fights.fray import Deed
from core.dungeon.model.events import Event
from core.dungeon.model.kinds import Kind
from core.dungeon.travel import Halt
from core.grid import Tile


class News(Enum):
    ARRIVED = auto()
    FOUND_PIECE = auto()
    TOOK_BOON = auto()
    GIVEN = auto()
    READIED = auto()
    WOKE = auto()
    HUNTER_CAME = auto()
    HEARD_STEPS = auto()
    HEARD_BLAST = auto()
    HEARD_GATE = auto()
    CRUMBLED = auto()
    LOST_HEAD = auto()
    SIGN = auto()
    MET = auto()
    BOUGHT = auto()


class Noticed(NamedTuple):
    """A noise has no `at`, since it must not give away what is unseen."""

    news: News
    kind: Kind = Kind.PLAYER
    at: Tile | None = None
    text: str = ""
    """From the data: a depth's name, a hint, a boon's name or a creature's id."""
    amount: int = 0


Happening = Event | Deed | Noticed | Halt
