"""Looking at the true world, and remembering what was seen."""

from core.descent.view import Pile, is_solid
from core.dungeon.model.world import World
from core.dungeon.sight import in_sight
from core.dungeon.view import BARE_WALL, furnished, scenery
from core.grid import Tile


class Memory:
    """Its sets and dicts are replaced and never changed, so views and copies can share them."""

    def __init__(self) -> None:
        self.visible: frozenset[Tile] = frozenset()
        self.known: dict[Tile, Pile] = {}
        self.things: dict[Tile, Pile] = {}
        self.solid: frozenset[Tile] = frozenset()
        self.sleepers: dict[Tile, str] = {}
        self._layout: object = None
        self._eye: Tile | None = None
        self._opaque: frozenset[Tile] = frozenset()
        self._furnished: set[Tile] = set()

    def look(self, world: World, light: int) -> None:
        """Walls and locked doors block sight. Gates and boulders do not."""
        layout = world.terrain, world.boulders, world.spawners, world.locked
        layout_and_things = *layout, world.items, world.bombs, world.live, world.active
        up_to_date = self.visible
        if layout_and_things != self._layout:
            self._layout, self._eye, up_to_date = layout_and_things, None, frozenset()
            self._opaque, self._furnished = world.terrain.walls | world.locked, furnished(world)
        if self._eye != world.player.at:
            self._eye = world.player.at
            self.visible = in_sight(self._eye, light, self._opaque)
            self._note(world, self.visible - up_to_date)
        self.sleepers = {at: kind for at, kind in self.sleepers.items() if at not in self.visible}
        for creature in world.creatures:
            if creature.asleep and creature.at in self.visible:
                self.sleepers[creature.at] = creature.kind

    def _note(self, world: World, tiles: frozenset[Tile]) -> None:
        changed: dict[Tile, Pile] = {}
        for at in sorted(tiles):
            if at in self._furnished:
                pile = tuple(scenery(world, at))
            else:
                pile = BARE_WALL if at in world.terrain.walls else ()
            if self.known.get(at) != pile:
                changed[at] = pile
        if changed:
            self.known = self.known | changed
            self.things = {
                at: pile
                for at, pile in (self.things | changed).items()
                if pile and pile is not BARE_WALL
            }
            solid = [at for at, pile in changed.items() if is_solid(pile)]
            self.solid = self.solid.difference(changed).union(solid)
