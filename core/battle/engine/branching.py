"""One scenario on many seeds, for much less than the price of a battle each.

Seeds give the same battle for as long as their draws agree, so they are fought as one bundle.
Where a draw parts them, the battle goes on with the largest part. Each other part goes on later,
from a copy of the tick before. A battle that never draws is fought once.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from core.batch import Stop, Stopped, never
from core.battle.engine.battle import Battle
from core.battle.engine.field import Field
from core.battle.model.catalogue import Units
from core.battle.model.scenario import Scenario
from core.chance import Chance

_SLICE = 500  # ticks between two looks at a bundle's size


def fight_all(
    scenario: Scenario, units: Units, seeds: Iterable[int], stop: Stop = never
) -> Iterator[tuple[Battle, list[int]]]:
    """Each distinct battle, finished, with the seeds that give it. Their order is not kept."""
    return _Tree(scenario, units, stop, small=0).explore(None, list(seeds), 0)


def similar_seeds(
    scenario: Scenario, units: Units, seeds: Iterable[int], size: int, stop: Stop = never
) -> Iterator[list[int]]:
    """The seeds in groups of about `size` that share much of their battle: tasks for workers."""
    gathered: list[int] = []
    for _, group in _Tree(scenario, units, stop, small=size).explore(None, list(seeds), 0):
        gathered += group
        if len(gathered) >= size:
            yield gathered
            gathered = []
    if gathered:
        yield gathered


class _Bundle(Chance):
    """The chance of several seeds at once.

    A generator's state is its seed plus a constant for each draw. So one number, the state of
    seed 0, serves them all.
    """

    __slots__ = ("field", "left", "seeds")

    def __init__(self, seeds: list[int], state: int) -> None:
        super().__init__(state)
        self.seeds = seeds
        self.field: Field | None = None  # It tells the tick, once tick 0 is over.
        self.left: list[tuple[int, list[int]]] = []  # the parts that were left, and when

    def below(self, limit: int) -> int:
        state = self.state
        self.skip()
        if limit == 1 or len(self.seeds) == 1:  # They cannot part.
            return Chance(self.seeds[0] + state).below(limit)
        parts: dict[int, list[int]] = defaultdict(list)
        for seed in self.seeds:
            parts[Chance(seed + state).below(limit)].append(seed)
        drawn = max(parts, key=lambda value: len(parts[value]))
        self.seeds = parts.pop(drawn)
        self.left += ((self.field.tick if self.field else 0, part) for part in parts.values())
        return drawn


@dataclass(frozen=True, slots=True)
class _Tree:
    scenario: Scenario
    units: Units
    stop: Stop
    small: int  # A bundle of no more seeds than this is left unfinished.

    def explore(
        self, start: Battle | None, seeds: list[int], state: int
    ) -> Iterator[tuple[Battle, list[int]]]:
        """From `start`, which is used up, or else from the beginning. `state` is seed 0's there."""
        if self.stop():
            raise Stopped
        if not seeds:
            return
        bundle = _Bundle(seeds, state)
        if len(seeds) == 1 and start:
            battle = start
        else:
            battle = start.copy(bundle, self.stop) if start else self._begin(bundle)
            bundle.field = battle.field
        while len(bundle.seeds) > max(self.small, 1) and not battle.outcome:
            battle.run(battle.tick + _SLICE)
        if not self.small:
            # One seed is left, or the battle is over. A plain generator draws faster.
            battle.field.chance = Chance(bundle.seeds[0] + bundle.state)
            battle.run()
        yield battle, bundle.seeds

        # Follow the same battle once more, and stop wherever a part was left.
        chance = Chance(bundle.seeds[0] + state)
        for number, (tick, part) in enumerate(bundle.left, 1):
            if not tick:
                yield from self.explore(None, part, 0)
            elif len(part) <= self.small:
                yield battle, part
            else:
                start = start or self._begin(chance)
                start.field.chance = chance
                start.run(tick - 1)
                fork = start if number == len(bundle.left) else start.copy(stop=self.stop)
                yield from self.explore(fork, part, chance.state - bundle.seeds[0])

    def _begin(self, chance: Chance) -> Battle:
        return Battle(self.scenario, self.units, chance, stop=self.stop)
