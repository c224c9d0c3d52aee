"""The Move phase before overtime: straight ahead, in chains."""

from heapq import heappush

from core.battle.engine import events
from core.battle.engine.field import Field
from core.battle.engine.fighter import READY, Unit
from core.battle.model.board import BIT, spot


def march(field: Field, due: list[Unit]) -> None:
    now, grid, steps = field.tick, field.grid, field.steps
    for unit in due:
        if unit.step_due != now:
            continue
        if unit.stunned_until > now:
            field.plan_step(unit, unit.stunned_until)
            continue
        tile, army, foes = unit.tile, unit.army, unit.foes.mask_before
        goal = tile + army.ahead
        if stoppers := unit.kind.stops[tile] & foes:
            field.hold(unit, stoppers)
            continue
        if (blocker := grid[goal]) is not None or not army.front[tile]:
            field.hold(unit, BIT[goal])
            if blocker is not None and blocker.army is army:
                unit.blocked_since = now
            continue
        rival = grid[goal + army.ahead]
        if rival and rival.army is not army and can_step(rival, now) and field.chance.below(2):
            field.hold(unit, BIT[goal])
            advance_line(field, rival)
            continue

        # `advance_line`, with its first step written out: most of a battle is spent here.
        if field.last_progress != now and army.front[tile] & foes and unit.summoner is None:
            field.last_progress = now
        both = army.strides[tile]
        grid[tile] = None
        grid[goal] = unit
        unit.tile = goal
        army.mask ^= both
        if unit.attack_due == READY:
            army.watched |= unit.reach[goal]
        field.changed = field.changed | both if field.changed else both
        if unit.hp < unit.max_hp:
            field.wounded ^= both
        if field.events is not None:
            field.tell(events.Step(now, unit.who, spot(tile), spot(goal)))
        unit.last_step = now
        unit.step_due = tick = now + unit.step_ticks
        if tick in steps:
            steps[tick].append(unit)
        else:
            steps[tick] = [unit]
            heappush(field.agenda, tick)
        follower = grid[tile - army.ahead]
        if follower is not None and follower.army is army and can_step(follower, now):
            advance_line(field, follower)


def free_the_held(field: Field, changed: int) -> None:
    """If this tick's changes have freed a unit that was held up, it steps in the next tick."""
    for unit in field.stirred(changed):
        tile = unit.tile
        if unit.kind.changes_lane:
            field.retry_step(unit)
        elif holders := unit.kind.stops[tile] & unit.foes.mask:
            field.hold(unit, holders)
        elif field.grid[goal := tile + unit.army.ahead]:
            field.hold(unit, BIT[goal])
        else:
            field.release(unit)
            field.plan_step(unit, field.tick + 1)


def can_step(unit: Unit, now: int) -> bool:
    return (
        unit.step_due <= now
        and unit.stunned_until <= now
        and not unit.kind.stops[unit.tile] & unit.foes.mask_before
    )


def advance_line(field: Field, unit: Unit) -> None:
    """`unit` steps, and each ready ally behind it follows."""
    now, army = field.tick, unit.army
    while True:
        tile = unit.tile
        if army.front[tile] & unit.foes.mask_before and not unit.summoner:
            field.last_progress = now
        if unit.step_due == READY:
            field.release(unit)
        field.move(unit, tile + army.ahead)
        if field.events is not None:
            field.tell(events.Step(now, unit.who, spot(tile), unit.at))
        unit.last_step = now
        field.plan_step(unit, now + unit.step_ticks)
        follower = field.grid[tile - army.ahead]
        if not (follower and follower.army is army and can_step(follower, now)):
            return
        unit = follower
