"""A scenario: the board's rows and both armies, and the rules for placing units."""

import os
from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from core.battle.model.board import COLUMNS, MOST_ROWS, Side, Spot
from core.battle.model.catalogue import Units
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
        taken: dict[Spot, str] = {}
        types, rows = units.by_id, self.rows
        for side in Side:
            zone = side.zone
            for index, placed in enumerate(self.army(side)):
                name, col, row = placed.unit, placed.col, placed.row
                if name not in types:
                    fault = unknown("unit", name, units.placeable)
                elif not types[name].placeable:
                    fault = "this unit cannot be placed, only summoned"
                elif placed.upgrade and (lack := placed.upgrade.unknown_unit(types)):
                    fault = f"upgrade: {lack}"
                elif not 1 <= row <= rows:
                    fault = f"row {row} is off the board, which has {counted(rows, 'row')}"
                elif col not in zone:
                    columns = f"columns {zone[0]} to {zone[-1]}"
                    fault = f"column {col} is outside the {side} zone, {columns}"
                elif other := taken.get((col, row)):
                    fault = f"two units on one tile: column {col}, row {row} already holds {other}"
                else:
                    taken[col, row] = name
                    continue
                raise Refused(f"{side}[{index}] ({name}): {fault}")

    def check_ready(self, units: Units) -> None:
        """Refused, unless the battle can begin."""
        self.check_placements(units)
        for side in Side:
            if not self.army(side):
                zone = side.zone
                raise Refused(
                    f"The {side} side is empty: place a unit in columns {zone[0]} to {zone[-1]}."
                )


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
