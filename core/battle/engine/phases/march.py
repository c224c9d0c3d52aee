"""The Move phase before overtime: straight ahead, in chains."""

from core.battle.engine import events
from core.battle.engine.field import Field
from core.battle.engine.fighter import READY, Unit
from core.battle.model.board import BIT, spot


def march(field: Field, due: list[Unit]) -> None:
    now, grid = field.tick, field.grid
    for unit in due:
        if unit.step_due != now:
            continue
        if unit.stunned_until > now:
            field.plan_step(unit, unit.stunned_until)
            continue
        tile, army = unit.tile, unit.army
        goal = tile + army.ahead
        if stoppers := unit.kind.stops[tile] & unit.foes.mask_before:
            field.hold(unit, stoppers)
        elif (blocker := grid[goal]) or not army.front[tile]:
            field.hold(unit, BIT[goal])
            if blocker and blocker.army is army:
                unit.blocked_since = now
        else:
            rival = grid[goal + army.ahead]
            if rival and rival.army is not army and can_step(rival, now) and field.chance.below(2):
                field.hold(unit, BIT[goal])
                unit = rival
            advance_line(field, unit)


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
