"""What the generators of both rules share: seating the players fairly."""

from collections.abc import Callable

from core.grid import DIRECTIONS, Tile, flood
from core.terra.referee.labyrinth import Labyrinth

Moves = Callable[[Tile], list[Tile]]

_FAIR_MARGIN = 2  # moves by which the routes to the treasure may differ


def fair_starts(
    labyrinth: Labyrinth, ways: tuple[Moves, Moves], treasure: Tile, tiles: list[Tile], apart: int
) -> list[Tile]:
    """Tiles about as far from the treasure as the first one, apart and out of each other's fire.

    `ways` are the moves from a tile and into one, which differ where there are pits or a river.
    """
    moves = flood([treasure], ways[1])
    starts: list[Tile] = []
    barred: set[Tile] = set()
    for tile in tiles:
        if 0 <= moves[tile] - moves[tiles[0]] <= _FAIR_MARGIN and tile not in barred:
            starts.append(tile)
            if len(starts) == len(labyrinth.seats):
                break
            if apart:
                barred |= near([tile], apart, *ways)
            for side in DIRECTIONS:
                barred.update(labyrinth.line_of_fire(tile, side))
    return starts


def near(tiles: list[Tile], gap: int, *ways: Moves) -> set[Tile]:
    """The tiles that are fewer than `gap` moves away by any of the `ways`."""
    return {tile for way in ways for tile, moves in flood(tiles, way).items() if moves < gap}
