"""Finding the way across fragments, through the pits and currents that link them."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from core.grid import Direction
from core.terra.model.locations import CARRYING, Site, Terrain
from core.terra.notebook.atlas import Atlas
from core.terra.notebook.page import Border, Spot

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


def moves_from(
    atlas: Atlas, start: Spot, sides: Sequence[Direction]
) -> Iterator[tuple[Move, Border, Spot | None]]:
    """Each move, the border in its way, and where it would end if nothing stops it."""
    page, tile = start
    for side in sides:
        beyond = start.step(side)
        carried = page.terrain.get(beyond.tile) in CARRYING
        yield (
            side,
            page.border(tile, side),
            _visited(atlas.leads.get(beyond) if carried else beyond),
        )
    if page.terrain.get(tile) is Terrain.PIT:
        yield None, Border.OPEN, _visited(atlas.leads.get(start))


def _visited(spot: Spot | None) -> Spot | None:
    return spot if spot and spot.tile in spot.page.visited else None


def ways(
    atlas: Atlas,
    start: Spot,
    costs: Mapping[Border, float],
    sides: Sequence[Direction],
    shunned: Collection[Move] = (),
) -> Iterator[Way]:
    """Every move in reach, the cheapest first, that does not begin with a `shunned` one."""
    queue: list[Way] = []
    reached = {start}
    number = 0
    last: Way | None = None
    spot = start
    while True:
        for move, border, end in moves_from(atlas, spot, sides):
            if border in costs and (last or move not in shunned):
                number += 1
                cost = (last.cost if last else 0) + costs[border] + site_at(end).bogs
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


def site_at(spot: Spot | None) -> Site:
    location = spot and spot.page.locations.get(spot.tile)
    return location.site if location else _BARE
