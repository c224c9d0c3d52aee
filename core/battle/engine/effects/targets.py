"""Whom an effect finds."""

from collections.abc import Callable

from core.battle.engine.field import Cue, Field
from core.battle.engine.fighter import Unit
from core.battle.model.board import BIT, COLUMNS, in_lane, span, tiles_in, within
from core.battle.model.conditions import parse_condition
from core.battle.model.effect import Effect, Search

# How each pick ranks a unit, given the search's centre: the lowest is chosen.
_RANKS: dict[str, Callable[[Unit, int], int]] = {
    "nearest": lambda unit, centre: span(unit.tile, centre),
    "farthest": lambda unit, centre: -span(unit.tile, centre),
    "lowest_health": lambda unit, centre: unit.hp,
}


def targets(field: Field, effect: Effect, cue: Cue) -> list[Unit]:
    """A unit at 0 HP is never among them."""
    search, owner = effect.target, cue.owner
    if not isinstance(search, Search):
        named = owner if search == "self" else cue.other
        return [named] if named and named.hp and holds(field, effect, owner, named) else []
    centre = cue.other.tile if cue.other and search.of == "victim" else owner.tile
    tiles = searched_tiles(field, effect, owner, centre)
    if effect.do == "heal":
        tiles &= field.wounded
    found = [unit for unit in map(field.occupant, tiles_in(tiles)) if unit.hp]
    field.spend(len(found))
    if search.pick == "all" or len(found) < 2:
        return found
    if search.pick == "random":
        return [field.chance.pick(found)]
    rank = _RANKS[search.pick]
    return [min(found, key=lambda unit: (rank(unit, centre), owner.army.tie_ranks[unit.tile]))]


def searched_tiles(field: Field, effect: Effect, owner: Unit, centre: int) -> int:
    """The tiles of all the units that an effect's search and its condition let through."""
    search = effect.target
    assert isinstance(search, Search)
    allies = 0 if search.side == "enemy" else owner.army.mask
    enemies = 0 if search.side == "ally" else owner.foes.mask
    tiles = (allies | enemies) & (within(search.within)[centre] if search.within else ~BIT[centre])
    if search.lane:
        tiles &= in_lane(COLUMNS, COLUMNS)[centre]
    if search.units or effect.condition:
        field.spend(tiles.bit_count())
        for unit in map(field.occupant, tiles_in(tiles)):
            if not (_is_among(unit, search.units) and holds(field, effect, owner, unit)):
                tiles ^= BIT[unit.tile]
    return tiles


def holds(field: Field, effect: Effect, owner: Unit, target: Unit) -> bool:
    if not effect.condition:
        return True
    field.work += 1 + len(effect.condition) // 25
    return parse_condition(effect.condition)(owner, target)


def _is_among(unit: Unit, names: tuple[str, ...] | None) -> bool:
    kind = unit.kind
    attack = "ranged" if kind.shot_speed else "melee" if kind.attack_ticks else None
    return (
        not names
        or kind.id in names
        or attack in names
        or bool(unit.summoner and "summoned" in names)
    )
