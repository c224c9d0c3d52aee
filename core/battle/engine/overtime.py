"""The Move phase in overtime: by the shortest free path to a tile from which to attack."""

from heapq import heapify, heappop, heappush

from core.battle.engine import events
from core.battle.engine.field import Field
from core.battle.engine.fighter import READY, Unit
from core.battle.model.board import BIT, STRIDE, spot, within

_RANKS = 1 << 40


def begin_overtime(field: Field) -> None:
    field.overtime = True
    field.last_progress = field.tick
    field.look_again()  # Some now reach behind them.
    for unit in field.standing():
        unit.reach = unit.kind.hunting_reach
        if not (unit.kind.hunts or unit.kind.rooted):
            field.bystanders.append(unit)
        if unit.kind.is_bomb:
            field.bombs.append(unit)
        field.retry_step(unit)


def hunt(field: Field, due: list[Unit]) -> None:
    """Ready hunters step one at a time, in an order drawn for this tick.

    Each draws a rank. One that is held up draws its rank only if a step may have freed it, which
    gives the same odds as shuffling everyone.
    """
    now, queue = field.tick, []
    for unit in due:
        if unit.step_due != now or not unit.kind.hunts:
            continue
        if unit.stunned_until > now:
            field.plan_step(unit, unit.stunned_until)
        else:
            unit.step_due = READY
            queue.append((field.chance.below(_RANKS), unit.number, unit))
    heapify(queue)
    ranked = {unit for _, _, unit in queue}
    while queue:
        rank, _, unit = heappop(queue)
        start, goal = unit.tile, _first_step(field, unit)
        if goal is None:
            continue
        field.held.pop(unit, None)
        if field.events is not None:
            field.tell(events.Step(now, unit.who, spot(start), spot(goal)))
        if ally := field.grid[goal]:
            _swap(field, unit, ally)
        else:
            field.move(unit, goal)
        unit.last_step = field.last_progress = now
        field.plan_step(unit, now + unit.step_ticks)
        both = BIT[start] | BIT[goal]
        for other, watched in field.held.items():
            if watched & both and other not in ranked and other.stunned_until <= now:
                ranked.add(other)
                if (its_rank := field.chance.below(_RANKS)) > rank:
                    heappush(queue, (its_rank, other.number, other))


def free_the_hunters(field: Field, changed: int) -> None:
    """Those to whom this tick's changes have opened a path step in the next."""
    for unit in [unit for unit, watched in field.held.items() if watched & changed]:
        if _first_step(field, unit) is not None:
            del field.held[unit]
            field.plan_step(unit, field.tick + 1)


def set_off_bombs(field: Field) -> bool:
    """In overtime, a unit that can only explode does so next to an enemy. True if any does."""
    for unit in field.bombs:
        if unit.hp and within(1)[unit.tile] & unit.foes.mask:
            field.dying.append(unit)
    return bool(field.dying)


def _swap(field: Field, unit: Unit, ally: Unit) -> None:
    field.tell(events.Step(field.tick, ally.who, ally.at, unit.at))
    both = BIT[unit.tile] | BIT[ally.tile]
    if field.wounded & both not in (0, both):
        field.wounded ^= both
    field.changed |= both
    unit.tile, ally.tile = ally.tile, unit.tile
    field.grid[unit.tile], field.grid[ally.tile] = unit, ally


def _first_step(field: Field, unit: Unit) -> int | None:
    """None if it can attack from where it stands, or has no path: then it is held."""
    tile, reach = unit.tile, unit.reach
    if targets := reach[tile] & unit.foes.mask:
        field.held[unit] = targets
        return None
    open_tiles = field.free()
    for other in field.bystanders:
        if other.hp and other.army is unit.army:
            open_tiles |= BIT[other.tile]
    beside = within(1)[tile]
    if not (exits := beside & open_tiles):
        field.held[unit] = beside
        return None

    # Rings grow outwards from all the tiles to attack from, until one touches the hunter.
    ring = 0
    field.work += 6
    for enemy in unit.foes.units:
        ring |= reach[enemy.tile]
    ring &= open_tiles
    while ring:
        if first := ring & exits:
            for offset in unit.army.tie_order:
                if first & BIT[tile + offset]:
                    return tile + offset
        open_tiles ^= ring
        ring = (ring << 1 | ring >> 1 | ring << STRIDE | ring >> STRIDE) & open_tiles
    field.held[unit] = field.board
    return None
