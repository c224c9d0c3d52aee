"""The true map, which only the referee sees until the game is over."""

import os
from typing import Any

from core.store.files import read_json
from core.terra.model.items import combined
from core.terra.model.maze import Maze
from core.terra.model.messages import Message
from core.terra.model.things import CLASSIC, ROUNDS_A_TILE, NotebookLevel, Seat, Setup, edge
from core.terra.model.wording import some
from core.terra.referee.beasts import BEASTS


class Labyrinth(Maze):
    """A maze whose beasts move, and which is read from a file and written to one."""

    __slots__ = ()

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

    def hear(self, message: Message) -> None:
        """Apply what the referee has announced. The reveal replays a game this way too."""
        for beast in BEASTS.values():
            beast.hear(self, message)
        super().hear(message)
