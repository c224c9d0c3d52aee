"""The choices for a new table."""

from collections.abc import Callable, Sequence
from typing import Any

from core.terra.model.things import MOST_PLAYERS, Level
from tui.host.limits import CLOCKS, LONGEST_TABLE_SIDE
from tui.kit import keys
from tui.kit.page import ListPage
from tui.kit.rows import Row, cycled
from tui.terra.widgets.shape import BOTS_ABOUT, Shape


class OpeningPage(ListPage):
    HEADING = "TerraIncognita · New table"
    ABOUT = "Choose the game that you offer. Others can join it from the lobby until it begins."
    BINDINGS = [keys.GO.does("open", "Open the table", "open")]

    def __init__(self, then: Callable[[dict[str, Any]], object]) -> None:
        super().__init__()
        self._then = then
        self._shape = Shape(LONGEST_TABLE_SIDE)
        self._chosen: dict[str, Any] = {"seats": 2, "bots": Level.EXPLORER, "clock": 0}

    def rows(self) -> Sequence[Row]:
        seats, bots, clock = self._chosen.values()
        about_seats = "The game begins when all are taken, or when you start it with bots."
        about_clock = "A player who runs out of time passes. The clock stops while nobody is there."
        change_seats = self._cycle("seats", range(1, MOST_PLAYERS + 1))
        change_bots, change_clock = self._cycle("bots", list(Level)), self._cycle("clock", CLOCKS)
        seconds = f"{clock} seconds" if clock else "none"
        return [
            Row("Open the table", self.action_open),
            Row("Players"),
            Row("Seats", None, str(seats), change_seats, about_seats),
            Row("Empty seats", None, f"{bots} bots", change_bots, BOTS_ABOUT[bots]),
            Row("Turn clock", None, seconds, change_clock, about_clock),
            Row("Labyrinth"),
            *self._shape.rows(),
        ]

    def _cycle(self, name: str, options: Sequence[Any]) -> Callable[[int], None]:
        return lambda step: self._chosen.update({name: cycled(options, self._chosen[name], step)})

    def action_open(self) -> None:
        shape = self._shape
        self._then(
            self._chosen | {"width": shape.width, "height": shape.height, "bears": shape.bears}
        )
        self.close()
