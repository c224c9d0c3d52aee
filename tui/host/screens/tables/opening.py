"""The choices for a new table."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from core.chance import fresh_seed
from core.duels import ABOVE_THE_HOUSE
from core.terra.model.things import MOST_PLAYERS, Level, seats_for
from tui.host.guest.client import Client
from tui.host.house import HOUSE
from tui.host.limits import CLOCKS, DAY, LONGEST_TABLE_SIDE, ROUND_SECONDS
from tui.host.protocol.requests import Open
from tui.host.screens.places import ClubPage
from tui.kit import keys
from tui.kit.dialogs import Choice
from tui.kit.rows import Row, cycled
from tui.terra.widgets.shape import BOTS_ABOUT, Shape

_DUEL_CLOCKS = {120: "Live", 60: "Live, quick", 300: "Live, at leisure"}


class OpeningPage(ClubPage):
    HEADING = "TerraIncognita · New table"
    ABOUT = "Choose the game that you offer. Others can join it from the lobby until it begins."
    BINDINGS = [keys.GO.does("open", "Open the table", "open")]

    def __init__(self, client: Client) -> None:
        super().__init__(client)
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


def duel_offer(client: Client, rival: tuple[str, str] | None = None) -> Choice:
    """A duel for whoever comes, or a challenge to one player, by their id and name."""
    challenge = rival[0] if rival else None
    wish = partial(Open, game="warband", seats=2, challenge=challenge)
    about = "Each shops when they come, so nobody need be here at the same time."
    days = f"{ROUND_SECONDS // DAY} days a round"
    rows = [Row("By days", partial(client.ask, wish(clock=0, by_days=True)), days, about=about)]
    if not rival or any(person.player == challenge for person in client.overview.people):
        about = "Both sit down together. The offer lapses when you leave the host."
        for clock, name in _DUEL_CLOCKS.items():
            offer = partial(client.ask, wish(clock=clock))
            rows.append(Row(name, offer, f"{clock} seconds a round", about=about))
    text = "You both shop in secret, and then watch the same fight. The duel is rated."
    return Choice(f"Challenge {rival[1]}" if rival else "Offer a Warband duel", text, rows)


def house_offer(client: Client) -> Choice:
    rows = [
        Row(it.name, partial(duel_house, client, player), f"the {it.level}, rated {it.rating}")
        for player, it in HOUSE.items()
    ]
    text = (
        "A rated duel, at once. You can leave and come back, as in any duel by days. "
        f"Wins lift you no higher than {ABOVE_THE_HOUSE} above the one whom you beat."
    )
    return Choice("Duel the house", text, rows)


def duel_house(client: Client, player: str) -> None:
    client.ask(Open(game="warband", seats=2, clock=0, by_days=True, challenge=player))
