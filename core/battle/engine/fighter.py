"""Units, armies and attacks as a running battle holds them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from operator import attrgetter

from core.battle.abilities import Ability
from core.battle.engine.events import Who
from core.battle.model.board import BIT, STRIDE, TILES, Reach, Side, columns_ahead, spot
from core.battle.model.profiles import Profile
from core.battle.numbers import NEVER

# These stand in place of a due tick.
READY = 0  # The wait is over, but something else holds the unit up.
GONE = -1  # It has left the board.


@dataclass(slots=True, eq=False, repr=False)
class Army:
    side: Side
    foes: "Army" = field(init=False)
    ahead: int = field(init=False)
    tie_order: tuple[int, ...] = field(init=False)
    tie_ranks: tuple[int, ...] = field(init=False)  # by tile: further ahead, then the upper row
    front: Reach = field(init=False)
    strides: Reach = field(init=False)  # each tile, with the one ahead of it
    units: list["Unit"] = field(default_factory=list)
    mask: int = 0
    mask_before: int = 0  # as the Move phase began
    watched: int = 0  # all tiles in reach of its idle units, and maybe some more
    bystanders: list["Unit"] = field(default_factory=list)  # in overtime: they let allies pass
    leaders: list["Unit"] = field(default_factory=list)  # those with an aura of the Bard's kind
    leader_tiles: int = 0  # where they stood when `auras` was worked out
    auras: list[tuple[float, int]] = field(default_factory=list)  # their bonus, and where it holds
    inspired: int = 0  # all those tiles together

    def __post_init__(self) -> None:
        self.ahead, self.front = self.side.ahead, columns_ahead(self.side)
        self.tie_order = self.ahead, -STRIDE, STRIDE, -self.ahead
        self.tie_ranks, self.strides = _tie_ranks(self.ahead), _strides(self.ahead)


@cache
def _strides(ahead: int) -> Reach:
    return tuple(bit | (bit << 1 if ahead > 0 else bit >> 1) for bit in BIT)


@cache
def _tie_ranks(ahead: int) -> tuple[int, ...]:
    return tuple(tile - ahead * (tile % STRIDE) * TILES for tile in range(TILES))


@dataclass(slots=True, eq=False, repr=False)
class Unit:
    """Its mappings are replaced and never changed, so that copies of a battle can share them."""

    number: int
    who: Who
    kind: Profile
    army: Army
    foes: Army
    tile: int
    hp: int
    max_hp: int
    speed: float
    step_ticks: int
    attack_ticks: int
    reach: Reach
    arrived: int
    last_step: int
    summoner: "Unit | None"

    step_due: int = READY
    attack_due: int = READY
    burn_due: int = 0
    last_attack: int = -NEVER
    last_turn: tuple[int, int] = (0, 0)  # its latest change of lane: the tick, and which way
    killer: "Unit | None" = None

    slowed: bool = False  # by an enemy nearby
    bonus: float = 0.0  # speed from a Bard
    haste: int = 0  # percent of attack rate from kills
    chill: int = 100  # percent of its speed
    chilled_until: int = 0
    stunned_until: int = 0
    poisoned_until: int = 0
    safe_in: int = -1  # Nothing harms it in the tick of its summoning or revival.
    shield: int = 0
    boosts: Mapping[str, int] = field(default_factory=dict)  # the sums by stat, with auras
    auras: frozenset[tuple[str, int]] = frozenset()  # the (stat, amount) of those that it is in

    blocked_since: int = 0
    blocked_ticks: int = 0
    minions: int = 0
    is_minion: bool = False  # It counts towards its summoner's `most`.
    counts: Mapping[str | int, int] = field(default_factory=dict)  # uses, by ability or effect
    powers_due: Mapping[str, int | None] = field(default_factory=dict)  # None once it is spent

    @property
    def at(self) -> tuple[int, int]:
        return spot(self.tile)

    def count(self, ability: Ability) -> int:
        """Counts one more use of an ability, and gives the total."""
        return self.count_use(ability.type)

    def count_use(self, key: str | int) -> int:
        total = self.counts.get(key, 0) + 1
        self.counts = {**self.counts, key: total}
        return total

    def copy_into(self, army: Army) -> "Unit":
        """A copy that serves in `army`. Its summoner and killer are still the originals."""
        copy = Unit(*_UNIT_FIELDS(self))
        copy.army, copy.foes = army, army.foes
        return copy


_UNIT_FIELDS = attrgetter(*(each.name for each in fields(Unit)))


@dataclass(slots=True)
class Blow:
    """An attack on its way to a tile. A melee blow arrives in the tick in which it is declared."""

    attacker: Unit
    start: int
    tile: int
    damage: int
    special: bool = False
