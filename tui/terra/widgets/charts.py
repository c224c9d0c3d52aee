"""What can be drawn as a map, and the truth as one."""

from abc import ABC, abstractmethod
from itertools import pairwise

from rich.style import Style
from rich.text import Text

from core.grid import DIRECTIONS, Direction, Tile, step
from core.terra.model.things import Edge, edge
from core.terra.notebook.page import Border
from core.terra.referee.beasts import BEASTS
from core.terra.referee.reveal import Reveal
from core.terra.referee.tally import Tally
from tui.kit.palette import Hue
from tui.terra.looks import Looks, Mark

ARROWS = dict(zip(Direction, "↑→↓←", strict=True))
CURRENTS = dict(zip(Direction, "▲▶▼◀", strict=True))


class Chart(ABC):
    columns: range
    rows: range
    focus: Tile
    cursor: Tile | None = None

    def __init__(self, looks: Looks, tally: Tally, positions: dict[str, Tile], owner: str) -> None:
        self.looks = looks
        self._players: dict[Tile, list[Mark]] = {}
        self._signs: dict[Edge, list[Mark]] = {}
        for name in sorted(positions, key=lambda name: name != owner):
            if not tally.players[name].resigned:
                marks = looks.player(tally.players[name])
                self._players.setdefault(positions[name], []).extend(marks)

    @property
    def pointed(self) -> Tile | None:
        """Where the terminal's own cursor rests, for a Braille display to follow."""
        return self.cursor

    def marks(self, tile: Tile) -> list[Mark]:
        """The players' tags come first, then a waking dragon: a small tile holds two pictures."""
        marks = [*self._players.get(tile, []), *self.things(tile)]
        return sorted(marks, key=lambda mark: (bool(mark[1]), mark[1] != "dragon"))

    @abstractmethod
    def things(self, tile: Tile) -> list[Mark]: ...

    @abstractmethod
    def border(self, tile: Tile, side: Direction) -> Border: ...

    def seen(self, tile: Tile) -> bool:
        return True

    def in_field(self, tile: Tile) -> bool:
        return True

    def floor(self, tile: Tile) -> Hue:
        return "grey"

    def pencilled(self, tile: Tile, side: Direction) -> bool:
        return False

    def signs(self, tile: Tile, side: Direction) -> list[Mark]:
        """Single characters to write on a border, the most important first."""
        return self._signs.get(edge(tile, side), [])

    def add_sign(self, tile: Tile, side: Direction, letter: str, style: Style, says: str) -> None:
        signs = self._signs.setdefault(edge(tile, side), [])
        if (sign := (Text(letter, style), says)) not in signs:
            signs.append(sign)

    def add_current(self, above: Tile, below: Tile, style: Style, says: str) -> None:
        for side in DIRECTIONS:
            if step(above, side) == below:
                self.add_sign(above, side, CURRENTS[side], style, says)


class TrueChart(Chart):
    """The labyrinth itself. The owner's route is drawn in arrows, the others' in dots."""

    def __init__(self, looks: Looks, reveal: Reveal, owner: str, first_pit: Tile | None) -> None:
        """Pits are numbered from `first_pit`, to agree with the notebook beside it."""
        self._labyrinth = labyrinth = reveal.labyrinth
        first = labyrinth.pits.index(first_pit) if first_pit in labyrinth.pits else 0
        self._pits = labyrinth.pits[first:] + labyrinth.pits[:first]
        self._beasts = [
            (beast.look(reveal.notebook.tally), set(beast.tiles(labyrinth)))
            for beast in reversed(BEASTS.values())
        ]
        super().__init__(looks, reveal.notebook.tally, labyrinth.players, owner)
        self.focus = labyrinth.players[owner]
        self.columns, self.rows = range(1, labyrinth.width + 1), range(1, labyrinth.height + 1)
        self._flown_over = {tile for tile, _ in reveal.flights}
        for (tile, side), thickness in labyrinth.walls.items():
            if thickness > 1:
                letter = str(thickness) if thickness < 10 else "+"
                self.add_sign(tile, side, letter, looks.palette.strong, "thick")
        flown = looks.palette.bold("orange") + Style(reverse=True)
        for tile, side in reversed(reveal.flights):
            self.add_sign(tile, side, ARROWS[side], flown, "dragon's flight")
        names = sorted(labyrinth.players, key=lambda name: name == owner)  # The last one shows.
        self._add_carries(reveal, names)
        self._add_routes(reveal, names)

    def _add_carries(self, reveal: Reveal, names: list[str]) -> None:
        riders = {entry: name for name in names for entry in reveal.carried[name]}
        self._fallers = {pit: riders[pit] for pit in self._labyrinth.pits if pit in riders}
        for above, below in pairwise(self._labyrinth.river):
            if above in riders:
                self.add_current(above, below, self.looks.style(riders[above]), "swept")
            else:
                self.add_current(above, below, self.looks.palette.ink("cyan"), "current")

    def _add_routes(self, reveal: Reveal, names: list[str]) -> None:
        owner = names[-1]
        steps = {
            edge(tile, side): (ARROWS[side] if name == owner else "•", name)
            for name in names
            for tile, side in reveal.routes[name]
        }
        for border, (letter, name) in steps.items():
            if border not in self._labyrinth.walls:
                says = "" if name == owner else "others' steps"
                self.add_sign(*border, letter, self.looks.style(name), says)

    @property
    def pointed(self) -> Tile | None:
        return self.focus

    def things(self, tile: Tile) -> list[Mark]:
        labyrinth, looks = self._labyrinth, self.looks
        marks = [looks.mark(look) for look, tiles in self._beasts if tile in tiles]
        ground = labyrinth.locations.get(tile) or labyrinth.terrain(tile)
        marks += looks.things(labyrinth.items.get(tile, {}), ground)
        if tile in labyrinth.pits:
            marks.append(self._pit_number(tile))
        return marks

    def _pit_number(self, pit: Tile) -> Mark:
        number = self._pits.index(pit) + 1
        if faller := self._fallers.get(pit):
            return Text(f"{number}↓"[:2], self.looks.style(faller)), "fell to the next"
        return self.looks.pit_number(number)

    def floor(self, tile: Tile) -> Hue:
        if tile in self._flown_over:
            return "orange"
        return "blue" if tile in self._labyrinth.river else "grey"

    def border(self, tile: Tile, side: Direction) -> Border:
        if (tile, side) == self._labyrinth.exit:
            return Border.EXIT
        if step(tile, side) not in self._labyrinth:
            return Border.OUTER
        return Border.OPEN if self._labyrinth.is_open(tile, side) else Border.WALL
