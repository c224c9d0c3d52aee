"""How often a line-up wins."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

from core.batch import Jobs, Stop, Stopped, Workers, never
from core.battle.engine.battle import Battle, Winner
from core.battle.engine.branching import fight_all, similar_seeds
from core.battle.engine.work import MOST_WORK, Allowance
from core.battle.model.catalogue import Units
from core.battle.model.scenario import Scenario
from core.chance import branch

RESULTS: tuple[Winner, ...] = ("player", "opponent", "draw")
BUNDLE = 10_000  # seeds that are fought together: more share more, and take more memory
TASKS_A_JOB = 10  # in each bundle


def winner(scenario: Scenario, units: Units, seed: int, stop: Stop = never) -> Winner:
    return _winner_of(Battle(scenario, units, seed, stop=stop))


def winners(
    scenario: Scenario, units: Units, seeds: Iterable[int], stop: Stop = never
) -> Counter[Winner]:
    """How many of these seeds each side wins. It is much quicker than asking for each."""
    total: Counter[Winner] = Counter()
    for battle, group in fight_all(scenario, units, seeds, stop):
        total[_winner_of(battle)] += len(group)
    return total


def sample(
    scenario: Scenario, units: Units, seeds: Sequence[int], stop: Stop = never
) -> Counter[Winner]:
    """Like `winners`, with a bound on the work: where the battles are long, fewer seeds count."""
    while len(seeds) > 1:
        try:
            return winners(scenario, units, seeds, Allowance(stop, MOST_WORK))
        except Stopped:
            if stop():
                raise
            seeds = seeds[: max(len(seeds) // 20, 1)]
    return winners(scenario, units, seeds, stop)


def tallies(
    scenario: Scenario, units: Units, seed: int, runs: int, jobs: Jobs = 1, stop: Stop = never
) -> Iterator[Counter[Winner]]:
    """One count of winners, each time that it grows. `jobs` changes nothing in the end.

    Like battles finish together, so it is a fair sample only once it is complete.
    """
    total: Counter[Winner] = Counter()
    with Workers(jobs if runs > 1 else 1, stop) as workers:
        for first in range(0, runs, BUNDLE):
            seeds = [branch(seed, "run", run) for run in range(first, min(first + BUNDLE, runs))]
            for counts in _counts(scenario, units, seeds, workers):
                total.update(counts)
                yield total


def interval(count: float, runs: int) -> tuple[float, float]:
    """Wilson's 95% confidence interval for a share. It stays honest near 0 and 1."""
    z2 = 1.96**2
    middle = (count + z2 / 2) / (runs + z2)
    margin = math.sqrt(z2 * (count * (runs - count) / runs + z2 / 4)) / (runs + z2)
    return max(0.0, middle - margin), min(1.0, middle + margin)


def _counts(
    scenario: Scenario, units: Units, seeds: list[int], workers: Workers
) -> Iterator[Mapping[Winner, int]]:
    if workers.jobs == 1:
        for battle, group in fight_all(scenario, units, seeds, workers.stop):
            yield {_winner_of(battle): len(group)}
    else:
        size = -(-len(seeds) // (TASKS_A_JOB * workers.jobs))
        tasks = similar_seeds(scenario, units, seeds, size, workers.stop)
        yield from workers.map(partial(winners, scenario, units), tasks)


def _winner_of(battle: Battle) -> Winner:
    outcome = battle.run()
    assert outcome is not None
    return outcome.winner
