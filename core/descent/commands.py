"""The Descent's own commands, beside the Dungeon's."""

from dataclasses import dataclass

from core.dungeon.model.commands import Command, item_named, parse_command, split_line
from core.dungeon.model.kinds import Kind
from core.errors import Refused, unknown
from core.grid import DIRECTIONS, Tile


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


Order = Command | Travel | Pick | Ready

_USAGE = {"explore": "explore", "travel": "travel X Y", "pick": "pick N", "ready": "ready TYPE"}
_DUNGEON_VERBS = *map(str, DIRECTIONS), "wait", "use", "build", "interact", "rewind"


def parse_order(line: str) -> Order:
    verb, words, numbers = split_line(line)
    if verb in _DUNGEON_VERBS:
        return parse_command(line)
    if verb == "explore" and not words:
        return Travel()
    if verb == "travel" and len(numbers) == len(words) == 2:
        return Travel((numbers[0], numbers[1]))
    if verb == "pick" and len(numbers) == len(words) == 1:
        return Pick(numbers[0])
    if verb == "ready" and words:
        return Ready(item_named(words))
    if verb in _USAGE:
        raise Refused(f"write it as '{_USAGE[verb]}'")
    if verb in ("undo", "hint"):
        raise Refused(f"the Descent has no {verb}")
    raise Refused(unknown("command", verb, [*_DUNGEON_VERBS, *_USAGE]))
