"""The two things that can be drawn as a map: a notebook's page, and the truth."""

from abc import ABC, abstractmethod

from rich.text import Text

from core.grid import Direction, Tile, step
from core.terra import Notebook
from core.terra.model.things import Edge, edge
from core.terra.notebook.page import Border
from core.terra.referee.reveal import Reveal
from core.terra.referee.tally import Tally
from tui.terra.looks import Looks, Mark

ARROWS = dict(zip(Direction, "↑→↓←", strict=True))


class Chart(ABC):
    columns: range
    rows: range
    focus: Tile

    def __init__(self, looks: Looks, tally: Tally, positions: dict[str, Tile], owner: str) -> None:
        self.looks, self.focus = looks, positions[owner]
        self._players: dict[Tile, list[Mark]] = {}
        for name in sorted(positions, key=lambda name: name != owner):
            if not tally.players[name].resigned:
                self._players.setdefault(positions[name], []).extend(
                    looks.player(tally.players[name])
                )

    def marks(self, tile: Tile) -> list[Mark]:
        """Every player's tag comes first, since a small tile has room for two pictures."""
        players = sorted(self._players.get(tile, []), key=lambda mark: bool(mark[1]))
        return [*players, *self.things(tile)]

    @abstractmethod
    def things(self, tile: Tile) -> list[Mark]: ...

    @abstractmethod
    def border(self, tile: Tile, side: Direction) -> Border: ...

    def seen(self, tile: Tile) -> bool:
        return True

    def sign(self, tile: Tile, side: Direction) -> Text | None:
        """One character to write on a border."""
        return None


class KnownChart(Chart):
    """Only tiles that certainly belong to the field are on it."""

    def __init__(self, looks: Looks, notebook: Notebook, owner: str) -> None:
        super().__init__(looks, notebook.tally, notebook.positions(owner), owner)
        self._page = notebook.pages[owner]
        self.columns, self.rows = self._page.columns.certain, self._page.rows.certain

    def things(self, tile: Tile) -> list[Mark]:
        return self.looks.things(self._page.items(tile), self._page.locations.get(tile))

    def border(self, tile: Tile, side: Direction) -> Border:
        return self._page.border(tile, side)

    def seen(self, tile: Tile) -> bool:
        return tile in self._page.visited


class TrueChart(Chart):
    """The labyrinth itself. The owner's route is drawn in arrows, the others' in dots."""

    def __init__(self, looks: Looks, reveal: Reveal, owner: str) -> None:
        self._labyrinth = labyrinth = reveal.labyrinth
        super().__init__(looks, reveal.notebook.tally, labyrinth.players, owner)
        self.columns, self.rows = range(1, labyrinth.width + 1), range(1, labyrinth.height + 1)
        self._routes: dict[Edge, tuple[str, str]] = {
            edge(tile, side): (ARROWS[side] if name == owner else "•", name)
            for name in sorted(reveal.routes, key=lambda name: name == owner)
            for tile, side in reveal.routes[name]
        }

    def things(self, tile: Tile) -> list[Mark]:
        labyrinth = self._labyrinth
        bears = [self.looks.bear()] if tile in labyrinth.bears else []
        return bears + self.looks.things(
            labyrinth.items.get(tile, {}), labyrinth.locations.get(tile)
        )

    def border(self, tile: Tile, side: Direction) -> Border:
        if (tile, side) == self._labyrinth.exit:
            return Border.EXIT
        if step(tile, side) not in self._labyrinth:
            return Border.OUTER
        return Border.OPEN if self._labyrinth.is_open(tile, side) else Border.WALL

    def sign(self, tile: Tile, side: Direction) -> Text | None:
        if (thickness := self._labyrinth.walls.get(edge(tile, side), 0)) > 1:
            return Text(str(thickness) if thickness < 10 else "+", self.looks.palette.strong)
        if not thickness and (route := self._routes.get(edge(tile, side))):
            return Text(route[0], self.looks.style(route[1]))
        return None
