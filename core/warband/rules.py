"""The format of warband.json: the match's numbers, the perks, the relics and the rivals."""

import os
from collections.abc import Iterable
from functools import cache, cached_property
from typing import Annotated, Self

from pydantic import Field, model_validator

from core.battle.model.board import MOST_ROWS
from core.battle.model.catalogue import Units, UnitType, load_units
from core.battle.model.effect import Effect
from core.battle.model.upgrade import Upgrade
from core.errors import unknown
from core.store.files import DATA, read_json
from core.store.forms import NO_FLAG, Form, Label, Name, check

RULES_FILE = DATA / "warband.json"
CHOICES = 3  # perks or relics to pick from
GROUPS = ("all", "melee", "ranged")
DRAGGING = ("heal", "shield", "push", "stun", "summon")

Amount = Annotated[int, Field(ge=0, le=1000), NO_FLAG]
Positive = Annotated[int, Field(ge=1, le=1000), NO_FLAG]
Lanes = Annotated[int, Field(ge=1, le=MOST_ROWS), NO_FLAG]


class Gift(Form):
    """What perks and relics share: an upgrade, and the unit ids or GROUPS that it is for."""

    id: Name
    name: Label
    units: tuple[Name, ...] = ("all",)
    upgrade: Upgrade | None = None

    def suits(self, unit: UnitType) -> bool:
        return any(
            name in ("all", unit.id, unit.attack and unit.attack.type) for name in self.units
        )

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


class Rules(Form):
    version: Positive  # Raise it with any change that alters a recorded match.
    lives: Positive
    lanes: tuple[Lanes, ...] = Field(min_length=1, max_length=20)  # one entry a round
    first_gold: Amount
    income: Amount
    consolation: Amount
    offers: Annotated[Positive, Field(le=5)]
    reroll_cost: Positive
    refund_percent: Annotated[Amount, Field(le=50)]
    army_size: Positive
    moves: Amount
    top_level: Annotated[Positive, Field(le=5)]
    level_percent: Positive
    relic_rounds: tuple[Positive, ...]
    perks: tuple[Perk, ...] = Field(fail_fast=True)
    relics: tuple[Relic, ...] = Field(fail_fast=True)
    rivals: tuple[Rival, ...] = Field(fail_fast=True)

    @cached_property
    def units(self) -> Units:
        return load_units()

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
        return {
            unit: [perk.id for perk in self.perks if perk.suits(self.units.by_id[unit])]
            for unit in self.units.placeable
        }

    def price(self, unit: str) -> int:
        return self.units.by_id[unit].price

    def unit_name(self, unit: str) -> str:
        return self.units.by_id[unit].name

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        gifts: tuple[Gift, ...] = (*self.perks, *self.relics)
        ids = [gift.id for gift in gifts]
        for gift in gifts:
            if ids.count(gift.id) > 1:
                raise ValueError(f"two perks or relics have the id '{gift.id}'")
            _all_known(gift.id, gift.units, [*GROUPS, *self.units.placeable])
        for rival in self.rivals:
            _all_known(rival.level, rival.likes, self.units.placeable)
        # A merged unit keeps the perks of both, and must still have a full choice.
        needed = CHOICES + 2 ** (self.top_level - 1) - 2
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


def load_rules(path: str | os.PathLike[str]) -> Rules:
    return check(Rules, read_json(path), path)


@cache
def rules() -> Rules:
    """The rules that come with the game."""
    return load_rules(RULES_FILE)
