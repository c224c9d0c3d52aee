"""A step of the player's: swamps, boulders, doors, portals and picking up."""

from core.dungeon.model.actors import Creature, Hero
from core.dungeon.model.events import What
from core.dungeon.model.kinds import Kind
from core.dungeon.model.world import World
from core.dungeon.rules.bombs import react
from core.grid import Direction, Tile, step


def walk(world: World, hero: Hero, direction: Direction) -> None:
    boulders = world.boulders
    world.rules.take_step(world, hero, direction)
    if world.boulders is not boulders:
        react(world)


def take_step(world: World, hero: Hero, direction: Direction) -> None:
    boulders, twins = world.boulders, world.terrain.twins
    ahead = step(hero.at, direction)
    if is_held(world, hero):
        world.tell(What.STUCK, Kind.SWAMP, hero.at, world.terrain.swamps[hero.at] - hero.tries)
        if ahead in boulders and not world.obstacle(ahead):
            _push(world, ahead, direction)
    elif make_way(world, hero, ahead, direction):
        if twin := twins.get(ahead):
            beyond = step(twin, direction)
            if make_way(world, hero, beyond, direction):
                _teleport(world, hero, beyond)
            else:
                _teleport(world, hero, ahead if world.is_solid(twin) else twin)
        else:
            arrive(world, hero, ahead)
    elif (twin := twins.get(hero.at)) and not world.is_solid(twin):
        _teleport(world, hero, twin)
    else:
        world.tell(What.BLOCKED, world.obstacle(ahead) or Kind.BOULDER, ahead)


def is_held(world: World, walker: Hero | Creature) -> bool:
    """Count a try to leave the tile, and say whether a swamp defeats it."""
    if (factor := world.terrain.swamps.get(walker.at)) is None:
        return False
    walker.tries = min(walker.tries + 1, factor)
    return walker.tries < factor


def arrive(world: World, hero: Hero, tile: Tile) -> None:
    hero.previous, hero.at, hero.tries = hero.at, tile, 0
    if tile not in world.items:
        return
    taken, left, has_key = [], [], bool(hero.first(Kind.KEY))
    for item in world.items[tile]:
        if item.kind is Kind.KEY and has_key:
            left.append(item)
            world.tell(What.LEFT_LYING, item.kind, tile)
        else:
            taken.append(item)
            has_key |= item.kind is Kind.KEY
            world.tell(What.PICKED_UP, item.kind, tile)
    hero.inventory += tuple(taken)
    hero.treasures += sum(item.kind in world.rules.counted_as_treasure for item in taken)
    world.items = world.items | {tile: tuple(left)}
    if not left:
        del world.items[tile]


def _teleport(world: World, hero: Hero, tile: Tile) -> None:
    world.tell(What.TELEPORTED, Kind.PORTAL, tile)
    arrive(world, hero, tile)


def make_way(world: World, hero: Hero, tile: Tile, direction: Direction) -> bool:
    """Unlock or push what is on a tile, and say whether it can now be entered."""
    obstacle = world.obstacle(tile)
    if obstacle is Kind.DOOR:
        _unlock(world, hero, tile)
        obstacle = world.obstacle(tile)
    return not obstacle and (tile not in world.boulders or _push(world, tile, direction))


def _unlock(world: World, hero: Hero, door: Tile) -> None:
    for kind in world.rules.door_openers:
        opener = hero.first(kind)
        if opener and (kind is not Kind.KEY or opener.key == world.terrain.doors[door]):
            if kind is Kind.KEY:
                hero.lose(opener)
            world.locked -= {door}
            world.tell(What.UNLOCKED, kind, door)
            return


def _push(world: World, boulder: Tile, direction: Direction) -> bool:
    to = step(boulder, direction)
    in_the_way = (
        world.is_solid(to)
        or to == world.player.at
        or any(older.hero.at == to for older in world.selves_about())
        or any(
            creature.at == to and not world.species(creature).climbs and not world.is_ally(creature)
            for creature in world.creatures
        )
    )
    if not in_the_way:
        world.boulders = world.boulders - {boulder} | {to}
        world.tell(What.PUSHED, Kind.BOULDER, to)
    return not in_the_way
