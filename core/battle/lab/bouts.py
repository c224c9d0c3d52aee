"""What every experiment is made of: battles that can be watched, and scores with intervals."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Protocol

from core.batch import Jobs, Result, Stop, Stopped, Task, Workers, never
from core.battle.analysis.odds import interval, winner
from core.battle.engine.work import Allowance
from core.battle.model.board import Side
from core.battle.model.catalogue import Units
from core.battle.model.scenario import Scenario
from core.errors import BadInput

ROWS = 3  # of the board, unless an experiment says otherwise
SQUAD = 5  # An army's gold buys about this many units of average cost.
MOST_LONG_WORK = 15_000_000  # points, in all of an experiment's long battles


class Bench(Workers):
    """The workers of one experiment, with a bound on its whole work.

    `effort` is how many times the usual runs were asked for. The bound grows with it.
    """

    def __init__(self, jobs: Jobs = 1, stop: Stop = never, effort: float = 1) -> None:
        super().__init__(jobs, stop)
        self._limit, self._long_work = round(MOST_LONG_WORK * max(effort, 1)), 0

    def fight(
        self, work: Callable[[Stop, Task], Result], tasks: Iterable[Task]
    ) -> Iterator[Result]:
        """Like `map`. The sum is taken in order, so the number of jobs changes nothing."""
        stop = self.stop if self.jobs <= 1 else never  # Another process is simply ended.
        for results, points in self.map(partial(_metered, work, stop, self._limit), tasks):
            self._long_work = max(self._long_work + points, 0)
            if self._long_work > self._limit:
                raise BadInput(
                    f"these units' long battles take more work than the limit of "
                    f"{self._limit:,} points: too many act too often for too long"
                )
            yield from results


def _metered(
    work: Callable[[Stop, Task], Result], stop: Stop, limit: int, task: Task
) -> tuple[list[Result], int]:
    """The task's result, unless it went over the limit, and the work of its long battles."""
    allowance = Allowance(stop, limit)
    try:
        results = [work(allowance, task)]
    except Stopped:
        if allowance.left >= 0:
            raise
        results = []
    return results, limit - allowance.left


class Experiment(Protocol):
    seed: int

    def fill(self, workers: Bench) -> Iterator[float]:
        """Plays the battles, and yields the share of the work that is done."""


class Bout(NamedTuple):
    """One of an experiment's battles, and the side whose result counts."""

    scenario: Scenario
    units: Units
    seed: int
    side: Side = Side.PLAYER

    def points(self, stop: Stop) -> float:
        """1 for a win, a half for a draw."""
        won = winner(self.scenario, self.units, self.seed, stop)
        return 0.5 if won == "draw" else float(won == self.side)


@dataclass(frozen=True, slots=True)
class Score:
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @classmethod
    def of(cls, points: Iterable[float]) -> "Score":
        listed = list(points)
        return cls(listed.count(1), listed.count(0.5), listed.count(0))

    def reversed(self) -> "Score":
        return Score(self.losses, self.draws, self.wins)

    @property
    def battles(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def points(self) -> float:
        return self.wins + self.draws / 2

    @property
    def share(self) -> float:
        """A draw counts half."""
        return self.points / self.battles

    @property
    def interval(self) -> tuple[float, float]:
        return interval(self.points, self.battles)


def typical(points: list[float], number: int) -> int:
    """Which run to show for the `number`th viewing. The first ones end as most did."""
    counts = {result: points.count(result) for result in set(points)}
    runs = sorted(range(len(points)), key=lambda run: -counts[points[run]])
    return runs[number % len(runs)]


def flipped(before: list[float], after: list[float], number: int) -> int:
    """Like `typical`, but first come the runs whose result changed the way that most did."""
    way = 1 if sum(after) >= sum(before) else -1
    runs = sorted(range(len(after)), key=lambda run: way * (before[run] - after[run]))
    return runs[number % len(runs)]
