"""Rooms on a grid, joined as a tree. The trail from the start to the exit holds the obstacles."""

from collections import defaultdict
from itertools import pairwise

from core.chance import Chance
from core.dungeon.generator.site import Site
from core.dungeon.model.goals import Goal, Joined, Task, ways_to_meet
from core.dungeon.model.kinds import Kind
from core.dungeon.model.level import Level
from core.grid import DIRECTIONS, Tile, around, flood, maze_passages, step

Cell = Tile
"""A room's column and row."""

_COLOURS = "blue", "red", "yellow"
_GOALS: tuple[Goal, ...] = (
    Task.EXIT,
    Joined("AND", (Task.TREASURE, Task.EXIT)),
    Joined("AND", (Task.BOULDERS, Task.EXIT)),
    Joined("AND", (Joined("OR", (Task.ENEMIES, Task.TREASURE)), Task.EXIT)),
    Joined("AND", (Joined("OR", (Task.BOULDERS, Task.TREASURE)), Task.EXIT)),
    Joined("AND", (Task.TREASURE, Task.BOULDERS, Task.EXIT)),
)


def rooms(width: int, height: int, danger: int, chance: Chance) -> Level:
    return _Floorplan(Site(width, height, chance)).furnished(danger)


def _spans(length: int, pitch: int) -> list[range]:
    """The insides of the rooms along one side, with a wall between each two."""
    count = max(2, (length - 1) // pitch)
    walls = [(length - 1) * index // count for index in range(count + 1)]
    return [range(one + 1, other) for one, other in pairwise(walls)]


class _Floorplan:
    def __init__(self, site: Site) -> None:
        self.site, self.chance = site, site.chance
        self.columns, self.rows = _spans(site.width, 6), _spans(site.height, 5)
        self.links = list(maze_passages(len(self.columns), len(self.rows), self.chance))
        self.next_to: dict[Cell, list[Cell]] = defaultdict(list)
        for one, other in self.links:
            self.next_to[one].append(other)
            self.next_to[other].append(one)
        self.depth = flood([(0, 0)], self.next_to.__getitem__)
        self.trail = [list(self.depth)[-1]]
        while self.depth[self.trail[0]]:
            self.trail.insert(0, min(self.next_to[self.trail[0]], key=self.depth.__getitem__))

    def tiles(self, *cells: Cell) -> list[Tile]:
        return [(x, y) for c, r in cells for y in self.rows[r] for x in self.columns[c]]

    def furnished(self, danger: int) -> Level:
        site, chance, trail = self.site, self.chance, self.trail
        site.dig(*self.tiles(*self.depth))
        self._join(danger)
        site.drop(Kind.PLAYER, self.tiles(trail[0]))
        site.drop(Kind.EXIT, self.tiles(trail[-1]))
        goal = chance.pick(_GOALS)
        if any(Task.BOULDERS in way for way in ways_to_meet(goal)):
            cell = chance.pick(trail)
            for _ in range(chance.between(1, 1 + min(danger, 2))):
                self._puzzle(cell)
        for _ in range(chance.between(2, 4)):
            site.drop(Kind.TREASURE, self.tiles(chance.pick(trail)))
        site.drop(Kind.SWORD, self.tiles(trail[0]))
        for cell in self.depth:
            site.scatter_loot(self.tiles(cell), chance.between(0, 2))
            if chance.happens(0.2):
                site.drop(Kind.SWAMP, self.tiles(cell), movement_factor=chance.between(2, 3))
        beyond = self.tiles(*(cell for cell in self.depth if self.depth[cell]))
        site.scatter_enemies(beyond, danger + min(danger, 1) * len(self.depth) // 12, danger)
        if danger > 2:
            site.drop(Kind.SPAWNER, self.tiles(chance.pick(trail[1:])))
        return site.level(goal)

    def _join(self, danger: int) -> None:
        """Each key lies between its door and the door before, so one hand is enough."""
        steps = list(pairwise(self.trail))
        order = self.chance.shuffled(range(len(steps)))
        doors = sorted(order[: 1 + min(danger // 2, len(steps) // 3)])
        leaps = order[len(doors) :][: self.chance.between(0, 1 + len(steps) // 10)]
        colours = {steps[index]: colour for index, colour in zip(leaps, _COLOURS, strict=False)}
        doorways = {}
        for one, other in self.links:
            if (one, other) not in colours and (other, one) not in colours:
                doorways[one, other] = doorways[other, one] = self._doorway(one, other)
        for pair, colour in colours.items():
            for cell in pair:
                if at := self.site.drop(Kind.PORTAL, self._middle(cell), colour=colour):
                    self.site.taken.update(around(at))
        for number, (last, door) in enumerate(pairwise([-1, *doors]), 1):
            self.site.put(Kind.DOOR, doorways[steps[door]], key=str(number))
            cell = self.chance.pick(self.trail[last + 1 : door + 1])
            side_rooms = [near for near in self.next_to[cell] if near not in self.trail]
            self.site.drop(Kind.KEY, self.tiles(*side_rooms or [cell]), key=str(number))

    def _doorway(self, one: Cell, other: Cell) -> Tile:
        column, row = min(one, other)
        if one[1] == other[1]:
            at = self.columns[column].stop, self.chance.pick(self.rows[row])
        else:
            at = self.chance.pick(self.columns[column]), self.rows[row].stop
        self.site.dig(at)
        self.site.taken.update(around(at))
        return at

    def _middle(self, cell: Cell) -> list[Tile]:
        tiles = self.tiles(cell)
        return [at for at in tiles if all(tile in tiles for tile in around(at))]

    def _puzzle(self, cell: Cell) -> None:
        """Pull a boulder away from its switch, so that pushes can bring it back."""
        site, room = self.site, self.tiles(cell)
        if not (boulder := site.drop(Kind.SWITCH, room)):
            return
        track = [boulder]
        for _ in range(self.chance.between(2, 4)):
            pulls = [
                to
                for way in DIRECTIONS
                if (to := step(boulder, way)) not in (*site.taken, *track) and step(to, way) in room
            ]
            if pulls:
                track.append(boulder := self.chance.pick(pulls))
        site.put(Kind.BOULDER, boulder)
