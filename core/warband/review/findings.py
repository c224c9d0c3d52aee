"""A review, worked out one finding at a time so that a screen can show it as it grows."""

from collections.abc import Callable, Iterator
from functools import partial

from core.batch import Stop
from core.warband.match import Match
from core.warband.review.odds import Decider, Odds, deciders, odds
from core.warband.review.turns import TRIES, Turn, turn, winning_changes

Task = Callable[[Stop], None]


class Review:
    """For one seat. Findings are by round; a turn of None means that the search found none.

    The `headline` is the fight in which a choice mattered most: its worth for the match, times the
    chance that it was lost with any dice, among those that one change would have turned.
    """

    def __init__(self, match: Match, seat: int) -> None:
        self.match, self.seat = match, seat
        self._deciders = deciders(match)
        self.headline: Decider | None = None
        self.has_headline = not self._deciders  # Is the search for it over?
        self.odds: dict[int, Odds] = {}
        self.turns: dict[int, Turn | None] = {}

    def tasks(self) -> Iterator[Task]:
        """The headline, and its turn; all the odds; the turns of lost fights, and of won ones."""
        yield self._find_headline
        yield self._find_next_turn
        for round in self.match.rounds:
            yield partial(self._find_odds, round.fight.round)
        yield from [self._find_next_turn] * (len(self.match.rounds) - 1)

    def loser(self, round: int) -> int:
        """Whose turn is looked for. In a draw, this seat's."""
        won = self.match.rounds[round - 1].fight.winner == self.seat
        return 1 - self.seat if won else self.seat

    def _find_headline(self, stop: Stop) -> None:
        best, most = None, 0.0
        for decider in self._deciders:
            round, loser = decider.round, self.loser(decider.round)
            if decider.swing <= most or stop():
                break
            changes = winning_changes(self.match.rounds[round - 1], loser, stop, self._tries(round))
            if next(changes, None):
                self._find_odds(round, stop)
                if (stake := decider.swing * (1 - self.odds[round].chance(loser))) > most:
                    best, most = decider, stake
        self.headline, self.has_headline = best, True

    def _find_odds(self, round: int, stop: Stop) -> None:
        if round not in self.odds:
            self.odds[round] = odds(self.match.content, self.match.rounds[round - 1].fight, stop)

    def _find_next_turn(self, stop: Stop) -> None:
        first = self.headline and self.headline.round
        rounds = [n for n, _ in enumerate(self.match.rounds, 1) if n not in self.turns]
        if rounds:
            round = min(rounds, key=lambda n: (n != first, self.loser(n) != self.seat))
            self._find_odds(round, stop)
            found = turn(self.match.rounds[round - 1], self.loser(round), stop, self._tries(round))
            self.turns[round] = found

    def _tries(self, round: int) -> int:
        """The rival's chances teach less than one's own, so they get less of the search."""
        weightiest = any(decider.round == round for decider in self._deciders[:1])
        return TRIES if weightiest or self.loser(round) == self.seat else TRIES // 3
