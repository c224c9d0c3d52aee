"""The player's step, and paths. A portal leads to the tiles beside its twin, whichever way it is
entered, and a swamp holds creatures only."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping

from core.dungeon.model.actors import Hero
from core.dungeon.model.events import What
from core.dungeon.model.kinds import Kind
from core.dungeon.model.terrain import Terrain
from core.dungeon.model.world import World
from core.dungeon.rules.paths import Paths
from core.dungeon.rules.walking import arrive, make_way
from core.grid import Direction, Tile, around, step


def ways_out(
    portal: Tile, twins: Mapping[Tile, Tile], is_solid: Callable[[Tile], bool]
) -> Iterator[Tile]:
    """The free tiles beside the twin: up, right, down, left. Another portal there carries on."""
    entered = {portal}
    waiting = [*reversed(around(twins[portal]))]
    while waiting:
        tile = waiting.pop()
        if tile in entered or is_solid(tile):
            continue
        if tile in twins:
            entered.add(tile)
            waiting += reversed(around(twins[tile]))
        else:
            yield tile


def take_step(world: World, hero: Hero, direction: Direction) -> None:
    ahead, twins = step(hero.at, direction), world.terrain.twins
    if not make_way(world, hero, ahead, direction):
        world.tell(What.BLOCKED, world.obstacle(ahead) or Kind.BOULDER, ahead)
    elif ahead not in twins:
        arrive(world, hero, ahead)
    elif (landing := next(ways_out(ahead, twins, world.is_solid), None)) is None:
        world.tell(What.BLOCKED, Kind.PORTAL, ahead)
    else:
        world.tell(What.TELEPORTED, Kind.PORTAL, landing)
        if landing != hero.at:
            arrive(world, hero, landing)


class PlayerPaths(Paths):
    def __init__(
        self, terrain: Terrain, solid: Iterable[Tile], shunned: Collection[Tile] = ()
    ) -> None:
        self._solid = set(solid)
        self._ways_out = {portal: self._exits(terrain, portal) for portal in terrain.twins}
        super().__init__(terrain, self._solid, shunned)

    def _is_solid(self, terrain: Terrain, tile: Tile) -> bool:
        return tile in self._solid or tile in terrain.walls or tile in terrain.bulbs

    def _exits(self, terrain: Terrain, portal: Tile) -> list[Tile]:
        first = next(ways_out(portal, terrain.twins, lambda at: self._is_solid(terrain, at)), None)
        return [first] if first else []

    def _through(self, portal: Tile, direction: Direction) -> list[Tile]:
        return [tile for tile in self._ways_out[portal] if tile not in self._shunned]

    def _swamps(self) -> tuple[Mapping[Tile, int], int]:
        return {}, 0


class HunterPaths(PlayerPaths):
    """A hunter leaves a portal by any side."""

    _SWAMPS_DELAY_LEAPS = True

    def _exits(self, terrain: Terrain, portal: Tile) -> list[Tile]:
        return [*ways_out(portal, terrain.twins, lambda at: self._is_solid(terrain, at))]

    def _swamps(self) -> tuple[Mapping[Tile, int], int]:
        delays = {at: factor + 1 for at, factor in self.terrain.swamps.items() if factor}
        return delays, self.box.mask(delays)
