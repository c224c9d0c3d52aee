"""Two units files on the same seeds: what did an edit change?"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from core.battle.lab.bouts import Bench, Score
from core.battle.lab.matrix import Matchup, matchups, play
from core.battle.lab.worth import Worth, measure
from core.battle.model.catalogue import Units

SIGNIFICANCE = 0.05  # the chance that any listed change is only luck
WORTH_RUNS_A_RUN = 20


@dataclass(frozen=True, slots=True)
class MatchupChange:
    """A match-up in which at least one battle ended differently."""

    matchup: Matchup
    before: list[float]
    after: list[float]

    @property
    def old(self) -> Score:
        return Score.of(self.before)

    @property
    def new(self) -> Score:
        return Score.of(self.after)

    @property
    def luck(self) -> float:
        """The p-value of the two-sided sign test, on the runs whose result changed."""
        gains = [after - before for before, after in zip(self.before, self.after, strict=True)]
        better, worse = sum(gain > 0 for gain in gains), sum(gain < 0 for gain in gains)
        tail = sum(math.comb(better + worse, count) for count in range(min(better, worse) + 1))
        return min(2 * tail / (1 << (better + worse)), 1)


@dataclass(slots=True)
class Diff:
    old: Units
    new: Units
    seed: int
    runs: int = 40
    changes: list[MatchupChange] = field(default_factory=list)  # beyond luck; the largest first
    unsure: list[MatchupChange] = field(default_factory=list)  # the others, likewise
    old_worths: dict[str, Worth] = field(default_factory=dict)  # of edited units
    new_worths: dict[str, Worth] = field(default_factory=dict)  # of edited and added ones

    @property
    def common(self) -> list[str]:
        return [unit for unit in self.new.placeable if unit in self.old.placeable]

    @property
    def added(self) -> list[str]:
        return [unit for unit in self.new.placeable if unit not in self.old.placeable]

    @property
    def removed(self) -> list[str]:
        return [unit for unit in self.old.placeable if unit not in self.new.placeable]

    @property
    def edited(self) -> list[str]:
        return [unit for unit in self.common if self.old.family(unit) != self.new.family(unit)]

    @property
    def compared(self) -> list[Matchup]:
        """Between other units, the same seed gives the same battle."""
        edited = self.edited
        return [m for m in matchups(self.common) if m.unit in edited or m.rival in edited]

    @property
    def least_runs(self) -> int:
        """With fewer, not even a match-up whose every battle flipped could be told from luck."""
        compared = len(self.compared)
        return compared and 1 + math.ceil(math.log2(compared / SIGNIFICANCE))

    @property
    def too_few_runs(self) -> bool:
        """Nothing can be listed, though something may well have changed."""
        return not self.changes and (bool(self.unsure) or self.runs < self.least_runs)

    def fill(self, workers: Bench) -> Iterator[float]:
        compared, edited, runs = self.compared, self.edited, WORTH_RUNS_A_RUN * self.runs
        self.old_worths = _worths(self.old, edited, self.seed, runs)
        self.new_worths = _worths(self.new, edited + self.added, self.seed, runs)
        worths = [*self.old_worths.values(), *self.new_worths.values()]
        done = runs * len(worths)
        total = done + 2 * self.runs * len(compared)
        yield from (share * done / total for share in measure(worths, workers))
        work = partial(play, (self.old, self.new), self.seed, self.runs)
        moved = []
        for matchup, (before, after) in zip(compared, workers.fight(work, compared), strict=True):
            moved += [MatchupChange(matchup, before, after)] if before != after else []
            done += 2 * self.runs
            yield done / total
        self.changes, self.unsure = beyond_luck(moved, len(compared))


def _worths(units: Units, names: list[str], seed: int, runs: int) -> dict[str, Worth]:
    has_rivals = len(units.placeable) > 1
    return {name: Worth.of(units, name, seed, runs) for name in names if has_rivals}


def beyond_luck(
    moved: list[MatchupChange], comparisons: int
) -> tuple[list[MatchupChange], list[MatchupChange]]:
    """The changes that are, and the rest, by Holm's correction for many comparisons."""
    ranked, sure = sorted(moved, key=lambda change: change.luck), 0
    while sure < len(ranked) and ranked[sure].luck * (comparisons - sure) <= SIGNIFICANCE:
        sure += 1

    def by_size(changes: list[MatchupChange]) -> list[MatchupChange]:
        return sorted(changes, key=lambda change: -abs(change.new.share - change.old.share))

    return by_size(ranked[:sure]), by_size(ranked[sure:])
