"""One scenario on many seeds, for much less than the price of a battle each.

Seeds give the same battle for as long as their draws agree. So they are fought as one bundle, and
where a draw parts them, each part goes on from a copy. A battle that never draws is fought once.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from core.batch import Stop, Stopped, never
from core.battle.engine.battle import Battle
from core.battle.model.catalogue import Units
from core.battle.model.scenario import Scenario
from core.chance import Chance


class _Parted(Exception):
    def __init__(self, parts: list[list[int]]) -> None:
        self.parts = parts


class _Bundle(Chance):
    """The chance of several seeds at once. A draw on which they differ raises `_Parted`."""

    __slots__ = ("_seeds",)

    def __init__(self, seeds: list[int], state: int) -> None:
        # A generator's state is its seed plus a constant for each draw, so this is that of seed 0.
        super().__init__(state)
        self._seeds = seeds

    def below(self, limit: int) -> int:
        parts: dict[int, list[int]] = defaultdict(list)
        if limit > 1:
            for seed in self._seeds:
                parts[Chance(seed + self.state).below(limit)].append(seed)
        if len(parts) > 1:
            raise _Parted(list(parts.values()))
        super().below(1)
        return next(iter(parts), 0)


class _Branch(NamedTuple):
    seeds: list[int]
    start: Battle | None  # where they part from the others; None for the very beginning
    is_last: bool = False  # Nobody else needs `start`, so it need not be copied.


def fight_all(
    scenario: Scenario, units: Units, seeds: Iterable[int], stop: Stop = never
) -> Iterator[tuple[Battle, list[int]]]:
    """Each distinct battle, finished, with the seeds that give it. Their order is not kept."""
    for battle, group in _explore(scenario, units, list(seeds), stop, 0):
        assert battle is not None
        yield battle, group


def similar_seeds(
    scenario: Scenario, units: Units, seeds: Iterable[int], most: int, stop: Stop = never
) -> Iterator[list[int]]:
    """The seeds in groups of about `most` that share much of their battle: one worker's tasks."""
    gathered: list[int] = []
    for _, group in _explore(scenario, units, list(seeds), stop, most):
        gathered += group
        if len(gathered) >= most:
            yield gathered
            gathered = []
    if gathered:
        yield gathered


def _explore(
    scenario: Scenario, units: Units, seeds: list[int], stop: Stop, small: int
) -> Iterator[tuple[Battle | None, list[int]]]:
    """Groups of `small` seeds or fewer are given back unfought."""

    def begin(branch: _Branch, use_up: bool) -> Battle:
        seeds, start = branch.seeds, branch.start
        state = start.field.chance.state if start else 0
        chance = Chance(seeds[0] + state) if len(seeds) == 1 else _Bundle(seeds, state)
        if not start:
            return Battle(scenario, units, chance, stop=stop)
        if use_up and branch.is_last:
            start.field.chance = chance
            return start
        return start.copy(chance, stop)

    branches = [_Branch(seeds, None)] if seeds else []
    while branches:
        branch, battle = branches.pop(), None
        if stop():
            raise Stopped
        if len(branch.seeds) <= small:
            yield None, branch.seeds
            continue
        try:
            battle = begin(branch, use_up=len(branch.seeds) == 1)
            battle.run()
        except _Parted as parted:
            # That battle is spoilt, in mid-tick. Fight another up to the tick before.
            start, is_ours = branch.start, branch.is_last
            if battle and not (start and start.tick == battle.tick - 1):
                start, is_ours = begin(branch, use_up=True), True
                start.run(battle.tick - 1)
            last, *others = sorted(parted.parts, key=len)
            branches += _Branch(last, start, is_ours), *(_Branch(part, start) for part in others)
        else:
            yield battle, branch.seeds
