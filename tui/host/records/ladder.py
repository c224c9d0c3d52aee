"""The ladder: Elo ratings from duels."""

from collections.abc import Mapping

from core.errors import Refused
from core.play.ratings import FIRST_RATING, gain
from tui.host.limits import DUELS_KEPT, ROWS_SHOWN
from tui.host.protocol.news import Ladder, Rung
from tui.host.records.database import Database
from tui.host.records.members import enrol


class Ratings:
    def __init__(self, database: Database) -> None:
        self._database = database
        rated = database.rows("SELECT id, rating FROM players WHERE rating IS NOT NULL")
        self.of: dict[str, int] = dict(rated)

    def rate(
        self, seed: int, people: Mapping[str, str], winner: str | None
    ) -> list[tuple[str, int, int]]:
        """Each name, with its new rating and the change. Nothing if this duel was rated before."""
        first, second = people
        victor = next((player for player, name in people.items() if name == winner), None)
        before = {player: self.of.get(player, FIRST_RATING) for player in people}
        moved = gain(before[first], before[second], {first: 1, second: 0}.get(victor or "", 0.5))
        changes = {first: moved, second: -moved}
        after = {player: before[player] + changes[player] for player in people}
        try:
            with self._database.changing() as sql:
                duel = sql.execute(
                    "INSERT OR IGNORE INTO duels (seed, first, second, winner) VALUES (?, ?, ?, ?)",
                    (seed, first, second, victor),
                )
                if not duel.rowcount:
                    return []
                sql.execute("DELETE FROM duels WHERE number <= ? - ?", (duel.lastrowid, DUELS_KEPT))
                for player, name in people.items():
                    enrol(sql, player, name)
                    tally = "drawn" if victor is None else "won" if victor == player else "lost"
                    sql.execute(
                        f"UPDATE players SET rating = ?, {tally} = {tally} + 1 WHERE id = ?",
                        (after[player], player),
                    )
        except Refused:
            return []  # It is logged, and is tried again when the table is next saved or loaded.
        self.of |= after
        return [(name, after[player], changes[player]) for player, name in people.items()]

    def ladder(self, viewer: str) -> Ladder:
        rows = self._database.rows(
            "SELECT RANK() OVER (ORDER BY rating DESC), id, name, rating, won, drawn, lost "
            "FROM players WHERE rating IS NOT NULL ORDER BY rating DESC, name"
        )
        rungs = [
            Rung(place=place, name=name, rating=rating, won=won, drawn=drawn, lost=lost, mine=mine)
            for index, (place, player, name, rating, won, drawn, lost) in enumerate(rows)
            if (mine := player == viewer) or index < ROWS_SHOWN
        ]
        return Ladder(rungs=rungs)
