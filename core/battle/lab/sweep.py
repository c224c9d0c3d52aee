"""A unit's worth as one of its numbers varies."""

from collections.abc import Iterator

from core.batch import Stopped
from core.battle.lab.bouts import Bench, Bout
from core.battle.lab.breakpoints import Breakpoint, breakpoints
from core.battle.lab.edits import changed, is_whole, numbers_of, plain_path, with_unit
from core.battle.lab.worth import Worth, check_measurable, measure
from core.battle.model.catalogue import Units

RUNS = 800
MOST_POINTS = 13


class Sweep:
    """Every value meets the same enemies, so the curve is smoother than its intervals suggest."""

    def __init__(
        self,
        units: Units,
        unit: str,
        path: str,
        ends: tuple[float, float],
        seed: int,
        runs: int = RUNS,
        most_points: int = MOST_POINTS,
    ) -> None:
        check_measurable(units, unit)
        data = units.by_id[unit]
        self.units, self.unit, self.seed, self.runs = units, unit, seed, runs
        self.path = plain_path(data, path)
        self.today = numbers_of(data).get(self.path)
        for end in ends:
            changed(data, {self.path: _tidy(end)})  # A bad end is named as it was given.
        values = _values(min(ends), max(ends), most_points, is_whole(self.path))
        self.points = {value: self._at(value) for value in values}
        self.breakpoints: list[Breakpoint] = []

    @property
    def changes_nothing(self) -> bool:
        first, *others = self.points.values()
        return bool(others) and all(other.points == first.points for other in others)

    def bout(self, value: float, run: int) -> Bout:
        """A battle at any value in the range."""
        return self._at(value).offer.bout(run)

    def fill(self, workers: Bench) -> Iterator[float]:
        found = []
        for each in breakpoints(self.units, self.unit, self.path, list(self.points)):
            if workers.stop():
                raise Stopped
            found.append(each)
        self.breakpoints = found
        yield from measure(list(self.points.values()), workers)

    def _at(self, value: float) -> Worth:
        unit = changed(self.units.by_id[self.unit], {self.path: value})
        return Worth.of(with_unit(self.units, unit), self.unit, self.seed, self.runs)


def _values(low: float, high: float, most: int, whole: bool) -> list[float]:
    """Evenly spaced, and whole where the ends are and lie far enough apart."""
    steps = most - 1
    whole = whole or (low == int(low) and high == int(high) and high - low >= 4)
    exact = (low + (high - low) * step / steps for step in range(1, steps))
    inner = (round(value) if whole else round(value, 2) for value in exact)
    return sorted({_tidy(value) for value in (low, *inner, high) if low <= value <= high})


def _tidy(value: float) -> float:
    return int(value) if float(value).is_integer() else value
