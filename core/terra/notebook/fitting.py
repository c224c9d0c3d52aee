"""Joining by elimination: two fragments lie together in the only way that is left."""

from collections.abc import Callable, Iterator
from itertools import chain, islice, product
from typing import NamedTuple

from core.grid import Tile
from core.terra.model.locations import Terrain
from core.terra.model.things import Rules
from core.terra.notebook.atlas import Atlas
from core.terra.notebook.page import Page, Span, Spot, minus, plus

_PAGES_TRIED = 12  # Each changed page is laid against this many others, the largest first.
_MOST_SHIFTS = 900  # With more ways to lie together than this, two pages are left for later.
_CLUES_KEPT = 60


class Clue(NamedTuple):
    """`allows` is true of the way from `start` to `end`, which is at most `reach` along an axis."""

    start: Spot
    end: Spot
    allows: Callable[[Tile], bool]
    reach: int = _MOST_SHIFTS


def clash(page: Page, other: Page, shift: Tile, rules: Rules) -> str | None:
    """What rules out that the other page's (0, 0) lies at `shift`, if anything does."""
    dx, dy = shift
    if dx not in _shifts(page.columns, other.columns) or dy not in _shifts(page.rows, other.rows):
        return "the field is too small"
    if len(other.visited) > len(page.visited):
        page, other, dx, dy = other, page, -dx, -dy
    for x, y in chain(other.visited, other.terrain):
        if page.knows(ours := (x + dx, y + dy)) and (
            page.terrain.get(ours) is not other.terrain.get((x, y))
            or page.locations.get(ours) is not other.locations.get((x, y))
        ):
            return "a tile differs"
    if page.walls_clash(other, (dx, dy)):
        return "a wall differs"
    both = page.terrain | {(x + dx, y + dy): kind for (x, y), kind in other.terrain.items()}
    grounds = list(both.values())
    if grounds.count(Terrain.PIT) > rules.pits:
        return "too many pits"
    if grounds.count(Terrain.RIVER) > max(rules.river - 1, 0):
        return "too long a river"
    return None


class Fitter:
    """A shift that is ruled out stays so. Each pair of pages keeps those not yet ruled out."""

    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        self._clues: list[Clue] = []
        self._left: dict[tuple[Page, Page], tuple[list[Tile], Iterator[Tile]]] = {}

    def add(self, clue: Clue) -> None:
        if clue.start.page is not clue.end.page:
            self._clues = [*self._clues[-_CLUES_KEPT:], clue]

    def may_be_same(self, one: Spot, other: Spot) -> bool:
        """Whether the messages leave room for these to be one tile."""
        one, other = one.now, other.now
        if one.page is other.page:
            return one == other
        clues = self._between(one.page, other.page)
        return self._fits(one.page, other.page, minus(one.tile, other.tile), clues)

    def settle(self, changed: list[Spot]) -> None:
        """Join the pages of these spots to whatever they fit in just one way."""
        atlas = self._atlas
        waiting = list(dict.fromkeys(spot.now.page for spot in changed))
        while waiting:
            page = Spot(waiting.pop(), (0, 0)).now.page
            others = [other for other in atlas.pages if atlas.may_join(page, other)]
            others.sort(key=lambda other: -len(other.visited))
            if any(self._try(page, other) for other in others[:_PAGES_TRIED]):
                atlas.follow_leads()
                waiting.append(page)
                self._left = {
                    pair: left
                    for pair, left in self._left.items()
                    if not (pair[0].joined or pair[1].joined)
                }

    def _try(self, one: Page, other: Page) -> bool:
        page, newer = (one, other) if one.number < other.number else (other, one)
        clues = self._between(page, newer)
        if (page, newer) not in self._left:
            if (shifts := _all_shifts(page, newer, clues)) is None:
                return False
            self._left[page, newer] = [], shifts
        fitted, untried = self._left[page, newer]
        fitting = (
            shift for shift in chain(fitted, untried) if self._fits(page, newer, shift, clues)
        )
        fitted[:] = list(islice(fitting, 2))
        if len(fitted) == 1:
            self._atlas.join(Spot(page, fitted[0]), Spot(newer, (0, 0)))
        return len(fitted) == 1

    def _fits(self, page: Page, other: Page, shift: Tile, clues: list[Clue]) -> bool:
        for start, end, allows, _ in clues:
            if start.page is page:
                way = minus(plus(end.tile, shift), start.tile)
            else:
                way = minus(end.tile, plus(start.tile, shift))
            if not allows(way):
                return False
        return not clash(page, other, shift, self._atlas.setup.rules)

    def _between(self, page: Page, other: Page) -> list[Clue]:
        """The clues that have an end on each of the two pages."""
        if any(clue.start.page.joined or clue.end.page.joined for clue in self._clues):
            moved = (clue._replace(start=clue.start.now, end=clue.end.now) for clue in self._clues)
            self._clues = [clue for clue in moved if clue.start.page is not clue.end.page]
        pair = page, other
        return [clue for clue in self._clues if clue.start.page in pair and clue.end.page in pair]


def _shifts(ours: Span, theirs: Span) -> range:
    """The shifts along one axis at which both pages can lie in the field."""
    return range(ours.low - theirs.high, ours.high - theirs.low + 1)


def _all_shifts(page: Page, other: Page, clues: list[Clue]) -> Iterator[Tile] | None:
    across, down = _shifts(page.columns, other.columns), _shifts(page.rows, other.rows)
    for start, end, _, reach in clues:
        x, y = minus(start.tile, end.tile) if start.page is page else minus(end.tile, start.tile)
        across = range(max(across.start, x - reach), min(across.stop, x + reach + 1))
        down = range(max(down.start, y - reach), min(down.stop, y + reach + 1))
    return product(across, down) if len(across) * len(down) <= _MOST_SHIFTS else None
