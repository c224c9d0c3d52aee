"""Whom an effect finds."""

from collections.abc import Callable

from core.battle.engine.field import Cue, Field
from core.battle.engine.fighter import Unit
from core.battle.model.board import BIT, span, tiles_in, within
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
        return [named] if named and named.hp else []
    centre = cue.other.tile if cue.other and search.of == "victim" else owner.tile
    tiles = searched_tiles(search, owner, centre)
    if effect.do == "heal":
        tiles &= field.wounded
    found = [unit for unit in map(field.occupant, tiles_in(tiles)) if unit.hp]
    field.spend(len(found))
    if search.pick == "all" or len(found) < 2:
        return found
    if search.pick == "random":
        return [field.chance.pick(found)]
    rank = _RANKS[search.pick]
    return [min(found, key=lambda unit: (rank(unit, centre), owner.army.tie_rank(unit.tile)))]


def searched_tiles(search: Search, owner: Unit, centre: int) -> int:
    """The tiles of the units that are on the right side and near enough."""
    allies = 0 if search.side == "enemy" else owner.army.mask
    enemies = 0 if search.side == "ally" else owner.foes.mask
    return (allies | enemies) & (within(search.within)[centre] if search.within else ~BIT[centre])
