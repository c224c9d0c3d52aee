"""Values at which a number suddenly counts for more: one blow fewer to kill, one more survived."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from core.batch import never
from core.battle.engine.field import Field
from core.battle.lab.edits import changed
from core.battle.model.board import tile_at, whole_board
from core.battle.model.catalogue import Units
from core.battle.model.effect import Effect
from core.battle.model.named_abilities import Explode
from core.battle.model.profiles import Profile, profile
from core.battle.model.unit_type import UnitType
from core.chance import Chance

MOST_BLOWS = 3  # Beyond that, one more or fewer is no sudden change.

Feat = Literal["kills", "blasts", "survives", "outranges", "outruns"]


class Fact(NamedTuple):
    """Such as: it kills the rival in this many blows, or fewer."""

    feat: Feat
    blows: int
    rival: str


class Breakpoint(NamedTuple):
    value: float
    gained: list[Fact]
    lost: list[Fact]
    shoots: bool  # Its blows are shots.


def breakpoints(units: Units, unit: str, path: str, values: list[float]) -> Iterator[Breakpoint]:
    """Those after the first of these rising values, up to the last. Each is the exact whole
    number, found by halving, even if it lies between two of them.
    """
    shoots = bool(units.kinds[unit].shot_speed)

    def facts(value: float) -> set[Fact]:
        return set(_facts(changed(units.by_id[unit], {path: value}), units))

    def search(low: float, below: set[Fact], high: float, above: set[Fact]) -> Iterator[Breakpoint]:
        middle = int(low + high) // 2
        if below == above:
            return
        if low < middle < high:
            between = facts(middle)
            yield from search(low, below, middle, between)
            yield from search(middle, between, high, above)
        else:
            yield Breakpoint(high, sorted(above - below), sorted(below - above), shoots)

    known = [(value, facts(value)) for value in values]
    for one, other in pairwise(known):
        yield from search(*one, *other)


def _facts(unit: UnitType, units: Units) -> Iterator[Fact]:
    kind = profile(unit, 1, units.kind)
    bursts = [each.damage for each in unit.abilities if isinstance(each, Explode)]
    bursts += (e.amount or 0 for e in unit.abilities if isinstance(e, Effect) and e.do == "damage")
    for name in units.placeable:
        rival, its_attack = units.kinds[name], units.by_id[name].attack
        dealt, taken = _blow(kind, rival), _blow(rival, kind)
        for blows in range(1, MOST_BLOWS + 1):
            if dealt * blows >= rival.health:
                yield Fact("kills", blows, name)
            if 0 < taken * blows < kind.health:
                yield Fact("survives", blows, name)
        if max(bursts, default=0) >= rival.health:
            yield Fact("blasts", 1, name)
        if name != unit.id and kind.pace[0] > rival.pace[0]:
            yield Fact("outruns", 0, name)
        if unit.attack and its_attack and 1 < its_attack.reach < unit.attack.reach:
            yield Fact("outranges", 0, name)


def _blow(attacker: Profile, target: Profile) -> int:
    """The damage of a first attack: a blow from the next tile, or a shot from two away."""
    field = Field(whole_board(1), Chance(0), never)
    one = field.enlist(attacker, field.player, tile_at(1, 1))
    other = field.enlist(target, field.opponent, tile_at(3 if attacker.shot_speed else 2, 1))
    damage = next(
        (amount for holds, amount in attacker.rules if holds(one, other)), attacker.damage
    )
    for soften in target.softens:
        damage = soften(damage, other, one)
    return damage
