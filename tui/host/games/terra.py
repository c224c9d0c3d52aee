"""TerraIncognita at a table. Until it is over, a view is the public set-up and the messages."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, Field

from core.play.game import Json
from core.play.packs import Pack
from core.store.forms import check
from core.terra import Terra, generate, parse
from core.terra.model.things import MOST_PLAYERS, Level, NotebookLevel, Seat
from core.text import counted
from tui.host.games.hosted import HostedGame
from tui.host.games.table import Table
from tui.host.limits import LONGEST_TABLE_SIDE
from tui.host.names import unused

Side = Annotated[int, Field(le=LONGEST_TABLE_SIDE)]


class Options(BaseModel):
    width: Side
    height: Side
    bears: int
    bots: Level
    rules: Literal["classic", "wilds"] = "classic"
    notebook: NotebookLevel = NotebookLevel.FULL


class AtTable(HostedGame[Terra]):
    SEATS = range(1, MOST_PLAYERS + 1)

    @classmethod
    def start(cls, table: Table, people: Sequence[str], packs: Sequence[Pack]) -> Self:
        chosen, seed = check(Options, table.options, "the table"), table.seed
        seated = [Seat(name) for name in people]
        while len(seated) < table.seats:
            name = unused(chosen.bots.title(), [seat.name for seat in seated])
            seated.append(Seat(name, chosen.bots))
        size = chosen.width, chosen.height
        labyrinth = generate(seed, size, seated, chosen.bears, rules=chosen.rules)
        labyrinth.notebook = chosen.notebook
        return cls(Terra(labyrinth, seed))

    @classmethod
    def describe(cls, options: Mapping[str, Any]) -> str:
        chosen = check(Options, options, "the table")
        parts = ["the Wilds"] if chosen.rules == "wilds" else []
        parts += [f"{chosen.width} by {chosen.height}", counted(chosen.bears, "bear")]
        if chosen.notebook is not NotebookLevel.FULL:
            parts.append(f"notebook {chosen.notebook}")
        return ", ".join([*parts, f"{chosen.bots} bots"])

    def view(self, seat: str | None, since: int) -> Json:
        game = self.game
        view: Json = {"messages": [message.to_json() for message in game.messages[since:]]}
        if not since:
            view["setup"] = game.setup.to_json()
        if game.result:
            view["revealed"] = {"labyrinth": game.reveal().to_json(), "seed": game.seed}
        return view

    @classmethod
    def commands(cls, line: str) -> list[str]:
        return [str(command) for command in parse(line)]

    def time_out(self, seat: str) -> None:
        self.game.play("end", seat)

    def play_bot(self, seat: str) -> None:
        self.game.play_bot(stand_in=Level.HUNTER)

    def has_resigned(self, seat: str) -> bool:
        return self.game.view().tally.players[seat].resigned

    @property
    def events(self) -> int:
        return len(self.game.messages)
