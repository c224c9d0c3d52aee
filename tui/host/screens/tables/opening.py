"""The choices for a new table."""

from collections.abc import Callable, Sequence
from typing import Any

from core.chance import fresh_seed
from core.terra.model.things import MOST_PLAYERS, Level, seats_for
from tui.host.guest.client import Client
from tui.host.limits import CLOCKS, LONGEST_TABLE_SIDE
from tui.host.protocol.news import Person
from tui.host.protocol.requests import Open
from tui.host.screens.places import ClubPage
from tui.kit import keys
from tui.kit.dialogs import Choice
from tui.kit.page import ListPage
from tui.kit.rows import Row, cycled
from tui.terra.widgets.shape import BOTS_ABOUT, Shape

_DUEL_CLOCKS = {120: "The usual pace", 60: "Quick", 300: "At leisure"}


class OpeningPage(ListPage, ClubPage):
    HEADING = "TerraIncognita · New table"
    ABOUT = "Choose the game that you offer. Others can join it from the lobby until it begins."
    BINDINGS = [keys.GO.does("open", "Open the table", "open")]

    def __init__(self, client: Client) -> None:
        super().__init__()
        self.client = client
        self._shape = Shape(LONGEST_TABLE_SIDE)
        self._chosen: dict[str, Any] = {"seats": 2, "bots": Level.HUNTER, "clock": 60}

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
            self._shape.rules_row(),
            *self._shape.rows(),
            self._shape.notebook_row(),
        ]

    def _cycle(self, name: str, options: Sequence[Any]) -> Callable[[int], None]:
        return lambda step: self._chosen.update({name: cycled(options, self._chosen[name], step)})

    def action_open(self) -> None:
        shape, (seats, bots, clock) = self._shape, self._chosen.values()
        # A trial, since finding that it cannot fit would hold up the host for a moment.
        shape.generate(fresh_seed(), seats_for([None] * seats))
        options = {"width": shape.width, "height": shape.height, "bears": shape.bears, "bots": bots}
        options |= {"rules": "wilds" if shape.rules.wild else "classic", "notebook": shape.notebook}
        self.client.ask(Open(game="terra", seats=seats, clock=clock, options=options))
        self.close()


def duel_offer(client: Client, rival: Person | None = None) -> Choice:
    """A duel for whoever comes, or a challenge to one guest."""

    def row(clock: int, name: str) -> Row:
        wish = Open(game="warband", seats=2, clock=clock, challenge=rival.player if rival else None)
        return Row(name, lambda: client.ask(wish), f"{clock} seconds a round")

    text = "You both shop at once, in secret, and then watch the same fight. The duel is rated."
    text += " The clock adds time to watch each fight."
    title = f"Challenge {rival.name}" if rival else "Offer a Warband duel"
    return Choice(title, text, [row(clock, name) for clock, name in _DUEL_CLOCKS.items()])
