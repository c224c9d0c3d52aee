"""The true map, which only the referee sees until the game is over."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, Self

from core.grid import DIRECTIONS, Direction, Tile, step
from core.store.files import read_json
from core.terra.model.items import Item, Pile, combined
from core.terra.model.locations import Location, Terrain
from core.terra.model.messages import CARRIED, Detail, Message, MessageKind
from core.terra.model.things import (
    CLASSIC,
    ROUNDS_A_TILE,
    Edge,
    NotebookLevel,
    Rules,
    Seat,
    Setup,
    edge,
)
from core.terra.model.wording import some
from core.terra.referee.beasts import BEASTS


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
        """Apply what the referee has announced. The reveal replays a game this way too."""
        for beast in BEASTS.values():
            beast.hear(self, message)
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
        elif message.result in (Detail.BUILT, Detail.THICKENED):
            self.walls[edge(here, side)] = self.walls.get(edge(here, side), 0) + 1
        elif message.result is Detail.DAMAGED:
            self.walls[edge(here, side)] = self.walls.get(edge(here, side), 2) - 1
        elif message.result is Detail.DESTROYED:
            self.walls.pop(edge(here, side), None)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Labyrinth":
        """The labyrinth in a file, or BadInput."""
        return cls.from_json(read_json(path), str(path))

    @classmethod
    def from_json(
        cls, content: object, source: str = "labyrinth", carried_treasures: int | None = None
    ) -> "Labyrinth":
        """Give `carried_treasures` for what a game wrote: its players may stand in pits."""
        from core.terra.formats.labyrinth_file import read_form  # Pydantic is slow to import.

        form = read_form(content, source, carried_treasures)
        labyrinth = cls(
            form.width,
            form.height,
            (form.exit.at, form.exit.side),
            seats=tuple(map(Seat, form.names, (player.bot for player in form.players))),
            players=dict(zip(form.names, (player.at for player in form.players), strict=True)),
            walls={edge(wall.at, wall.side): wall.thickness for wall in form.inner_walls},
            locations={location.at: location.kind for location in form.locations},
            round_limit=form.round_limit,
            pits=tuple(form.pits),
            river=tuple(form.river),
            bullets=form.supplies.bullets,
            grenades=form.supplies.grenades,
            notebook=form.notebook,
            title=form.title,
            about=form.about,
        )
        for item in form.items:
            pile = labyrinth.items.get(item.at, {})
            labyrinth.items[item.at] = combined(pile, {item.kind: item.count})
        for key, beast in BEASTS.items():
            beast.from_file(labyrinth, getattr(form, key))
        return labyrinth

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
            "bears": [],  # Written even if there are none.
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
        } | {name: value for name, value in self._optional_fields().items() if value}

    def _optional_fields(self) -> dict[str, Any]:
        supplies = {"bullets": self.bullets, "grenades": self.grenades}
        return {
            "round_limit": self.round_limit,
            **{key: beast.to_file(self) for key, beast in BEASTS.items()},
            "pits": [list(tile) for tile in self.pits],
            "river": [list(tile) for tile in self.river],
            "supplies": self.rules.supplies != CLASSIC.supplies and supplies,
            "notebook": self.notebook is not NotebookLevel.FULL and self.notebook,
            "title": self.title,
            "about": self.about,
        }

    def setup(self) -> Setup:
        limit = self.round_limit or ROUNDS_A_TILE * self.width * self.height
        locations = tuple(sorted(self.locations.values()))  # Their order could hint at places.
        size, bears = (self.width, self.height), len(self.bears)
        others = tuple(some(len(at), BEASTS[key].name, key) for key, at in self.beasts.items())
        return Setup(
            *size,
            self.seats,
            bears,
            locations,
            limit,
            self.rules,
            self.notebook,
            self.title,
            self.about,
            others,
        )
