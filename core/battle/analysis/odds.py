"""How often a line-up wins."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import partial

from core.batch import in_order
from core.battle.engine.battle import Battle, Winner
from core.battle.model.catalogue import Units
from core.battle.model.scenario import Scenario
from core.chance import branch

RESULTS: tuple[Winner, ...] = ("player", "opponent", "draw")


def winner(scenario: Scenario, units: Units, seed: int) -> Winner:
    outcome = Battle(scenario, units, seed).run()
    assert outcome is not None
    return outcome.winner


def tallies(
    scenario: Scenario, units: Units, seed: int, runs: int, jobs: int = 1
) -> Iterator[Counter[Winner]]:
    """The running count of winners. Each run has its own seed, so `jobs` changes nothing."""
    chunk = max(1, 500 // (len(scenario.player) + len(scenario.opponent)))  # about 0.1 s
    chunks = (range(first, min(first + chunk, runs)) for first in range(0, runs, chunk))
    total: Counter[Winner] = Counter()
    jobs = min(jobs, -(-runs // chunk))
    for counts in in_order(partial(_count, scenario, units, seed), chunks, jobs):
        total = total + counts
        yield total


def interval(count: float, runs: int) -> tuple[float, float]:
    """Wilson's 95% confidence interval for a share. It stays honest near 0 and 1."""
    z2 = 1.96**2
    middle = (count + z2 / 2) / (runs + z2)
    margin = math.sqrt(z2 * (count * (runs - count) / runs + z2 / 4)) / (runs + z2)
    return max(0.0, middle - margin), min(1.0, middle + margin)


def _count(scenario: Scenario, units: Units, seed: int, runs: range) -> Counter[Winner]:
    return Counter(winner(scenario, units, branch(seed, "run", run)) for run in runs)
