"""Finding the way across fragments, through the pits and currents that link them."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from core.grid import DIRECTIONS, Direction
from core.terra.model.locations import CARRYING, Site, Terrain
from core.terra.notebook.atlas import Atlas
from core.terra.notebook.notebook import Notebook
from core.terra.notebook.page import Border, Spot

# About how many moves it takes to get across, counting the risk of a wall.
COSTS = {
    Border.OPEN: 1.0,
    Border.CLEAR: 1.0,
    Border.EXIT: 1.0,
    Border.WAS_OPEN: 1.1,
    Border.RIM: 1.5,
    Border.UNKNOWN: 2.0,
    Border.WAS_WALL: 12.0,
}
PASSABLE = (Border.OPEN, Border.CLEAR, Border.WAS_OPEN)
WALLS = (Border.WALL, Border.WAS_WALL)
_BARE = Site()

Move = Direction | None
"""A step, or None for the ride that passing on a pit gives."""


class Way(NamedTuple):
    """A move to try: what it costs to get it done, and the first move on the way there."""

    cost: float
    number: int
    first: Move
    start: Spot
    move: Move
    border: Border
    end: Spot | None  # None if nobody on these pages has stood there


Aim = Callable[[Way], bool]


class Hazards(NamedTuple):
    """What danger adds to a route's cost: for its first move, and for each tile after that."""

    moves: Mapping[Move, float] = {}
    tiles: Mapping[Spot, float] = {}
    shunned: Collection[Move] = ()  # first moves that are not tried at all

    def toll(self, move: Move, end: Spot | None, is_first: bool) -> float:
        if is_first:
            return self.moves.get(move, 0)
        return self.tiles.get(end, 0) if end else 0


NO_HAZARDS = Hazards()


def moves_from(
    atlas: Atlas, start: Spot, sides: Sequence[Direction]
) -> Iterator[tuple[Move, Border, Spot | None]]:
    """Each move, the border in its way, and where it would end if nothing stops it."""
    page, tile = start
    for side in sides:
        beyond = tile[0] + side.dx, tile[1] + side.dy
        if page.terrain.get(beyond) in CARRYING:
            end = _visited(atlas.leads.get(Spot(page, beyond)))
        else:
            end = Spot(page, beyond) if beyond in page.visited else None
        yield side, page.border(tile, side), end
    if page.terrain.get(tile) is Terrain.PIT:
        yield None, Border.OPEN, _visited(atlas.leads.get(start))


def _visited(spot: Spot | None) -> Spot | None:
    return spot if spot and spot.tile in spot.page.visited else None


def ways(
    atlas: Atlas,
    start: Spot,
    costs: Mapping[Border, float],
    sides: Sequence[Direction],
    hazards: Hazards = NO_HAZARDS,
) -> Iterator[Way]:
    """Every move in reach, the cheapest first."""
    queue: list[Way] = []
    reached = {start}
    number = 0
    last: Way | None = None
    spot = start
    while True:
        for move, border, end in moves_from(atlas, spot, sides):
            if border in costs and (last or move not in hazards.shunned):
                number += 1
                cost = (last.cost if last else 0) + costs[border] + site_at(end).bogs
                cost += hazards.toll(move, end, is_first=not last)
                first = last.first if last else move
                heappush(queue, Way(cost, number, first, spot, move, border, end))
        while True:
            if not queue:
                return
            yield (last := heappop(queue))
            if last.end and last.end not in reached:
                break
        spot = last.end
        reached.add(spot)


def best(options: Iterable[Way], aims: Sequence[Aim]) -> Way | None:
    """The cheapest way that serves the first aim that can be served."""
    choice = None
    for way in options:
        for rank, aim in enumerate(aims):
            if aim(way):
                choice, aims = way, aims[:rank]
                break
        if not aims:
            break
    return choice


def leads_somewhere_new(way: Way) -> bool:
    return way.end is None and way.border not in (Border.RIM, Border.EXIT)


def may_be_exit(way: Way) -> bool:
    """Or leads to a part of the map where it may be."""
    return way.end is None and way.border not in WALLS


def way_to_life(notebook: Notebook, name: str) -> Move:
    """A ghost's next move: to a Hospital that the notebook shows, or else to somewhere new."""
    options = ways(notebook.atlas, notebook.spot(name), COSTS, DIRECTIONS)
    way = best(options, [revives, leads_somewhere_new, lambda way: way.border in PASSABLE])
    return way.first if way else None


def revives(way: Way) -> bool:
    return site_at(way.end).revives


def site_at(spot: Spot | None) -> Site:
    location = spot and spot.page.locations.get(spot.tile)
    return location.site if location else _BARE
