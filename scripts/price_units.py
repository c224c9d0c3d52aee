"""Finds costs at which no unit is a bargain, for data/units.json.

Random armies of equal gold fight. A unit whose armies win more than half gets dearer, and one
whose armies win less gets cheaper, until the costs settle.
"""

import sys
from functools import partial

from core.batch import all_cores, in_order, never
from core.battle.lab.matrix import Matrix, mixed_battles
from core.battle.model.catalogue import Units, load_units

AVERAGE, CHEAPEST = 20, 5
ROUNDS, BATCHES = 12, 25


def main():
    data = load_units(*sys.argv[1:]).to_json()
    costs = {u["id"]: u.get("cost", AVERAGE) for u in data["units"] if u.get("placeable", True)}
    for turn in range(ROUNDS):
        scale = AVERAGE * len(costs) / sum(costs.values())
        costs = {unit: max(CHEAPEST, cost * scale) for unit, cost in costs.items()}
        priced = [{**unit, "cost": round(costs.get(unit["id"], 1))} for unit in data["units"]]
        matrix = Matrix(Units(units=priced), turn, BATCHES)
        for batch in in_order(
            partial(mixed_battles, matrix.units, turn, never), range(BATCHES), all_cores()
        ):
            matrix.mixed += batch
        for unit in costs:
            costs[unit] += (matrix.worth(unit).share - 0.5) * 2 * AVERAGE / (1 + turn / 3)
    for unit, cost in costs.items():
        print(f"{unit:18}{max(CHEAPEST, round(cost)):4}  won {matrix.worth(unit).share:.0%}")


if __name__ == "__main__":
    main()
