"""What a fight holds in store, and what it held before a death."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.descent.commands import Act
from core.descent.fights.fray import Foe, Fray
from core.descent.fights.verbs import after, is_bump, options
from core.dungeon.model.commands import MOVES, WAIT
from core.grid import Tile, distance

_NEAR = 12  # steps
_SPARED_FOR, _MOST_TRIES = 3, 4000


class Escape(NamedTuple):
    """The last moment at which another move would have left the player alive."""

    tick: int
    command: str


def marked(fray: Fray) -> dict[Tile, int]:
    """What the marks would do to the player on each tile."""
    damage = Counter[Tile]()
    for threat in fray.threats():
        tiles = sorted(threat.tiles & fray.ground.open)
        damage.update(dict.fromkeys(tiles, 0 if fray.spares_player(threat) else threat.damage))
    return damage


def harms(fray: Fray) -> dict[Act, int]:
    """What each step, or waiting, would cost in this tick."""
    acts: list[Act] = [*MOVES.values(), WAIT]
    return {act: after(fray, act).harm for act in acts}


def menaces(fray: Fray) -> list[Foe]:
    """Those that are awake and can get at the player, the nearest first."""
    awake = [foe for foe in fray.foes if not foe.asleep and foe.is_hostile]
    steps = fray.ground.steps_to(fray.at) if awake else {}

    def can_hurt(foe: Foe) -> bool:
        heavy, gap = foe.breed.heavy, distance(foe.at, fray.at)
        return steps.get(foe.at, _NEAR + 1) <= _NEAR or bool(heavy and gap <= heavy.reach + 1)

    return sorted(filter(can_hurt, awake), key=lambda foe: distance(foe.at, fray.at))


def escape(moments: Sequence[Fray]) -> Escape | None:
    """`moments` are those before each of the last moves. It must outlive the death a while."""
    for fray in reversed(moments):
        ticks = moments[-1].tick + 1 + _SPARED_FOR - fray.tick
        if act := _way_out(fray, ticks, iter(range(_MOST_TRIES, 0, -1))):
            return Escape(fray.tick, str(act))
    return None


def _way_out(fray: Fray, ticks: int, tries: Iterator[int]) -> Act | None:
    """The first of some moves that live through so many ticks."""
    acts = [act for act in options(fray) if not is_bump(fray, act) and next(tries, 0)]
    for later, act in sorted(((after(fray, a), a) for a in acts), key=lambda each: each[0].harm):
        if later.health > 0 and (ticks == 1 or _way_out(later, ticks - 1, tries)):
            return act
    return None
