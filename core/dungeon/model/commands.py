"""What a player can do, and its spelling as a line of text."""

import re
from dataclasses import dataclass

from core.dungeon.model.kinds import ITEMS, Kind
from core.dungeon.model.spellings import kind_named
from core.errors import Refused, unknown
from core.grid import DIRECTIONS, Direction, Tile
from core.text import as_name


@dataclass(frozen=True, slots=True)
class Move:
    direction: Direction

    def __str__(self) -> str:
        return self.direction.value


@dataclass(frozen=True, slots=True)
class Wait:
    def __str__(self) -> str:
        return "wait"


@dataclass(frozen=True, slots=True)
class Use:
    kind: Kind

    def __str__(self) -> str:
        return f"use {self.kind}"


@dataclass(frozen=True, slots=True)
class Build:
    kind: Kind

    def __str__(self) -> str:
        return f"build {self.kind}"


@dataclass(frozen=True, slots=True)
class Interact:
    at: Tile

    def __str__(self) -> str:
        return f"interact {self.at[0]} {self.at[1]}"


@dataclass(frozen=True, slots=True)
class Rewind:
    ticks: int

    def __str__(self) -> str:
        return f"rewind {self.ticks}"


Command = Move | Wait | Use | Build | Interact | Rewind

MOVES = {direction: Move(direction) for direction in DIRECTIONS}
WAIT = Wait()

_BARE: dict[str, Command] = {"wait": WAIT, **{str(move): move for move in MOVES.values()}}
_USAGE = {
    "use": "use TYPE",
    "build": "build TYPE",
    "interact": "interact X Y",
    "rewind": "rewind N",
} | {word: word for word in _BARE}


def split_line(line: str) -> tuple[str, list[str], list[int]]:
    """A command's verb, its other words, and those of them that are numbers."""
    verb, *words = line.lower().replace(",", " ").split() or [""]
    return verb, words, [int(word) for word in words if re.fullmatch("[-+]?[0-9]{1,12}", word)]


def item_named(words: list[str]) -> Kind:
    name = as_name(" ".join(words))
    if not (kind := kind_named(name)):
        raise Refused(unknown("item", name, ITEMS))
    return kind


def parse_command(line: str) -> Command:
    """The command in a line such as 'use bomb'. Any other text is Refused."""
    verb, words, numbers = split_line(line)
    if verb in _BARE and not words:
        return _BARE[verb]
    if verb in ("use", "build") and words:
        return Use(item_named(words)) if verb == "use" else Build(item_named(words))
    if verb == "interact" and len(numbers) == len(words) == 2:
        return Interact((numbers[0], numbers[1]))
    if verb == "rewind" and len(numbers) == len(words) == 1:
        return Rewind(numbers[0])
    if verb in _USAGE:
        raise Refused(f"write it as '{_USAGE[verb]}'")
    raise Refused(unknown("command", verb, _USAGE))
