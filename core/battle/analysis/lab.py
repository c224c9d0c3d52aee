"""The balance lab: unit against unit, units in mixed armies, and one unit file against another."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import combinations, product
from statistics import mean
from typing import Literal

from core.batch import in_order
from core.battle.analysis.odds import winner
from core.battle.model.armies import scatter, spend
from core.battle.model.board import Side
from core.battle.model.catalogue import Units
from core.battle.model.scenario import Scenario
from core.chance import Chance, branch

Table = Literal["one_to_one", "equal_gold"]
TABLES: tuple[Table, ...] = ("one_to_one", "equal_gold")
ROWS = 3  # for equal gold and mixed armies
SQUAD = 5  # An army's gold buys about this many units of average cost.
MIXED_BATTLES_A_RUN = 100
SIGNIFICANCE = 0.05


@dataclass(frozen=True, slots=True)
class Matchup:
    table: Table
    unit: str
    rival: str

    def side(self, run: int) -> Side:
        """Where `unit` stands: the sides are swapped from run to run."""
        return Side.OPPONENT if run % 2 else Side.PLAYER

    def bout(self, units: Units, seed: int, run: int) -> tuple[Scenario, int]:
        """One run's scenario and seed."""
        seed = branch(seed, self.table, self.unit, self.rival, run)
        mine, theirs = units.by_id[self.unit], units.by_id[self.rival]
        rows, counts = 1, (1, 1)
        if self.table == "equal_gold":
            rows, counts = ROWS, _squads(mine.price, theirs.price)
        scenario = Scenario(name=f"{mine.name} against {theirs.name}", rows=rows)
        side = self.side(run)
        for unit, count, on in zip(
            (self.unit, self.rival), counts, (side, side.other), strict=True
        ):
            army = scatter([unit] * count, on, rows, Chance(branch(seed, unit)))
            scenario = scenario.with_army(on, army)
        return scenario, seed

    def points(self, units: Units, seed: int, runs: int) -> list[float]:
        """For each run, what `unit` got: 1 for a win, a half for a draw."""
        bouts = (self.bout(units, seed, run) for run in range(runs))
        return [_points(*bout, units, self.side(run)) for run, bout in enumerate(bouts)]


@dataclass(slots=True)
class Matrix:
    """Every unit against every other, and each one's record in mixed armies of equal gold."""

    units: Units
    seed: int
    runs: int
    cells: dict[Matchup, list[float]] = field(default_factory=dict)
    mixed: Counter[tuple[str, float]] = field(default_factory=Counter)  # of (unit, points)

    def fill(self, jobs: int = 1) -> Iterator[float]:
        """Plays the battles, and yields the share of the work that is done."""
        matchups = _matchups(self.units.placeable)
        total = len(matchups) + 8 * self.runs
        work = partial(_play, (self.units,), self.seed, self.runs)
        for matchup, (points,) in zip(matchups, in_order(work, matchups, jobs), strict=True):
            self.cells[matchup] = points
            yield len(self.cells) / total
        batches = in_order(partial(mixed_battles, self.units, self.seed), range(self.runs), jobs)
        for done, batch in enumerate(batches, 1):
            self.mixed = self.mixed + batch
            yield (len(matchups) + 8 * done) / total

    def matchup(self, table: Table, unit: str, rival: str) -> Matchup:
        return Matchup(table, *sorted((unit, rival)))

    def share(self, table: Table, unit: str, rival: str) -> float | None:
        """How often `unit` beats `rival`, a draw counting half."""
        matchup = self.matchup(table, unit, rival)
        if points := self.cells.get(matchup):
            return mean(points) if matchup.unit == unit else 1 - mean(points)
        return None

    def typical_bout(self, matchup: Matchup, number: int = 0) -> tuple[Scenario, int]:
        """A battle to watch. The first ones end as most did."""
        points = self.cells.get(matchup) or matchup.points(self.units, self.seed, self.runs)
        runs = sorted(range(self.runs), key=lambda run: -points.count(points[run]))
        return matchup.bout(self.units, self.seed, runs[number % self.runs])

    def worth(self, unit: str) -> tuple[float, int]:
        """The points of the mixed armies that had more of it than their enemy, and their number."""
        counts = {points: self.mixed[unit, points] for points in (0, 0.5, 1)}
        return sum(points * count for points, count in counts.items()), sum(counts.values())


def mixed_battles(units: Units, seed: int, batch: int) -> Counter[tuple[str, float]]:
    chance = Chance(branch(seed, "mixed", batch))
    gold = round(SQUAD * mean(units.by_id[unit].price for unit in units.placeable))
    record: Counter[tuple[str, float]] = Counter()
    for _ in range(MIXED_BATTLES_A_RUN):
        scenario = Scenario(rows=ROWS)
        bought = {side: spend(gold, units.placeable, units, chance, 10 * ROWS) for side in Side}
        for side in Side:
            scenario = scenario.with_army(side, scatter(bought[side], side, ROWS, chance))
        points = _points(scenario, chance.below(1 << 32), units, Side.PLAYER)
        for side, earned in zip(Side, (points, 1 - points), strict=True):
            record.update(
                (unit, earned) for unit in Counter(bought[side]) - Counter(bought[side.other])
            )
    return record


@dataclass(frozen=True, slots=True)
class Change:
    matchup: Matchup
    old: float
    new: float
    flipped_run: int


@dataclass(slots=True)
class Diff:
    """Two unit files on the same seeds."""

    old: Units
    new: Units
    seed: int
    runs: int
    changes: list[Change] = field(default_factory=list)  # the largest first

    @property
    def common(self) -> list[str]:
        return [unit for unit in self.new.placeable if unit in self.old.placeable]

    @property
    def edited(self) -> list[str]:
        return [unit for unit in self.common if self.old.family(unit) != self.new.family(unit)]

    def fill(self, jobs: int = 1) -> Iterator[float]:
        """Plays the battles, and yields the share of the work that is done."""
        edited = self.edited  # Between other units, the same seed gives the same battle.
        matchups = [m for m in _matchups(self.common) if m.unit in edited or m.rival in edited]
        results = in_order(
            partial(_play, (self.old, self.new), self.seed, self.runs), matchups, jobs
        )
        for done, (matchup, (old, new)) in enumerate(zip(matchups, results, strict=True), 1):
            gains = [after - before for before, after in zip(old, new, strict=True)]
            if _beyond_luck(sum(gain > 0 for gain in gains), sum(gain < 0 for gain in gains)):
                flipped = gains.index(max(gains) if sum(gains) > 0 else min(gains))
                found = [*self.changes, Change(matchup, mean(old), mean(new), flipped)]
                self.changes = sorted(found, key=lambda change: -abs(change.new - change.old))
            yield done / len(matchups)


def _beyond_luck(better: int, worse: int) -> bool:
    """The two-sided sign test, on the runs whose result changed."""
    tail = sum(math.comb(better + worse, count) for count in range(min(better, worse) + 1))
    return 2 * tail / (1 << (better + worse)) < SIGNIFICANCE


def _matchups(names: list[str]) -> list[Matchup]:
    return [
        Matchup(table, *sorted(pair)) for table, pair in product(TABLES, combinations(names, 2))
    ]


def _play(files: tuple[Units, ...], seed: int, runs: int, matchup: Matchup) -> list[list[float]]:
    return [matchup.points(units, seed, runs) for units in files]


def _points(scenario: Scenario, seed: int, units: Units, side: Side) -> float:
    won = winner(scenario, units, seed)
    return 0.5 if won == "draw" else float(won == side)


@lru_cache(1024)
def _squads(price: int, rival_price: int) -> tuple[int, int]:
    """The sizes of two squads that cost nearly the same, and are not far from the usual size."""

    def misfit(counts: tuple[int, int]) -> float:
        gold, rival_gold = counts[0] * price, counts[1] * rival_price
        unfairness = abs(gold - rival_gold) / (gold + rival_gold)
        return 50 * unfairness + abs(sum(counts) - 2 * SQUAD) / SQUAD

    return min(((a, b) for a in range(1, 21) for b in range(1, 21)), key=misfit)
