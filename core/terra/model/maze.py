"""What stands where on the true map, and the ways through it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Self

from core.grid import DIRECTIONS, Direction, Tile, step
from core.terra.model.items import Item, Pile, combined
from core.terra.model.kinds import CARRIED
from core.terra.model.locations import Location, Terrain
from core.terra.model.messages import Message, MessageKind, Result
from core.terra.model.things import CLASSIC, Edge, NotebookLevel, Rules, Seat, edge


@dataclass(slots=True)
class Maze:
    """Walls, things and players. Tiles are (column, row), from 1 at the top left."""

    width: int
    height: int
    exit: Edge
    seats: tuple[Seat, ...] = ()
    players: dict[str, Tile] = field(default_factory=dict)
    walls: dict[Edge, int] = field(default_factory=dict)
    locations: dict[Tile, Location] = field(default_factory=dict)
    items: dict[Tile, Pile] = field(default_factory=dict)
    bears: list[Tile] = field(default_factory=list)
    round_limit: int | None = None
    dragon: Tile | None = None
    pace: int = 0
    pits: tuple[Tile, ...] = ()  # in the order of their loop
    river: tuple[Tile, ...] = ()  # from the source to the mouth
    bullets: int = CLASSIC.bullets
    grenades: int = CLASSIC.grenades
    notebook: NotebookLevel = NotebookLevel.FULL
    title: str = ""
    about: str = ""
    # The tiles of beasts that have no field above, by their key in a file.
    beasts: dict[str, tuple[Tile, ...]] = field(default_factory=dict)

    def copy(self) -> Self:
        return replace(
            self,
            players=dict(self.players),
            walls=dict(self.walls),
            items=dict(self.items),
            bears=list(self.bears),
            beasts=dict(self.beasts),
        )

    @property
    def rules(self) -> Rules:
        return Rules(self.pace, len(self.pits), len(self.river), self.bullets, self.grenades)

    @property
    def treasure(self) -> Tile | None:
        """Where it lies, unless somebody carries it."""
        return next((tile for tile, pile in self.items.items() if Item.TREASURE in pile), None)

    def __contains__(self, tile: Tile) -> bool:
        return 1 <= tile[0] <= self.width and 1 <= tile[1] <= self.height

    def is_open(self, tile: Tile, side: Direction) -> bool:
        """Whether the next tile can be entered. The exit leads to no tile."""
        return step(tile, side) in self and edge(tile, side) not in self.walls

    def neighbours(self, tile: Tile) -> list[Tile]:
        return [step(tile, side) for side in DIRECTIONS if self.is_open(tile, side)]

    def terrain(self, tile: Tile) -> Terrain | None:
        if tile in self.pits:
            return Terrain.PIT
        if tile in self.river:
            return Terrain.MOUTH if tile == self.river[-1] else Terrain.RIVER
        return None

    def carries(self) -> dict[Tile, Tile]:
        """Where each pit and the current put a player who steps in."""
        return dict([*pairwise(self.pits + self.pits[:1]), *pairwise(self.river)])

    def moves(self) -> Callable[[Tile], list[Tile]]:
        """For `flood`: where one move from a tile can end, with pits and the current."""
        carries, pits = self.carries(), set(self.pits)

        def ends(tile: Tile) -> list[Tile]:
            entered = self.neighbours(tile)
            if tile in pits:  # Passing rides on.
                entered.append(tile)
            return [carries.get(beyond, beyond) for beyond in entered]

        return ends

    def line_of_fire(self, tile: Tile, side: Direction) -> Iterator[Tile]:
        while self.is_open(tile, side):
            tile = step(tile, side)
            yield tile

    def within_two_moves(self, tile: Tile) -> set[Tile]:
        near = self.neighbours(tile)
        return {tile, *near, *(far for beside in near for far in self.neighbours(beside))}

    def hear(self, message: Message) -> None:
        """Apply what an announcement does to players, items and walls."""
        if not message.player:
            return
        here, side = self.players[message.player], message.direction
        if message.kind in (MessageKind.TOOK, MessageKind.DROPPED):
            sign = -1 if message.kind is MessageKind.TOOK else 1
            self.items[here] = combined(self.items.get(here, {}), message.counts, sign)
        elif message.kind in CARRIED:
            self.players[message.player] = self.carries().get(here, here)
        elif side is None:
            return
        elif message.kind is MessageKind.MOVED:
            self.players[message.player] = step(here, side)
        elif message.result in (Result.BUILT, Result.THICKENED):
            self.walls[edge(here, side)] = self.walls.get(edge(here, side), 0) + 1
        elif message.result is Result.DAMAGED:
            self.walls[edge(here, side)] = self.walls.get(edge(here, side), 2) - 1
        elif message.result is Result.DESTROYED:
            self.walls.pop(edge(here, side), None)
