"""The names on the ladder and the boards, and the keys that are barred."""

from tui.host.records.database import Database, Statement


def enrol(player: str, name: str) -> Statement:
    return "INSERT OR IGNORE INTO players (id, name) VALUES (?, ?)", player, name


class Members:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.barred: dict[str, str] = dict(database.rows("SELECT id, name FROM barred"))

    @property
    def names(self) -> dict[str, str]:
        """From a player's id to their name. Nobody else may take one of these."""
        return dict(self._database.rows("SELECT id, name FROM players"))

    def rename(self, player: str, name: str) -> None:
        self._database.change(("UPDATE players SET name = ? WHERE id = ?", name, player))

    def bar(self, player: str, name: str) -> None:
        self._database.change(("INSERT OR REPLACE INTO barred VALUES (?, ?)", player, name))
        self.barred[player] = name

    def unbar(self, player: str) -> None:
        self._database.change(("DELETE FROM barred WHERE id = ?", player))
        del self.barred[player]
