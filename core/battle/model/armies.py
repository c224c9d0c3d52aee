"""Random armies, for the lab, the opponent and benchmarks."""

from collections.abc import Sequence

from core.battle.model.board import Side
from core.battle.model.catalogue import Units
from core.battle.model.scenario import Army, Scenario, place
from core.chance import Chance


def scatter(names: Sequence[str], side: Side, rows: int, chance: Chance) -> Army:
    """These units on random tiles of a zone, as many as fit."""
    spots = [(col, row) for row in range(1, rows + 1) for col in side.zone]
    return tuple(place(name, *spots.pop(chance.below(len(spots)))) for name in names[: len(spots)])


def random_battle(units: Units, size: int, rows: int, chance: Chance) -> Scenario:
    """`size` random units a side."""
    player, opponent = (
        scatter([chance.pick(units.placeable) for _ in range(size)], side, rows, chance)
        for side in Side
    )
    return Scenario(rows=rows, player=player, opponent=opponent)


def spend(gold: int, choices: Sequence[str], units: Units, chance: Chance, most: int) -> list[str]:
    """Buy at random, until nothing more can be afforded or there are `most`."""
    bought: list[str] = []
    while len(bought) < most and (
        choices := [name for name in choices if units.by_id[name].price <= gold]
    ):
        bought.append(chance.pick(choices))
        gold -= units.by_id[bought[-1]].price
    return bought
