"""Putting Warband's data, Battle's units and the packs together."""

from collections.abc import Container, Iterable
from typing import Any, TypeVar

from core.battle.model.catalogue import UNITS, Units, UnitType, load_units
from core.battle.model.unit_type import units_named_by
from core.errors import BadInput, unknown
from core.play.packs import Pack, Section, Source, load, read_packs
from core.store.files import DATA, read_json
from core.store.forms import Form, check
from core.warband.content.parts import GROUPS, Clan, Gift, Names, Perk, Relic, Rival
from core.warband.content.whole import WarbandContent

SECTIONS = (
    Section("clans", Clan),
    Section("perks", Perk),
    Section("relics", Relic),
    Section("rivals", Rival, key="level"),
)

AnyGift = TypeVar("AnyGift", bound=Gift)


class _Lists(Form):
    units: tuple[UnitType, ...]  # Warband's own
    clans: tuple[Clan, ...]
    perks: tuple[Perk, ...]
    relics: tuple[Relic, ...]
    rivals: tuple[Rival, ...]


def load_content(
    packs: Iterable[Source | Pack] = (), units: Source | None = None
) -> WarbandContent:
    """What the data files hold now, as these packs change it. `units` replaces Battle's."""
    path, packs = DATA / "warband.json", read_packs(packs)
    data = read_json(path)
    lists = check(_Lists, {name: data.get(name, ()) for name in _Lists.model_fields}, path)
    catalogue = load(Units, _with_own(load_units(units), lists), path, [UNITS], packs)
    data |= _without_missing(lists, catalogue) | {"units": catalogue, "packs": catalogue.packs}
    content = load(WarbandContent, data, path, SECTIONS, packs)
    _check_named_clans(content, packs)
    return content


def _check_named_clans(content: WarbandContent, packs: Iterable[Pack]) -> None:
    """Last of all, since a unit's clan may come with a pack. Or it has gone with missing units."""
    for unit in () if content.missing else content.units.units:
        if unit.clan and unit.clan not in content.clan:
            entries = (entry for pack in packs for entry in pack.entries(UNITS))
            places = [place for place, id, fields in entries if id == unit.id and "clan" in fields]
            place = places[-1] if places else unit.id
            raise BadInput(f"{place}: {unknown('clan', unit.clan, content.clan)}")


def _with_own(battle: Units, lists: _Lists) -> dict[str, Any]:
    """A clan that has none of Battle's units left takes its captain and its own units with it."""
    gone = {
        unit
        for clan in lists.clans
        if not set(clan.units) & set(battle.placeable)
        for unit in (clan.captain, *clan.units)
    }
    own = [unit for unit in lists.units if unit.id not in {*gone, *battle.by_id}]
    known = {*battle.by_id, *(unit.id for unit in own)}
    own = [unit for unit in own if all(n in known for _, n in units_named_by(unit.abilities))]
    return battle.to_json() | {"units": [*battle.units, *own]}


def _without_missing(lists: _Lists, units: Units) -> dict[str, Any]:
    """Clans, perks, relics and rivals do without the units that are gone."""
    missing: list[str] = []

    def present(names: Iterable[str], known: Container[str] = units.placeable) -> Names:
        missing.extend(name for name in names if name not in known)
        return tuple(name for name in names if name in known)

    def fitted(gifts: Iterable[AnyGift]) -> tuple[AnyGift, ...]:
        kept = []
        for gift in gifts:
            suited = present(gift.units, [*GROUPS, *units.placeable])
            has_all = len(present(gift.needs, units.by_id)) == len(gift.needs)
            if has_all and (suited or (isinstance(gift, Perk) and gift.spare_for)):
                kept.append(gift.model_copy(update={"units": suited}))
        return tuple(kept)

    return {
        "perks": fitted(lists.perks),
        "relics": fitted(lists.relics),
        "clans": [
            clan.model_copy(update={"units": members, "bonds": fitted(clan.bonds)})
            for clan in lists.clans
            if (members := present(clan.units)) and present([clan.captain])
        ],
        "rivals": [r.model_copy(update={"likes": present(r.likes)}) for r in lists.rivals],
        "missing": list(dict.fromkeys(missing)),
    }
