"""Effects that hold for as long as their target is near their owner."""

from core.battle.engine.effects.targets import searched_tiles
from core.battle.engine.field import Field
from core.battle.engine.statuses import add_boost
from core.battle.model.board import BIT


def update_auras(field: Field, next_declare: int) -> None:
    """Call after units have moved, come or gone. Auras of equal stat and amount count once."""
    standing = field.standing()
    covered: dict[tuple[str, int], int] = {}
    for owner in standing:
        for _, effect in owner.kind.effects.get("aura", ()):
            aura = str(effect.stat), effect.amount or 0
            covered[aura] = covered.get(aura, 0) | searched_tiles(field, effect, owner, owner.tile)
            field.work += 1
    field.spend(len(standing) * (2 + len(covered)) // 8)
    for unit in standing:
        if not (covered or unit.auras):
            continue
        bit = BIT[unit.tile]
        auras = frozenset([aura for aura, tiles in covered.items() if tiles & bit])
        if auras != unit.auras:
            for stat, amount in sorted(auras ^ unit.auras):
                change = amount if (stat, amount) in auras else -amount
                add_boost(field, unit, stat, change, next_declare)
            field.spend(3 * len(auras ^ unit.auras))
            unit.auras = auras
