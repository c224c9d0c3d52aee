"""The creatures and the numbers of a fight, as data."""

from typing import Annotated, Literal

from pydantic import Field

from core.dungeon.model.numbers import ItemKind
from core.store.forms import Form, Label, Name, Whole

Small = Annotated[Whole, Field(ge=0, le=99)]
Range = Annotated[Whole, Field(ge=1, le=10)]
Names = Annotated[tuple[Name, ...], Field(max_length=4)]


class Heavy(Form):
    """An attack that marks its tiles, and lands on whoever is there a tick later."""

    name: Annotated[Label, Field(max_length=12)]
    shape: Literal["line", "ring", "spot"]
    damage: Small
    reach: Range = 1
    spread: Annotated[Whole, Field(ge=0, le=3)] = 0
    """Tiles to each side of a spot."""
    rest: Small = 1
    """Ticks between its landing and the next warning."""
    lunges: bool = False
    """The creature runs down its line, and is stunned if it meets only a wall."""
    point_blank: bool = False
    """It lunges even at one who stands beside it."""
    holds: Small = 0
    """Ticks for which those that it hits cannot walk."""


class Breed(Form):
    name: Annotated[Label, Field(min_length=1, max_length=30)]
    health: Annotated[Small, Field(ge=1)]
    about: Label = ""
    """Its habit, and the answer to it."""
    emoji: Annotated[Label, Field(max_length=8)] = ""
    letter: Annotated[str, Field(pattern="^[A-Za-z]?$")] = ""
    damage: Small = 1
    """Of its light attack, which has no warning."""
    reach: Annotated[Whole, Field(ge=1, le=3)] = 1
    pace: Literal["still", "slow", "even", "quick"] = "even"
    heavy: Heavy | None = None
    keeps_off: bool = False
    """It comes no nearer than it must, to aim or to call."""
    armour: Small = 0
    """Taken off blows and arrows, unless it is asleep or stunned."""
    splits: Names = ()
    """What it leaves when a blow or an arrow kills it."""
    bursts: Small = 0
    """The damage of its blast, a tick after its death."""
    calls: Name | None = None
    calls_every: Annotated[Small, Field(ge=2)] = 4
    bribable: bool = False
    massive: bool = False
    """It cannot be shoved, stunned or held, and sleeps through noise."""
    from_floor: Small = 2
    """With 0 it is in no group: only plans, splits and calls bring it."""
    herd: Annotated[Whole, Field(ge=1, le=4)] = 1
    points: Annotated[Whole, Field(ge=0, le=1000)] = 10
    """Its score, and its cost to a group."""

    @property
    def is_inert(self) -> bool:
        return self.pace == "still" and not (self.damage or self.heavy or self.calls)


class Fighting(Form):
    """The rules that kits, boons and tiers change, as "descent.fights.blow" and so on."""

    blow: Small
    blades: dict[ItemKind, Small]
    """The best that is carried adds this to each blow."""
    off_guard: Range
    """Multiplies a blow on one that is asleep or stunned."""
    cleaves: bool = False
    """A blow falls on every enemy in the eight tiles around."""
    thrusts: bool = False
    """A step straight at an enemy who is awake ends in a blow."""
    thorns: Small = 0
    """Damage to each who lands a light attack."""
    dodge_stuns: Small = 0
    """Ticks, for one whose heavy attack misses."""
    arrow: Small
    arrow_holds: Small = 0
    arrows_return: bool = False
    """If they kill."""
    bomb: Small
    throw_range: Range
    blast_proof: bool = False
    blast_stuns: Small = 0
    slam: Small
    """Damage to each party, when one is shoved into something."""
    stun: Range
    bash_every: Range
    staggers: bool = False
    """A bash slams one that is massive where it stands, and wipes out its marks."""
    kills_ready_bash: bool = False
    boulder: Small
    potion: Small
    heals_per_kill: Small = 0
    """If it was by a blow, on one that was off its guard."""
    bribe_step: Small = 1
    """How much more each bribe costs than the last."""
    friendly_fire: bool = True
    hunters: Annotated[Names, Field(min_length=1)]
    escort: Names = ()
    """Those who join every group."""
    heads: Annotated[Names, Field(min_length=1)]
    """The boss is each of these in turn."""
