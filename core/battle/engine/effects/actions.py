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
    most = effect.most_uses
    return most is None or owner.counts.get(number, 0) < most


def act(field: Field, owner: Unit, effect: Effect, target: Unit) -> None:
    """The actions that do not depend on the others in their wave."""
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
    elif effect.do == "poison" and ticks and effect.frequency_ticks:
        statuses.poison(field, target, amount, effect.frequency_ticks, ticks, owner)


def push(field: Field, firings: list[Firing]) -> None:
    """Pushes and pulls add up, and everyone moves together, a tile at a time."""
    shifts: Counter[Unit] = Counter()  # in columns, to the right
    movers: dict[tuple[Unit, int], Unit] = {}  # who first moved it that way
    for owner, _, effect, targets in firings:
        field.spend(len(targets))
        for target in targets:
            if target.hp and not target.kind.rooted:
                way = target.army.ahead if effect.do == "pull" else -target.army.ahead
                shifts[target] += way * (effect.amount or 0)
                movers.setdefault((target, way), owner)
    ways = {unit: 1 if shift > 0 else -1 for unit, shift in shifts.items()}
    starts = {unit: unit.tile for unit in shifts}
    tiles_left = Counter({unit: abs(shift) for unit, shift in shifts.items() if shift})
    while moved := _shift_one_tile(field, {unit: ways[unit] for unit in tiles_left}):
        field.spend(3 * len(tiles_left))
        tiles_left -= Counter(moved)
    for unit, start in starts.items():
        if unit.tile != start:
            field.retry_step(unit)
            field.look_again()
            kind = events.Pull if ways[unit] == unit.army.ahead else events.Push
            mover = movers[unit, ways[unit]]
            field.tell(kind(field.tick, mover.who, unit.who, spot(start), unit.at))


def _shift_one_tile(field: Field, waiting: dict[Unit, int]) -> list[Unit]:
    """Returns those who moved. A tile that one leaves is free to the next in its line."""
    moved = []
    for unit, way in list(waiting.items()):
        goal = unit.tile + way
        if unit not in waiting or not BIT[goal] & field.free():
            continue
        rival = field.grid[goal + way]
        if rival and waiting.get(rival) == -way and field.chance.below(2):
            unit, way = rival, -way
        next_in_line = field.grid[unit.tile]
        while next_in_line and waiting.get(next_in_line) == way:
            tile = next_in_line.tile
            del waiting[next_in_line]
            moved.append(next_in_line)
            field.move(next_in_line, tile + way)
            next_in_line = field.grid[tile - way]
    return moved


def revive(field: Field, firings: list[Firing]) -> None:
    """They take turns in a drawn order. Of one unit's revivals, only the first is used."""
    turns = list({firing.owner: firing for firing in reversed(firings)}.values())
    field.chance.shuffle(turns)
    for owner, number, effect, _ in turns:
        if room := _room_around(field, owner):
            owner.count_use(number)
            field.revive(owner, room[0], effect.amount or 1)


def summon(field: Field, firings: list[Firing]) -> None:
    """They take turns in a drawn order. One that finds no room keeps its use."""
    if field.overtime:
        return
    field.chance.shuffle(firings)
    for owner, number, effect, _ in firings:
        room = _room_around(field, owner)
        if room and effect.unit and uses_left(owner, number, effect):
            owner.count_use(number)
            for tile in room[: effect.amount or 1]:
                field.summon(owner, effect.unit, tile)


def _room_around(field: Field, unit: Unit) -> list[int]:
    """The free ones of its own tile and those beside it, in tie order."""
    field.spend(3)
    free, tile = field.free(), unit.tile
    return [tile + step for step in (0, *unit.army.tie_order) if BIT[tile + step] & free]
