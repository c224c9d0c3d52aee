"""Statuses: how each begins, merges with one of its kind, ends, and is shown."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from core.battle.engine import events
from core.battle.engine.fighter import GONE, Unit
from core.battle.engine.speed import set_attack_rate, set_pace
from core.battle.model.effect import Stat

if TYPE_CHECKING:
    from core.battle.engine.field import Field


class Shown(NamedTuple):
    """A status for a screen. `name` is stun, slow, poison, shield, or a boost's stat."""

    name: str
    amount: float
    until: int | None


class Dose(NamedTuple):
    """Each dose of poison runs by itself."""

    unit: Unit
    source: Unit
    amount: int
    every: int
    until: int


def statuses_of(unit: Unit, tick: int) -> list[Shown]:
    """What is on a unit, the most pressing first. Boosts and auras are summed by stat."""
    shown = []
    if unit.stunned_until > tick:
        shown.append(Shown("stun", 0, unit.stunned_until))
    if unit.chilled_until > tick:
        shown.append(Shown("slow", unit.chill, unit.chilled_until))
    if unit.poisoned_until > tick:
        shown.append(Shown("poison", 0, unit.poisoned_until))
    speed = 0 if unit.kind.rooted else unit.bonus + unit.boosts.get("speed", 0)
    amounts = {"shield": unit.shield, **unit.boosts, "speed": speed}
    return shown + [Shown(name, amount, None) for name, amount in amounts.items() if amount]


def stun(field: Field, unit: Unit, ticks: int, source: Unit) -> None:
    """Two stuns merge into the later end."""
    unit.stunned_until = until = max(unit.stunned_until, field.tick + ticks)
    if unit.kind.powers:
        field.wake(until)
    field.tell(events.Stun(field.tick, source.who, unit.who, unit.at, until))


def slow(field: Field, unit: Unit, percent: int, ticks: int, source: Unit) -> None:
    """Two slows merge into the later end and the lower share."""
    until = field.tick + ticks
    if field.slows_merge:
        percent, until = min(percent, unit.chill), max(until, unit.chilled_until)
    unit.chill, unit.chilled_until = percent, until
    _plan_end(field, unit, "slow", percent, until)
    set_pace(field, unit)
    if field.events is not None:
        field.tell(events.Frost(field.tick, source.who, unit.who, unit.at, until))


def poison(field: Field, unit: Unit, amount: int, every: int, ticks: int, source: Unit) -> None:
    until = field.tick + ticks
    unit.poisoned_until = max(unit.poisoned_until, until)
    _plan_dose(field, Dose(unit, source, amount, every, until))
    field.tell(events.Poison(field.tick, source.who, unit.who, unit.at, until))


def take_doses(field: Field, doses: list[Dose]) -> None:
    field.spend(2 * len(doses))
    for dose in doses:
        if dose.unit.step_due != GONE:
            field.hurt(dose.unit, dose.amount, dose.source, "poison")
            _plan_dose(field, dose)


def shield(field: Field, unit: Unit, points: int, source: Unit) -> None:
    """Shields add up, and last until they are lost."""
    unit.shield += points
    field.tell(events.Shield(field.tick, source.who, unit.who, unit.at, points))


def boost(
    field: Field, unit: Unit, stat: Stat, amount: int, ticks: int | None, source: Unit
) -> None:
    """Boosts add up, and each ends in its own time."""
    until = ticks and field.tick + ticks
    if stat == "health":
        unit.hp += amount
        unit.max_hp += amount
    else:
        add_boost(field, unit, stat, amount, field.tick + 1)
    if until:
        _plan_end(field, unit, stat, amount, until)
    field.tell(events.Boost(field.tick, source.who, unit.who, unit.at, stat, amount, until))


def add_boost(field: Field, unit: Unit, stat: str, amount: int, next_declare: int) -> None:
    unit.boosts = {**unit.boosts, stat: unit.boosts.get(stat, 0) + amount}
    if stat == "speed":
        set_pace(field, unit)
    elif stat == "attack_rate":
        set_attack_rate(field, unit, next_declare)


def end_statuses(field: Field, endings: list[tuple[Unit, str, int]]) -> None:
    """A status is gone as its last tick begins, so `field.tick` is still the one before."""
    now = field.tick + 1
    for unit, name, amount in endings:
        if not unit.hp:
            continue
        if name != "slow":
            add_boost(field, unit, name, -amount, now)
        elif unit.chilled_until == now:
            unit.chill = 100
            set_pace(field, unit)


def clear(field: Field, unit: Unit) -> None:
    """End every status of a unit that is off the board, and forget their timers."""
    unit.chill, unit.max_hp = 100, unit.kind.health
    unit.chilled_until = unit.stunned_until = unit.poisoned_until = unit.shield = unit.bonus = 0
    unit.boosts, unit.auras, unit.slowed = {}, frozenset(), False
    for endings in field.endings.values():
        field.spend(1 + len(endings) // 8)
        endings[:] = [ending for ending in endings if ending[0] is not unit]
    for doses in field.doses.values():
        field.spend(1 + len(doses) // 8)
        doses[:] = [dose for dose in doses if dose.unit is not unit]


def _plan_dose(field: Field, dose: Dose) -> None:
    if (tick := field.tick + dose.every) <= dose.until:
        field.landing_at(tick)
        field.doses.setdefault(tick, []).append(dose)


def _plan_end(field: Field, unit: Unit, name: str, amount: int, until: int) -> None:
    field.endings.setdefault(until, []).append((unit, name, amount))
    field.wake(until)
