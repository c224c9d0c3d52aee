"""How likely each fight's result was, and which round decided the match."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from core.battle.modes.warband.fight import Fight, fight
from core.battle.modes.warband.match import Match
from core.chance import branch

RUNS = 100
UPSET = 0.35  # A result that was less likely than this was luck.
CLOSE = 0.65

Stop = Callable[[], bool]
Luck = Literal["earned", "close", "luck"]


@dataclass(frozen=True, slots=True)
class Odds:
    """The winners of the same fight on other seeds."""

    winners: tuple[int | None, ...]

    def chance(self, winner: int | None) -> float:
        """Of that seat's win, or with None of a draw."""
        return self.winners.count(winner) / len(self.winners)

    def luck(self, winner: int | None) -> Luck:
        chance = self.chance(winner)
        return "luck" if chance < UPSET else "close" if chance <= CLOSE else "earned"


def odds(fought: Fight, stop: Stop, runs: int = RUNS, purpose: str = "odds") -> Odds:
    """After `stop`, from the runs so far."""
    winners: list[int | None] = []
    while len(winners) < runs and not (winners and stop()):
        seed = branch(fought.seed, purpose, len(winners))
        winners.append(fight(fought.round, fought.bands, seed).winner)
    return Odds(tuple(winners))


def deciding_round(match: Match) -> int | None:
    """The fight after which the winner led for good. None if no fight settled the match."""
    ending = match.public.ending
    if ending is None or ending.winner is None:
        return None
    if ending.reason == "surviving gold":
        return len(match.rounds)
    lead, decider = 0, None
    for round, winner in enumerate(match.public.winners, 1):
        lead += 0 if winner is None else 1 if winner == ending.winner else -1
        decider = (decider or round) if lead > 0 else None
    return decider
