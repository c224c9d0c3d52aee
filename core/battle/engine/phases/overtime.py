"""The Move phase in overtime: by the shortest free path to a tile from which to attack."""

from heapq import heapify, heappop, heappush

from core.battle.engine import events
from core.battle.engine.field import Field
from core.battle.engine.fighter import READY, Unit
from core.battle.model.board import BIT, STRIDE, spot, within

_RANKS = 1 << 40
_BESIDE = within(1)
_AROUND = tuple(tiles | bit for tiles, bit in zip(_BESIDE, BIT, strict=True))
_RISING, _FALLING = STRIDE - 1, STRIDE + 1  # the two diagonals


def begin_overtime(field: Field) -> None:
    field.overtime = True
    field.last_progress = field.tick
    field.look_again()  # Some now reach behind them.
    field.charged = [charge for charge in field.charged if charge[1].in_overtime]
    for unit in field.standing():
        unit.reach = unit.kind.hunting_reach
        unit.army.watched |= unit.reach[unit.tile]
        if not (unit.kind.hunts or unit.kind.rooted):
            unit.army.bystanders.append(unit)
        if unit.kind.is_bomb:
            field.bombs.append(unit)
        field.retry_step(unit)


def hunt(field: Field, due: list[Unit]) -> None:
    """Ready hunters step one at a time, in an order drawn for this tick."""
    now, ready = field.tick, []
    for unit in due:
        if unit.step_due != now or not unit.kind.hunts:
            continue
        if unit.stunned_until > now:
            field.plan_step(unit, unit.stunned_until)
        else:
            unit.step_due = READY
            ready.append(unit)
    if len(ready) == 1 and not (field.held and _is_watched(field, ready[0].tile)):
        field.chance.skip()  # Its rank cannot matter, and not drawing keeps seeds in one bundle.
        _step(field, ready[0])
    elif ready:
        _step_by_rank(field, ready)


def free_the_hunters(field: Field, changed: int) -> None:
    """If this tick's changes have opened a path for a hunter, it steps in the next tick."""
    for unit in field.stirred(changed):
        if _first_step(field, unit):
            del field.held[unit]
            field.plan_step(unit, field.tick + 1)


def set_off_bombs(field: Field) -> bool:
    """In overtime, a unit that can only explode does so next to an enemy. True if any does."""
    for unit in field.bombs:
        if _BESIDE[unit.tile] & unit.foes.mask and unit.safe_in != field.tick:
            field.dying.append(unit)
    return bool(field.dying)


def _is_watched(field: Field, tile: int) -> bool:
    """Whether a step from here might free someone who is held up."""
    touched = BIT[tile] | _BESIDE[tile]
    for watched in field.held.values():  # noqa: SIM110 (`any` takes three times as long)
        if watched & touched:
            return True
    return False


def _step_by_rank(field: Field, ready: list[Unit]) -> None:
    """Each draws a rank. One that is held up draws its rank only if a step may have freed it,
    which gives the same odds as shuffling everyone.
    """
    field.spend(0)  # Ticks of steps alone are checked nowhere else.
    draw = field.chance.below
    queue = [(draw(_RANKS), unit.number, unit) for unit in ready]
    heapify(queue)
    while queue:
        rank, _, unit = heappop(queue)
        start = unit.tile
        if _step(field, unit) and field.held:
            touched = BIT[start] | BIT[unit.tile]
            for other, watched in field.held.items():
                if watched & touched and other not in ready and other.stunned_until <= field.tick:
                    ready.append(other)
                    if (its_rank := draw(_RANKS)) > rank:
                        heappush(queue, (its_rank, other.number, other))


def _step(field: Field, unit: Unit) -> bool:
    """True if it does."""
    if not (goal := _first_step(field, unit)):
        return False
    if field.held:
        field.held.pop(unit, None)
    if field.events is not None:
        field.tell(events.Step(field.tick, unit.who, unit.at, spot(goal)))
    if (ally := field.grid[goal]) is None:
        field.move(unit, goal)
    else:
        _swap(field, unit, ally)
    unit.last_step = field.last_progress = now = field.tick
    field.plan_step(unit, now + unit.step_ticks)
    return True


def _swap(field: Field, unit: Unit, ally: Unit) -> None:
    field.tell(events.Step(field.tick, ally.who, ally.at, unit.at))
    both = BIT[unit.tile] | BIT[ally.tile]
    if field.wounded & both not in (0, both):
        field.wounded ^= both
    field.changed |= both
    unit.tile, ally.tile = ally.tile, unit.tile
    field.grid[unit.tile], field.grid[ally.tile] = unit, ally
    unit.army.watched |= unit.reach[unit.tile] | ally.reach[ally.tile]


def _first_step(field: Field, unit: Unit) -> int | None:
    """None if it can attack from where it stands, or has no path: then it is held."""
    tile, reach = unit.tile, unit.reach
    army, foes = unit.army, unit.foes
    if targets := reach[tile] & foes.mask:
        field.hold(unit, targets)
        return None
    open_tiles = field.board ^ army.mask ^ foes.mask
    if army.bystanders:
        for other in army.bystanders:
            if other.hp:
                open_tiles |= BIT[other.tile]
    if not _BESIDE[tile] & open_tiles:
        field.hold(unit, _BESIDE[tile])
        return None
    field.work += 6
    if reach is _BESIDE:
        goals = foes.mask >> STRIDE | foes.mask >> 1
        goals |= goals << _FALLING
    else:
        goals = 0
        for enemy in foes.units:
            goals |= reach[enemy.tile]
    if best := _nearest_exits(tile, goals, open_tiles):
        if best.bit_count() == 1:
            return best.bit_length() - 1
        for offset in army.tie_order:
            if best & BIT[tile + offset]:
                return tile + offset
    field.hold(unit, field.board)
    return None


def _nearest_exits(start: int, goals: int, open_tiles: int) -> int:
    """Of the tiles beside `start`. A flood spreads from the goals, two steps a turn, to reach one.

    Shifting along both diagonals takes a step in all four directions, but also slides the flood
    by a row. So one step slides it down, and the next slides it back.
    """
    open_tiles |= BIT[start]
    open_below, near = open_tiles << STRIDE, _AROUND[start]
    flood, below = goals & open_tiles, 0
    while not (reached := flood & near):
        before = flood
        flood |= flood << _RISING
        below = (flood | flood << _FALLING) & open_below
        flood = below | below >> _RISING
        flood = (flood | flood >> _FALLING) & open_tiles
        if flood == before:
            return 0
    return below >> STRIDE & near or reached
