"""Setting up a battle: placing, moving and removing units, with undo."""

from dataclasses import dataclass

from core.battle.model.board import MOST_ROWS, Side, Spot, zone_of
from core.battle.model.catalogue import Units
from core.battle.model.scenario import Army, Placement, Scenario, place
from core.errors import Refused
from core.text import counted

UNDO_DEPTH = 500


@dataclass(frozen=True, slots=True)
class Terms:
    """The campaign's limits: only the player's side, only these units, only so much gold."""

    gold: int
    unlocked: tuple[str, ...]


class Lineup:
    """Each change is made whole or Refused."""

    def __init__(self, scenario: Scenario, units: Units, terms: Terms | None = None) -> None:
        self.scenario = scenario
        self.units = units
        self.terms = terms
        self.bench: Army = ()  # The units of removed rows, which return with their row.
        self._earlier: list[tuple[Scenario, Army]] = []

    @property
    def choices(self) -> list[str]:
        """In the order of the units file."""
        terms = self.terms
        return [name for name in self.units.placeable if not terms or name in terms.unlocked]

    @property
    def gold_left(self) -> int | None:
        """None if there is no limit."""
        spent = self.scenario.cost(Side.PLAYER, self.units)
        return self.terms.gold - spent if self.terms else None

    def affords(self, unit: str) -> bool:
        return self.gold_left is None or self.units.by_id[unit].price <= self.gold_left

    def place(self, unit: str, spot: Spot) -> None:
        side = self._side_for(spot)
        if self.terms and unit not in self.terms.unlocked:
            raise Refused("That unit is not unlocked yet.")
        placed = self.scenario.with_army(side, (*self.scenario.army(side), place(unit, *spot)))
        if self.terms and (short := placed.cost(side, self.units) - self.terms.gold) > 0:
            raise Refused(f"You are {short} gold short for the {self.units.by_id[unit].name}.")
        self.replace(placed)

    def take(self, spot: Spot) -> Placement:
        """The unit on a tile, if it may be moved or removed."""
        placed = self.scenario.at(spot)
        if not placed:
            raise Refused("There is no unit on this tile.")
        if self.terms and placed in self.scenario.opponent:
            raise Refused("The enemy's army is not yours to change.")
        return placed

    def move(self, start: Spot, end: Spot) -> None:
        """A unit that is moved into the other zone changes sides."""
        placed = self.take(start)
        if start != end:
            side, rest = self._side_for(end), self._without(placed)
            self.replace(
                rest.with_army(side, (*rest.army(side), place(placed.unit, *end, placed.upgrade)))
            )

    def remove(self, spot: Spot) -> Placement:
        placed = self.take(spot)
        self.replace(self._without(placed))
        return placed

    def clear(self) -> None:
        empty = self.scenario.with_army(Side.PLAYER, ())
        empty = empty if self.terms else empty.with_army(Side.OPPONENT, ())
        if empty == self.scenario and not self.bench:
            raise Refused("There is nothing to clear.")
        self.replace(empty, bench=())

    def change_rows(self, step: int) -> None:
        rows = self.scenario.rows + step
        if self.terms:
            raise Refused(f"This round is fought on {counted(self.scenario.rows, 'row')}.")
        if not 1 <= rows <= MOST_ROWS:
            raise Refused(f"The board has from 1 to {MOST_ROWS} rows.")
        everyone = self.scenario.player + self.scenario.opponent + self.bench
        scenario = self.scenario.model_copy(update={"rows": rows})
        for side in Side:
            army = (unit for unit in everyone if unit.row <= rows and zone_of(unit.col) is side)
            scenario = scenario.with_army(side, army)
        self.replace(scenario, bench=tuple(unit for unit in everyone if unit.row > rows))

    def replace(self, scenario: Scenario, bench: Army | None = None) -> None:
        scenario.check_placements(self.units)
        self._earlier = [*self._earlier[-UNDO_DEPTH:], (self.scenario, self.bench)]
        self.scenario, self.bench = scenario, self.bench if bench is None else bench

    def undo(self) -> None:
        if not self._earlier:
            raise Refused("There is nothing to undo.")
        self._earlier[-1][0].check_placements(self.units)
        self.scenario, self.bench = self._earlier.pop()

    def use_units(self, units: Units) -> None:
        """Take over edited unit data, unless a unit on the board is missing from it."""
        self.scenario.check_placements(units)
        self.units = units

    def _side_for(self, spot: Spot) -> Side:
        side = zone_of(spot[0])
        if self.terms and side is not Side.PLAYER:
            raise Refused("Your units go in columns 1 to 10.")
        if side is None:
            raise Refused("The neutral zone stays empty: use columns 1 to 10, or 21 to 30.")
        if other := self.scenario.at(spot):
            raise Refused(f"This tile is taken by the {self.units.by_id[other.unit].name}.")
        return side

    def _without(self, placed: Placement) -> Scenario:
        side = Side.PLAYER if placed in self.scenario.player else Side.OPPONENT
        return self.scenario.with_army(side, (p for p in self.scenario.army(side) if p != placed))
