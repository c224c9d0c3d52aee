"""The true map, which only the referee sees until the game is over."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from core.files import read_json
from core.grid import DIRECTIONS, Direction, Tile, step
from core.terra.model.messages import Message, MessageKind, Result
from core.terra.model.things import ROUNDS_A_TILE, Edge, Location, Pile, Seat, Setup, combined, edge


@dataclass(slots=True)
class Labyrinth:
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

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Labyrinth":
        """The labyrinth in a file, or BadInput."""
        return cls.from_json(read_json(path), str(path))

    @staticmethod
    def from_json(content: object, source: str = "labyrinth") -> "Labyrinth":
        from core.terra.formats.labyrinth_file import read_labyrinth  # Pydantic is slow to import.

        return read_labyrinth(content, source)

    def to_json(self) -> dict[str, Any]:
        """The content of a labyrinth file."""
        return {
            "width": self.width,
            "height": self.height,
            "exit": {"at": list(self.exit[0]), "side": self.exit[1]},
            "players": [
                {"name": seat.name, "at": list(self.players[seat.name])}
                | ({"bot": seat.bot} if seat.bot else {})
                for seat in self.seats
            ],
            "bears": [list(bear) for bear in self.bears],
            "items": [
                {"kind": item, "at": list(tile), "count": count}
                for tile, pile in sorted(self.items.items())
                for item, count in pile.items()
            ],
            "locations": [{"kind": kind, "at": list(at)} for at, kind in self.locations.items()],
            "walls": [
                {"at": list(tile), "side": side, "thickness": thickness}
                for (tile, side), thickness in sorted(self.walls.items())
            ],
        } | ({"round_limit": self.round_limit} if self.round_limit else {})

    def copy(self) -> "Labyrinth":
        return replace(
            self,
            players=dict(self.players),
            walls=dict(self.walls),
            items=dict(self.items),
            bears=list(self.bears),
        )

    def setup(self) -> Setup:
        limit = self.round_limit or ROUNDS_A_TILE * self.width * self.height
        locations = tuple(sorted(self.locations.values()))  # Their order could hint at places.
        return Setup(self.width, self.height, self.seats, len(self.bears), locations, limit)

    def __contains__(self, tile: Tile) -> bool:
        return 1 <= tile[0] <= self.width and 1 <= tile[1] <= self.height

    def is_open(self, tile: Tile, side: Direction) -> bool:
        """Whether the next tile can be entered. The exit leads to no tile."""
        return step(tile, side) in self and edge(tile, side) not in self.walls

    def neighbours(self, tile: Tile) -> list[Tile]:
        return [step(tile, side) for side in DIRECTIONS if self.is_open(tile, side)]

    def line_of_fire(self, tile: Tile, side: Direction) -> Iterator[Tile]:
        while self.is_open(tile, side):
            tile = step(tile, side)
            yield tile

    def within_two_moves(self, tile: Tile) -> set[Tile]:
        near = self.neighbours(tile)
        return {tile, *near, *(far for beside in near for far in self.neighbours(beside))}

    def hear(self, message: Message) -> None:
        """Become what the referee has announced. The reveal goes through a game this way too."""
        if not message.player:
            return
        here, side = self.players[message.player], message.direction
        if message.kind in (MessageKind.TOOK, MessageKind.DROPPED):
            sign = -1 if message.kind is MessageKind.TOOK else 1
            self.items[here] = combined(self.items.get(here, {}), message.counts, sign)
        elif side is None:
            return
        elif message.kind is MessageKind.MOVED:
            self.players[message.player] = step(here, side)
            self._move_bears(side, kill=here if message.ghost else None)
        elif message.kind is MessageKind.BEAR_KILLED:
            dens = set(self.bears)
            if hit := next((at for at in self.line_of_fire(here, side) if at in dens), None):
                self.bears.remove(hit)
        elif message.result in (Result.BUILT, Result.THICKENED):
            self.walls[edge(here, side)] = self.walls.get(edge(here, side), 0) + 1
        elif message.result is Result.DAMAGED:
            self.walls[edge(here, side)] = self.walls.get(edge(here, side), 2) - 1
        elif message.result is Result.DESTROYED:
            self.walls.pop(edge(here, side), None)

    def _move_bears(self, side: Direction, kill: Tile | None) -> None:
        """A bear stays with its kill, or it would follow the ghost for ever."""
        self.bears = [
            step(bear, side) if bear != kill and self.is_open(bear, side) else bear
            for bear in self.bears
        ]
