"""When bombs go off, and what they destroy."""

from core.dungeon.model.actors import Hero, Item
from core.dungeon.model.events import What
from core.dungeon.model.kinds import Kind, Logic
from core.dungeon.model.terrain import Terrain
from core.dungeon.model.world import World
from core.dungeon.rules.circuits import satisfied, settle
from core.errors import Refused
from core.grid import Tile, around


def place_bomb(world: World, hero: Hero, bomb: Item) -> None:
    if hero.at in world.bombs:
        raise Refused("a bomb is already placed here")
    world.bombs = world.bombs | {hero.at: bomb.logic}
    if bomb.logic and satisfied(world, bomb.logic, hero.at, world.live):
        world.primed |= {hero.at}
    world.tell(What.PLACED, Kind.BOMB, hero.at)


def react(world: World) -> None:
    """Settle the circuits and set off bombs, until a blast changes nothing more."""
    while True:
        before = world.live
        settle(world)
        if not (triggered := _triggered(world, before)):
            return
        _explode(world, triggered)


def _triggered(world: World, before: dict[Tile, int]) -> list[Tile]:
    wired: list[tuple[Tile, Logic]] = [(at, logic) for at, logic in world.bombs.items() if logic]
    wired += [(at, item.logic) for at, pile in world.items.items() for item in pile if item.logic]
    holding = frozenset(at for at, logic in wired if satisfied(world, logic, at, world.live))
    world.primed &= holding
    fresh = world.live.keys() - before.keys()
    plain = {at for at, logic in world.bombs.items() if not logic and fresh & {*around(at)}}
    return sorted(plain | (holding - world.primed))


def _explode(world: World, centres: list[Tile]) -> None:
    """A blast spares the player and older selves."""
    span = range(-world.numbers.blast_radius, world.numbers.blast_radius + 1)
    blast = {(x + dx, y + dy) for x, y in centres for dx in span for dy in span}
    for centre in centres:
        world.tell(What.EXPLODED, Kind.BOMB, centre, world.numbers.blast_radius)
    for creature in world.creatures:
        if creature.at in blast:
            world.tell(What.DESTROYED, creature.kind, creature.at)
    world.creatures = [creature for creature in world.creatures if creature.at not in blast]
    world.terrain = Terrain(world.level, world.numbers, world.terrain.razed | blast)
    world.boulders -= blast
    world.spawners -= blast
    world.locked -= blast
    world.bombs = {at: logic for at, logic in world.bombs.items() if at not in blast}
    piles = {
        at: tuple(item for item in pile if at not in blast or item.kind is Kind.TREASURE)
        for at, pile in world.items.items()
    }
    world.items = {at: pile for at, pile in piles.items() if pile}
