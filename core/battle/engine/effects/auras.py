"""Effects that hold for as long as their target is near their owner."""

from core.battle.engine.effects.targets import searched_tiles
from core.battle.engine.field import Field
from core.battle.engine.statuses import add_boost
from core.battle.model.board import BIT, tiles_in


def update_auras(field: Field, changed: int, next_declare: int) -> None:
    """Call after units have entered or left these tiles. Equal auras count once."""
    covered: dict[tuple[str, int], int] = {}
    for owner in field.aura_owners:
        for aura, effect in owner.kind.auras:
            covered[aura] = covered.get(aura, 0) | searched_tiles(field, effect, owner, owner.tile)
            field.work += 2
    before, field.covered, in_doubt = field.covered, covered, 0
    for aura in before | covered:
        old, new = before.get(aura, 0), covered.get(aura, 0)
        if old != new or new & changed:
            in_doubt |= old ^ new | changed
    if not in_doubt:
        return
    units = [*map(field.occupant, tiles_in(in_doubt & field.taken()))]
    field.spend(len(units) * (2 + len(covered)) // 4)
    if len(units) > 1:
        units.sort(key=field.standing().index)
    for unit in units:
        bit = BIT[unit.tile]
        auras = frozenset([aura for aura, tiles in covered.items() if tiles & bit])
        if auras != unit.auras:
            for stat, amount in sorted(auras ^ unit.auras):
                change = amount if (stat, amount) in auras else -amount
                add_boost(field, unit, stat, change, next_declare)
            field.spend(3 * len(auras ^ unit.auras))
            unit.auras = auras
