"""Warband's own units in Battle's balance lab."""

from collections.abc import Collection

from core.battle.model.catalogue import UNITS, UnitFiles, Units
from core.play.packs import read_packs
from core.store.forms import check
from core.warband.content.loading import load_content


def with_warbands_own(files: UnitFiles, measured: Collection[str] = ()) -> Units:
    """No shop sells a captain, so no army buys one unless it is to be measured."""
    content = load_content(files.packs, files.units)
    aside = content.captains.keys() - measured
    units = [
        unit.model_copy(update={"placeable": False}) if unit.id in aside else unit
        for unit in content.units.units
    ]
    return check(Units, content.units.to_json() | {"units": units}, "Warband's units")


def among(files: UnitFiles, measured: Collection[str]) -> Units:
    """Battle's units, and Warband's too if one of those is to be measured."""
    units = files.load()
    is_warbands = any(name in UNITS.elsewhere() for name in set(measured) - units.by_id.keys())
    return with_warbands_own(files, measured) if is_warbands else units


def compared(old: UnitFiles, new: UnitFiles) -> tuple[Units, Units]:
    packs = [*read_packs(old.packs), *read_packs(new.packs)]
    named = {name for pack in packs for _, name, _ in pack.entries(UNITS)}
    return among(old, named), among(new, named)
