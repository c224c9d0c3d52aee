"""Keeping speeds up to date as the board changes and frost melts."""

from core.battle.engine.field import Field
from core.battle.engine.fighter import Army, Unit
from core.battle.model.board import BIT, tiles_in, within


def update_speeds(field: Field) -> int:
    """Call after units have moved, come or gone. Returns the tiles that changed."""
    changed, field.changed = field.changed, 0
    for unit in field.wary:
        if (unit.kind.wary_of[unit.tile] & unit.foes.mask != 0) != unit.slowed:
            unit.slowed = not unit.slowed
            field.set_pace(unit)
    if field.player.leader_tiles:
        _inspire(field, field.player, changed)
    if field.opponent.leader_tiles:
        _inspire(field, field.opponent, changed)
    return changed


def thaw(field: Field, units: list[Unit]) -> None:
    """Frost is gone as a tick begins, so this runs while `field.tick` is still the one before."""
    for unit in units:
        if unit.hp and unit.chilled_until == field.tick + 1:
            unit.chill = 100
            field.set_pace(unit)


def _inspire(field: Field, army: Army, changed: int) -> None:
    if changed & army.leader_tiles:
        before, auras = dict(army.auras), dict[float, int]()
        army.leader_tiles = 0
        for leader in army.leaders:
            aura = leader.kind.aura
            assert aura is not None
            cover = within(aura.range_manhattan)[leader.tile]
            auras[aura.speed_bonus] = auras.get(aura.speed_bonus, 0) | cover
            army.leader_tiles |= BIT[leader.tile]
        for bonus in before | auras:
            changed |= before.get(bonus, 0) ^ auras.get(bonus, 0)
        army.auras = sorted(auras.items())
    for tile in tiles_in(changed & army.mask):
        bonus = 0.0
        for strength, cover in army.auras:
            if cover & BIT[tile]:
                bonus = strength
        unit = field.occupant(tile)
        if unit.bonus != bonus:
            unit.bonus = bonus
            field.set_pace(unit)
