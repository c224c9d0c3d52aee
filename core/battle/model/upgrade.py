"""How one unit in a battle differs from its type."""

from collections.abc import Collection
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator, Field

from core.battle.model.effect import MOST_EFFECTS, Effect
from core.battle.model.named_abilities import AnyAbility, Explode, Heal, Puddle
from core.battle.model.unit_type import Targeting, UnitType, units_named_by
from core.battle.numbers import MOST_DISTANCE, MOST_POINTS
from core.errors import unknown
from core.store.forms import NO_FLAG, Form, loose_name

Part = TypeVar("Part", bound=Form)
Abilities = Annotated[tuple[AnyAbility, ...], Field(max_length=MOST_EFFECTS, fail_fast=True)]


class Upgrade(Form):
    """`strength_percent` multiplies the unit's own health, damage, healing, revival, acid, poison
    and blasts, and those of its summons. `abilities` are added to it and `summon_abilities` to what
    it summons, unmultiplied; a named one replaces its own of that type. `level` is only shown.
    """

    level: Annotated[int, Field(ge=1, le=9), NO_FLAG] = 1
    strength_percent: Annotated[int, Field(ge=1, le=100_000), NO_FLAG] = 100
    abilities: Abilities = ()
    summon_abilities: Abilities = ()
    change_lane: bool = False
    targeting: Annotated[Targeting, BeforeValidator(loose_name)] | None = None
    extra_range: Annotated[int, Field(ge=0, le=MOST_DISTANCE), NO_FLAG] = 0

    def plus(self, other: "Upgrade") -> "Upgrade":
        return Upgrade.model_construct(
            level=max(self.level, other.level),
            strength_percent=self._times(other.strength_percent),
            abilities=_joined(self.abilities, other.abilities),
            summon_abilities=_joined(self.summon_abilities, other.summon_abilities),
            change_lane=self.change_lane or other.change_lane,
            targeting=other.targeting or self.targeting,
            extra_range=self.extra_range + other.extra_range,
        )

    def unknown_unit(self, known: Collection[str]) -> str | None:
        """The fault, if its abilities speak of a unit that is not among these."""
        for where, name in units_named_by(self.abilities + self.summon_abilities):
            if name not in known:
                return f"{where}: {unknown('unit', name, known)}"
        return None

    def for_summons(self) -> "Upgrade":
        return Upgrade.model_construct(
            level=self.level,
            strength_percent=self.strength_percent,
            abilities=self.summon_abilities,
        )

    def applied_to(self, unit: UnitType) -> UnitType:
        """The unit's data with this upgrade worked in."""
        own = tuple(self._stronger(ability, *_strengths(ability)) for ability in unit.abilities)
        changes: dict[str, Any] = {
            "stats": self._stronger(unit.stats, "health"),
            "abilities": _joined(own, self.abilities),
        }
        if self.change_lane:
            changes["behavior"] = unit.behavior.model_copy(update={"change_lane": True})
        if attack := unit.attack:
            changes["attack"] = attack.model_copy(
                update={
                    "damage": attack.damage and self._times(attack.damage),
                    "rules": tuple(self._stronger(rule, "damage") for rule in attack.rules),
                    "targeting": self.targeting or attack.targeting,
                    "range_manhattan": min(attack.reach + self.extra_range, MOST_DISTANCE),
                }
            )
        return unit.model_copy(update=changes)

    def _stronger(self, part: Part, *names: str) -> Part:
        if not names or self.strength_percent == 100:
            return part
        numbers = {name: getattr(part, name) for name in names}
        return part.model_copy(update={name: n and self._times(n) for name, n in numbers.items()})

    def _times(self, number: int) -> int:
        """To the nearest, halves up, and never none."""
        return min(max((number * self.strength_percent + 50) // 100, 1), MOST_POINTS)


def _strengths(ability: AnyAbility) -> tuple[str, ...]:
    """The fields of an ability that grow with its owner's strength."""
    match ability:
        case Heal():
            return "amount", "decay"
        case Puddle() | Explode():
            return ("damage",)
        case Effect(do="damage" | "heal" | "poison" | "revive"):
            return ("amount",)
    return ()


def _joined(old: tuple[AnyAbility, ...], new: tuple[AnyAbility, ...]) -> tuple[AnyAbility, ...]:
    replaced = {ability.type for ability in new} - {"effect"}
    return (*(ability for ability in old if ability.type not in replaced), *new)
