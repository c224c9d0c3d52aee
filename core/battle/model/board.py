"""The board's shape. A tile is a number, and a set of tiles is a bit mask of those numbers.

With masks, "is an enemy in range?" is one `&`, and a path search grows by a whole ring at a time.
"""

from collections.abc import Callable
from enum import StrEnum
from functools import cache

COLUMNS = 30
MOST_ROWS = 7
STRIDE = 32  # A spare column on each side and a spare row above and below keep steps in bounds.
TILES = STRIDE * (MOST_ROWS + 2)

Spot = tuple[int, int]  # column, row
Reach = tuple[int, ...]
"""For each tile, the mask of the tiles in range of it."""


class Side(StrEnum):
    PLAYER = "player"
    OPPONENT = "opponent"

    @property
    def other(self) -> "Side":
        return Side.OPPONENT if self is Side.PLAYER else Side.PLAYER

    @property
    def ahead(self) -> int:
        return 1 if self is Side.PLAYER else -1

    @property
    def zone(self) -> range:
        return range(1, 11) if self is Side.PLAYER else range(21, 31)

    def column(self, depth: int) -> int:
        """The column `depth` tiles behind this side's front line."""
        return 10 - depth if self is Side.PLAYER else 21 + depth


def zone_of(col: int) -> Side | None:
    return next((side for side in Side if col in side.zone), None)


def tile_at(col: int, row: int) -> int:
    return row * STRIDE + col


def spot(tile: int) -> Spot:
    return tile % STRIDE, tile // STRIDE


_COLUMN = tuple(tile % STRIDE for tile in range(TILES))
_ROW = tuple(tile // STRIDE for tile in range(TILES))


def span(one: int, other: int) -> int:
    """Manhattan distance."""
    return abs(_COLUMN[one] - _COLUMN[other]) + abs(_ROW[one] - _ROW[other])


BIT = tuple(1 << tile for tile in range(TILES))


def tiles_in(mask: int) -> list[int]:
    tiles = []
    while mask:
        tile = mask.bit_length() - 1
        tiles.append(tile)
        mask ^= BIT[tile]
    return tiles


@cache
def _run(row: int, first: int, last: int) -> int:
    """Columns `first` to `last` of a row, as far as they are on the board."""
    first, last = max(first, 1), min(last, COLUMNS)
    return ((1 << (last - first + 1)) - 1) << tile_at(first, row) if first <= last else 0


@cache
def whole_board(rows: int) -> int:
    return sum(_run(row, 1, COLUMNS) for row in range(1, rows + 1))


def _reach(columns: Callable[[int, int], tuple[int, int]]) -> Reach:
    """`columns(col, rows_apart)` gives the first and last column in range."""
    # A column's shape is the same in every row. It is drawn once, round row `far`, and then moved.
    far, board = MOST_ROWS, whole_board(MOST_ROWS)
    shapes = [
        sum(_run(row, *columns(col, abs(row - far))) for row in range(2 * far + 1))
        for col in range(STRIDE)
    ]
    return tuple(
        (shapes[col] << row * STRIDE >> far * STRIDE) & board & ~BIT[tile_at(col, row)]
        for col, row in map(spot, range(TILES))
    )


@cache
def within(distance: int) -> Reach:
    return _reach(lambda col, apart: (col - distance + apart, col + distance - apart))


@cache
def in_lane(left: int, right: int) -> Reach:
    return _reach(lambda col, apart: (1, 0) if apart else (col - left, col + right))


@cache
def columns_ahead(side: Side) -> Reach:
    if side is Side.PLAYER:
        return _reach(lambda col, apart: (col + 1, COLUMNS))
    return _reach(lambda col, apart: (1, col - 1))
