"""Shortest paths, for those who walk round obstacles and through portals."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping

from core.dungeon.model.bitgrid import Mask
from core.dungeon.model.terrain import Terrain
from core.grid import DIRECTIONS, Direction, Tile, step


class Paths:
    """The moves that are possible while `solid` tiles, and the terrain's, stay as they are.

    `shunned` tiles are kept off too, and so is a portal that would lead to one. That gives the
    player routes which push, open and trigger nothing on the way.
    """

    _SWAMPS_DELAY_LEAPS = False
    """Whether a step from a swamp into a portal is as slow as any other."""

    def __init__(
        self, terrain: Terrain, solid: Iterable[Tile], shunned: Collection[Tile] = ()
    ) -> None:
        self.terrain = terrain
        self.box = box = terrain.box
        self.free = terrain.floor & ~box.mask([*solid, *shunned])
        self._shunned = shunned
        self._delays, self._slow = self._swamps()
        self._leaps: list[tuple[Tile, Tile]] = [
            (step(portal, direction.opposite), landing)
            for portal in terrain.twins
            for direction in DIRECTIONS
            for landing in self.landings(step(portal, direction.opposite), direction)
        ]

    def landings(self, tile: Tile, direction: Direction) -> list[Tile]:
        """Where a step may end: nowhere if it is blocked, and elsewhere through a portal."""
        ahead = step(tile, direction)
        if not self.free & self.box.bit(ahead):
            return []
        return self._through(ahead, direction) if ahead in self.terrain.twins else [ahead]

    def directions(
        self, starts: Iterable[Tile], target: Tile, until: Collection[Tile] = ()
    ) -> dict[Tile, Direction]:
        return {start: way for start, (way, _) in self.steps(starts, target, until).items()}

    def steps(
        self, starts: Iterable[Tile], target: Tile, until: Collection[Tile] = ()
    ) -> dict[Tile, tuple[Direction, Tile]]:
        """The first step from each start that has a path. Ties go up, right, down, left."""
        steps = {
            start: [(way, to) for way in DIRECTIONS for to in self.landings(start, way)]
            for start in starts
            if start != target
        }
        landings = [to for options in steps.values() for _, to in options]
        ticks = self.ticks_to(target, landings, until)
        best = {}
        for start, options in steps.items():
            costs = {
                (way, to): self._delay(start, way) + ticks[to] for way, to in options if to in ticks
            }
            if costs:
                best[start] = min(costs, key=costs.__getitem__)
        return best

    def ticks_to(
        self, target: Tile, starts: Iterable[Tile], until: Collection[Tile] = ()
    ) -> dict[Tile, int]:
        """How long it takes to reach `target` from each start that has a path.

        The search ends at the first start that is in `until`, and leaves out the farther ones.
        """
        wanted = self.box.mask(starts) & self.free
        ticks: dict[Tile, int] = {}
        for elapsed, frontier in self._rings(target):
            if found := frontier & wanted:
                ticks.update(dict.fromkeys(self.box.tiles(found), elapsed))
                wanted ^= found
                if until and any(at in until for at in self.box.tiles(found)):
                    break
            if not wanted:
                break
        return ticks

    def reach(self, start: Tile) -> Mask:
        """All tiles that can be walked to. A start outside the box counts as on its rim."""
        box, plain = self.box, self.free & ~self.terrain.portal_mask
        reached = frontier = box.bit(box.nearest(start))
        while frontier:
            unseen = plain & ~reached
            while frontier:
                frontier = box.beside(frontier) & unseen
                unseen ^= frontier
            reached |= plain ^ unseen
            landings = (to for before, to in self._leaps if reached & box.bit(before))
            frontier = box.mask(landings) & ~reached if self._leaps else 0
            reached |= frontier
        return reached

    def _through(self, portal: Tile, direction: Direction) -> list[Tile]:
        twin = self.terrain.twins[portal]
        beyond = step(twin, direction)
        if beyond in self._shunned or twin in self._shunned:
            return []
        return [next((at for at in (beyond, twin) if self.free & self.box.bit(at)), portal)]

    def _swamps(self) -> tuple[Mapping[Tile, int], Mask]:
        """The ticks that it takes to leave each swamp, and those where that is more than one."""
        return self.terrain.swamps, self.terrain.swamp_mask

    def _delay(self, tile: Tile, direction: Direction) -> int:
        if tile not in self._delays:
            return 1
        leaps = not self._SWAMPS_DELAY_LEAPS and step(tile, direction) in self.terrain.twins
        return 1 if leaps else max(1, self._delays[tile])

    def _rings(self, target: Tile) -> Iterator[tuple[int, Mask]]:
        """Dijkstra's algorithm, backwards: the tiles that are 0, 1, 2... ticks from `target`."""
        box, terrain = self.box, self.terrain
        leaps_to = defaultdict(list)
        for before, landing in self._leaps:
            leaps_to[landing].append(before)
        landings = box.mask(leaps_to) if leaps_to else 0
        no_portal = ~terrain.portal_mask
        unseen = self.free
        due: dict[int, Mask] = defaultdict(int, {0: box.bit(target)})
        while due:
            elapsed = min(due)
            if not (frontier := due.pop(elapsed) & unseen):
                continue
            yield elapsed, frontier
            unseen ^= frontier
            behind = box.beside(frontier & no_portal) & unseen
            leapers = 0
            if landed := frontier & landings:
                leapers = box.mask(before for at in box.tiles(landed) for before in leaps_to[at])
                if self._SWAMPS_DELAY_LEAPS:
                    behind, leapers = behind | leapers, 0
            if boggy := behind & self._slow:
                behind ^= boggy
                for tile in box.tiles(boggy):
                    due[elapsed + self._delays[tile]] |= box.bit(tile)
            due[elapsed + 1] |= behind | leapers
