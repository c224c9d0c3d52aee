"""What should a unit cost, whom does it beat, and which of its numbers count?"""

import math
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from core.battle.lab.bouts import Bench, Score
from core.battle.lab.edits import changed, is_whole, numbers_of, with_unit
from core.battle.lab.matrix import Matchup, play
from core.battle.lab.pricing import Price, Pricing
from core.battle.lab.worth import Worth, check_measurable, measure
from core.battle.model.catalogue import Units
from core.battle.model.unit_type import UnitType
from core.errors import BadInput

RUNS = 1200
MOST_STATS = 8  # whose gain is measured


class Raise(NamedTuple):
    """A tenth more of one stat, or the next whole number if that is more."""

    stat: str
    old: float
    new: float
    worth: Worth


class Gain(NamedTuple):
    """A difference in worth, as a share, with the half-width of its 95% interval."""

    share: float
    margin: float


class Fairness:
    def __init__(self, units: Units, unit: str, seed: int, runs: int = RUNS) -> None:
        check_measurable(units, unit)
        self.units, self.unit, self.seed, self.runs = units, unit, seed, runs
        self.worth = Worth.of(units, unit, seed, runs)
        self.pricing = Pricing(self.worth.offer, runs)
        self.raises = [
            Raise(stat, old, new, Worth.of(with_unit(units, better), unit, seed, runs))
            for stat, old, new, better in list(_raises(units.by_id[unit]))[:MOST_STATS]
        ]
        self.matchups: dict[Matchup, list[float]] = {}  # at equal gold

    @property
    def price(self) -> Price | None:
        return self.pricing.price

    @property
    def ranked_matchups(self) -> list[tuple[Matchup, Score]]:
        """Its best first."""
        known = self.matchups.copy()  # A screen asks while another thread fills it.
        scores = [(matchup, Score.of(points)) for matchup, points in known.items()]
        return sorted(scores, key=lambda scored: -scored[1].share)

    def gain(self, raised: Raise) -> Gain:
        """Both fought the same battles, so only those that ended differently add doubt."""
        gains = [new - old for old, new in zip(self.worth.points, raised.worth.points, strict=True)]
        mean = sum(gains) / len(gains)
        spread = max(sum(gain * gain for gain in gains), 1) / len(gains) - mean * mean
        return Gain(mean, 1.96 * math.sqrt(spread / len(gains)))

    def fill(self, workers: Bench) -> Iterator[float]:
        yield from (0.05 * share for share in measure([self.worth], workers))
        yield from (0.05 + 0.5 * share for share in self.pricing.fill(workers))
        rivals = [name for name in self.units.placeable if name != self.unit]
        pairs = [Matchup("equal_gold", self.unit, rival) for rival in rivals]
        work = partial(play, (self.units,), self.seed, max(self.runs // 30, 2))
        for matchup, (points,) in zip(pairs, workers.fight(work, pairs), strict=True):
            self.matchups[matchup] = points
            yield 0.55 + 0.05 * len(self.matchups) / len(pairs)
        raised = [each.worth for each in self.raises]
        yield from (0.6 + 0.4 * share for share in measure(raised, workers))


def _raises(unit: UnitType) -> Iterator[tuple[str, float, float, UnitType]]:
    """Each stat's name, its old and new value, and the unit with the new one."""
    numbers = numbers_of(unit)
    damages = [p for p in numbers if p.startswith("attack.") and p.endswith("damage")]
    stats = {
        "health": ["stats.health"],
        "damage": sorted(damages, key=lambda path: -numbers[path]),
        "attack rate": ["attack.frequency_ticks"],
        "speed": ["stats.speed"],
        "range": ["attack.range_manhattan"] * (numbers.get("attack.range_manhattan", 0) > 1),
    }
    for index, ability in enumerate(unit.abilities):
        name = getattr(ability, "do", ability.type)
        for key in "amount", "damage", "speed_bonus", "duration_ticks":
            label = f"{name} {key.removesuffix('_ticks').replace('_', ' ')}"
            stats[label if label not in stats else f"{label} {index + 1}"] = [
                f"abilities.{index}.{key}"
            ]
        if ability.type in ("summon", "effect"):
            stats.setdefault(f"{name} rate", [f"abilities.{index}.frequency_ticks"])
    for stat, paths in stats.items():
        raised = {path: _raised(path, numbers[path]) for path in paths if numbers.get(path)}
        with suppress(BadInput):  # It is at its limit already.
            if raised:
                path = next(iter(raised))
                yield stat, numbers[path], raised[path], changed(unit, raised)


def _raised(path: str, value: float) -> float:
    if path.endswith("frequency_ticks"):
        return min(round(value / 1.1), value - 1)
    if not is_whole(path):
        return round(value * 1.1, 2)
    return value + int(math.copysign(max(round(abs(value) / 10), 1), value))
