"""Changing lanes: the first part of the Move phase, for armies that have such units."""

from core.battle.engine import events
from core.battle.engine.field import Field
from core.battle.engine.fighter import READY, Unit
from core.battle.engine.phases.march import advance_line, can_step, march
from core.battle.model.board import COLUMNS, STRIDE, in_lane, span, spot, tiles_in

_LANE = in_lane(COLUMNS, COLUMNS)


def flank_and_march(field: Field, due: list[Unit]) -> None:
    now = field.tick
    claims: dict[int, list[Unit]] = {}
    for unit in field.flankers:
        if unit.step_due <= now and (goal := _sidestep(field, unit)):
            claims.setdefault(goal, []).append(unit)
            field.release(unit)
            field.plan_step(unit, now + 1)  # If it loses the draw, it does not march either.
    if claims:
        _change_lanes(field, claims)
    march(field, due)
    for unit in due:
        if unit.step_due == READY and unit.kind.changes_lane:
            # Any change at all may open its way to another lane.
            field.held[unit] = field.awaited = field.board


def _change_lanes(field: Field, claims: dict[int, list[Unit]]) -> None:
    now, grid = field.tick, field.grid
    for goal, claimants in claims.items():
        for marcher in grid[goal - 1], grid[goal + 1]:
            if marcher and marcher.tile + marcher.army.ahead == goal and can_step(marcher, now):
                claimants.append(marcher)
    for goal, claimants in claims.items():
        unit = field.chance.pick(claimants) if len(claimants) > 1 else claimants[0]
        start = unit.tile
        if goal == start + unit.army.ahead:
            advance_line(field, unit)
            continue
        field.move(unit, goal)
        field.tell(events.Step(now, unit.who, spot(start), spot(goal)))
        unit.last_step, unit.last_turn = now, (now, goal - start)
        field.plan_step(unit, now + unit.step_ticks)
        if not unit.summoner:
            field.last_progress = now
        follower = grid[start - unit.army.ahead]
        if follower and follower.army is unit.army and can_step(follower, now):
            advance_line(field, follower)


def _sidestep(field: Field, unit: Unit) -> int | None:
    """The tile above or below, towards the nearest enemy ahead. None if it marches on."""
    tile, army = unit.tile, unit.army
    ahead = army.front[tile] & unit.foes.mask
    if not ahead or ahead & _LANE[tile] or not can_step(unit, field.tick):
        return None
    field.work += len(unit.foes.units)
    nearest = min(tiles_in(ahead), key=lambda enemy: (span(enemy, tile), army.tie_ranks[enemy]))
    turn = STRIDE if nearest > tile else -STRIDE
    if field.grid[tile + turn] or unit.last_turn == (unit.last_step, -turn):
        return None
    return tile + turn
