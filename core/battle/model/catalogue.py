"""units.json: all the unit types that a battle may use."""

import os
import re
from collections.abc import Callable
from functools import cached_property, lru_cache
from graphlib import CycleError, TopologicalSorter
from typing import Self

from pydantic import Field, model_validator

from core.battle.model.conditions import units_named_in
from core.battle.model.profiles import Profile, profile
from core.battle.model.unit_type import ONE_GLYPH, UnitType, repeated, summoned_by
from core.battle.model.upgrade import Upgrade
from core.errors import BadInput, unknown
from core.play.content import Content
from core.store.files import DATA, read_json
from core.store.forms import check, loose_name
from core.text import plain, quoted

__all__ = ["INVENTED_FILE", "UNITS_FILE", "UnitType", "Units", "load_units"]

UNITS_FILE = DATA / "units.json"
INVENTED_FILE = DATA / "invented" / "units.json"
MOST_UNITS = 200


class Units(Content):
    """All the unit types that a battle may use."""

    units: tuple[UnitType, ...] = Field(min_length=1, max_length=MOST_UNITS, fail_fast=True)
    slows_merge: bool = Field(default=True, description="If not, the newer slow holds.")
    wait_for_slow_units: bool = Field(default=True, description="Overtime and stalemate do.")

    @cached_property
    def by_id(self) -> dict[str, UnitType]:
        return {unit.id: unit for unit in self.units}

    @cached_property
    def placeable(self) -> list[str]:
        return [unit.id for unit in self.units if unit.placeable]

    @cached_property
    def kinds(self) -> dict[str, Profile]:
        return {unit.id: profile(unit, 1, self.kind) for unit in self.units}

    def kind(self, name: str, upgrade: Upgrade | None = None) -> Profile:
        return self._upgraded(name, upgrade) if upgrade else self.kinds[name]

    @cached_property
    def _upgraded(self) -> Callable[[str, Upgrade], Profile]:
        @lru_cache(maxsize=1024)
        def upgraded(name: str, upgrade: Upgrade) -> Profile:
            inherited = upgrade.for_summons()
            data = upgrade.applied_to(self.by_id[name])
            return profile(data, upgrade.level, lambda called: upgraded(called, inherited))

        return upgraded

    def family(self, name: str) -> list[UnitType]:
        """A unit, and all that it summons, directly or not."""
        names = [name]
        for each in names:
            called = dict.fromkeys(summoned_by(self.by_id[each].abilities))
            names += [other for other in called if other not in names]
        return [self.by_id[each] for each in names]

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if twice := repeated([unit.id for unit in self.units]):
            raise ValueError(f"two units have the id '{twice}'")
        if not self.placeable:
            raise ValueError("no unit can be placed")
        summons = {unit.id: summoned_by(unit.abilities) for unit in self.units}
        for unit in self.units:
            rules = unit.attack.rules if unit.attack else ()
            tested = [name for rule in rules for name in units_named_in(rule.condition)]
            for place, names in ("summon", summons[unit.id]), ("attack.rules", tested):
                for name in names:
                    if name not in self.by_id:
                        raise ValueError(f"{unit.id}: {place}: {unknown('unit', name, self.by_id)}")
        try:
            TopologicalSorter(summons).prepare()
        except CycleError as circle:
            name = circle.args[1][0]
            raise ValueError(f"{name}: summon: it would summon its own kind for ever") from None
        return self


def load_units(path: str | os.PathLike[str] | None = None) -> Units:
    """The units in a file; without one, those that come with the game."""
    path = UNITS_FILE if path is None else path
    content = read_json(path)
    if isinstance(content, dict) and "units" not in map(loose_name, content) and len(content) > 1:
        raise BadInput(f"{path}: this is not a units file: it has no 'units'")
    units = check(Units, content, path)
    # Checked here and not in the form, since saves from release 1.0.0 may hold any text.
    for index, unit in enumerate(units.units):
        for name, emoji in ("emoji", unit.emoji), ("safe_emoji", unit.safe_emoji):
            if emoji and not re.match(ONE_GLYPH, emoji):
                raise BadInput(
                    f"{plain(str(path))}: units[{index}] ({plain(unit.id)}).{name}: "
                    f"{quoted(emoji)} is not one glyph; if a wrong encoding spoilt it, use UTF-8"
                )
    return units
