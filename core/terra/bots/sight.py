"""How likely a step or a bullet is to get through, for all that a page shows."""

from core.grid import DIRECTIONS, Direction
from core.terra.notebook.page import Border, Spot

Odds = dict[Spot, float]

_OPEN = {
    Border.OPEN: 1.0,
    Border.CLEAR: 0.9,
    Border.WAS_OPEN: 0.95,
    Border.WAS_WALL: 0.05,
}
_PASSAGES = 0.65  # the share of inner borders that have no wall
_FAINT = 0.1  # A longer shot is not worth a thought.


def openness(spot: Spot, side: Direction) -> float:
    border = spot.page.border(spot.tile, side)
    if border is Border.UNKNOWN:
        return _PASSAGES * _inwardness(spot, side)
    return _OPEN.get(border, 0.0)


def _inwardness(spot: Spot, side: Direction) -> float:
    """The odds that the field goes on beyond this side."""
    page, (x, y) = spot
    span, line = (page.columns, x + side.dx) if side.dx else (page.rows, y + side.dy)
    firsts = min(span.high, line) - max(span.low, line - span.length + 1) + 1
    return max(firsts, 0) / (span.high - span.low + 1)


def line_of_fire(spot: Spot, side: Direction) -> Odds:
    line, odds = {}, 1.0
    while (odds := odds * openness(spot, side)) > _FAINT:
        spot = spot.step(side)
        line[spot] = odds
    return line


def within_two_moves(spot: Spot) -> Odds:
    near: Odds = {}
    for first in DIRECTIONS:
        if odds := openness(spot, first):
            beside = spot.step(first)
            near[beside] = odds
            for second in DIRECTIONS:
                if second is not first.opposite and (onward := odds * openness(beside, second)):
                    end = beside.step(second)
                    near[end] = 1 - (1 - near.get(end, 0.0)) * (1 - onward)
    return near
