"""Everyone who has come: names, last visits, what waits to be told, and the barred keys."""

from collections.abc import Mapping
from time import time

from tui.host.house import HOUSE
from tui.host.limits import AWAY_SHOWN, KEPT_UNRANKED, LETTERS_KEPT
from tui.host.records.database import Database, Statement

_RANKED = "(rating IS NOT NULL OR streak_end IS NOT NULL)"


def enrol(player: str, name: str) -> Statement:
    return "INSERT OR IGNORE INTO players (id, name) VALUES (?, ?)", player, name


class Members:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.barred: dict[str, str] = dict(database.rows("SELECT id, name FROM barred"))
        self.private = {id for (id,) in database.rows("SELECT id FROM players WHERE private")}

    @property
    def names(self) -> dict[str, str]:
        """From a player's id to their name. Nobody else may take one of these."""
        names = dict(self._database.rows("SELECT id, name FROM players"))
        return names | {player: house.name for player, house in HOUSE.items()}

    def ranked_name(self, player: str) -> str | None:
        """The name under which they stand on the ladder or a board."""
        rows = self._database.rows(f"SELECT name FROM players WHERE id = ? AND {_RANKED}", player)
        return rows[0][0] if rows else None

    def latest(self, besides: Mapping[str, str]) -> list[tuple[str, str, float]]:
        """The id, name and last visit of those who were here most recently."""
        query = "SELECT id, name, seen FROM players WHERE seen ORDER BY seen DESC LIMIT ?"
        rows = self._database.rows(query, AWAY_SHOWN + len(besides))
        left_out = besides.keys() | self.barred
        return [row for row in rows if row[0] not in left_out][:AWAY_SHOWN]

    def last_visit(self, player: str) -> tuple[float | None, int]:
        """When it ended, and the last line of the chat that they had read."""
        rows = self._database.rows("SELECT seen, read FROM players WHERE id = ?", player)
        return rows[0] if rows else (None, 0)

    def arrive(self, player: str, name: str) -> None:
        self._database.change(
            (f"DELETE FROM players WHERE NOT {_RANKED} AND seen < ?", time() - KEPT_UNRANKED),
            ("DELETE FROM letters WHERE player NOT IN (SELECT id FROM players)",),
            enrol(player, name),
            ("UPDATE players SET name = ?, seen = ? WHERE id = ?", name, time(), player),
        )

    def note_here(self, player: str, read: int) -> None:
        update = "UPDATE players SET seen = ?, read = max(read, ?) WHERE id = ?"
        self._database.change((update, time(), read, player))

    def set_private(self, player: str, private: bool) -> None:
        """It holds for their duels while they are away, too."""
        if private != (player in self.private):
            self.private ^= {player}
            self._database.change(("UPDATE players SET private = ? WHERE id = ?", private, player))

    def write_to(self, player: str, text: str) -> None:
        newest = "SELECT number FROM letters WHERE player = ? ORDER BY number DESC LIMIT ?"
        forget = f"DELETE FROM letters WHERE player = ? AND number NOT IN ({newest})"
        self._database.change(
            ("INSERT INTO letters (player, time, text) VALUES (?, ?, ?)", player, time(), text),
            (forget, player, player, LETTERS_KEPT),
        )

    def letters(self, player: str, since: float) -> list[str]:
        """The newest first."""
        query = "SELECT text FROM letters WHERE player = ? AND time >= ? ORDER BY number DESC"
        return [text for (text,) in self._database.rows(query, player, since)]

    def rename(self, player: str, name: str) -> None:
        self._database.change(("UPDATE players SET name = ? WHERE id = ?", name, player))

    def bar(self, player: str, name: str) -> None:
        self._database.change(("INSERT OR REPLACE INTO barred VALUES (?, ?)", player, name))
        self.barred[player] = name

    def unbar(self, player: str) -> None:
        self._database.change(("DELETE FROM barred WHERE id = ?", player))
        del self.barred[player]
