"""How creatures move. Each gait is one small function, found in `GAITS`."""

from collections import Counter
from collections.abc import Callable, Iterable

from core.dungeon.model.actors import Creature
from core.dungeon.model.kinds import CREATURES
from core.dungeon.model.world import World
from core.dungeon.rules.walking import is_held
from core.grid import BY_STEP, DIRECTIONS, Direction, Tile, distance, step

CIRCLE = (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)
"""A spider's tiles, clockwise from above its centre."""
_PLACE_IN_CIRCLE = {offset: place for place, offset in enumerate(CIRCLE)}
_RANK = {kind: rank for rank, kind in enumerate(CREATURES)}


class Movers:
    """The creatures' turn: who stands where, and which way the hunters must go."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.standing = Counter([creature.at for creature in world.creatures])
        self._leads: dict[Tile, dict[Tile, tuple[Direction, Tile]]] = {}

    def chase(self, creature: Creature, target: Tile) -> None:
        """Take a step on the shortest path. One search serves all who head for the same tile."""
        if target not in self._leads:
            species = self.world.numbers.creatures
            starts = [
                c.at
                for c in self.world.creatures
                if species[c.kind].gait == "hunts" or species[c.kind].bribable
            ]
            self._leads[target] = self.world.paths().steps(starts, target)
        if (lead := self._leads[target].get(creature.at)) and not self.is_held(creature, lead[0]):
            self.put(creature, lead[1])

    def landing(self, creature: Creature, direction: Direction) -> Tile | None:
        """Where a step would end, other creatures aside."""
        ahead = step(creature.at, direction)
        if self._blocks(creature, ahead):
            return None
        if ahead in self.world.terrain.twins and self.world.species(creature).takes_portals:
            return self.beyond(creature, ahead, direction)
        return ahead

    def beyond(self, creature: Creature, portal: Tile, direction: Direction) -> Tile | None:
        """Where a step into a portal ends."""
        twin = self.world.terrain.twins[portal]
        free = (at for at in (step(twin, direction), twin) if not self._blocks(creature, at))
        return next(free, portal)

    def _blocks(self, creature: Creature, tile: Tile) -> bool:
        world = self.world
        return tile in world.boulders if world.species(creature).climbs else world.is_solid(tile)

    def is_held(self, creature: Creature, direction: Direction) -> bool:
        terrain = self.world.terrain
        if creature.at not in terrain.swamps:
            return False
        takes_portals = self.world.species(creature).takes_portals
        leaps = takes_portals and step(creature.at, direction) in terrain.twins
        return not leaps and is_held(self.world, creature)

    def shift(self, creature: Creature, direction: Direction) -> bool:
        return self.put(creature, self.landing(creature, direction))

    def put(self, creature: Creature, to: Tile | None) -> bool:
        """Move a creature, unless another stands there."""
        if to is None or self.standing.get(to):
            return False
        self.standing[creature.at] -= 1
        self.standing[to] = 1
        creature.at, creature.tries = to, 0
        return True

    def try_step(self, creature: Creature, direction: Direction | None) -> None:
        if direction and not self.is_held(creature, direction):
            self.shift(creature, direction)


def _hunt(crowd: Movers, creature: Creature) -> None:
    if not crowd.world.player.invisible:
        crowd.chase(creature, crowd.world.player.at)


def wander(crowd: Movers, creature: Creature) -> None:
    crowd.try_step(creature, crowd.world.chance.pick(DIRECTIONS))


def flee(crowd: Movers, creature: Creature) -> None:
    player = crowd.world.player.at
    best, farthest = None, distance(creature.at, player)
    for direction in DIRECTIONS:
        if (to := crowd.landing(creature, direction)) and distance(to, player) > farthest:
            best, farthest = direction, distance(to, player)
    crowd.try_step(creature, best)
    creature.centre, creature.clockwise = creature.at, True


def _circle(crowd: Movers, spider: Creature) -> None:
    (x, y), (centre_x, centre_y) = spider.at, spider.centre
    place = _PLACE_IN_CIRCLE.get((x - centre_x, y - centre_y))
    if place is None:
        spider.centre = spider.at
    for turned in (False, True):
        if place is None:
            direction = Direction.DOWN if turned else Direction.UP
        else:
            spider.clockwise ^= turned
            dx, dy = CIRCLE[(place + (1 if spider.clockwise else -1)) % len(CIRCLE)]
            direction = BY_STEP[centre_x + dx - x, centre_y + dy - y]
        if not turned and crowd.is_held(spider, direction):
            return
        if crowd.shift(spider, direction):
            if spider.at != (x + direction.dx, y + direction.dy):  # carried by a portal
                spider.centre, spider.clockwise = spider.at, True
            elif place is None and turned:
                spider.clockwise = False
            return


GAITS: dict[str, Callable[[Movers, Creature], None]] = {
    "hunts": _hunt,
    "wanders": wander,
    "circles": _circle,
}


def in_turn(creatures: Iterable[Creature]) -> list[Creature]:
    return sorted(creatures, key=lambda creature: _RANK[creature.kind])


def move_creatures(world: World, movers: Iterable[Creature]) -> None:
    crowd = Movers(world)
    fleeing = world.player.invincible and not world.player.invisible
    allies = []
    for creature in in_turn(movers):
        species = world.numbers.creatures[creature.kind]
        if species.bribable and world.is_ally(creature):
            allies.append(creature)
        elif not creature.asleep and world.tick % species.pace == 0:
            (flee if fleeing else GAITS[species.gait])(crowd, creature)
    for ally in allies:
        crowd.chase(ally, world.player.previous)
