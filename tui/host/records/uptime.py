"""The clock of duels by days, which stands still while the host is down."""

from time import monotonic

from tui.host.records.database import Database


class Uptime:
    def __init__(self, database: Database) -> None:
        self._database = database
        [(stored,)] = database.rows("SELECT seconds FROM uptime")
        self._origin: float = monotonic() - stored

    def now(self) -> float:
        """The seconds that the host has run, over all of its starts."""
        return monotonic() - self._origin

    def store(self) -> None:
        self._database.change(("UPDATE uptime SET seconds = ?", self.now()))
