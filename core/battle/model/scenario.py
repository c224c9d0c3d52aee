"""A scenario: the board's rows and both armies, and the rules for placing units."""

import os
from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from core.battle.model.board import COLUMNS, MOST_ROWS, Side, zone_of
from core.battle.model.catalogue import Units
from core.battle.model.unit_type import units_named_by
from core.battle.model.upgrade import Upgrade
from core.battle.numbers import TIME_LIMIT, Ticks
from core.errors import BadInput, Refused, unknown
from core.play.packs import Source, read_source
from core.store.files import DATA, read_json
from core.store.forms import NO_FLAG, Form, Label, Name, Number, Whole, check
from core.text import as_name, counted

READY_MADE = DATA / "scenarios"


class Placement(Form):
    unit: Name
    col: Whole
    row: Whole
    upgrade: Upgrade | None = Field(default=None, exclude_if=lambda upgrade: upgrade is None)

    @property
    def at(self) -> tuple[int, int]:
        return self.col, self.row


Army = tuple[Placement, ...]


class Scenario(Form):
    name: Label = ""
    about: Label = ""
    rows: Annotated[int, Field(ge=1, le=MOST_ROWS), NO_FLAG] = 1
    overtime: bool = True
    player: Army = Field(default=(), max_length=COLUMNS * MOST_ROWS, fail_fast=True)
    opponent: Army = Field(default=(), max_length=COLUMNS * MOST_ROWS, fail_fast=True)
    last_tick: SkipJsonSchema[Ticks] = Field(  # For a fight that is called off sooner.
        default=TIME_LIMIT, exclude_if=lambda tick: tick == TIME_LIMIT
    )
    win_rate: Number | None = Field(
        default=None, exclude=True, description="Noted by 'battle counter', and never read."
    )

    def army(self, side: Side) -> Army:
        return self.player if side is Side.PLAYER else self.opponent

    def with_army(self, side: Side, army: Iterable[Placement]) -> "Scenario":
        return self.model_copy(update={side.value: tuple(army)})

    def at(self, spot: tuple[int, int]) -> Placement | None:
        return next((unit for unit in self.player + self.opponent if unit.at == spot), None)

    def cost(self, side: Side, units: Units) -> int:
        return sum(units.by_id[placed.unit].price for placed in self.army(side))

    def swapped(self) -> "Scenario":
        """The same fight in a mirror."""
        return self.with_army(Side.PLAYER, mirrored(self.opponent)).with_army(
            Side.OPPONENT, mirrored(self.player)
        )

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(
            mode="json", exclude={k for k in ("name", "about") if not getattr(self, k)}
        )

    def check_placements(self, units: Units) -> None:
        """Refused, unless every unit may stand where it does."""
        taken: dict[tuple[int, int], str] = {}
        for side in Side:
            for index, placed in enumerate(self.army(side)):
                if fault := self._fault(side, placed, units, taken):
                    raise Refused(f"{side}[{index}] ({placed.unit}): {fault}")
                taken[placed.at] = placed.unit

    def check_ready(self, units: Units) -> None:
        """Refused, unless the battle can begin."""
        self.check_placements(units)
        for side in Side:
            if not self.army(side):
                zone = side.zone
                raise Refused(
                    f"The {side} side is empty: place a unit in columns {zone[0]} to {zone[-1]}."
                )

    def _fault(
        self, side: Side, placed: Placement, units: Units, taken: dict[tuple[int, int], str]
    ) -> str | None:
        if placed.unit not in units.by_id:
            return unknown("unit", placed.unit, units.placeable)
        if not units.by_id[placed.unit].placeable:
            return "this unit cannot be placed, only summoned"
        if upgrade := placed.upgrade:
            for where, called in units_named_by(upgrade.abilities + upgrade.summon_abilities):
                if called not in units.by_id:
                    return f"upgrade: {where}: {unknown('unit', called, units.by_id)}"
        if not 1 <= placed.row <= self.rows:
            return f"row {placed.row} is off the board, which has {counted(self.rows, 'row')}"
        if zone_of(placed.col) is not side:
            zone = f"columns {side.zone[0]} to {side.zone[-1]}"
            return f"column {placed.col} is outside the {side} zone, {zone}"
        if placed.at in taken:
            tile = f"column {placed.col}, row {placed.row}"
            return f"two units on one tile: {tile} already holds {taken[placed.at]}"
        return None


def place(unit: str, col: int, row: int, upgrade: Upgrade | None = None) -> Placement:
    """A placement that the program made itself, so it needs no checking."""
    return Placement.model_construct(unit=unit, col=col, row=row, upgrade=upgrade)


def mirrored(army: Iterable[Placement]) -> Army:
    return tuple(place(p.unit, COLUMNS + 1 - p.col, p.row, p.upgrade) for p in army)


def load_scenario(source: Source, units: Units, *, ready: bool = True) -> Scenario:
    """A file, the name of a ready-made one, or plain data. Unless `ready`, a side may be empty."""
    if (
        isinstance(source, str | os.PathLike)
        and str(source).isalpha()
        and not os.path.lexists(source)
    ):
        named = {file.stem.partition("-")[2]: file for file in READY_MADE.glob("*.json")}
        if (name := as_name(str(source))) not in named:
            raise BadInput(
                f"{source}: no such file, and {unknown('scenario', name, sorted(named))}"
            )
        source = named[name]
    data, label = read_source(source, "the scenario")
    scenario = check(Scenario, data, label)
    try:
        if ready:
            scenario.check_ready(units)
        else:
            scenario.check_placements(units)
    except Refused as fault:
        raise BadInput(f"{label}: {fault}") from None
    return scenario


def ready_made() -> list[Scenario]:
    return [check(Scenario, read_json(path), path) for path in sorted(READY_MADE.glob("*.json"))]
