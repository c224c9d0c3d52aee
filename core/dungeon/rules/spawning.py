"""New creatures."""

from collections.abc import Sequence

from core.dungeon.model.events import What
from core.dungeon.model.kinds import Kind
from core.dungeon.model.world import World
from core.dungeon.rules.movement import CIRCLE
from core.grid import Tile, around

_DRAWS = 30  # Random tiles to try before listing all that would do, which is slower.


def spawn(world: World) -> None:
    numbers, difficulty, tick = world.numbers, world.difficulty, world.tick
    hostile = any(not world.is_ally(creature) for creature in world.creatures)
    world.unrest = world.unrest + 1 if hostile else 0
    allowed = world.level.spawns
    if allowed and numbers.mercenary_every and world.unrest >= numbers.mercenary_every:
        world.unrest = 0
        kind = Kind.ASSASSIN if world.chance.happens(numbers.assassin_chance) else Kind.MERCENARY
        _place(world, kind, [world.level.start])
    if difficulty.zombie_every and tick % difficulty.zombie_every == 0:
        for spawner in sorted(world.spawners):
            _place(world, Kind.ZOMBIE, around(spawner))
    if allowed and numbers.spider_every and tick % numbers.spider_every == 0:
        _place(world, Kind.SPIDER, _random_tile(world, CIRCLE))
    if allowed and difficulty.hydra_every and tick % difficulty.hydra_every == 0:
        _place(world, Kind.HYDRA, _random_tile(world, [(0, 0)]))


def occupied(world: World) -> set[Tile]:
    heroes = world.player, *(older.hero for older in world.selves_about())
    return {*(hero.at for hero in heroes), *(creature.at for creature in world.creatures)}


def _place(world: World, kind: Kind, choices: Sequence[Tile]) -> None:
    """On the first of the choices that is free, if any is."""
    taken = occupied(world)
    for tile in choices:
        if tile not in taken and (world.numbers.creatures[kind].climbs or not world.obstacle(tile)):
            world.add_creature(kind, tile)
            world.tell(What.SPAWNED, kind, tile)
            return


def _random_tile(world: World, offsets: Sequence[Tile]) -> list[Tile]:
    """A tile from which one of the offsets leads to where the player could walk; or none."""
    area, box, chance = world.level.spawn_box, world.terrain.box, world.chance
    reach = world.paths().reach(world.player.at)
    for _ in range(_DRAWS):
        x, y = area.left + chance.below(area.width), area.top + chance.below(area.height)
        if any(reach & box.bit(box.nearest((x + dx, y + dy))) for dx, dy in offsets):
            return [(x, y)]
    near = box.mask_of(area.grown(1)) & reach
    tiles = {(x - dx, y - dy) for x, y in box.tiles(near) for dx, dy in offsets}
    candidates = sorted(tile for tile in tiles if tile in area)
    return [chance.pick(candidates)] if candidates else []
