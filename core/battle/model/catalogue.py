"""The format of units.json."""

import os
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from core.battle.effects.abilities import AnyAbility, Summon
from core.battle.model.conditions import parse_condition
from core.battle.numbers import (
    SPEED_TICKS,
    Cost,
    Damage,
    Distance,
    Health,
    Speed,
    Ticks,
    whole_ticks,
)
from core.errors import BadInput, unknown
from core.files import DATA, read_json
from core.forms import Form, Label, Name, check, loose_name

if TYPE_CHECKING:
    from core.battle.engine.fighter import Profile

UNITS_FILE = DATA / "units.json"
MOST_UNITS = 200
USUAL_COST = 10

Targeting = Literal["lowest_health", "ranged_first", "random", "nearest", "first_in_lane"]


def _parsable(condition: str) -> str:
    parse_condition(condition)
    return condition


def _intact(emoji: str) -> str:
    if not emoji.strip("?\ufe0f"):
        raise ValueError("the emoji is missing, or was lost to a wrong encoding; save it as UTF-8")
    return emoji


Emoji = Annotated[Label, Field(max_length=16), AfterValidator(_intact)]


def _pace(speed: float | None, ticks: int | None) -> tuple[float, int]:
    if speed is not None:
        return speed, ticks or whole_ticks(SPEED_TICKS / speed)
    if ticks is None:
        raise ValueError("needs a speed, or movement ticks, or both")
    return SPEED_TICKS / ticks, ticks


class Stats(Form):
    """`movement_ticks` decides movement, and conditions read `speed`. One is enough."""

    health: Health
    speed: Speed | None = None
    movement_ticks: Ticks | None = None

    @property
    def pace(self) -> tuple[float, int]:
        return _pace(self.speed, self.movement_ticks)

    @model_validator(mode="after")
    def _has_pace(self) -> Self:
        _pace(self.speed, self.movement_ticks)
        return self


class SlowDown(Form):
    """Another pace, while an enemy is in range."""

    condition_range_manhattan: Distance
    new_speed: Speed | None = None
    new_movement_ticks: Ticks | None = None

    @property
    def pace(self) -> tuple[float, int]:
        return _pace(self.new_speed, self.new_movement_ticks)

    @model_validator(mode="after")
    def _has_pace(self) -> Self:
        _pace(self.new_speed, self.new_movement_ticks)
        return self


class Behavior(Form):
    """A unit stops for an adjacent enemy, unless it has a rule for its lane instead."""

    stop_on_adjacent_enemy: bool | None = None
    stop_on_enemy_in_lane: Distance | None = None
    slow_down: SlowDown | None = None

    @property
    def stops_adjacent(self) -> bool:
        if self.stop_on_adjacent_enemy is None:
            return self.stop_on_enemy_in_lane is None
        return self.stop_on_adjacent_enemy


class DamageRule(Form):
    condition: Annotated[Label, AfterValidator(_parsable)]
    damage: Damage


class Attack(Form):
    """The first of `rules` that holds gives the damage; if none does, `damage`."""

    type: Annotated[Literal["melee", "ranged"], BeforeValidator(loose_name)]
    frequency_ticks: Ticks
    damage: Damage | None = None
    rules: tuple[DamageRule, ...] = Field(default=(), max_length=50, fail_fast=True)
    range_manhattan: Distance | None = None
    targeting: Annotated[Targeting, BeforeValidator(loose_name)] | None = None
    projectile_speed: Speed = 200

    @property
    def reach(self) -> int:
        return self.range_manhattan or 1

    @property
    def picks(self) -> Targeting:
        return self.targeting or ("random" if self.type == "ranged" else "lowest_health")

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.damage is None and not self.rules:
            raise ValueError("needs 'damage' or 'rules'")
        if self.type == "ranged" and self.range_manhattan is None:
            raise ValueError("a ranged attack needs 'range_manhattan'")
        return self


class UnitType(Form):
    id: Name
    name: Annotated[Label, Field(min_length=1, max_length=40)]
    emoji: Emoji
    safe_emoji: Emoji | None = Field(default=None, description="For an emoji that ends in U+FE0F.")
    letters: Annotated[Label, Field(pattern="^[!-~]{2}$")] | None = None
    cost: Cost | None = None
    placeable: bool = True
    stats: Stats
    attack: Attack | None = None
    behavior: Behavior = Behavior()
    abilities: tuple[AnyAbility, ...] = Field(default=(), fail_fast=True)

    @property
    def price(self) -> int:
        return self.cost or USUAL_COST

    @model_validator(mode="after")
    def _abilities_differ(self) -> Self:
        if repeated := _repeated([ability.type for ability in self.abilities]):
            raise ValueError(f"has the ability '{repeated}' twice")
        return self


class Units(Form):
    """All the unit types that a battle may use."""

    units: tuple[UnitType, ...] = Field(min_length=1, max_length=MOST_UNITS, fail_fast=True)

    @cached_property
    def by_id(self) -> dict[str, UnitType]:
        return {unit.id: unit for unit in self.units}

    @cached_property
    def placeable(self) -> list[str]:
        return [unit.id for unit in self.units if unit.placeable]

    @cached_property
    def kinds(self) -> "dict[str, Profile]":
        from core.battle.engine.fighter import Profile

        return {unit.id: Profile(unit) for unit in self.units}

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)

    @classmethod
    def schema_for_editors(cls) -> dict[str, Any]:
        schema = cls.model_json_schema()
        schema["properties"]["$schema"] = {"type": "string"}
        return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}

    def __reduce__(self) -> tuple[Any, ...]:
        """Worker processes get the data alone; the compiled conditions cannot be pickled."""
        return check, (Units, self.to_json(), "units")

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if repeated := _repeated([unit.id for unit in self.units]):
            raise ValueError(f"two units have the id '{repeated}'")
        if not self.placeable:
            raise ValueError("no unit can be placed")
        for unit in self.units:
            chain = [unit.id]
            while called := _summoned(self.by_id[chain[-1]]):
                if called not in self.by_id:
                    raise ValueError(f"{chain[-1]}: summon: {unknown('unit', called, self.by_id)}")
                if called in chain:
                    raise ValueError(f"{called}: summon: it would summon its own kind for ever")
                chain.append(called)
        return self


def load_units(path: str | os.PathLike[str] | None = None) -> Units:
    """The units in a file; without one, those that come with the game."""
    path = UNITS_FILE if path is None else path
    content = read_json(path)
    if isinstance(content, dict) and "units" not in map(loose_name, content) and len(content) > 1:
        raise BadInput(f"{path}: this is not a units file: it has no 'units'")
    return check(Units, content, path)


def _summoned(unit: UnitType) -> str | None:
    return next((ability.unit for ability in unit.abilities if isinstance(ability, Summon)), None)


def _repeated(names: list[str]) -> str | None:
    return next((name for index, name in enumerate(names) if name in names[:index]), None)
