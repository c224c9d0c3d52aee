"""Whole matches between two bots."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from statistics import median

from core.batch import in_order
from core.chance import branch
from core.warband.match import Match
from core.warband.rivals.bots import bot_named, plan


@dataclass(slots=True)
class Tally:
    wins: list[int] = field(default_factory=lambda: [0, 0])
    draws: int = 0
    lengths: Counter[int] = field(default_factory=Counter)  # matches, by their rounds

    @property
    def games(self) -> int:
        return self.lengths.total()

    @property
    def median_rounds(self) -> float:
        return median(self.lengths.elements())

    def to_json(self) -> dict[str, object]:
        fields = "games", "wins", "draws", "median_rounds"
        return {name: getattr(self, name) for name in fields}


def play_out(bots: tuple[str, str], seed: int) -> Match:
    """The first bot takes seat 0."""
    match = Match(seed)
    while not match.public.ending:
        for seat, commands in enumerate([plan(match, seat, bots[seat]) for seat in (0, 1)]):
            for command in commands:
                match.play(seat, command)
    return match


def series(bots: tuple[str, str], games: int, seed: int, jobs: int = 1) -> Iterator[Tally]:
    """The running tally. Seats alternate, and each match has its own seed, whatever the `jobs`."""
    for bot in bots:
        bot_named(bot)
    tally = Tally()
    for winner, rounds in in_order(partial(_result, bots, seed), range(games), min(jobs, games)):
        if winner is None:
            tally.draws += 1
        else:
            tally.wins[winner] += 1
        tally.lengths[rounds] += 1
        yield tally


def _result(bots: tuple[str, str], seed: int, game: int) -> tuple[int | None, int]:
    """Which of the bots won, and after how many rounds."""
    swapped = game % 2
    match = play_out(bots[::-1] if swapped else bots, branch(seed, "match", game))
    ending = match.public.ending
    winner = None if ending is None or ending.winner is None else ending.winner ^ swapped
    return winner, len(match.rounds)
