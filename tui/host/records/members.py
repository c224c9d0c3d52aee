"""The names on the ladder and the boards, and the keys that are barred."""

import sqlite3

from tui.host.records.database import Database


def enrol(sql: sqlite3.Connection, player: str, name: str) -> None:
    sql.execute("INSERT OR IGNORE INTO players (id, name) VALUES (?, ?)", (player, name))


class Members:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.barred: dict[str, str] = dict(database.rows("SELECT id, name FROM barred"))

    @property
    def names(self) -> dict[str, str]:
        """From a player's id to their name. Nobody else may take one of these."""
        return dict(self._database.rows("SELECT id, name FROM players"))

    def rename(self, player: str, name: str) -> None:
        with self._database.changing() as sql:
            sql.execute("UPDATE players SET name = ? WHERE id = ?", (name, player))

    def bar(self, player: str, name: str) -> None:
        with self._database.changing() as sql:
            sql.execute("INSERT OR REPLACE INTO barred VALUES (?, ?)", (player, name))
        self.barred[player] = name

    def unbar(self, player: str) -> None:
        with self._database.changing() as sql:
            sql.execute("DELETE FROM barred WHERE id = ?", (player,))
        del self.barred[player]
