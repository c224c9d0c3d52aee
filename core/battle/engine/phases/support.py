"""Powers: the jumps of tick 0, and the Support phase."""

from core.battle.abilities import Power
from core.battle.engine.field import Charge, Field
from core.battle.engine.fighter import Unit
from core.battle.model.board import BIT, STRIDE


def open_battle(field: Field) -> None:
    """All choose on the starting board. Whoever is further ahead acts first."""
    plans = [
        (unit, power, tile)
        for unit in field.roll
        for power in unit.kind.powers
        if power.stage == "opening" and (tile := power.choose(field, unit)) is not None
    ]
    plans.sort(key=lambda plan: plan[0].tile % STRIDE * plan[0].foes.ahead)
    for unit, power, tile in plans:
        power.use(field, unit, tile)


def recharge(field: Field, due: list[tuple[Unit, Power]]) -> None:
    """These powers are ready, unless their owner has fallen or overtime has ended them."""
    for unit, power in due:
        if unit.hp and (power.in_overtime or not field.overtime):
            field.charged.append((unit, power, power.tends()))


def support(field: Field) -> int:
    """Survivors heal, and then summon. Within each, all choose before any acts.

    Returns the tiles on which a step may give one of them something to do.
    """
    plans, minded = [], 0
    if len(field.charged) > 1:
        field.work += len(field.charged) // 2
    for charge in field.charged:
        unit, power, tends = charge
        if not tends:
            minded = field.board
        elif not (wounded := field.wounded & unit.army.mask):
            continue
        else:
            minded |= wounded | BIT[unit.tile]
            if not wounded & tends[unit.tile]:
                continue
        if unit.stunned_until <= field.tick and (tile := power.choose(field, unit)) is not None:
            plans.append((charge, tile))
    if plans:
        _use(field, plans)
    return minded


def _use(field: Field, plans: list[tuple[Charge, int]]) -> None:
    field.work += 8 * len(plans)
    field.chance.shuffle(plans)  # A fair draw among those who want one tile.
    # Healers go first. They move nobody, so the summoners' choices stay good.
    plans.sort(key=lambda plan: plan[0][1].stage != "heal")
    for charge, tile in plans:
        unit, power, _ = charge
        field.charged.remove(charge)
        if (ticks := power.use(field, unit, tile)) is not None:
            field.plan_power(unit, power, field.tick + ticks)
        else:
            unit.powers_due = {**unit.powers_due, power.type: None}
