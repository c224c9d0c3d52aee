"""A unit's worth: how often an army that buys it beats one of equal gold that does not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from core.batch import Stop
from core.battle.lab.bouts import ROWS, SQUAD, Bench, Bout, Score
from core.battle.model.armies import scatter, spend
from core.battle.model.board import Side
from core.battle.model.catalogue import Units
from core.battle.model.scenario import Scenario
from core.chance import Chance, branch
from core.errors import BadInput, unknown

ROOM = ROWS * len(Side.PLAYER.zone)
RUNS_A_TASK = 50


class PricedUnit(NamedTuple):
    """A unit at some price, which need not be its own, or whole.

    Run for run, two offers meet the same enemy on the same tiles, so that they compare well.
    """

    units: Units
    unit: str
    price: float
    seed: int

    def bout(self, run: int) -> Bout:
        """Both armies are random. The player's has one or two of the unit, the other's none."""
        units, seed = self.units, branch(self.seed, "worth", run)
        others = [name for name in units.placeable if name != self.unit]
        usual = SQUAD * sum(units.by_id[name].price for name in others) / len(others)
        chance = Chance(seed)
        # The gold varies, so that no price happens to fit it better than another.
        gold = max(usual, 1.5 * self.price) * chance.between(850, 1150) / 1000
        copies = [self.unit] * (1 + (run % 2 and 3 * self.price <= usual))
        scenario = Scenario(name=f"With {units.by_id[self.unit].name}, and without", rows=ROWS)
        for side, first in (Side.PLAYER, copies), (Side.OPPONENT, []):
            buying, placing = Chance(chance.below(1 << 60)), Chance(chance.below(1 << 60))
            left = int(gold - len(first) * self.price)
            army = first + spend(left, others, units, buying, ROOM - len(first))
            cheapest = [min(others, key=lambda name: units.by_id[name].price)] if not army else []
            scenario = scenario.with_army(side, scatter(army + cheapest, side, ROWS, placing))
        return Bout(scenario, units, seed)


@dataclass(slots=True)
class Worth:
    """An offer, and the points that it has won so far, run by run."""

    offer: PricedUnit
    runs: int
    points: list[float] = field(default_factory=list)

    @classmethod
    def of(cls, units: Units, unit: str, seed: int, runs: int) -> "Worth":
        """At its own price."""
        return cls(PricedUnit(units, unit, units.by_id[unit].price, seed), runs)

    @property
    def score(self) -> Score:
        return Score.of(self.points)


def measure(worths: Sequence[Worth], workers: Bench) -> Iterator[float]:
    """Plays the runs that they lack, and yields the share of those that is done."""
    tasks = [
        (worth, range(first, min(first + RUNS_A_TASK, worth.runs)))
        for worth in worths
        for first in range(len(worth.points), worth.runs, RUNS_A_TASK)
    ]
    played = workers.fight(_play, ((w.offer, r) for w, r in tasks))
    for done, ((worth, _), points) in enumerate(zip(tasks, played, strict=True), 1):
        worth.points += points
        yield done / len(tasks)


def check_measurable(units: Units, unit: str) -> None:
    if unit not in units.by_id:
        raise BadInput(unknown("unit", unit, units.placeable))
    if unit not in units.placeable:
        raise BadInput(f"'{unit}' cannot be placed, only summoned, so it has no worth of its own")
    if len(units.placeable) < 2:
        raise BadInput(f"'{unit}' is the only unit that can be placed, so it has no rivals")


def _play(stop: Stop, task: tuple[PricedUnit, range]) -> list[float]:
    offer, runs = task
    return [offer.bout(run).points(stop) for run in runs]
