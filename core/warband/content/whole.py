"""What a match is played with: its numbers, units, clans, perks, relics and rivals."""

from collections.abc import Callable, Iterable
from functools import cache, cached_property, lru_cache, reduce
from typing import Annotated, Self

from pydantic import Field, model_validator

from core.battle.model.catalogue import Units, UnitType
from core.battle.model.unit_type import repeated
from core.battle.model.upgrade import Upgrade
from core.errors import unknown
from core.play.packs import Packed
from core.warband.content.parts import (
    CHOICES,
    GROUPS,
    MOST_OFFERS,
    Amount,
    Bond,
    Clan,
    Gift,
    Lanes,
    Names,
    Perk,
    Positive,
    Relic,
    Rival,
    Terms,
    is_among,
)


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
    growth_round: Positive | None = None  # From then on, each round makes room for one more.
    moves: Amount
    top_level: Annotated[Positive, Field(le=5)]
    level_percent: Positive
    relic_rounds: tuple[Positive, ...]
    perks: tuple[Perk, ...] = Field(fail_fast=True)
    relics: tuple[Relic, ...] = Field(fail_fast=True)
    rivals: tuple[Rival, ...] = Field(min_length=1, fail_fast=True)
    clans: tuple[Clan, ...] = Field(default=(), max_length=20, fail_fast=True)
    clan_round: Annotated[Positive, Field(ge=2)] | None = None  # in which a second one is picked
    rehearsals: Amount = 0  # in a round
    missing: Names = ()  # Units that the clans, perks, relics and rivals have to do without.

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
    def clan(self) -> dict[str, Clan]:
        return {clan.id: clan for clan in self.clans}

    @cached_property
    def bond(self) -> dict[str, Bond]:
        return {bond.id: bond for clan in self.clans for bond in clan.bonds}

    @cached_property
    def captains(self) -> dict[str, Clan]:
        """By the captain's unit id."""
        return {clan.captain: clan for clan in self.clans}

    @cached_property
    def clan_of(self) -> dict[str, Clan]:
        """By unit. One that names a clan itself belongs there, whichever clan lists it."""
        listed = {unit: clan for clan in self.clans for unit in clan.units}
        named = {u.id: self.clan[u.clan] for u in self.units.units if u.clan in self.clan}
        return listed | named | self.captains

    @cached_property
    def for_sale(self) -> list[str]:
        return [unit for unit in self.units.placeable if unit not in self.captains]

    @cached_property
    def stock(self) -> dict[str, list[str]]:
        """What each clan's offers are drawn from. A unit without a clan is offered to all."""
        return {
            clan.id: [u for u in self.for_sale if self.clan_of.get(u, clan) is clan]
            or self.for_sale
            for clan in self.clans
        }

    @cached_property
    def perks_for(self) -> dict[str, list[str]]:
        return {unit: self._perks_for(self.units.by_id[unit]) for unit in self.for_sale}

    @property
    def _perks_needed(self) -> int:
        """A merged unit keeps the perks of both, and must still have a full choice."""
        return CHOICES + (1 << self.top_level - 1) - 2

    def _perks_for(self, unit: UnitType) -> list[str]:
        suited = [perk.id for perk in self.perks if perk.suits(unit)]
        if len(suited) >= self._perks_needed:
            return suited
        return [p.id for p in self.perks if p.id in suited or is_among(unit, p.spare_for)]

    def places(self, round: int) -> int:
        """How many units an army may hold, besides its captain."""
        return self.army_size + max(0, round + 1 - (self.growth_round or round + 1))

    def gift(self, name: str) -> Gift:
        return self.perk.get(name) or self.bond.get(name) or self.relic[name]

    def price(self, unit: str) -> int:
        return self.units.by_id[unit].price

    def unit_name(self, unit: str) -> str:
        return self.units.by_id[unit].name

    def worth(self, unit: str, level: int) -> int:
        """The usual price of all the units that went into it."""
        return self.price(unit) << (level - 1)

    @cached_property
    def upgrade(self) -> Callable[[str, int, Names, Names], Upgrade | None]:
        """Of a unit at a level, with its perks, and the relics and bonds that hold for it."""
        return lru_cache(4096)(self._upgrade)

    def _upgrade(self, unit: str, level: int, perks: Names, shared: Names) -> Upgrade | None:
        parts = [self.perk[perk].upgrade for perk in perks]
        for gift in map(self.gift, shared):
            if gift.upgrade and gift.suits(self.units.by_id[unit]):
                parts.append(gift.upgrade)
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
        self._check_clans()
        bonds = [bond for clan in self.clans for bond in clan.bonds]
        gifts: tuple[Gift, ...] = (*self.perks, *self.relics, *bonds)
        ids = [gift.id for gift in gifts]
        for gift in gifts:
            if ids.count(gift.id) > 1:
                raise ValueError(f"two perks, relics or bonds have the id '{gift.id}'")
            _all_known(gift.id, gift.units, [*GROUPS, *self.units.placeable])
            _all_known(gift.id, gift.needs, list(self.units.by_id))
        for perk in self.perks:
            _all_known(perk.id, perk.spare_for, list(GROUPS))
        for rival in self.rivals:
            _all_known(rival.level, rival.likes, self.units.placeable)
            if not self.missing:  # Otherwise what it names may have gone with them.
                _all_known(rival.level, rival.clans, list(self.clan), "clan")
                _all_known(rival.level, rival.prizes, [*self.perk, *self.relic], "perk or relic")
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

    def _check_clans(self) -> None:
        if twice := repeated([clan.id for clan in self.clans]):
            raise ValueError(f"two clans have the id '{twice}'")
        if twice := repeated([clan.captain for clan in self.clans]):
            raise ValueError(f"two clans have the captain '{twice}'")
        for clan in self.clans:
            _all_known(clan.id, [clan.captain], self.units.placeable)
            _all_known(clan.id, clan.units, self.for_sale)
        if self.clan_round in self.relic_rounds:
            raise ValueError("clan_round: a relic is picked in that round")


def _all_known(owner: str, names: Iterable[str], known: list[str], kind: str = "unit") -> None:
    for name in names:
        if name not in known:
            raise ValueError(f"{owner}: {unknown(kind, name, known)}")
