"""The numbers of the game, from `data/dungeon.json`."""

from functools import cache
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from core.dungeon.model.kinds import CREATURES, ITEMS, Kind, Mode
from core.errors import unknown
from core.play.content import Content
from core.store.files import DATA, read_json
from core.store.forms import Form, Number, Whole, check, loose_name


def _among(what: str, kinds: tuple[Kind, ...]) -> AfterValidator:
    def known(kind: Kind) -> Kind:
        if kind not in kinds:
            raise ValueError(unknown(what, kind, kinds))
        return kind

    return AfterValidator(known)


ItemKind = Annotated[Kind, BeforeValidator(loose_name), _among("item", ITEMS)]
CreatureKind = Annotated[Kind, BeforeValidator(loose_name), _among("creature", CREATURES)]
Count = Annotated[Whole, Field(ge=1, le=10_000)]
Reach = Annotated[Whole, Field(ge=1, le=20)]
Amount = Annotated[Number, Field(ge=0.01, le=100_000)]
Share = Annotated[Number, Field(ge=0, le=1)]

# The rules call these by name. A save need not know a creature that was added after it.
_SPAWNED = Kind.SPIDER, Kind.ZOMBIE, Kind.MERCENARY, Kind.ASSASSIN, Kind.HYDRA


class ModeNumbers(Form):
    health: Amount
    enemy_damage: Annotated[Number, Field(ge=0, le=100)]
    zombie_every: Count | None
    hydra_every: Count | None
    invincibility_works: bool


class Species(Form):
    health: Amount
    attack: Amount
    gait: Annotated[Literal["hunts", "wanders", "circles"], BeforeValidator(loose_name)] = "wanders"
    pace: Count = 1
    """It moves once in this many ticks."""
    takes_portals: bool = False
    climbs: bool = False
    """It walks over everything but boulders, and never stops a push."""
    bribable: bool = False
    """It can be bribed or controlled, and hurries towards a battle that it hears."""
    boss: bool = False
    heal_chance: Share = 0
    drops: dict[ItemKind, Share] = Field(default_factory=dict)
    also_wants: ItemKind | None = None
    """What a bribe costs besides the treasure."""


class Gear(Form):
    slot: Literal["weapon", "armour", "shield"]
    uses: Count | None
    """None never wears out."""
    attack: Amount = 1
    boss_attack: Amount | None = None
    defence: Share = 1
    stops_healing: bool = False


class Ingredient(Form):
    of: Annotated[tuple[ItemKind, ...], Field(min_length=1)]
    """Whichever of these comes first in the inventory."""
    count: Count = 1
    kept: bool = False
    """It must be carried, but is not used up."""


class Recipe(Form):
    needs: tuple[Annotated[tuple[Ingredient, ...], Field(min_length=1)], ...]
    """Each need is met by the first of its alternatives that is at hand."""
    barred_by: CreatureKind | None = None


class Later(Form):
    """What the later rules have that no config file sets."""

    spider_range: Annotated[Whole, Field(ge=1, le=100)]
    recipes: dict[ItemKind, Recipe]


class Numbers(Content):
    modes: dict[Annotated[Mode, BeforeValidator(loose_name)], ModeNumbers]
    player_attack: Amount
    player_blow_divisor: Amount
    enemy_blow_divisor: Amount
    creatures: dict[CreatureKind, Species]
    drops: dict[ItemKind, Share]
    """The chance of each item after any win, besides the creature's own drops."""
    gear: dict[ItemKind, Gear]
    recipes: dict[ItemKind, Recipe]
    invisibility_ticks: Count
    invincibility_ticks: Count
    sceptre_ticks: Count
    spider_every: Count | None
    """In ticks. Any interval of None is never."""
    mercenary_every: Count | None
    assassin_chance: Share
    bribe_range: Reach
    battle_range: Reach
    blast_radius: Reach
    path_margin: Annotated[Reach, Field(ge=3)]
    """How many tiles beyond the outermost entities hunters find their way."""
    swamp_factor: Count
    """For a swamp that names no `movement_factor`."""
    rewinds: Annotated[tuple[Count, ...], Field(min_length=1)]
    """How many ticks a time turner can go back."""
    time_portal_ticks: Count
    later: Later

    @model_validator(mode="after")
    def _complete(self) -> Self:
        for name in (*Mode, *_SPAWNED):
            if name not in self.modes and name not in self.creatures:
                raise ValueError(f"the numbers for '{name}' are missing")
        return self


@cache
def standard_numbers() -> Numbers:
    path = DATA / "dungeon.json"
    return check(Numbers, read_json(path), path)
