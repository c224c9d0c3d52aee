"""units.json: all the unit types that a battle may use."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import NamedTuple, Self

from pydantic import Field, model_validator
from pydantic.json_schema import SkipJsonSchema

from core.battle.model.conditions import units_named_in
from core.battle.model.profiles import Profile, profile
from core.battle.model.unit_type import (
    ONE_GLYPH,
    PACE_TWINS,
    repeated,
    summoned_by,
    units_named_by,
)
from core.battle.model.unit_type import UnitType as UnitType
from core.battle.model.upgrade import Upgrade
from core.errors import BadInput, unknown
from core.play.packs import (
    HEADING,
    Pack,
    Packed,
    Section,
    Source,
    load,
    read_pack,
    read_packs,
    read_source,
)
from core.store.files import DATA, read_json
from core.store.forms import loose_name
from core.text import quoted

UNITS_FILE = DATA / "units.json"
INVENTED_FILE = DATA / "invented" / "units.json"
MOST_UNITS = 200


class Units(Packed):
    """All the unit types that a battle may use."""

    units: tuple[UnitType, ...] = Field(min_length=1, max_length=MOST_UNITS, fail_fast=True)
    slows_merge: SkipJsonSchema[bool] = True  # If not, the newer of two holds.
    wait_for_slow_units: SkipJsonSchema[bool] = True  # Overtime and stalemate do.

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
            @cache
            def summons(called: str) -> Profile:
                return upgraded(called, upgrade.for_summons())

            return profile(upgrade.applied_to(self.by_id[name]), upgrade.level, summons)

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
            tested = [("attack.rules", n) for rule in rules for n in units_named_in(rule.condition)]
            for place, name in (*units_named_by(unit.abilities), *tested):
                if name not in self.by_id:
                    raise ValueError(f"{unit.id}: {place}: {unknown('unit', name, self.by_id)}")
        try:
            TopologicalSorter(summons).prepare()
        except CycleError as circle:
            name = circle.args[1][0]
            raise ValueError(f"{name}: summon: it would summon its own kind for ever") from None
        return self


def load_units(source: Source | None = None, packs: Iterable[Source | Pack] = ()) -> Units:
    """The units of a file or of plain data, or else the game's own, as these packs change them."""
    data, label = read_source(UNITS_FILE if source is None else source, "the units")
    if isinstance(data, dict):
        if "units" not in map(loose_name, data) and len(data) > 1:
            raise BadInput(f"{label}: this is not a units file: it has no 'units'")
        data = {key: value for key, value in data.items() if loose_name(key) not in HEADING}
    return load(Units, data, label, [UNITS], read_packs(packs))


class UnitFiles(NamedTuple):
    """Where units came from, so that a screen can follow the edits."""

    units: Path | None = None
    packs: Sequence[Path] = ()

    def load(self) -> Units:
        return load_units(self.units, self.packs)

    def adding(self, packs: Sequence[Path]) -> "UnitFiles":
        return UnitFiles(self.units, [*self.packs, *packs])

    def opening(self, file: Path) -> "UnitFiles":
        """A units file stands alone. One that cannot, or has a pack's name, is the only pack."""
        with suppress(BadInput):
            if not read_pack(file).has_name and load_units(file):
                return UnitFiles(file)
        return UnitFiles(self.units, [file])

    def stamps(self) -> list[tuple[int, int]]:
        """They change when a file is saved."""
        stamps = []
        for file in (self.units or UNITS_FILE, *self.packs):
            with suppress(OSError):
                stamps.append((file.stat().st_mtime_ns, file.stat().st_size))
        return stamps


def _glyph_fault(unit: UnitType) -> str | None:
    """Not a part of the form, since saves from release 1.0.0 may hold any text."""
    for name, emoji in ("emoji", unit.emoji), ("safe_emoji", unit.safe_emoji):
        if emoji and not re.match(ONE_GLYPH, emoji):
            advice = "if a wrong encoding spoilt it, use UTF-8"
            return f"{name}: {quoted(emoji)} is not one glyph; {advice}"
    return None


def _warbands_own() -> list[str]:
    return [unit.get("id") for unit in read_json(DATA / "warband.json").get("units", ())]


UNITS = Section("units", UnitType, twins=PACE_TWINS, vet=_glyph_fault, elsewhere=_warbands_own)
