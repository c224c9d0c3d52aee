"""When bombs go off, and what they destroy."""

from core.dungeon.model.actors import Hero, Item
from core.dungeon.model.events import What
from core.dungeon.model.kinds import Kind, Logic
from core.dungeon.model.terrain import Terrain
from core.dungeon.model.world import World
from core.dungeon.rules.circuits import satisfied, settle
from core.errors import Refused
from core.grid import Tile, around, square

_WIDE = 20  # A config may give a blast any radius. Beyond this one, its tiles are too many to list.


def place_bomb(world: World, hero: Hero, bomb: Item) -> None:
    """Where bombs are not solid, an equal one may join another: they go off as one."""
    if hero.at in world.bombs and (world.rules.solid_bombs or world.bombs[hero.at] != bomb.logic):
        raise Refused("a bomb is already placed here")
    world.bombs = world.bombs | {hero.at: bomb.logic}
    world.tell(What.PLACED, Kind.BOMB, hero.at)
    world.rules.bomb_placed(world, hero.at)


def prime(world: World, at: Tile) -> None:
    """A bomb that is placed where its logic already holds waits until it holds anew."""
    if (logic := world.bombs[at]) and satisfied(world, logic, at, world.live):
        world.primed |= {at}


def react(world: World) -> None:
    """Settle the circuits and set off bombs, until a blast changes nothing more."""
    while True:
        before = world.live
        settle(world)
        if not (triggered := world.rules.bombs_set_off(world, before)):
            return
        _explode(world, triggered)


def set_off(world: World, before: dict[Tile, int]) -> list[Tile]:
    wired: list[tuple[Tile, Logic]] = [(at, logic) for at, logic in world.bombs.items() if logic]
    wired += [(at, item.logic) for at, pile in world.items.items() for item in pile if item.logic]
    holding = frozenset(at for at, logic in wired if satisfied(world, logic, at, world.live))
    world.primed &= holding
    fresh = world.live.keys() - before.keys()
    plain = {at for at, logic in world.bombs.items() if not logic and fresh & {*around(at)}}
    return sorted(plain | (holding - world.primed))


def _explode(world: World, centres: list[Tile]) -> None:
    """A blast spares the player and older selves."""
    blast, spared = _blast(world, centres), world.rules.spared_by_blasts
    for centre in centres:
        world.tell(What.EXPLODED, Kind.BOMB, centre, min(world.numbers.blast_radius, _WIDE))
    for creature in world.creatures:
        if creature.at in blast:
            world.tell(What.DESTROYED, creature.kind, creature.at)
    world.creatures = [creature for creature in world.creatures if creature.at not in blast]
    world.terrain = Terrain(world.level, world.numbers, world.terrain.razed | blast, spared)
    world.boulders -= blast
    world.spawners -= blast
    world.locked -= blast
    world.bombs = {at: logic for at, logic in world.bombs.items() if at not in blast}
    piles = {
        at: tuple(item for item in pile if at not in blast or item.kind in spared)
        for at, pile in world.items.items()
    }
    world.items = {at: pile for at, pile in piles.items() if pile}


def _blast(world: World, centres: list[Tile]) -> set[Tile]:
    radius = world.numbers.blast_radius
    if radius <= _WIDE:
        return {at for centre in centres for at in square(centre, radius)}
    in_use = {thing.at for thing in world.level.things} | {each.at for each in world.creatures}
    return {
        (x, y)
        for x, y in in_use.union(world.boulders, world.bombs)
        if any(abs(x - cx) <= radius and abs(y - cy) <= radius for cx, cy in centres)
    }
