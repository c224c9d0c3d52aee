"""What effects do to the targets that they have found."""

from collections import Counter
from typing import NamedTuple

from core.battle.engine import events, statuses
from core.battle.engine.field import Field
from core.battle.engine.fighter import Unit
from core.battle.model.board import BIT, spot
from core.battle.model.effect import Effect


class Firing(NamedTuple):
    owner: Unit
    number: int  # of the effect, among its owner's
    effect: Effect
    targets: list[Unit]


def uses_left(owner: Unit, number: int, effect: Effect) -> bool:
    return effect.limit is None or owner.counts.get(number, 0) < effect.limit


def act(field: Field, owner: Unit, effect: Effect, target: Unit) -> None:
    """Every action but a push or a summon, which depend on the others in their wave."""
    amount, ticks = effect.amount or 0, effect.duration_ticks
    if effect.do == "damage":  # Even at 0 HP, so that all who struck together earn the kill.
        field.hurt(target, amount, owner, "effect")
    elif not target.hp:
        return
    elif effect.do == "heal" and target.hp < target.max_hp:
        field.heal(target, amount, owner)
    elif effect.do == "shield":
        statuses.shield(field, target, amount, owner)
    elif effect.do == "boost" and effect.stat:
        statuses.boost(field, target, effect.stat, amount, ticks, owner)
    elif effect.do == "stun" and ticks:
        statuses.stun(field, target, ticks, owner)
    elif effect.do == "slow" and ticks and effect.speed_percent:
        statuses.slow(field, target, effect.speed_percent, ticks, owner)


def push(field: Field, firings: list[Firing]) -> None:
    """Pushes add up, and everyone moves back together, a tile at a time."""
    tiles_left = Counter[Unit]()
    pushers: dict[Unit, Unit] = {}
    for owner, _, effect, targets in firings:
        field.spend(len(targets))
        for target in targets:
            if target.hp and not target.kind.rooted:
                tiles_left[target] += effect.amount or 0
                pushers.setdefault(target, owner)
    starts = {unit: unit.tile for unit in tiles_left}
    while moved := _back_one_tile(field, list(tiles_left)):
        field.spend(3 * len(tiles_left))
        tiles_left -= Counter(moved)
    for unit, start in starts.items():
        if unit.tile != start:
            field.retry_step(unit)
            field.tell(events.Push(field.tick, pushers[unit].who, unit.who, spot(start), unit.at))


def _back_one_tile(field: Field, pushed: list[Unit]) -> list[Unit]:
    """Returns those who moved. A tile that one leaves is free to the next in its line."""
    waiting, moved = set(pushed), list[Unit]()
    for unit in pushed:
        goal = unit.tile - unit.army.ahead
        if unit not in waiting or not BIT[goal] & field.free():
            continue
        rival = field.grid[goal - unit.army.ahead]
        if rival and rival in waiting and rival.army is unit.foes and field.chance.below(2):
            unit = rival
        army, next_in_line = unit.army, field.grid[unit.tile]
        while next_in_line and next_in_line in waiting and next_in_line.army is army:
            tile = next_in_line.tile
            waiting.remove(next_in_line)
            moved.append(next_in_line)
            field.move(next_in_line, tile - army.ahead)
            next_in_line = field.grid[tile + army.ahead]
    return moved


def summon(field: Field, firings: list[Firing]) -> None:
    """They take turns in a drawn order. One that finds no room keeps its use."""
    if field.overtime:
        return
    field.chance.shuffle(firings)
    for owner, number, effect, _ in firings:
        around = (owner.tile + offset for offset in (0, *owner.army.tie_order))
        room = [tile for tile in around if BIT[tile] & field.free()]
        field.spend(3)
        if room and effect.unit and uses_left(owner, number, effect):
            owner.count_use(number)
            for tile in room[: effect.amount or 1]:
                field.summon(owner, effect.unit, tile)
