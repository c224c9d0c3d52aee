"""How likely each fight's result was, and what each meant for the match."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

from core.batch import Stop
from core.battle.analysis.odds import winners
from core.battle.numbers import TIME_LIMIT
from core.chance import branch
from core.warband.content import WarbandContent
from core.warband.fight import Fight, seat_of
from core.warband.match import Match

RUNS = 100
BATCH = 25  # runs between two looks at `stop`
UPSET = 0.35  # A result that was less likely than this was luck.
CLOSE = 0.65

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


@dataclass(frozen=True, slots=True)
class Decider:
    round: int
    lives: tuple[int, int]  # before it, by seat
    swing: float  # what it added to the winner's chance of the match


def odds(
    content: WarbandContent, fought: Fight, stop: Stop, runs: int = RUNS, purpose: str = "odds"
) -> Odds:
    """After `stop`, from the runs so far."""
    if not fought.contested or fought.last_tick < TIME_LIMIT:
        return Odds((fought.winner,) * runs)
    seeds = [branch(fought.seed, purpose, run) for run in range(runs)]
    found: list[int | None] = []
    while len(found) < runs and not (found and stop()):
        tally = winners(
            fought.scenario(content), content.units, seeds[len(found) : len(found) + BATCH]
        )
        found += map(seat_of, tally.elements())
    return Odds(tuple(found))


def deciders(match: Match) -> list[Decider]:
    """The winner's fights, by what they added to its chance of the match; of equals, the last."""
    ending = match.public.ending
    if ending is None or ending.winner is None:
        return []
    winner, rounds = ending.winner, len(match.content.lanes)
    own = other = match.content.lives
    wins = []
    for round, won_by in enumerate(match.public.winners, 1):
        before = _match_chance(own, other, rounds - round + 1)
        lives = (other, own) if winner else (own, other)
        own, other = own - (won_by == 1 - winner), other - (won_by == winner)
        after = 1.0 if round == rounds else _match_chance(own, other, rounds - round)
        if won_by == winner:
            wins.append(Decider(round, lives, after - before))
    return sorted(wins, key=lambda win: (-win.swing, -win.round))


@cache
def _match_chance(own: int, other: int, rounds_left: int) -> float:
    """With these lives, if every fight to come is an even one."""
    if not (own and other and rounds_left):
        return float(own > other)
    if rounds_left == 1 and abs(own - other) <= 1:
        return 0.5  # A tie on lives goes to whoever survives the last fight.
    won, lost = (own, other - 1), (own - 1, other)
    return (_match_chance(*won, rounds_left - 1) + _match_chance(*lost, rounds_left - 1)) / 2
