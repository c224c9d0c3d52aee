"""The ladder: Elo ratings from duels."""

from collections.abc import Mapping

from tui.host.house import HOUSE
from tui.host.limits import ROWS_SHOWN
from tui.host.protocol.news import Ladder, Rung
from tui.host.records.database import Database, Statement


class Rankings:
    def __init__(self, database: Database) -> None:
        self._database = database

    @property
    def of(self) -> dict[str, int]:
        rated = self._database.rows("SELECT id, rating FROM players WHERE rating IS NOT NULL")
        return dict(rated) | {player: house.rating for player, house in HOUSE.items()}

    def rungs(self) -> list[Rung]:
        query = "SELECT id, name, won, drawn, lost FROM players WHERE rating IS NOT NULL"
        rows = {player: (house.name, 0, 0, 0) for player, house in HOUSE.items()}
        rows |= {player: tuple(rest) for player, *rest in self._database.rows(query)}
        ratings, places = self.of, dict[int, int]()
        order = sorted(rows.items(), key=lambda row: (-ratings[row[0]], row[1][0]))
        return [
            Rung(
                place=places.setdefault(ratings[player], place),
                player=player,
                name=name,
                rating=ratings[player],
                won=won,
                drawn=drawn,
                lost=lost,
            )
            for place, (player, (name, won, drawn, lost)) in enumerate(order, 1)
        ]

    def ladder(self, viewer: str) -> Ladder:
        rungs, always = enumerate(self.rungs()), (viewer, *HOUSE)
        return Ladder(rungs=[rung for n, rung in rungs if n < ROWS_SHOWN or rung.player in always])

    def passed(self, player: str, changes: Mapping[str, int]) -> list[str]:
        """The names of those who stand above this player, and did not before these changes."""
        rungs = self.rungs()
        if not (own := next((rung for rung in rungs if rung.player == player), None)):
            return []
        before = {rung.player: rung.rating - changes.get(rung.player, 0) for rung in rungs}
        above = (rung for rung in rungs if rung.rating > own.rating and rung.player not in HOUSE)
        return [rung.name for rung in above if before[rung.player] <= before[player]]


def rating_set(player: str, rating: int, victor: str | None) -> Statement:
    tally = "drawn" if victor is None else "won" if victor == player else "lost"
    return f"UPDATE players SET rating = ?, {tally} = {tally} + 1 WHERE id = ?", rating, player
