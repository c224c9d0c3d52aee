"""The game's nouns, and the set-up that everybody may know."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from core.grid import Direction, Tile, step
from core.text import plain


class Item(StrEnum):
    TREASURE = "treasure"
    BULLETS = "bullets"
    GRENADES = "grenades"
    CONCRETE = "concrete"


class Location(StrEnum):
    ARSENAL = "arsenal"
    CONCRETE_FACTORY = "concrete_factory"
    SWAMP = "swamp"
    HOSPITAL = "hospital"


class Level(StrEnum):
    """How well a bot plays."""

    RANDOM = "random"
    EXPLORER = "explorer"
    HUNTER = "hunter"


Pile = Mapping[Item, int]

MOST_CARRIED: Pile = {Item.TREASURE: 1, Item.BULLETS: 20, Item.GRENADES: 2, Item.CONCRETE: 1}
STARTING_PACK: Pile = {Item.BULLETS: 20, Item.GRENADES: 2}
NAMES = ("Red", "Blue", "Green", "Yellow", "Purple", "Orange")
MOST_PLAYERS = len(NAMES)
LONGEST_NAME = 20
ROUNDS_A_TILE = 10
MOST_ROUNDS = 1_000_000

Edge = tuple[Tile, Direction]


def edge(tile: Tile, side: Direction) -> Edge:
    """One name for a border, whichever side it is seen from."""
    if side is Direction.LEFT:
        return step(tile, side), Direction.RIGHT
    if side is Direction.UP:
        return step(tile, side), Direction.DOWN
    return tile, side


def combined(pile: Pile, change: Pile, sign: int = 1) -> Pile:
    """`pile` with `change` added, or with a `sign` of -1 taken away."""
    counts = ((item, pile.get(item, 0) + sign * change.get(item, 0)) for item in Item)
    return {item: count for item, count in counts if count > 0}


@dataclass(frozen=True, slots=True)
class Seat:
    name: str
    bot: Level | None = None


def tidy_name(text: str) -> str:
    """What is left of `text` as a player's name; perhaps nothing."""
    return plain(text).strip()[:LONGEST_NAME].strip()


def seats_for(players: Sequence[Level | None]) -> list[Seat]:
    """Seats with the usual names. None stands for a person."""
    return [Seat(NAMES[index % MOST_PLAYERS], bot) for index, bot in enumerate(players)]


@dataclass(frozen=True, slots=True)
class Setup:
    """All that is public before the first message: the size, the names and the counts."""

    width: int
    height: int
    seats: tuple[Seat, ...]
    bears: int
    locations: tuple[Location, ...]
    round_limit: int

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    def to_json(self) -> dict[str, Any]:
        return {
            "width": self.width,
            "height": self.height,
            "seats": [[seat.name, seat.bot] for seat in self.seats],
            "bears": self.bears,
            "locations": list(self.locations),
            "round_limit": self.round_limit,
        }

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Setup":
        seats = tuple(Seat(name, Level(bot) if bot else None) for name, bot in fields["seats"])
        locations = tuple(map(Location, fields["locations"]))
        width, height = fields["width"], fields["height"]
        return cls(width, height, seats, fields["bears"], locations, fields["round_limit"])
