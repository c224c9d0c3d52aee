"""The duels that are over, with their recordings."""

import json
from hashlib import blake2b
from time import time
from typing import NamedTuple

from core.duels import counts, rated
from core.errors import Refused
from tui.host.games.table import Table
from tui.host.house import HOUSE
from tui.host.limits import DUELS_KEPT, DUELS_SHOWN
from tui.host.protocol.news import Kept, SharedRun
from tui.host.records.database import Database, Statement
from tui.host.records.ladder import Rankings, rating_set
from tui.host.records.members import enrol

_NUMBER = "(SELECT number FROM duels WHERE seed = ?)"


class DuelRow(NamedTuple):
    """A duel as one of its players had it."""

    number: int
    rival: str
    victor: str | None
    ended: float | None
    rating: int | None
    change: int | None


class Duels:
    def __init__(self, database: Database, ratings: Rankings) -> None:
        self._database, self._ratings = database, ratings

    def kept(self, table: Table) -> Kept | None:
        """The seed tells this table's duel from every other, so that it is rated only once."""
        query = f"SELECT duel, player, rating, change FROM sides WHERE duel = {_NUMBER}"
        rows = self._database.rows(query, table.seed)
        sides = {who: (rating, change) for _, who, rating, change in rows if change is not None}
        sides.pop(table.house, None)
        ratings = [(name, *sides[who]) for who, name in table.people.items() if who in sides]
        return Kept(number=rows[0][0], ratings=ratings) if rows else None

    def keep(self, table: Table) -> None:
        """The recording and the ratings, in one transaction."""
        assert table.game
        first, second = table.people
        winner, recording = table.game.winner, table.game.game.recording
        victor = next((player for player, name in table.people.items() if name == winner), None)
        is_rated = counts(table.played, table.stood_in)
        after = rated((first, second), victor, self._ratings.of, HOUSE) if is_rated else {}
        run = json.dumps(recording._asdict() | {"content": ""})
        content = json.dumps(recording.content)
        key = blake2b(content.encode(), digest_size=16).hexdigest()
        row = table.seed, first, second, victor, time(), run, key
        statements: list[Statement] = [
            ("INSERT OR IGNORE INTO contents VALUES (?, ?)", key, content),
            ("INSERT INTO duels VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", *row),
            (f"DELETE FROM duels WHERE number <= {_NUMBER} - ?", table.seed, DUELS_KEPT),
            ("DELETE FROM contents WHERE NOT EXISTS (SELECT 1 FROM duels WHERE content = id)",),
        ]
        for player, name in table.people.items():
            side = player, table.seed, *after.get(player, (None, None)), table.game.captain(name)
            statements.append((f"INSERT INTO sides VALUES (?, {_NUMBER}, ?, ?, ?)", *side))
            if after:
                statements += enrol(player, name), rating_set(player, after[player][0], victor)
        self._database.change(*statements)

    def recording(self, number: int) -> tuple[list[str], SharedRun]:
        """With the players, in the order of their seats."""
        rows = self._database.rows(
            "SELECT first, second, run, contents.content "
            "FROM duels JOIN contents ON duels.content = id WHERE number = ?",
            number,
        )
        if not rows:
            raise Refused("the host has no recording of that duel")
        *players, run, content = rows[0]
        return players, SharedRun(**json.loads(run) | {"content": content})

    def latest(self, player: str) -> list[DuelRow]:
        rows = self._database.rows(
            "SELECT number, CASE player WHEN first THEN second ELSE first END, winner, ended, "
            "rating, change FROM sides JOIN duels ON duel = number WHERE player = ? "
            "ORDER BY duel DESC LIMIT ?",
            player,
            DUELS_SHOWN,
        )
        return [DuelRow(*row) for row in rows]

    def captains(self, player: str) -> list[tuple[str, int, int]]:
        """Each one's name, duels and wins, the favourite first."""
        return self._database.rows(
            "SELECT captain, count(*), sum(winner IS player) FROM sides JOIN duels "
            "ON duel = number WHERE player = ? AND captain IS NOT NULL "
            "GROUP BY captain ORDER BY 2 DESC, 1",
            player,
        )

    def changes_since(self, moment: float) -> dict[str, int]:
        query = (
            "SELECT player, sum(change) FROM sides JOIN duels ON duel = number "
            "WHERE ended >= ? AND change IS NOT NULL GROUP BY player"
        )
        return dict(self._database.rows(query, moment))
