"""The game's nouns, and the set-up that everybody may know."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any

from core.grid import Direction, Tile, step
from core.terra.model.items import Item, Pile
from core.terra.model.locations import Location
from core.text import plain


class Level(StrEnum):
    """How well a bot plays."""

    RANDOM = "random"
    EXPLORER = "explorer"
    HUNTER = "hunter"


class NotebookLevel(StrEnum):
    """How much the screen's notebook works out for the people at a table."""

    FULL = "full"
    OWN = "own"
    OFF = "off"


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


def flight(dragon: Tile, treasure: Tile) -> Direction | None:
    """The way the dragon flies: along the greater distance, and across if the two are equal."""
    dx, dy = treasure[0] - dragon[0], treasure[1] - dragon[1]
    if abs(dy) > abs(dx):
        return Direction.DOWN if dy > 0 else Direction.UP
    if dx:
        return Direction.RIGHT if dx > 0 else Direction.LEFT
    return None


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
class Rules:
    """What the Wilds add to a labyrinth, in numbers. The defaults are the classic game."""

    pace: int = 0  # rounds between the dragon's flights; 0 if there is no dragon
    pits: int = 0
    river: int = 0  # tiles
    bullets: int = 20
    grenades: int = 2

    @property
    def wild(self) -> bool:
        return bool(self.pace or self.pits or self.river)

    @property
    def supplies(self) -> Pile:
        """What a player starts with."""
        pack = {Item.BULLETS: self.bullets, Item.GRENADES: self.grenades}
        return {item: count for item, count in pack.items() if count}

    def most_carried(self, item: Item) -> int:
        return {Item.BULLETS: self.bullets, Item.GRENADES: self.grenades}.get(item, 1)


CLASSIC = Rules()
WILDS = Rules(pace=2, pits=3, river=3, bullets=5, grenades=2)
RULES = {"wilds": WILDS, "classic": CLASSIC}
QUICKEST_PACE = 2  # At 1 the carrier would die after one step.


@dataclass(frozen=True, slots=True)
class Setup:
    """All that is public before the first message: the size, the names and the counts."""

    width: int
    height: int
    seats: tuple[Seat, ...]
    bears: int
    locations: tuple[Location, ...]
    round_limit: int
    rules: Rules = CLASSIC
    notebook: NotebookLevel = NotebookLevel.FULL
    title: str = ""
    about: str = ""  # the author's advice
    other_beasts: tuple[str, ...] = ()  # besides bears and the dragon, in words: '2 wolves'

    @property
    def name(self) -> str:
        return self.title or ("The Wilds" if self.rules.wild else "")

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
            "rules": asdict(self.rules),
            "notebook": self.notebook,
            "title": self.title,
            "about": self.about,
        } | ({"other_beasts": list(self.other_beasts)} if self.other_beasts else {})

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Setup":
        seats = tuple(Seat(name, Level(bot) if bot else None) for name, bot in fields["seats"])
        typed: dict[str, Any] = {
            "seats": seats,
            "locations": tuple(map(Location, fields["locations"])),
            "rules": Rules(**fields["rules"]),
            "notebook": NotebookLevel(fields["notebook"]),
            "other_beasts": tuple(fields.get("other_beasts", ())),
        }
        return cls(**fields | typed)
