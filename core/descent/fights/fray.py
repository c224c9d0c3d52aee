"""All of a fight at one moment. It is small, since a search copies it for every move."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields
from enum import Enum, auto
from operator import attrgetter
from typing import NamedTuple

from core.descent.fights.forms import Breed, Fighting
from core.descent.fights.ground import Ground, Tiles, square
from core.grid import Tile, around, distance, flood

BOMB = "bomb"  # in place of a creature's id, for the player's own
_EARSHOT = 3


class Did(Enum):
    HURT = auto()
    """The player was. The rest befall a creature."""
    HIT = auto()
    KILLED = auto()
    WOKE = auto()
    SHOVED = auto()
    STUNNED = auto()
    CAME = auto()
    BRIBED = auto()
    MISSED = auto()
    BLAST = auto()


class Deed(NamedTuple):
    did: Did
    kind: str
    at: Tile
    amount: int = 0
    means: str = ""
    """Such as "arrow", or the name of a heavy attack."""
    id: int = 0
    ally: bool = False


class Threat(NamedTuple):
    """What lands at the end of the player's next move."""

    tiles: Tiles
    damage: int
    kind: str
    by: "Foe | None" = None
    """None for a blast."""


@dataclass(slots=True, eq=False)
class Foe:
    id: int
    kind: str
    breed: Breed
    at: Tile
    health: int
    asleep: bool = False
    guard: bool = False
    """It wakes as soon as it sees the player."""
    ally: bool = False
    stunned: int = 0
    """This and the next two count the ticks that are left."""
    held: int = 0
    rest: int = 0
    aim: Tile = (0, 0)
    marks: Tiles = frozenset()
    busy: bool = field(default=False, init=False)
    """It does no more in this tick."""

    def copy(self) -> "Foe":
        return Foe(*_OF_A_FOE(self))

    def hold(self, ticks: int) -> None:
        self.held = 0 if self.breed.massive else max(self.held, ticks)

    @property
    def is_hostile(self) -> bool:
        return not (self.ally or self.breed.is_inert)

    @property
    def hears(self) -> bool:
        """Whether a noise would wake it."""
        return self.asleep and not self.breed.massive

    @property
    def is_off_guard(self) -> bool:
        return self.asleep or self.stunned > 0


class Terms(NamedTuple):
    """What no move of a fight changes."""

    rules: Fighting
    breeds: Mapping[str, Breed]
    light: int
    wakes_within: int
    bribe_range: int
    full_health: int
    blow: int
    has_bow: bool
    has_shield: bool


@dataclass(slots=True, eq=False)
class Fray:
    terms: Terms
    ground: Ground
    at: Tile
    health: int
    foes: list[Foe]
    arrows: int = 0
    bombs: int = 0
    potions: int = 0
    treasure: int = 0
    bribes: int = 0
    """How many were paid in this run."""
    winded: int = 0
    """Ticks until the next bash."""
    held: int = 0
    fuses: tuple[Threat, ...] = ()
    tick: int = 0
    born: int = 0
    deeds: list[Deed] = field(default_factory=list, init=False)
    """What the last move led to."""

    def copy(self) -> "Fray":
        twin = Fray(*_OF_A_FRAY(self))
        twin.foes = [foe.copy() for foe in self.foes]
        return twin

    @property
    def price(self) -> int:
        """Of the next bribe."""
        return 1 + self.bribes * self.terms.rules.bribe_step

    @property
    def harm(self) -> int:
        """What the last move cost the player."""
        return sum(deed.amount for deed in self.deeds if deed.did is Did.HURT)

    def threats(self) -> Iterator[Threat]:
        yield from self.fuses
        for foe in self.foes:
            if foe.marks and foe.breed.heavy:
                yield Threat(foe.marks, foe.breed.heavy.damage, foe.kind, foe)

    def spares_player(self, threat: Threat) -> bool:
        return not threat.by and self.terms.rules.blast_proof

    def would_strike(self, foe: Foe) -> bool:
        """Whether its light attack would land, were the player to stand still."""
        return foe.is_hostile and not foe.is_off_guard and self.is_in_reach(foe, self.at)

    def is_in_reach(self, foe: Foe, was: Tile) -> bool:
        """Of its light attack. The player `was` on a tile before their move."""
        dx, dy = self.at[0] - foe.at[0], self.at[1] - foe.at[1]
        gap = abs(dx) + abs(dy)
        if not foe.breed.damage or gap > foe.breed.reach or (dx and dy):
            return False
        if gap == 1:
            return True
        # From afar it strikes only one who could see it before their move.
        in_line = self.at in self.ground.ray(foe.at, (dx, dy), gap)
        return in_line and self.ground.sees(was, foe.at, self.terms.light)

    def foe_at(self, at: Tile) -> Foe | None:
        for foe in self.foes:
            if foe.at == at:
                return foe
        return None

    def is_free(self, at: Tile) -> bool:
        return at in self.ground.open and at != self.at and not self.foe_at(at)

    def tell(self, did: Did, foe: Foe, amount: int = 0, means: str = "") -> None:
        self.deeds.append(Deed(did, foe.kind, foe.at, amount, means, foe.id, foe.ally))

    def add(self, kind: str, near: Tile) -> Foe | None:
        """On the nearest free tile, if there is one within three steps."""

        def onward(at: Tile) -> list[Tile]:
            return [to for to in around(at) if to in self.ground.open and distance(to, near) <= 3]

        at = near if self.is_free(near) else next(filter(self.is_free, flood([near], onward)), None)
        if not at:
            return None
        self.born += 1
        breed = self.terms.breeds[kind]
        self.foes.append(foe := Foe(self.born, kind, breed, at, breed.health))
        foe.busy = True
        return foe

    def put(self, foe: Foe, at: Tile) -> None:
        foe.at = at
        if at in self.ground.water:
            foe.hold(2)

    def light_fuse(self, at: Tile, damage: int, kind: str) -> None:
        self.fuses += (Threat(square(at), damage, kind),)

    def hurt_player(self, damage: int, kind: str, means: str = "", by: Foe | None = None) -> None:
        if self.health > 0:
            self.deeds.append(Deed(Did.HURT, kind, self.at, damage, means, by.id if by else 0))
            self.health -= damage

    def hurt(self, foe: Foe, damage: int, means: str) -> None:
        if foe.health <= 0:
            return
        cuts = means in ("blow", "arrow")
        if cuts and not foe.is_off_guard:
            damage = max(0, damage - foe.breed.armour)
        foe.health -= damage
        self.tell(Did.HIT if foe.health > 0 else Did.KILLED, foe, damage, means)
        if not (means == "blow" and foe.asleep and foe.health <= 0):  # That one makes no sound.
            self.rouse(foe)
        if foe.health > 0:
            return
        self.foes.remove(foe)
        if self.terms.rules.kills_ready_bash:
            self.winded = 0
        if foe.breed.bursts:
            self.light_fuse(foe.at, foe.breed.bursts, foe.kind)
        heads = self.terms.rules.heads
        next_head = heads[heads.index(foe.kind) + 1 :][:1] if foe.kind in heads else ()
        for kind in next_head or (foe.breed.splits if cuts else ()):
            if young := self.add(kind, foe.at):
                young.ally = foe.ally
                self.tell(Did.CAME, young, means="split")

    def stun(self, foe: Foe, ticks: int) -> None:
        if ticks > foe.stunned and foe.health > 0 and not foe.breed.massive:
            foe.stunned, foe.marks = ticks, frozenset()
            self.tell(Did.STUNNED, foe)

    def rouse(self, foe: Foe) -> None:
        """It wakes, and so does its group. Waking takes their tick."""
        if foe.breed.is_inert:
            return
        if foe.asleep and foe.health > 0:
            foe.asleep, foe.busy = False, True
            self.tell(Did.WOKE, foe)
        for other in self.foes:
            if other.hears and other.health > 0 and distance(other.at, foe.at) <= _EARSHOT:
                self.rouse(other)


# A copy leaves out the fields that hold for one tick only.
_OF_A_FOE, _OF_A_FRAY = (attrgetter(*(f.name for f in fields(of) if f.init)) for of in (Foe, Fray))
