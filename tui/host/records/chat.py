"""The latest lines of the chat."""

from time import time

from tui.host.limits import CHAT_KEPT
from tui.host.protocol.news import Said
from tui.host.records.database import Database

_OPERATORS_LAST = "SELECT coalesce(max(number), 0) FROM chat WHERE player = ''"


class Chat:
    def __init__(self, database: Database) -> None:
        self._database = database

    def lines(self) -> list[Said]:
        rows = self._database.rows("SELECT number, time, player, name, text FROM chat")
        return [Said(**dict(zip(Said.model_fields, row, strict=True))) for row in sorted(rows)]

    def add(self, player: str, name: str, text: str) -> Said:
        """No amount of talk pushes out the operator's last message."""
        [(last,)] = self._database.rows("SELECT coalesce(max(number), 0) FROM chat")
        said = Said(number=last + 1, time=time(), player=player, name=name, text=text)
        forget = f"DELETE FROM chat WHERE number <= ? AND number != ({_OPERATORS_LAST})"
        self._database.change(
            ("INSERT INTO chat VALUES (?, ?, ?, ?, ?)", *said.model_dump().values()),
            (forget, said.number - CHAT_KEPT),
        )
        return said
