"""One fragment of the map, in coordinates relative to the tile where it was begun."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import partial
from typing import NamedTuple

from core.grid import Direction, Tile
from core.terra.model.items import Item, Pile
from core.terra.model.locations import Location, Terrain
from core.terra.model.things import Edge, Setup


class Border(StrEnum):
    """What the messages prove about one side of a tile."""

    UNKNOWN = auto()
    OPEN = auto()
    CLEAR = auto()  # no wall: a passage or the exit
    WALL = auto()  # common or outer
    OUTER = auto()
    RIM = auto()  # the outer wall or the exit
    EXIT = auto()
    # Somebody whose place is not known has since built or destroyed a wall, perhaps this one.
    WAS_OPEN = auto()
    WAS_WALL = auto()


Change = tuple[Border, bool] | Item
"""What may no longer be true: an item, or a kind of border and whether it is left or right."""


def _midpoint(tile: Tile, side: Direction) -> Tile:
    """A border's key, in half tiles. Keys that held a Direction caused long garbage collections."""
    return 2 * tile[0] + side.dx, 2 * tile[1] + side.dy


@dataclass(slots=True)
class Span:
    """Where the field's first column (or row) can lie: from `low` to `high`."""

    length: int
    low: int
    high: int = 0

    def narrow(self, low: int, high: int) -> None:
        self.low, self.high = max(self.low, low), min(self.high, high)

    def include(self, line: int) -> None:
        self.narrow(line - self.length + 1, line)

    def end_at(self, line: int, towards: int) -> None:
        first = line if towards < 0 else line - self.length + 1
        self.narrow(first, first)

    @property
    def certain(self) -> range:
        return range(self.high, self.low + self.length)


class Page:
    """Each fact carries the number of the message that proved it, so that it can grow stale."""

    def __init__(self, setup: Setup, number: int = 0, letter: str = "") -> None:
        self.number = number  # of the message that began it
        self.letter = letter
        self.joined: Spot | None = None  # Where its (0, 0) lies, once it is part of another page.
        self.starts: dict[str, Tile] = {}  # where each player who has been here first stood
        self.terrain: dict[Tile, Terrain] = {}
        self.visited: dict[Tile, int] = {}
        self.locations: dict[Tile, Location] = {}
        self.columns = Span(setup.width, 1 - setup.width)
        self.rows = Span(setup.height, 1 - setup.height)
        self.exit: Edge | None = None
        self.exit_side: Direction | None = None
        self._borders: dict[Tile, Border] = {}
        self._tried: dict[Tile, int] = {}
        self._piles: dict[Tile, tuple[int, Pile]] = {}
        self._changed: dict[Change, int] = {}  # the latest of each kind on this page
        self._stale: dict[Change, int] = {}  # the latest of each kind on any other

    def border(self, tile: Tile, side: Direction) -> Border:
        """What is proved about a side of `tile`, which lies in the field."""
        spot = _midpoint(tile, side)
        seen = self._borders.get(spot, Border.UNKNOWN)
        across = side.dx != 0
        span, line = (self.columns, tile[0] + side.dx) if across else (self.rows, tile[1] + side.dy)
        if not span.low <= line < span.high + span.length:
            if seen is Border.CLEAR or (tile, side) == self.exit:
                return Border.EXIT
            ruled_out = seen is Border.WALL or not self.may_be_exit(tile, side)
            return Border.OUTER if ruled_out else Border.RIM
        if seen is Border.UNKNOWN:
            return seen
        when = self._tried[spot]
        if seen is Border.WALL:
            return Border.WAS_WALL if self._stale.get((seen, across), 0) > when else seen
        if self._stale.get((Border.OPEN, across), 0) > when:
            return Border.WAS_OPEN
        return (
            Border.CLEAR if seen is Border.CLEAR and self.may_be_exit(tile, side) else Border.OPEN
        )

    def may_be_exit(self, tile: Tile, side: Direction) -> bool:
        """Whether the size of the field and the news of the exit leave room for it here."""
        if self.exit:
            return (tile, side) == self.exit
        span, line = (
            (self.columns, tile[0] + side.dx) if side.dx else (self.rows, tile[1] + side.dy)
        )
        return line not in span.certain and self.exit_side in (None, side)

    @property
    def shows_the_exit(self) -> bool:
        """Could any border be `EXIT`? One is, if a bullet has flown out through it."""
        clear = (spot for spot, seen in self._borders.items() if seen is Border.CLEAR)
        spans = self.columns, self.rows
        return bool(self.exit) or any(
            not 2 * span.low <= half <= 2 * (span.high + span.length - 1)
            for spot in clear
            for span, half in zip(spans, spot, strict=True)
        )

    def items(self, tile: Tile) -> Pile:
        """What certainly lies on a tile. Others may have dropped more."""
        when, pile = self._piles.get(tile, (0, {}))
        return {item: count for item, count in pile.items() if self._stale.get(item, 0) < when}

    def knows(self, tile: Tile) -> bool:
        """Whether its ground is known. One can step into a pit without ever standing there."""
        return tile in self.visited or tile in self.terrain

    @property
    def corner(self) -> Tile | None:
        """The field's top left tile, once that is certain."""
        if self.columns.low == self.columns.high and self.rows.low == self.rows.high:
            return self.columns.low, self.rows.low
        return None

    def note_tile(self, tile: Tile, location: Location | None, now: int) -> None:
        self.include(tile)
        self.visited[tile] = now
        self._piles.pop(tile, None)
        if location:
            self.locations[tile] = location

    def include(self, tile: Tile) -> None:
        self.columns.include(tile[0])
        self.rows.include(tile[1])

    def note_rim(self, tile: Tile, side: Direction) -> None:
        if side.dx:
            self.columns.end_at(tile[0], side.dx)
        else:
            self.rows.end_at(tile[1], side.dy)

    def note_border(self, tile: Tile, side: Direction, border: Border, now: int) -> None:
        spot = _midpoint(tile, side)
        self._borders[spot], self._tried[spot] = border, now

    def note_items(self, tile: Tile, pile: Pile, now: int) -> None:
        self._piles[tile] = now, pile

    def note_change(self, change: Change, now: int, others: Iterable["Page"]) -> None:
        """A wall or a pile has changed here, and that could be anywhere on the other pages."""
        self._changed[change] = now
        for other in others:
            if other is not self:
                other._stale[change] = now

    def weigh_doubts(self, others: Iterable["Page"]) -> None:
        """Work out anew which changes on other pages could have happened on this one."""
        self._stale = {}
        for other in others:
            for change, when in other._changed.items() if other is not self else ():
                self._stale[change] = max(when, self._stale.get(change, 0))

    def walls_clash(self, other: "Page", shift: Tile) -> bool:
        """With the other's (0, 0) at `shift`, would one page have a wall where one has none?"""
        for (x, y), theirs in other._borders.items():
            spot = x + 2 * shift[0], y + 2 * shift[1]
            ours = self._borders.get(spot)
            if ours and (ours is Border.WALL) != (theirs is Border.WALL):
                # The earlier sighting stands, unless such a border has been changed since.
                ours_first = self._tried[spot] < other._tried[x, y]
                if self._stands(spot) if ours_first else other._stands((x, y)):
                    return True
        return False

    def _stands(self, spot: Tile) -> bool:
        kind = Border.WALL if self._borders[spot] is Border.WALL else Border.OPEN
        return self._stale.get((kind, spot[0] % 2 == 1), 0) < self._tried[spot]

    def absorb(self, other: "Page", shift: Tile) -> None:
        """Take in another map, whose (0, 0) lies at `shift`. The later sighting wins."""
        here = partial(plus, shift)
        for name, tile in other.starts.items():
            self.starts.setdefault(name, here(tile))
        self.terrain |= {here(tile): kind for tile, kind in other.terrain.items()}
        self.locations |= {here(tile): kind for tile, kind in other.locations.items()}
        self.columns.narrow(other.columns.low + shift[0], other.columns.high + shift[0])
        self.rows.narrow(other.rows.low + shift[1], other.rows.high + shift[1])
        if other.exit:
            self.exit = here(other.exit[0]), other.exit[1]
        for tile, when in other.visited.items():
            self.visited[here(tile)] = max(when, self.visited.get(here(tile), 0))
        for tile, (when, pile) in other._piles.items():
            if when > self._piles.get(here(tile), (0,))[0]:
                self._piles[here(tile)] = when, pile
        # A pile has gone if somebody has arrived there since, and has not seen it.
        piles = self._piles.items()
        self._piles = {at: pile for at, pile in piles if pile[0] > self.visited.get(at, 0)}
        for spot, when in other._tried.items():
            ours = here(here(spot))  # Midpoints count in half tiles.
            if when > self._tried.get(ours, 0):
                self._borders[ours], self._tried[ours] = other._borders[spot], when
        for change, when in other._changed.items():
            self._changed[change] = max(when, self._changed.get(change, 0))


class Spot(NamedTuple):
    """A tile on a page. It stays good when the page is joined to another: ask for `now`."""

    page: Page
    tile: Tile

    @property
    def now(self) -> "Spot":
        spot = self
        while joined := spot.page.joined:
            spot = Spot(joined.page, plus(spot.tile, joined.tile))
        return spot

    def step(self, side: Direction) -> "Spot":
        return Spot(self.page, (self.tile[0] + side.dx, self.tile[1] + side.dy))


def plus(one: Tile, other: Tile) -> Tile:
    return one[0] + other[0], one[1] + other[1]


def minus(one: Tile, other: Tile) -> Tile:
    return one[0] - other[0], one[1] - other[1]
