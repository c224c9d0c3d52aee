"""Rectangles of tiles, and sets of their tiles as the bits of one number.

A search that moves a whole frontier with four shifts is about ten times as fast as one that
visits tile by tile. Each row ends in a spare bit, so that a shift never wraps into the next row.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from core.grid import Tile

Mask = int


@dataclass(frozen=True, slots=True)
class Box:
    left: int
    top: int
    width: int
    height: int

    @classmethod
    def around(cls, tiles: Collection[Tile]) -> "Box":
        xs, ys = zip(*tiles, strict=True)
        return cls(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)

    def grown(self, by: int) -> "Box":
        return Box(self.left - by, self.top - by, self.width + 2 * by, self.height + 2 * by)

    def __contains__(self, tile: Tile) -> bool:
        return 0 <= tile[0] - self.left < self.width and 0 <= tile[1] - self.top < self.height

    def __iter__(self) -> Iterator[Tile]:
        """In reading order."""
        columns = range(self.left, self.left + self.width)
        return iter([(x, y) for y in range(self.top, self.top + self.height) for x in columns])

    def nearest(self, tile: Tile) -> Tile:
        x = min(max(tile[0], self.left), self.left + self.width - 1)
        return x, min(max(tile[1], self.top), self.top + self.height - 1)

    def bit(self, tile: Tile) -> Mask:
        """The mask of one tile, which is empty for a tile outside."""
        x, y = tile[0] - self.left, tile[1] - self.top
        inside = 0 <= x < self.width and 0 <= y < self.height
        return 1 << y * (self.width + 1) + x if inside else 0

    def mask(self, tiles: Iterable[Tile]) -> Mask:
        left, top, width, height = self.left, self.top, self.width, self.height
        bits = bytearray((width + 1) * height // 8 + 1)
        for x, y in tiles:
            if 0 <= x - left < width and 0 <= y - top < height:
                index = (y - top) * (width + 1) + x - left
                bits[index >> 3] |= 1 << (index & 7)
        return int.from_bytes(bits, "little")

    def overlap(self, other: "Box") -> "Box":
        """Where there is none, a size is 0 or less."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        width = min(self.left + self.width, other.left + other.width) - left
        height = min(self.top + self.height, other.top + other.height) - top
        return Box(left, top, width, height)

    def mask_of(self, other: "Box") -> Mask:
        """The tiles that lie in both boxes."""
        both = self.overlap(other)
        if both.width <= 0 or both.height <= 0:
            return 0
        rows = ("1" * both.width).zfill(self.width + 1) * both.height
        return int(rows, 2) * self.bit((both.left, both.top))

    def tiles(self, mask: Mask) -> Iterator[Tile]:
        """The tiles of a mask, in reading order."""
        while mask:
            lowest = mask & -mask
            y, x = divmod(lowest.bit_length() - 1, self.width + 1)
            yield self.left + x, self.top + y
            mask ^= lowest

    def beside(self, mask: Mask) -> Mask:
        """The adjacent tiles. Some may lie outside, so intersect the result with a true mask."""
        row = self.width + 1
        return mask << 1 | mask >> 1 | mask << row | mask >> row
