"""After a loss: the single change to the line-up that would have helped most."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from core.batch import Stop, Stopped, never
from core.battle.analysis.odds import sample
from core.battle.analysis.opponent import Judge, free_spots, scaled
from core.battle.model.board import Side
from core.battle.model.catalogue import Units
from core.battle.model.lineup import Terms
from core.battle.model.scenario import Army, Placement, Scenario, place
from core.chance import Chance, branch

EFFORT = 1000  # simulations, for armies of five
CHECKS = 40


@dataclass(frozen=True, slots=True)
class Change:
    """A unit is moved, replaced where it stands or, with no `old` one, bought."""

    old: Placement | None
    new: Placement
    swap: Placement | None = None  # It stands where the unit moves to, and takes its place.

    def made(self, army: Army) -> Army:
        kept = [placed for placed in army if placed not in (self.old, self.swap)]
        if self.old and self.swap:
            kept.append(_moved(self.swap, self.old.at))
        return *kept, self.new


@dataclass(frozen=True, slots=True)
class Advice:
    """The shares of wins come from seeds that the search did not see."""

    change: Change
    before: float
    after: float


def advise(
    scenario: Scenario,
    units: Units,
    seed: int,
    stop: Stop = never,
    terms: Terms | None = None,
) -> Advice | None:
    """None if no change that was tried does better. In a large army only a sample is tried.

    Without `terms`, any unit may be used, but the army may not cost more than it does.
    """
    terms = terms or Terms(scenario.cost(Side.PLAYER, units), tuple(units.placeable))
    size = len(scenario.player) + len(scenario.opponent)
    trials = [(scenario, seed), *((scenario, branch(seed, "trial", n)) for n in range(3))]
    judge = Judge(units, Side.PLAYER, trials, scaled(EFFORT, size), stop)
    judge.challenge(scenario.player)
    best = None
    for change in _changes(scenario, units, terms, Chance(seed)):
        if judge.spent:
            break
        army = change.made(scenario.player)
        judge.challenge(army)
        best = change if judge.best is army else best
    if best is None or stop():
        return None
    seeds = [branch(seed, "check", n) for n in range(min(CHECKS, scaled(EFFORT, size) // 4))]
    try:
        before, after = (
            sample(fight, units, seeds, stop)
            for fight in (scenario, scenario.with_army(Side.PLAYER, judge.best))
        )
    except Stopped:
        return None
    return Advice(best, before["player"] / before.total(), after["player"] / after.total())


def _changes(scenario: Scenario, units: Units, terms: Terms, chance: Chance) -> Iterator[Change]:
    """Moves, replacements and purchases take turns, so that a sample holds some of each."""
    army, spare = scenario.player, terms.gold - scenario.cost(Side.PLAYER, units)
    price = {name: unit.price for name, unit in units.by_id.items()}
    standing = {placed.at: placed for placed in army}
    spots = [(col, row) for col in Side.PLAYER.zone for row in range(1, scenario.rows + 1)]
    moves = [
        Change(old, _moved(old, spot), standing.get(spot))
        for old in army
        for spot in spots
        if spot != old.at
    ]
    replacements = [
        Change(old, place(name, *old.at))
        for old in army
        for name in terms.unlocked
        if name != old.unit and price[name] <= price[old.unit] + spare
    ]
    purchases = [
        Change(None, place(name, *spot))
        for name in terms.unlocked
        if price[name] <= spare
        for spot in free_spots(army, Side.PLAYER, scenario.rows)
    ]
    for changes in (moves, replacements, purchases):
        chance.shuffle(changes)
    for turn in zip_longest(moves, replacements, purchases):
        yield from filter(None, turn)


def _moved(placed: Placement, spot: tuple[int, int]) -> Placement:
    return place(placed.unit, *spot, placed.upgrade)
