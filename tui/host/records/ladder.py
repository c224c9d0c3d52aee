"""The ladder: Elo ratings from duels."""

from collections.abc import Mapping

from core.errors import Refused
from core.play.ratings import FIRST_RATING, gain
from tui.host.limits import DUELS_KEPT, ROWS_SHOWN
from tui.host.protocol.news import Ladder, Rung
from tui.host.records.database import Database, Statement
from tui.host.records.members import enrol


class Ratings:
    def __init__(self, database: Database) -> None:
        self._database = database
        rated = database.rows("SELECT id, rating FROM players WHERE rating IS NOT NULL")
        self.of: dict[str, int] = dict(rated)

    def has(self, seed: int) -> bool:
        """The seed tells a duel from every other."""
        return bool(self._database.rows("SELECT 1 FROM duels WHERE seed = ?", seed))

    def rate(
        self, seed: int, people: Mapping[str, str], winner: str | None
    ) -> list[tuple[str, int, int]]:
        """Each name, with its new rating and the change. Nothing if this duel was rated before."""
        if self.has(seed):
            return []
        first, second = people
        victor = next((player for player, name in people.items() if name == winner), None)
        before = {player: self.of.get(player, FIRST_RATING) for player in people}
        moved = gain(before[first], before[second], {first: 1, second: 0}.get(victor or "", 0.5))
        changes = {first: moved, second: -moved}
        after = {player: before[player] + changes[player] for player in people}
        insert = "INSERT INTO duels (seed, first, second, winner) VALUES (?, ?, ?, ?)"
        statements: list[Statement] = [
            (insert, seed, first, second, victor),
            ("DELETE FROM duels WHERE number <= last_insert_rowid() - ?", DUELS_KEPT),
        ]
        for player, name in people.items():
            tally = "drawn" if victor is None else "won" if victor == player else "lost"
            update = f"UPDATE players SET rating = ?, {tally} = {tally} + 1 WHERE id = ?"
            statements += enrol(player, name), (update, after[player], player)
        try:
            self._database.change(*statements)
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
