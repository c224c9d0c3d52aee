"""After a loss: the single change of placement that would have helped most."""

from collections.abc import Callable
from dataclasses import dataclass

from core.battle.analysis.odds import winner
from core.battle.analysis.opponent import Judge, scaled
from core.battle.engine.events import Spot
from core.battle.model.board import Side
from core.battle.model.catalogue import Units
from core.battle.model.scenario import Army, Placement, Scenario, place
from core.chance import Chance, branch

EFFORT = 1000  # simulations, for armies of five
CHECKS = 40


@dataclass(frozen=True, slots=True)
class Advice:
    """The shares of wins come from seeds that the search did not see."""

    unit: Placement
    to: Spot
    swap: Placement | None
    before: float
    after: float


def advise(
    scenario: Scenario, units: Units, seed: int, stop: Callable[[], bool] = lambda: False
) -> Advice | None:
    """None if no move that was tried does better. In a large army only a sample is tried."""
    size = len(scenario.player) + len(scenario.opponent)
    trials = [(scenario, seed), *((scenario, branch(seed, "trial", n)) for n in range(3))]
    judge = Judge(units, Side.PLAYER, trials, scaled(EFFORT, size), stop)
    judge.challenge(scenario.player)
    spots = [(col, row) for col in Side.PLAYER.zone for row in range(1, scenario.rows + 1)]
    moves = [(placed, spot) for placed in scenario.player for spot in spots if spot != placed.at]
    Chance(seed).shuffle(moves)
    best = None
    for move in moves:
        if judge.spent:
            break
        army = _moved(scenario.player, *move)
        judge.challenge(army)
        best = move if judge.best is army else best
    if best is None or stop():
        return None
    seeds = [branch(seed, "check", n) for n in range(min(CHECKS, scaled(EFFORT, size) // 4))]
    before, after = (
        sum(winner(fight, units, check) == "player" for check in seeds) / len(seeds)
        for fight in (scenario, scenario.with_army(Side.PLAYER, judge.best))
    )
    return Advice(*best, scenario.at(best[1]), before, after)


def _moved(army: Army, unit: Placement, spot: Spot) -> Army:
    """Whoever stands on `spot` takes the unit's place."""
    swaps = {unit.at: spot, spot: unit.at}
    return tuple(place(p.unit, *swaps[p.at]) if p.at in swaps else p for p in army)
