"""Tiles, directions, distances and mazes. x grows to the right, y downwards."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from enum import StrEnum
from typing import TypeVar

from core.chance import Chance

Tile = tuple[int, int]
Place = TypeVar("Place", bound=Hashable)


class Direction(StrEnum):
    """The four directions, clockwise from up."""

    UP = "up", 0, -1
    RIGHT = "right", 1, 0
    DOWN = "down", 0, 1
    LEFT = "left", -1, 0

    dx: int
    dy: int

    def __new__(cls, word: str, dx: int = 0, dy: int = 0) -> "Direction":
        direction = str.__new__(cls, word)
        direction._value_, direction.dx, direction.dy = word, dx, dy
        return direction

    @property
    def opposite(self) -> "Direction":
        return DIRECTIONS[DIRECTIONS.index(self) - 2]


DIRECTIONS = tuple(Direction)
BY_STEP = {(direction.dx, direction.dy): direction for direction in DIRECTIONS}


def step(tile: Tile, direction: Direction) -> Tile:
    return tile[0] + direction.dx, tile[1] + direction.dy


def around(tile: Tile) -> tuple[Tile, Tile, Tile, Tile]:
    """The adjacent tiles, in the order of `DIRECTIONS`."""
    x, y = tile
    return (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)


def square(centre: Tile, radius: int) -> list[Tile]:
    span = range(-radius, radius + 1)
    return [(centre[0] + dx, centre[1] + dy) for dx in span for dy in span]


def distance(one: Tile, other: Tile) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def flood(starts: Iterable[Place], exits: Callable[[Place], Iterable[Place]]) -> dict[Place, int]:
    """The number of moves to every place that can be reached, nearest first."""
    moves = dict.fromkeys(starts, 0)
    queue = list(moves)
    for place in queue:
        further = moves[place] + 1
        for beyond in exits(place):
            if beyond not in moves:
                moves[beyond] = further
                queue.append(beyond)
    return moves


def maze_passages(width: int, height: int, chance: Chance) -> Iterator[tuple[Tile, Tile]]:
    """The passages of a perfect maze on tiles counted from (0, 0), by Prim's algorithm."""
    start = chance.below(width), chance.below(height)
    inside = {start}
    frontier = [(start, beyond) for beyond in around(start)]
    while frontier:
        tile, beyond = frontier.pop(chance.below(len(frontier)))
        if beyond not in inside and 0 <= beyond[0] < width and 0 <= beyond[1] < height:
            inside.add(beyond)
            frontier.extend((beyond, further) for further in around(beyond))
            yield tile, beyond
