"""The ground of a fight: where one can walk, see and shoot."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache

from core import grid
from core.descent.fights.forms import Heavy
from core.grid import Tile

Tiles = frozenset[Tile]
_FIELDS_KEPT = 64


@dataclass(frozen=True, slots=True)
class Ground:
    """Any other tile is a wall. Copies of a fight share it, and so its searches."""

    open: Tiles
    boulders: Tiles
    bars: Tiles
    doors: Tiles
    water: Tiles
    _steps: dict[Tile, dict[Tile, int]] = field(default_factory=dict, init=False, compare=False)

    def steps_to(self, goal: Tile) -> Mapping[Tile, int]:
        if (steps := self._steps.get(goal)) is None:
            if len(self._steps) == _FIELDS_KEPT:
                self._steps.clear()
            steps = self._steps[goal] = {goal: 0}
            queue, left = [goal], {*self.open} - {goal}
            for at in queue:  # This is `flood`, at a third of its cost.
                (x, y), further = at, steps[at] + 1
                for to in (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y):
                    if to in left:
                        left.remove(to)
                        steps[to] = further
                        queue.append(to)
        return steps

    def sees(self, eye: Tile, at: Tile, light: int) -> bool:
        """Never true of a tile that `in_sight` hides."""
        (x, y), dx, dy = eye, at[0] - eye[0], at[1] - eye[1]
        if dx * dx + dy * dy <= light * light + light:
            for line in _lines(dx, dy):
                for a, b in line:
                    to = x + a, y + b
                    if to not in self.open and to not in self.boulders and to not in self.bars:
                        break
                else:
                    return True
        return False

    def flight(self, start: Tile, end: Tile, bodies: Container[Tile]) -> list[Tile] | None:
        """The tiles between two, if there is a line with nothing and nobody on it."""
        for line in _lines(end[0] - start[0], end[1] - start[1]):
            tiles = [(start[0] + a, start[1] + b) for a, b in line]
            if all(at in self.open and at not in bodies for at in tiles):
                return tiles
        return None

    def marked_by(self, heavy: Heavy, origin: Tile, aim: Tile) -> Tiles:
        """`aim` is the way from the creature to its target."""
        (x, y), (dx, dy), reach = origin, aim, heavy.reach
        if heavy.shape == "line":
            return frozenset(self.ray(origin, aim, reach))
        tiles: Iterable[Tile]
        if heavy.shape == "ring":
            tiles = square(origin, reach) - square(origin, reach - 1)
        else:
            a, b = (0, 1) if abs(dx) >= abs(dy) else (1, 0)
            span = range(-heavy.spread, heavy.spread + 1)
            tiles = ((x + dx + a * n, y + dy + b * n) for n in span)
        return self.open.intersection(tiles)

    def ray(self, origin: Tile, aim: Tile, length: int) -> list[Tile]:
        """The open tiles straight on from one."""
        (x, y), dx, dy = origin, (aim[0] > 0) - (aim[0] < 0), (aim[1] > 0) - (aim[1] < 0)
        tiles: list[Tile] = []
        while len(tiles) < length and (x := x + dx, y := y + dy) in self.open:
            tiles.append((x, y))
        return tiles

    def rolled(self, boulder: Tile, to: Tile) -> "Ground":
        boulders = self.boulders - {boulder} | {to}
        return replace(self, open=(self.open | {boulder}) - {to}, boulders=boulders)

    def blasted(self, tiles: Tiles) -> "Ground":
        """Walls alone stand."""
        if not (broken := tiles & (self.boulders | self.bars | self.doors)):
            return self
        boulders, bars, doors = (each - broken for each in (self.boulders, self.bars, self.doors))
        return Ground(self.open | broken, boulders, bars, doors, self.water)


def square(centre: Tile, radius: int = 1) -> Tiles:
    return frozenset(grid.square(centre, radius))


@cache
def _lines(dx: int, dy: int) -> tuple[tuple[Tile, ...], ...]:
    """The tiles between (0, 0) and another. A line that grazes corners may pass on either side."""
    length = max(abs(dx), abs(dy))

    def nearest(part: int, tie: int) -> int:
        return (2 * part + length - tie) // (2 * length)

    lines = (
        tuple((nearest(n * dx, tie), nearest(n * dy, tie)) for n in range(1, length))
        for tie in (0, 1)
    )
    return tuple(dict.fromkeys(lines))
