"""TerraIncognita's message-log screen at a table. The referee is in the host's process."""

from collections.abc import Callable, Mapping
from typing import Any

from pydantic import TypeAdapter

from core.errors import Refused
from core.terra import Command, Labyrinth, Message
from core.terra.formats.desk import read_desk, with_desk
from core.terra.model.things import Setup
from core.terra.referee.reveal import Reveal
from core.text import joined
from tui.host.guest.client import Client
from tui.host.protocol.news import TableNews
from tui.host.screens.tables.seated import Seated
from tui.terra.folding import LogEntry
from tui.terra.screens.log import LogPage
from tui.terra.screens.reveal import RevealPage

_PENCILS, _PENCILS_KEPT = "table-pencils", 10  # games
_MESSAGES = TypeAdapter(list[Message])


class TerraPage(LogPage, Seated):
    HAS_LOG = True

    def __init__(self, client: Client, news: TableNews) -> None:
        super().__init__(Setup.from_json(news.view["setup"]), [news.seat] if news.seat else [])
        self._messages: list[Message] = []
        self._revealed: dict[str, Any] | None = None
        self._offered: list[str] = []
        self._game_id = news.id
        self.sit(client, news)

    def take_view(self, news: TableNews) -> None:
        """Remarks stand between the messages."""
        self._messages += _MESSAGES.validate_python(news.view["messages"])
        for remark in self.remarks_in(news):
            self.hear(self._messages[self.notebook.heard : remark.after])
            name = remark.player
            self.journal.add(LogEntry(remark.said, name, "cyan") if name else LogEntry(remark.said))
        self.hear(self._messages[self.notebook.heard :])
        if news.arrival and (desk := self.shell.store.recall(_PENCILS).get(self._game_id)):
            self.pencils.update(read_desk(desk)[0])
        self._revealed = news.view.get("revealed")
        if (absent := self.lendable) != self._offered:
            offer = "Type 'lend' to let a bot play until they are back."
            self.tell(f"Away: {joined(absent)}. {offer}" if absent else "")
            self._offered = absent

    def pencil_changed(self) -> None:
        """The marks are the guest's own, so they are kept in the guest's folder."""
        store = self.shell.store
        others = [item for item in store.recall(_PENCILS).items() if item[0] != self._game_id]
        desk = with_desk({}, self.pencils, {}).get("desk", {})
        store.remember(_PENCILS, dict([*others, (self._game_id, desk)][-_PENCILS_KEPT:]))

    def score(self) -> str:
        return ", ".join(f"{name} {wins}" for name, wins in self.seats.wins.items())

    def heading(self) -> str:
        return f"TerraIncognita · Table {self.number}"

    def status(self) -> str:
        return " · ".join([super().status(), *self.table_status()])

    def notes(self) -> Mapping[str, str]:
        notes = dict.fromkeys(super().notes(), "bot") | dict.fromkeys(self.seats.away, "away")
        return notes | dict.fromkeys(self.seats.lent, "lent") | dict.fromkeys(self.mine, "you")

    def words(self) -> dict[str, Callable[[str], object]]:
        for_players: dict[str, Callable[[str], object]] = {
            "lend": self.lend,
            "rematch": lambda _: self.ask_rematch(),
        }
        return super().words() | (for_players if self.seat else {})

    def send(self, commands: list[Command]) -> None:
        self.send_line(";".join(map(str, commands)))

    def reveal(self) -> None:
        if self._revealed is None:
            raise Refused("the labyrinth stays hidden until the game is over")
        start = Labyrinth.from_json(self._revealed["labyrinth"], "the table")
        story, again = Reveal(start, self._messages), self.ask_rematch if self.seat else None
        self.app.push_screen(RevealPage(story, self.speaker, self._revealed["seed"], again))


page = TerraPage
