"""The format of one unit in units.json."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from core.battle.model.conditions import ConditionText, units_named_in
from core.battle.model.effect import GROUPS, MOST_EFFECTS, Effect, Search
from core.battle.model.named_abilities import AnyAbility, Summon
from core.battle.numbers import (
    LEAST_SPEED,
    NEVER,
    SPEED_TICKS,
    Cost,
    Damage,
    Distance,
    Health,
    Speed,
    Ticks,
    whole_ticks,
)
from core.store.forms import NO_FLAG, Form, Label, Name, loose_name

USUAL_COST = 10

# A pace may be given twice. When one half changes, the other must follow from it.
PACE_TWINS = {"speed": "movement_ticks", "new_speed": "new_movement_ticks"}
PACE_TWINS |= {ticks: speed for speed, ticks in PACE_TWINS.items()}

# One glyph: a flag, or a character with its marks, perhaps joined to more of the same. It is a
# pattern, and not a library's test, so that the schema can hold the very same rule.
_MARKS = "\u0300-\u036f\u20e3\ufe0e\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f"
_PART = f"[^\\s?\ufffd\u200d{_MARKS}][{_MARKS}]*"
ONE_GLYPH = f"^([\U0001f1e6-\U0001f1ff]{{2}}|{_PART}(\u200d{_PART})*)$"

Targeting = Literal[
    "lowest_health", "ranged_first", "random", "nearest", "farthest", "first_in_lane"
]


def _intact(emoji: str) -> str:
    if not emoji.strip("?\ufe0f"):
        raise ValueError("the emoji is missing, or was lost to a wrong encoding; save it as UTF-8")
    return emoji


Emoji = Annotated[
    Label, Field(max_length=16, json_schema_extra={"pattern": ONE_GLYPH}), AfterValidator(_intact)
]


def _still_or_moving(speed: float) -> float:
    if 0 < speed < LEAST_SPEED:
        raise ValueError(f"should be 0, or {LEAST_SPEED} or more, not {speed}")
    return speed


OwnSpeed = Annotated[float, Field(ge=0, le=SPEED_TICKS), NO_FLAG, AfterValidator(_still_or_moving)]


def _pace(speed: float | None, ticks: int | None) -> tuple[float, int]:
    if speed == 0:
        return 0, NEVER
    if speed is not None:
        return speed, ticks or whole_ticks(SPEED_TICKS / speed)
    if ticks is None:
        raise ValueError("needs a speed, or movement ticks, or both")
    return SPEED_TICKS / ticks, ticks


class Stats(Form):
    """`movement_ticks` decides movement, and conditions read `speed`. One is enough."""

    health: Health
    speed: OwnSpeed | None = None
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
    change_lane: bool = False

    @property
    def stops_adjacent(self) -> bool:
        if self.stop_on_adjacent_enemy is None:
            return self.stop_on_enemy_in_lane is None
        return self.stop_on_adjacent_enemy


class DamageRule(Form):
    condition: ConditionText
    damage: Damage


class Attack(Form):
    """The first of `rules` that holds gives the damage; if none does, `damage`."""

    type: Annotated[Literal["melee", "ranged"], BeforeValidator(loose_name)]
    frequency_ticks: Ticks
    damage: Damage | None = None
    rules: tuple[DamageRule, ...] = Field(default=(), max_length=50, fail_fast=True)
    range_manhattan: Distance | None = None
    min_range_manhattan: Distance | None = None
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
        if (self.min_range_manhattan or 1) > self.reach:
            raise ValueError(f"min_range_manhattan: is beyond its range of {self.reach}")
        return self


class UnitType(Form):
    id: Name
    name: Annotated[Label, Field(min_length=1, max_length=40)]
    about: Label = ""
    emoji: Emoji
    safe_emoji: Emoji | None = Field(default=None, description="For an emoji that ends in U+FE0F.")
    letters: Annotated[Label, Field(pattern="^[!-~]{2}$")] | None = None
    cost: Cost | None = None
    placeable: bool = True
    clan: Name | None = Field(default=None, description="Its clan in Warband.")
    stats: Stats
    attack: Attack | None = None
    behavior: Behavior = Behavior()
    abilities: tuple[AnyAbility, ...] = Field(default=(), fail_fast=True)

    @property
    def price(self) -> int:
        return self.cost or USUAL_COST

    @model_validator(mode="after")
    def _abilities_differ(self) -> Self:
        named: list[str] = [each.type for each in self.abilities if each.type != "effect"]
        if twice := repeated(named):
            raise ValueError(f"has the ability '{twice}' twice")
        if len(self.abilities) - len(named) > MOST_EFFECTS:
            raise ValueError(f"abilities: more effects than the limit of {MOST_EFFECTS}")
        return self


def summoned_by(abilities: tuple[AnyAbility, ...]) -> list[str]:
    """The ids of the units that these abilities call."""
    return [each.unit for each in abilities if isinstance(each, Summon | Effect) and each.unit]


def units_named_by(abilities: tuple[AnyAbility, ...]) -> Iterator[tuple[str, str]]:
    """The ids that these abilities speak of, each after the field where it stands."""
    yield from (("summon", name) for name in summoned_by(abilities))
    for effect in abilities:
        if isinstance(effect, Effect):
            yield from (("if", name) for name in units_named_in(effect.condition))
            if isinstance(effect.target, Search):
                names = effect.target.units or ()
                yield from (("target.units", name) for name in names if name not in GROUPS)


def repeated(names: list[str]) -> str | None:
    return next((name for index, name in enumerate(names) if name in names[:index]), None)
