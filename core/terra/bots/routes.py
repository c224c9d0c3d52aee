"""Finding the way on a notebook's page."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from heapq import heappop, heappush
from typing import NamedTuple, TypeVar

from core.grid import Direction, Tile
from core.terra.model.locations import Location
from core.terra.notebook.page import Border, Page


class Crossing(NamedTuple):
    """A border to try: what it costs to get across, and the first step on the way there."""

    cost: float
    number: int
    first: Direction
    tile: Tile
    side: Direction
    border: Border
    beyond: Tile


Aim = Callable[[Crossing], bool]
Way = TypeVar("Way")


def crossings(
    page: Page, start: Tile, costs: Mapping[Border, float], sides: Sequence[Direction]
) -> Iterator[Crossing]:
    """Every border in reach over visited tiles, the cheapest first (Dijkstra's algorithm).

    Borders without a cost are not tried, and ties go to the earlier of `sides`.
    """
    queue: list[Crossing] = []
    reached = {start}
    number = 0
    tile, spent, first = start, 0.0, None
    while True:
        for side in sides:
            border = page.border(tile, side)
            if border in costs:
                number += 1
                beyond = tile[0] + side.dx, tile[1] + side.dy
                cost = spent + costs[border] + (page.locations.get(beyond) is Location.SWAMP)
                heappush(queue, Crossing(cost, number, first or side, tile, side, border, beyond))
        while True:
            if not queue:
                return
            yield (crossing := heappop(queue))
            if crossing.beyond in page.visited and crossing.beyond not in reached:
                break
        tile, spent, first = crossing.beyond, crossing.cost, crossing.first
        reached.add(tile)


def best(options: Iterator[Way], aims: Sequence[Callable[[Way], bool]]) -> Way | None:
    """The cheapest crossing that serves the first aim that can be served."""
    choice = None
    for crossing in options:
        for rank, aim in enumerate(aims):
            if aim(crossing):
                choice, aims = crossing, aims[:rank]
                break
        if not aims:
            break
    return choice
