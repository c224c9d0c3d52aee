"""The message-log screen at a host's table. The referee is in another process."""

import math
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from core.errors import Refused
from core.terra import Command, Labyrinth, Message
from core.terra.model.things import Setup
from core.terra.referee.reveal import Reveal
from tui.host.client import Line, News
from tui.terra.screens.log import LogPage
from tui.terra.screens.reveal import RevealPage
from tui.terra.widgets.journal import Entry


class TablePage(LogPage):
    def __init__(self, line: Line, number: int, setup: Setup, seat: str | None) -> None:
        super().__init__(setup, [seat] if seat else [])
        self.number = number
        self._host = line
        self._messages: list[Message] = []
        self._away: list[str] = []
        self._watching = 0
        self._deadline: float | None = None
        self._revealed: dict[str, Any] | None = None

    def on_mount(self) -> None:
        self.set_interval(0.5, self._tick)

    def take(self, news: News) -> None:
        """The host's latest word, in which remarks stand between the messages."""
        self._messages += map(Message.from_json, news["messages"])
        for remark in news["remarks"]:
            self.hear(self._messages[self.notebook.heard : remark["after"]])
            name, text = remark["player"], remark["text"]
            self.journal.add(Entry(f"{name} says: {text}", name, "cyan") if name else Entry(text))
        self.hear(self._messages[self.notebook.heard :])
        self._away, self._watching = news["away"], news["watching"]
        self._revealed = news["revealed"]
        self._deadline = None if news["clock"] is None else time.monotonic() + news["clock"]
        if self.is_mounted:
            self.redraw()

    def heading(self) -> str:
        return f"TerraIncognita · Table {self.number}"

    def status(self) -> str:
        parts = [super().status()]
        if self._watching:
            parts.insert(0, f"{self._watching} watching")
        if self._deadline is not None:
            parts.append(f"{max(0, math.ceil(self._deadline - time.monotonic()))} s left")
        return " · ".join(parts)

    def notes(self) -> Mapping[str, str]:
        bots = dict.fromkeys(super().notes(), "bot")
        return bots | dict.fromkeys(self._away, "away") | dict.fromkeys(self.mine, "you")

    def send(self, commands: list[Command]) -> None:
        self._host.ask(play=";".join(map(str, commands)))

    def reveal(self) -> None:
        if self._revealed is None:
            raise Refused("the labyrinth stays hidden until the game is over")
        start = Labyrinth.from_json(self._revealed["labyrinth"], "the table")
        story = Reveal(start, self._messages)
        self.app.push_screen(RevealPage(story, self.speaker, self._revealed["seed"]))

    def close(self) -> None:
        with suppress(Refused):
            self._host.ask(leave="table")
        super().close()

    def _tick(self) -> None:
        if self._deadline is not None and self.watched:
            self.redraw()
