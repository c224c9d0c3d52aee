"""The Descent's own commands, beside the Dungeon's."""

from collections.abc import Callable
from dataclasses import dataclass

from core.dungeon.model.commands import Command, item_named, parse_command, split_line
from core.dungeon.model.kinds import Kind
from core.errors import Refused, unknown
from core.grid import DIRECTIONS, Direction, Tile


@dataclass(frozen=True, slots=True)
class Travel:
    """With no target, it explores."""

    target: Tile | None = None

    def __str__(self) -> str:
        return f"travel {self.target[0]} {self.target[1]}" if self.target else "explore"


@dataclass(frozen=True, slots=True)
class Pick:
    number: int

    def __str__(self) -> str:
        return f"pick {self.number}"


@dataclass(frozen=True, slots=True)
class Ready:
    kind: Kind

    def __str__(self) -> str:
        return f"ready {self.kind}"


@dataclass(frozen=True, slots=True)
class _Aimed:
    at: Tile

    def __str__(self) -> str:
        return f"{type(self).__name__.lower()} {self.at[0]} {self.at[1]}"


class Fire(_Aimed):
    """An arrow."""


class Throw(_Aimed):
    """A bomb."""


@dataclass(frozen=True, slots=True)
class Bash:
    direction: Direction

    def __str__(self) -> str:
        return f"bash {self.direction}"


Act = Command | Fire | Throw | Bash
"""What takes a tick."""
Order = Act | Travel | Pick | Ready

_AT_A_TILE: dict[str, Callable[[Tile], Order]] = {"travel": Travel, "fire": Fire, "throw": Throw}
_USAGE = {"explore": "explore", "pick": "pick N", "ready": "ready TYPE", "bash": "bash DIRECTION"}
_USAGE |= {verb: f"{verb} X Y" for verb in _AT_A_TILE}
_DUNGEON_VERBS = *map(str, DIRECTIONS), "wait", "use", "build", "interact", "rewind"


def parse_order(line: str) -> Order:
    verb, words, numbers = split_line(line)
    if verb in _DUNGEON_VERBS:
        return parse_command(line)
    if verb == "explore" and not words:
        return Travel()
    if verb in _AT_A_TILE and len(numbers) == len(words) == 2:
        return _AT_A_TILE[verb]((numbers[0], numbers[1]))
    if verb == "bash" and len(words) == 1 and words[0] in DIRECTIONS:
        return Bash(Direction(words[0]))
    if verb == "pick" and len(numbers) == len(words) == 1:
        return Pick(numbers[0])
    if verb == "ready" and words:
        return Ready(item_named(words))
    if verb in _USAGE:
        raise Refused(f"write it as '{_USAGE[verb]}'")
    if verb in ("undo", "hint"):
        raise Refused(f"the Descent has no {verb}")
    raise Refused(unknown("command", verb, [*_DUNGEON_VERBS, *_USAGE]))
