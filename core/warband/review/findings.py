"""A review, worked out one finding at a time so that a screen can show it as it grows."""

from collections.abc import Callable, Iterator
from functools import partial

from core.batch import Stop
from core.warband.match import Match
from core.warband.review.odds import CLOSE, Decider, Odds, deciders, odds
from core.warband.review.turns import TRIES, Turn, turn, winning_changes

TRIAL = 8  # fights: enough to tell a sure result from a lucky one

Task = Callable[[Stop], None]


class Review:
    """For one seat. Findings are by round; a turn of None means that the search found none.

    The `headline` is the fight in which a choice mattered most: its worth for the match, times the
    chance that it was lost with any dice, among those that one change would have turned. The
    winner needs no turn, and gets the weightiest fight but for a finishing blow from a lead.
    """

    def __init__(self, match: Match, seat: int) -> None:
        self.match, self.seat = match, seat
        self._deciders = deciders(match)
        self.headline: Decider | None = None
        self.has_headline = not self._deciders  # Is the search for it over?
        self.wanted: int | None = None  # the round that the player looks at
        self.odds: dict[int, Odds] = {}
        self.turns: dict[int, Turn | None] = {}

    def tasks(self) -> Iterator[Task]:
        """The headline; all the odds; the turns: `wanted`, the headline's, lost fights, won."""
        yield self._find_headline
        for round in self.match.rounds:
            yield partial(self._find_odds, round.fight.round)
        yield from [self._find_next_turn] * len(self.match.rounds)

    def loser(self, round: int) -> int:
        """Whose turn is looked for. In a draw, this seat's."""
        won = self.match.rounds[round - 1].fight.winner == self.seat
        return 1 - self.seat if won else self.seat

    def _find_headline(self, stop: Stop) -> None:
        won = self.match.view(self.seat).over == "won"
        self.headline = self._turning_point() if won else self._worst_slip(stop)
        self.has_headline = True

    def _turning_point(self) -> Decider | None:
        def is_foregone(fight: Decider) -> bool:
            return fight.lives[self.seat] > fight.lives[1 - self.seat] == 1

        return min(self._deciders, key=is_foregone, default=None)

    def _worst_slip(self, stop: Stop) -> Decider | None:
        """Stakes take few fights to tell, so the search for a slip goes from the highest down."""
        stakes = {decider: self._stake(decider, stop) for decider in self._deciders}
        for decider in sorted(filter(stakes.get, stakes), key=lambda decider: -stakes[decider]):
            round, loser = decider.round, self.loser(decider.round)
            changes = winning_changes(self.match.rounds[round - 1], loser, stop, self._tries(round))
            trials = (odds(self.match.content, won, stop, TRIAL, "trial") for _, won in changes)
            if any(trial.chance(loser) > CLOSE for trial in trials):
                return decider
        return None

    def _stake(self, decider: Decider, stop: Stop) -> float:
        if stop():
            return 0
        real = odds(self.match.content, self.match.rounds[decider.round - 1].fight, stop, TRIAL)
        return max(decider.swing, 0) * (1 - real.chance(self.loser(decider.round)))

    def _find_odds(self, round: int, stop: Stop) -> None:
        if round not in self.odds:
            self.odds[round] = odds(self.match.content, self.match.rounds[round - 1].fight, stop)

    def _find_next_turn(self, stop: Stop) -> None:
        wanted, first = self.wanted, self.headline and self.headline.round
        rounds = [n for n, _ in enumerate(self.match.rounds, 1) if n not in self.turns]
        if rounds:
            round = min(rounds, key=lambda n: (n != wanted, n != first, self.loser(n) != self.seat))
            found = turn(self.match.rounds[round - 1], self.loser(round), stop, self._tries(round))
            self.turns[round] = found

    def _tries(self, round: int) -> int:
        """The rival's chances teach less than one's own, so they get less of the search."""
        weightiest = any(decider.round == round for decider in self._deciders[:1])
        return TRIES if weightiest or self.loser(round) == self.seat else TRIES // 3
