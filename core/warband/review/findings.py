"""A review, worked out one finding at a time so that a screen can show it as it grows."""

from collections.abc import Callable, Iterator
from functools import partial

from core.batch import Stop
from core.warband.match import Match
from core.warband.review.odds import Odds, decider, odds
from core.warband.review.turns import TRIES, Turn, turn

Task = Callable[[Stop], None]


class Review:
    """For one seat. Findings are by round; a turn of None means that the search found none."""

    def __init__(self, match: Match, seat: int) -> None:
        self.match, self.seat = match, seat
        self.decider = decider(match)
        self.deciding_round = self.decider.round if self.decider else None
        self.odds: dict[int, Odds] = {}
        self.turns: dict[int, Turn | None] = {}

    def tasks(self) -> Iterator[Task]:
        """All the odds; then the turns: the decider's, the lost fights', and the won ones'."""
        fights = [round.fight for round in self.match.rounds]
        for fight in fights:
            yield partial(self._find_odds, fight.round)
        fights.sort(
            key=lambda fight: (fight.round != self.deciding_round, fight.winner == self.seat)
        )
        for fight in fights:
            yield partial(self._find_turn, fight.round)

    def loser(self, round: int) -> int:
        """Whose turn is looked for. In a draw, this seat's."""
        won = self.match.rounds[round - 1].fight.winner == self.seat
        return 1 - self.seat if won else self.seat

    def _find_odds(self, round: int, stop: Stop) -> None:
        self.odds[round] = odds(self.match.content, self.match.rounds[round - 1].fight, stop)

    def _find_turn(self, round: int, stop: Stop) -> None:
        """The rival's chances teach less than one's own, so they get less of the search."""
        seat = self.loser(round)
        tries = TRIES if seat == self.seat or round == self.deciding_round else TRIES // 3
        self.turns[round] = turn(self.match.rounds[round - 1], seat, stop, tries)
