"""What the referee says. Nothing else ever reaches a player, a notebook or a bot."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any

from core.grid import Direction
from core.terra.model.things import Item, Location, Pile


class MessageKind(StrEnum):
    STARTED = auto()
    TURN = auto()
    MOVED = auto()
    BLOCKED = auto()
    EXIT_FOUND = auto()
    PASSED = auto()
    ENDED = auto()
    SHOT = auto()
    GRENADE = auto()
    CONCRETE = auto()
    FOUND = auto()
    TOOK = auto()
    DROPPED = auto()
    RESTOCKED = auto()
    BOGGED = auto()
    REVIVED = auto()
    KILLED = auto()
    BEAR_KILLED = auto()
    WARNED = auto()
    SAID = auto()
    RESIGNED = auto()
    ESCAPED = auto()
    DRAWN = auto()


class Result(StrEnum):
    WALL = auto()
    FLEW = auto()
    DESTROYED = auto()
    DAMAGED = auto()
    UNHARMED = auto()
    NOTHING = auto()
    BUILT = auto()
    THICKENED = auto()
    WASTED = auto()
    BULLET = auto()
    BEAR = auto()
    ALL_RESIGNED = auto()
    ALL_GHOSTS = auto()
    ROUND_LIMIT = auto()


RESULTS = {
    MessageKind.SHOT: (Result.WALL, Result.FLEW),
    MessageKind.GRENADE: (Result.DESTROYED, Result.DAMAGED, Result.UNHARMED, Result.NOTHING),
    MessageKind.CONCRETE: (Result.BUILT, Result.THICKENED, Result.WASTED),
    MessageKind.KILLED: (Result.BULLET, Result.BEAR),
    MessageKind.DRAWN: (Result.ALL_RESIGNED, Result.ALL_GHOSTS, Result.ROUND_LIMIT),
}
MOVES = frozenset(
    {MessageKind.MOVED, MessageKind.BLOCKED, MessageKind.EXIT_FOUND, MessageKind.ESCAPED}
)
AIMED = MOVES | {
    MessageKind.SHOT,
    MessageKind.GRENADE,
    MessageKind.CONCRETE,
    MessageKind.BEAR_KILLED,
}


@dataclass(frozen=True, slots=True)
class Message:
    """One announcement about `player`. It has no field in which coordinates could travel."""

    kind: MessageKind
    player: str = ""
    direction: Direction | None = None
    result: Result | None = None
    location: Location | None = None
    counts: Pile = field(default_factory=dict)
    ghost: bool = False
    round: int = 0
    words: str = ""

    @property
    def text(self) -> str:
        from core.terra.model.wording import wording

        return wording(self)

    def to_json(self) -> dict[str, Any]:
        """The fields that are set."""
        fields = {name: value for name in self.__slots__ if (value := getattr(self, name))}
        if self.counts:
            fields["counts"] = dict(self.counts)
        return fields

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Message":
        typed = {name: _TYPES[name](value) for name, value in fields.items()}
        return cls(**typed)


_TYPES: dict[str, Any] = {
    "kind": MessageKind,
    "player": str,
    "direction": Direction,
    "result": Result,
    "location": Location,
    "counts": lambda counts: {Item(item): count for item, count in counts.items()},
    "ghost": bool,
    "round": int,
    "words": str,
}
