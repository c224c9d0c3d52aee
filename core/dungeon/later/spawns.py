"""New spiders and zombies."""

from functools import cache

from core.dungeon.model.events import What
from core.dungeon.model.kinds import Kind
from core.dungeon.model.world import World
from core.dungeon.rules.spawning import occupied
from core.grid import Tile, around


def spawn(world: World) -> None:
    zombie_every, spider_every = world.difficulty.zombie_every, world.numbers.spider_every
    if zombie_every and world.tick % zombie_every == 0:
        taken = occupied(world)
        for spawner in sorted(world.spawners):
            _place(world, Kind.ZOMBIE, [t for t in around(spawner) if not world.is_solid(t)], taken)
    if spider_every and world.tick % spider_every == 0 and not world.level.is_quiet:
        x, y = world.player.at
        near = [(x + dx, y + dy) for dx, dy in _offsets(world.numbers.later.spider_range)]
        _place(world, Kind.SPIDER, near, occupied(world) | world.boulders)


def _place(world: World, kind: Kind, tiles: list[Tile], taken: set[Tile]) -> None:
    if free := [tile for tile in tiles if tile not in taken]:
        tile = world.chance.pick(free)
        taken.add(tile)
        world.add_creature(kind, tile)
        world.tell(What.SPAWNED, kind, tile)


@cache
def _offsets(reach: int) -> list[Tile]:
    span = range(-reach, reach + 1)
    return [(dx, dy) for dy in span for dx in span if abs(dx) + abs(dy) <= reach]
