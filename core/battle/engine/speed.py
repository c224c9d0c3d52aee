"""How fast a unit steps and attacks, kept up to date as the board and its statuses change."""

from __future__ import annotations

from typing import TYPE_CHECKING

from core.battle.engine.fighter import GONE, READY, Army, Unit
from core.battle.model.board import BIT
from core.battle.numbers import SPEED_TICKS, whole_ticks

if TYPE_CHECKING:
    from core.battle.engine.field import Field

SLOWEST_RATE = 10  # percent of its usual attack rate


def set_pace(field: Field, unit: Unit) -> None:
    """Work out its speed anew: its own pace, then auras and boosts, then frost."""
    kind = unit.kind
    if kind.rooted:
        return
    speed, ticks = kind.slowed_pace if unit.slowed else kind.pace
    if bonus := unit.bonus + unit.boosts.get("speed", 0):
        speed = speed + bonus if bonus > 0 else max(speed + bonus, min(speed, 1))
        ticks = whole_ticks(SPEED_TICKS / speed)
    if unit.chill != 100:
        speed, ticks = speed * unit.chill / 100, whole_ticks(ticks * 100 / unit.chill)
    unit.speed, unit.step_ticks = speed, ticks
    if unit.step_due == READY:
        field.release(unit)
    due = unit.last_step + ticks
    field.plan_step(unit, due if due > field.tick else field.tick + 1)


def set_attack_rate(field: Field, unit: Unit, next_declare: int) -> None:
    """Work out its attack period anew. It counts from the last attack."""
    if not unit.kind.attack_ticks or unit.attack_due == GONE:
        return
    rate = max(100 + unit.haste + unit.boosts.get("attack_rate", 0), SLOWEST_RATE)
    unit.attack_ticks = whole_ticks(unit.kind.attack_ticks * 100 / rate)
    due = unit.last_attack + unit.attack_ticks
    if unit.attack_due != READY:
        field.plan_attack(unit, max(due, next_declare))
    elif due > next_declare:
        field.idle.remove(unit)
        field.plan_attack(unit, due)


def update_speeds(field: Field, changed: int) -> None:
    """Call after units have entered or left these tiles."""
    for unit in field.wary:
        if (not unit.kind.wary_of[unit.tile] & unit.foes.mask) is unit.slowed:
            unit.slowed = not unit.slowed
            set_pace(field, unit)
    if field.player.inspired and changed & field.player.inspired:
        _inspire(field, field.player, changed)
    if field.opponent.inspired and changed & field.opponent.inspired:
        _inspire(field, field.opponent, changed)


def _inspire(field: Field, army: Army, changed: int) -> None:
    """Give each unit on a changed tile the bonus of the strongest Bard near it."""
    if changed & army.leader_tiles:
        changed |= _move_auras(army)
    changed &= army.mask
    while changed:
        tile = changed.bit_length() - 1
        changed ^= BIT[tile]
        bonus = 0.0
        for strength, cover in army.auras:
            if cover & BIT[tile] and strength > bonus:
                bonus = strength
        unit = field.grid[tile]
        if unit is not None and unit.bonus != bonus:
            unit.bonus = bonus
            set_pace(field, unit)


def _move_auras(army: Army) -> int:
    """Returns the tiles that may have come into an aura, or left one."""
    before, auras, tiles, covered = army.auras, [], 0, 0
    for leader in army.leaders:
        assert leader.kind.aura is not None
        strength, reach = leader.kind.aura
        auras.append((strength, reach[leader.tile]))
        tiles |= BIT[leader.tile]
        covered |= reach[leader.tile]
    alone = len(auras) == len(before) == 1 and auras[0][0] == before[0][0]
    changed = covered ^ before[0][1] if alone else covered | army.inspired
    army.auras, army.leader_tiles, army.inspired = auras, tiles, covered | tiles
    return changed
