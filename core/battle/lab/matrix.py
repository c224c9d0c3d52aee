"""Unit against unit, and each unit in mixed armies."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import combinations, product
from statistics import mean
from typing import Literal

from core.batch import Stop, never
from core.battle.lab.bouts import ROWS, SQUAD, Bench, Bout, Score, typical
from core.battle.model.armies import scatter, spend
from core.battle.model.board import Side
from core.battle.model.catalogue import Units
from core.battle.model.scenario import Scenario
from core.chance import Chance, branch

Table = Literal["one_to_one", "equal_gold"]
TABLES: tuple[Table, ...] = ("one_to_one", "equal_gold")
MIXED_BATTLES_A_RUN = 100


@dataclass(frozen=True, slots=True)
class Matchup:
    table: Table
    unit: str
    rival: str

    def bout(self, units: Units, seed: int, run: int) -> Bout:
        """The sides are swapped from run to run."""
        seed = branch(seed, self.table, self.unit, self.rival, run)
        mine, theirs = units.by_id[self.unit], units.by_id[self.rival]
        rows, counts = 1, (1, 1)
        if self.table == "equal_gold":
            rows, counts = ROWS, _squads(mine.price, theirs.price)
        scenario = Scenario(name=f"{mine.name} against {theirs.name}", rows=rows)
        side = Side.OPPONENT if run % 2 else Side.PLAYER
        for unit, count, on in zip(
            (self.unit, self.rival), counts, (side, side.other), strict=True
        ):
            army = scatter([unit] * count, on, rows, Chance(branch(seed, unit)))
            scenario = scenario.with_army(on, army)
        return Bout(scenario, units, seed, side)

    def points(self, units: Units, seed: int, runs: int, stop: Stop = never) -> list[float]:
        """What `unit` got in each run."""
        return [self.bout(units, seed, run).points(stop) for run in range(runs)]


@dataclass(slots=True)
class Matrix:
    """Every unit against every other, and each one's record in mixed armies of equal gold."""

    units: Units
    seed: int
    runs: int = 20
    cells: dict[Matchup, list[float]] = field(default_factory=dict)
    mixed: Counter[tuple[str, float]] = field(default_factory=Counter)  # of (unit, points)

    def fill(self, workers: Bench) -> Iterator[float]:
        pairs = matchups(self.units.placeable)
        total = len(pairs) + 8 * self.runs
        work = partial(play, (self.units,), self.seed, self.runs)
        for matchup, (points,) in zip(pairs, workers.fight(work, pairs), strict=True):
            self.cells[matchup] = points
            yield len(self.cells) / total
        mixed = partial(mixed_battles, self.units, self.seed)
        for done, batch in enumerate(workers.fight(mixed, range(self.runs)), 1):
            self.mixed = self.mixed + batch
            yield (len(pairs) + 8 * done) / total

    def matchup(self, table: Table, unit: str, rival: str) -> Matchup:
        return Matchup(table, *sorted((unit, rival)))

    def score(self, table: Table, unit: str, rival: str) -> Score | None:
        """How `unit` did against `rival`, once that is known."""
        matchup = self.matchup(table, unit, rival)
        if points := self.cells.get(matchup):
            return Score.of(points) if matchup.unit == unit else Score.of(points).reversed()
        return None

    def typical_bout(self, matchup: Matchup, number: int = 0) -> Bout:
        points = self.cells.get(matchup) or matchup.points(self.units, self.seed, self.runs)
        return matchup.bout(self.units, self.seed, typical(points, number))

    def worth(self, unit: str) -> Score:
        """How the mixed armies did that had more of it than their enemy."""
        return Score(self.mixed[unit, 1], self.mixed[unit, 0.5], self.mixed[unit, 0])


def mixed_battles(units: Units, seed: int, stop: Stop, batch: int) -> Counter[tuple[str, float]]:
    chance = Chance(branch(seed, "mixed", batch))
    gold = round(SQUAD * mean(units.by_id[unit].price for unit in units.placeable))
    record: Counter[tuple[str, float]] = Counter()
    for _ in range(MIXED_BATTLES_A_RUN):
        scenario = Scenario(rows=ROWS)
        bought = {side: spend(gold, units.placeable, units, chance, 10 * ROWS) for side in Side}
        for side in Side:
            scenario = scenario.with_army(side, scatter(bought[side], side, ROWS, chance))
        points = Bout(scenario, units, chance.below(1 << 32)).points(stop)
        for side, earned in zip(Side, (points, 1 - points), strict=True):
            record.update(
                (unit, earned) for unit in Counter(bought[side]) - Counter(bought[side.other])
            )
    return record


def matchups(names: list[str]) -> list[Matchup]:
    return [
        Matchup(table, *sorted(pair)) for table, pair in product(TABLES, combinations(names, 2))
    ]


def play(
    files: tuple[Units, ...], seed: int, runs: int, stop: Stop, matchup: Matchup
) -> list[list[float]]:
    """A match-up's points under each of these units files."""
    return [matchup.points(units, seed, runs, stop) for units in files]


@lru_cache(1024)
def _squads(price: int, rival_price: int) -> tuple[int, int]:
    """The sizes of two squads that cost nearly the same, and are not far from the usual size."""

    def misfit(counts: tuple[int, int]) -> float:
        gold, rival_gold = counts[0] * price, counts[1] * rival_price
        unfairness = abs(gold - rival_gold) / (gold + rival_gold)
        return 50 * unfairness + abs(sum(counts) - 2 * SQUAD) / SQUAD

    return min(((a, b) for a in range(1, 21) for b in range(1, 21)), key=misfit)
