"""Which armies would good players field? A double oracle finds out.

It keeps a pool of armies and solves the game among them. Then it drafts best responses to the
mix that it found, adds them to the pool, and solves again.
"""

import math
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from core.batch import Stop, Stopped
from core.battle.analysis.odds import winners
from core.battle.analysis.opponent import draft
from core.battle.lab.bouts import ROWS, Bench, Bout, Score
from core.battle.lab.equilibrium import best_mix
from core.battle.model.armies import scatter, spend
from core.battle.model.board import Side
from core.battle.model.catalogue import Units
from core.battle.model.scenario import Army, Scenario, mirrored
from core.chance import Chance, branch
from core.errors import BadInput

BUDGET = 120
ROUNDS = 10
RUNS = 12  # battles between each two armies of the pool
RESPONSES_A_ROUND = 4  # Fixed, so that the number of jobs changes nothing.
EFFORT = 1000  # simulations for each response
TRIALS = 16  # armies of the mix on which a response is drafted
CHECKS = 200  # unseen battles on which an army is scored against the mix


class WeightedArmy(NamedTuple):
    army: Army  # on the player's side
    weight: float


class Tourney(NamedTuple):
    """The terms, and the work that is handed to other processes."""

    units: Units
    rows: int
    budget: int
    seed: int

    def bout(self, army: Army, rival: Army, *labels: int | str) -> Bout:
        scenario = Scenario(name="The meta", rows=self.rows, player=army, opponent=mirrored(rival))
        return Bout(scenario, self.units, branch(self.seed, *labels))

    def against(self, mix: list[WeightedArmy], army: Army, run: int, runs: int, label: str) -> Bout:
        """Over all `runs`, each army of the mix has its share of them."""
        ends = list(accumulate(entry.weight for entry in mix))
        return self.bout(army, mix[bisect(ends, (run + 0.5) / runs * ends[-1])].army, label, run)

    def share(self, runs: int, stop: Stop, pair: tuple[Army, Army]) -> float:
        seeds = [branch(self.seed, "pair", run) for run in range(runs)]
        won = winners(self.bout(*pair).scenario, self.units, seeds, stop)
        return (won["player"] + won["draw"] / 2) / runs

    def respond(self, mix: list[WeightedArmy], stop: Stop, number: int) -> Army:
        """Every other response starts from the mix's own armies, and the rest from nothing."""
        seed = branch(self.seed, "response", number)
        bouts = [self.against(mix, (), run, TRIALS, f"trial {number}") for run in range(TRIALS)]
        Chance(seed).shuffle(bouts)
        trials = [(bout.scenario, bout.seed) for bout in bouts]
        ideas = [entry.army for entry in mix] if number % 2 else []
        units = self.units
        army = draft(
            Side.PLAYER, trials, self.budget, units.placeable, units, seed, EFFORT, stop, ideas
        )
        if stop():
            raise Stopped
        return army

    def check(self, mix: list[WeightedArmy], stop: Stop, army: Army) -> Score:
        bouts = (self.against(mix, army, run, CHECKS, "check") for run in range(CHECKS))
        return Score.of(bout.points(stop) for bout in bouts)


@dataclass(slots=True)
class Meta:
    units: Units
    seed: int
    rows: int = ROWS
    budget: int = BUDGET
    rounds: int = ROUNDS
    runs: int = RUNS
    pool: list[Army] = field(default_factory=list)
    mix: list[WeightedArmy] = field(default_factory=list)  # the heaviest first
    scores: dict[Army, Score] = field(default_factory=dict)  # against the final mix
    last_response: Army | None = None  # the best of a further round, which joins no pool
    _shares: list[list[float]] = field(default_factory=list)

    def __post_init__(self) -> None:
        cheapest = min(self.units.by_id[name].price for name in self.units.placeable)
        if self.budget < cheapest:
            raise BadInput(
                f"a budget of {self.budget} gold buys nothing: the cheapest unit costs {cheapest}"
            )

    @property
    def tourney(self) -> Tourney:
        return Tourney(self.units, self.rows, self.budget, self.seed)

    @property
    def gold_share(self) -> dict[str, float]:
        """Each unit's share of the gold that the mix spends, the largest first."""
        spent: dict[str, float] = dict.fromkeys(self.units.placeable, 0)
        for army, weight in self.mix:
            for placed in army:
                spent[placed.unit] += weight * self.units.by_id[placed.unit].price
        total = math.fsum(spent.values()) or 1
        return {name: spent[name] / total for name in sorted(spent, key=lambda name: -spent[name])}

    def bout(self, army: Army, number: int) -> Bout:
        """Against each army of the mix in turn."""
        rivals = [entry.army for entry in self.mix if entry.army != army] or [army]
        return self.tourney.bout(army, rivals[number % len(rivals)], "watch", number)

    def fill(self, workers: Bench) -> Iterator[float]:
        tourney, chance = self.tourney, Chance(branch(self.seed, "first"))
        room, steps = self.rows * len(Side.PLAYER.zone), (self.rounds + 2) * RESPONSES_A_ROUND
        bought = spend(self.budget, self.units.placeable, self.units, chance, room)
        responses = [scatter(bought, Side.PLAYER, self.rows, chance)]
        for first in range(0, steps - RESPONSES_A_ROUND, RESPONSES_A_ROUND):
            self._admit(responses, workers)
            numbers, responses = range(first, first + RESPONSES_A_ROUND), []
            for response in workers.fight(partial(tourney.respond, self.mix), numbers):
                responses.append(response)
                yield (first + len(responses)) / steps
        armies = [*responses, *(entry.army for entry in self.mix)]
        scores = workers.fight(partial(tourney.check, self.mix), armies)
        self.scores = dict(zip(armies, scores, strict=True))
        self.last_response = max(responses, key=lambda army: self.scores[army].share)
        yield 1

    def _admit(self, armies: list[Army], workers: Bench) -> None:
        """Add these to the pool, and solve the game anew."""
        play = partial(self.tourney.share, self.runs)
        for army in armies:
            if army not in self.pool:
                row = list(workers.fight(play, [(army, rival) for rival in self.pool]))
                for rivals_row, share in zip(self._shares, row, strict=True):
                    rivals_row.append(1 - share)  # A mirror favours neither side.
                self._shares.append([*row, 0.5])
                self.pool.append(army)
        entries = map(WeightedArmy, self.pool, best_mix(self._shares))
        self.mix = sorted((each for each in entries if each.weight), key=lambda each: -each.weight)
