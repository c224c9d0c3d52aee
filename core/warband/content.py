"""What a match is played with: its numbers, units, perks, relics and rivals."""

from collections.abc import Callable, Container, Iterable
from functools import cache, cached_property, lru_cache, reduce
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from core.battle.model.board import MOST_ROWS
from core.battle.model.catalogue import Units, UnitType, load_units
from core.battle.model.effect import Effect
from core.battle.model.unit_type import units_named_by
from core.battle.model.upgrade import Upgrade
from core.errors import unknown
from core.play.packs import Pack, Packed, Section, Source, load, read_packs
from core.store.files import DATA, read_json
from core.store.forms import NO_FLAG, Form, Label, Name, check

CHOICES = 3  # perks or relics to pick from
MOST_OFFERS = 5
GROUPS = ("all", "melee", "ranged")
DRAGGING = ("heal", "shield", "push", "pull", "stun", "summon")

Names = tuple[str, ...]
Amount = Annotated[int, Field(ge=0, le=1000), NO_FLAG]
Positive = Annotated[int, Field(ge=1, le=1000), NO_FLAG]
Lanes = Annotated[int, Field(ge=1, le=MOST_ROWS), NO_FLAG]


class Gift(Form):
    """What perks and relics share: an upgrade, and the unit ids or GROUPS that it is for."""

    id: Name
    name: Label
    units: tuple[Name, ...] = ("all",)
    upgrade: Upgrade | None = None

    @property
    def needs(self) -> list[str]:
        """The units that its abilities summon or speak of."""
        upgrade = self.upgrade or Upgrade()
        return [name for _, name in units_named_by(upgrade.abilities + upgrade.summon_abilities)]

    def suits(self, unit: UnitType) -> bool:
        return _is_among(unit, self.units)

    @model_validator(mode="after")
    def _runs_out(self) -> Self:
        """Or two armies could keep a fight going until its time limit."""
        upgrade = self.upgrade or Upgrade()
        for effect in (*upgrade.abilities, *upgrade.summon_abilities):
            if not isinstance(effect, Effect) or effect.on in ("start", "death"):
                continue
            if effect.do in DRAGGING and not effect.limit:
                raise ValueError(f"its '{effect.do}' can repeat, so it needs a 'limit'")
        return self


class Perk(Gift):
    """One veteran's own upgrade."""

    upgrade: Upgrade
    spare_for: tuple[Name, ...] = ()  # It also goes to a unit of these that too few perks suit.


class Terms(Form):
    """What a relic adds to the match's numbers, for its owner."""

    income: Amount = 0
    interest_percent: Amount = 0
    free_rerolls: Amount = 0
    discount_percent: Annotated[Amount, Field(le=50)] = 0
    refund_percent: Annotated[Amount, Field(le=50)] = 0
    moves: Amount = 0


class Relic(Gift):
    """A rule for the whole army, or for the shop."""

    shop: Terms = Terms()
    until_round: Positive | None = None  # One that pays off slowly is not offered late.

    def offered_in(self, round: int) -> bool:
        return round <= (self.until_round or round)


class Rival(Form):
    """A computer player. `battles` is how many it may simulate in a round."""

    level: Name
    name: Label
    emoji: Label
    letters: Label
    about: Label
    battles: Amount
    likes: tuple[Name, ...] = ()
    gloats: tuple[Label, ...] = ()  # what it says after a fight that it won
    grumbles: tuple[Label, ...] = ()


class WarbandContent(Packed):
    """`data/warband.json`, and the units."""

    units: Units
    lives: Positive
    lanes: tuple[Lanes, ...] = Field(min_length=1, max_length=20)  # one entry a round
    first_gold: Amount
    income: Amount
    consolation: Amount
    offers: Annotated[Positive, Field(le=MOST_OFFERS)]
    reroll_cost: Positive
    refund_percent: Annotated[Amount, Field(le=50)]
    army_size: Positive
    moves: Amount
    top_level: Annotated[Positive, Field(le=5)]
    level_percent: Positive
    relic_rounds: tuple[Positive, ...]
    perks: tuple[Perk, ...] = Field(fail_fast=True)
    relics: tuple[Relic, ...] = Field(fail_fast=True)
    rivals: tuple[Rival, ...] = Field(min_length=1, fail_fast=True)
    missing: Names = ()  # Units that the perks, relics and rivals have to do without.

    @cached_property
    def perk(self) -> dict[str, Perk]:
        return {perk.id: perk for perk in self.perks}

    @cached_property
    def relic(self) -> dict[str, Relic]:
        return {relic.id: relic for relic in self.relics}

    @cached_property
    def rival(self) -> dict[str, Rival]:
        return {rival.level: rival for rival in self.rivals}

    @cached_property
    def perks_for(self) -> dict[str, list[str]]:
        return {unit: self._perks_for(self.units.by_id[unit]) for unit in self.units.placeable}

    @property
    def _perks_needed(self) -> int:
        """A merged unit keeps the perks of both, and must still have a full choice."""
        return CHOICES + (1 << self.top_level - 1) - 2

    def _perks_for(self, unit: UnitType) -> list[str]:
        suited = [perk.id for perk in self.perks if perk.suits(unit)]
        if len(suited) >= self._perks_needed:
            return suited
        return [p.id for p in self.perks if p.id in suited or _is_among(unit, p.spare_for)]

    def gift(self, name: str) -> Gift:
        return self.perk.get(name) or self.relic[name]

    def price(self, unit: str) -> int:
        return self.units.by_id[unit].price

    def unit_name(self, unit: str) -> str:
        return self.units.by_id[unit].name

    def worth(self, unit: str, level: int) -> int:
        """The usual price of all the units that went into it."""
        return self.price(unit) << (level - 1)

    @cached_property
    def upgrade(self) -> Callable[[str, int, Names, Names], Upgrade | None]:
        """Of a unit at a level, with its perks and its army's relics."""
        return lru_cache(4096)(self._upgrade)

    def _upgrade(self, unit: str, level: int, perks: Names, relics: Names) -> Upgrade | None:
        parts = [self.perk[perk].upgrade for perk in perks]
        for relic in (self.relic[name] for name in relics):
            if relic.upgrade and relic.suits(self.units.by_id[unit]):
                parts.append(relic.upgrade)
        if level == 1 and not parts:
            return None
        percent = 100 * self.level_percent ** (level - 1) // 100 ** (level - 1)
        return reduce(Upgrade.plus, parts, Upgrade(level=level, strength_percent=percent))

    @cached_property
    def terms(self) -> Callable[[Names], Terms]:
        """What these relics add up to."""
        return cache(self._terms)

    def _terms(self, relics: Names) -> Terms:
        owned = [dict(self.relic[relic].shop) for relic in relics]
        sums = {name: sum(terms[name] for terms in owned) for name in Terms.model_fields}
        return Terms().model_copy(update=sums)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        gifts: tuple[Gift, ...] = (*self.perks, *self.relics)
        ids = [gift.id for gift in gifts]
        for gift in gifts:
            if ids.count(gift.id) > 1:
                raise ValueError(f"two perks or relics have the id '{gift.id}'")
            _all_known(gift.id, gift.units, [*GROUPS, *self.units.placeable])
            _all_known(gift.id, gift.needs, list(self.units.by_id))
        for perk in self.perks:
            _all_known(perk.id, perk.spare_for, list(GROUPS))
        for rival in self.rivals:
            _all_known(rival.level, rival.likes, self.units.placeable)
        needed = self._perks_needed
        for unit, perks in self.perks_for.items():
            if len(perks) < needed:
                raise ValueError(f"{unit}: only {len(perks)} perks suit it, and it needs {needed}")
        for picks, round in enumerate(sorted(self.relic_rounds), 1):
            if sum(relic.offered_in(round) for relic in self.relics) < CHOICES * picks:
                raise ValueError(f"relics: round {round} needs {CHOICES * picks} to draw from")
        if list(self.lanes) != sorted(self.lanes):
            raise ValueError("lanes: the board may only grow")
        return self


def _all_known(owner: str, names: Iterable[str], known: list[str]) -> None:
    for name in names:
        if name not in known:
            raise ValueError(f"{owner}: {unknown('unit', name, known)}")


def _is_among(unit: UnitType, names: Iterable[str]) -> bool:
    return any(name in ("all", unit.id, unit.attack and unit.attack.type) for name in names)


SECTIONS = Section("perks", Perk), Section("relics", Relic), Section("rivals", Rival, key="level")


def load_content(
    packs: Iterable[Source | Pack] = (), units: Source | None = None
) -> WarbandContent:
    """What the data files hold now, as these packs change it. `units` replaces the game's own."""
    path, packs = DATA / "warband.json", read_packs(packs)
    catalogue = load_units(units, packs)
    data = read_json(path) | {"units": catalogue, "packs": catalogue.packs}
    return load(WarbandContent, _without_missing(data, catalogue, path), path, SECTIONS, packs)


def _without_missing(data: dict[str, Any], units: Units, source: object) -> dict[str, Any]:
    """Perks, relics and rivals do without the units that are gone."""
    missing: list[str] = []

    def present(names: Iterable[str], known: Container[str]) -> Names:
        missing.extend(name for name in names if name not in known)
        return tuple(name for name in names if name in known)

    def fitted(gift: Gift) -> Gift | None:
        suited = present(gift.units, [*GROUPS, *units.placeable])
        has_all = len(present(gift.needs, units.by_id)) == len(gift.needs)
        useful = has_all and (suited or (isinstance(gift, Perk) and gift.spare_for))
        return gift.model_copy(update={"units": suited}) if useful else None

    lists = check(_Lists, {name: data.get(name, ()) for name in _Lists.model_fields}, source)
    return data | {
        "perks": list(filter(None, map(fitted, lists.perks))),
        "relics": list(filter(None, map(fitted, lists.relics))),
        "rivals": [
            rival.model_copy(update={"likes": present(rival.likes, units.placeable)})
            for rival in lists.rivals
        ],
        "missing": list(dict.fromkeys(missing)),
    }


class _Lists(Form):
    perks: tuple[Perk, ...]
    relics: tuple[Relic, ...]
    rivals: tuple[Rival, ...]
