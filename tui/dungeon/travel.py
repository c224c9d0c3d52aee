"""Travelling to a chosen tile, until something happens."""

from core.dungeon.model.events import Event, Fought, What
from core.dungeon.model.world import World
from core.dungeon.view import beings
from core.grid import Tile, distance

_TOO_CLOSE, _IN_EARSHOT = 2, 5


def interrupts(before: World, world: World, events: list[Event]) -> bool:
    """Whether the player would want to look up after a step."""
    for event in events:
        if isinstance(event, Fought) or event.what not in (What.STUCK, What.SPAWNED):
            return True
        if event.what is What.SPAWNED and distance(event.at, world.player.at) <= _IN_EARSHOT:
            return True
    return bool(_threats(world) - _threats(before))


def landmarks(world: World) -> list[Tile]:
    """The tiles worth a look, the nearest first."""
    terrain, here = world.terrain, world.player.at
    tiles = {seen.thing.at for seen in beings(world)}.union(
        world.items,
        world.locked,
        world.spawners,
        terrain.exits,
        terrain.portals,
        terrain.time_portals,
        terrain.switches,
        terrain.switch_doors,
    )
    return sorted(tiles, key=lambda at: (distance(at, here), at))


def _threats(world: World) -> set[int]:
    return {
        creature.id
        for creature in world.creatures
        if distance(creature.at, world.player.at) <= _TOO_CLOSE and not world.is_ally(creature)
    }
