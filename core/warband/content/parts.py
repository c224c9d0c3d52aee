"""The entries of Warband's content: perks, relics, clans with their bonds, and rivals."""

from collections.abc import Iterable
from typing import Annotated, Self

from pydantic import Field, model_validator

from core.battle.model.board import MOST_ROWS
from core.battle.model.catalogue import UnitType
from core.battle.model.effect import Effect
from core.battle.model.unit_type import units_named_by
from core.battle.model.upgrade import Upgrade
from core.store.forms import NO_FLAG, Form, Label, Name

CHOICES = 3  # perks, relics or second clans to pick from
MOST_OFFERS = 5
GROUPS = ("all", "melee", "ranged")
DRAGGING = ("heal", "shield", "push", "pull", "stun", "summon")

Names = tuple[str, ...]
Amount = Annotated[int, Field(ge=0, le=1000), NO_FLAG]
Positive = Annotated[int, Field(ge=1, le=1000), NO_FLAG]
Lanes = Annotated[int, Field(ge=1, le=MOST_ROWS), NO_FLAG]


class Gift(Form):
    """What perks, relics and bonds share: an upgrade, and the unit ids or GROUPS that it is for."""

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
        return is_among(unit, self.units)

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


class Bond(Gift):
    """A rule for a clan's units, once an army has so many `members` of it."""

    upgrade: Upgrade
    members: Annotated[Positive, Field(le=20)]


class Clan(Form):
    """Units that are offered together. Its `captain` is a unit that no shop sells."""

    id: Name
    name: Label
    about: Label = ""
    captain: Name
    units: tuple[Name, ...] = Field(min_length=1, fail_fast=True)
    bonds: tuple[Bond, ...] = Field(default=(), max_length=3, fail_fast=True)

    def next_bond(self, members: int) -> Bond | None:
        ahead = [bond for bond in self.bonds if bond.members > members]
        return min(ahead, key=lambda bond: bond.members, default=None)


class Rival(Form):
    """A computer player. `battles` is how many it may simulate in a round."""

    level: Name
    name: Label
    emoji: Label
    letters: Label
    about: Label
    battles: Amount
    schooled: bool = False  # It follows rules of thumb, and does not take a price for the worth.
    likes: tuple[Name, ...] = ()  # units
    prizes: tuple[Name, ...] = ()  # perks and relics that it would rather take
    clans: tuple[Name, ...] = ()  # Its favourites, whose captains it leads on the menu.
    gloats: tuple[Label, ...] = ()  # what it says after a fight that it won
    grumbles: tuple[Label, ...] = ()


def is_among(unit: UnitType, names: Iterable[str]) -> bool:
    return any(name in ("all", unit.id, unit.attack and unit.attack.type) for name in names)
