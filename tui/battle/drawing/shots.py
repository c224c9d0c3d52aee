"""Shots in flight: a bright head on a high arc, with a tail that fades."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from core.battle.engine.events import Spot
from core.battle.model.board import Side
from tui.battle.drawing.layout import Layout
from tui.battle.drawing.stage import Stage, side_tile
from tui.battle.glyphs import HUES, ShotLook

_DOTS = ((1, 2, 4, 64), (8, 16, 32, 128))  # The bits of a Braille cell, by column and line.
_SHADES = 1.0, 0.55  # of the tail, from the head back
_AHEAD = 0.55  # the shade of the way that is still to go
LONGEST_TAIL, ALL_TAILS = 30, 84  # points of an arc, on the smallest tiles
FEW = 4  # With no more shots than this in the air, the rest of each one's way is dotted in.


class Flight(NamedTuple):
    look: ShotLook
    side: Side
    start: Spot
    end: Spot
    flown: float  # 0 to 1, and on to 2 while the tail follows the head down


class Point(NamedTuple):
    x: int
    y: int
    dot: int  # its Braille bit
    heading: int  # in eighths of a turn, from east


def draw_heads(stage: Stage, flights: Sequence[Flight]) -> None:
    """A head that is passing behind a unit stays where it was last in the open."""
    for flight in flights:
        if flight.flown >= 1:
            continue
        path, look = arc(stage.layout, flight.start, flight.end), flight.look
        now = int(flight.flown * len(path))
        nearest = (*range(now, -1, -1), *range(now, len(path)))
        index = next((i for i in nearest if stage.is_free(path[i].x, path[i].y)), None)
        if index is not None:
            head = look.ascii if stage.ascii else look.compass[path[index].heading]
            ink = side_tile(flight.side, stage.palette)
            if stage.ascii and stage.palette.depth != "none":
                ink = stage.palette.bold(HUES[flight.side])  # A letter on a tile would be a unit.
            stage.put(path[index].x, path[index].y, head, ink)


def draw_tails(stage: Stage, flights: Sequence[Flight]) -> None:
    """In the colour of the side that shot. The more shots fly, the shorter their tails."""
    longest = min(LONGEST_TAIL, ALL_TAILS // max(len(flights), 1)) * stage.layout.tile // 2
    longest //= 1 + stage.ascii  # Punctuation is louder than Braille.
    cells: dict[tuple[int, int], tuple[int, float, Side]] = {}
    for flight in flights:
        path = arc(stage.layout, flight.start, flight.end)
        head, length = int(flight.flown * len(path)), max(longest, 3)
        if flight.flown > 1:
            head = len(path) + int((flight.flown - 1) * length)
        if len(flights) <= FEW and not stage.ascii:
            for x, y, dot, _ in path[: head + 1 : -4]:
                cells.setdefault((x, y), (dot, _AHEAD, flight.side))
        for index in range(max(0, head - length), min(head, len(path))):
            x, y, dot, _ = path[index]
            shade = _SHADES[min(len(_SHADES) * (head - index) // length, len(_SHADES) - 1)]
            dots, _, _ = cells.get((x, y), (0, 0, None))
            cells[x, y] = dots | dot, shade, flight.side
    for (x, y), (dots, shade, side) in cells.items():
        if stage.is_free(x, y):
            letter = _in_ascii(dots) if stage.ascii else chr(0x2800 + dots)
            stage.sheet.put(x, y, letter, stage.palette.fade(HUES[side], shade))


@lru_cache(512)
def arc(layout: Layout, start: Spot, end: Spot) -> tuple[Point, ...]:
    """A parabola from the top of one tile to the top of another, as high as the board allows."""
    (x0, y0), (x1, y1) = (_top_of(layout, spot) for spot in (start, end))
    across, drop = abs(x1 - x0), abs(y1 - y0)
    # In dots from the top. A shot across lanes is flatter, so that it sets off towards its target.
    peak = max(0.0, min(y0, y1) - 0.9 * across - (0 if drop else 5))
    # The rise above the straight line that brings the parabola's top to `peak`.
    rise = ((y0 - peak) ** 0.5 + (y1 - peak) ** 0.5) ** 2 / 4
    steps = round(across + drop + 4 * rise) + 1
    points: list[Point] = []
    for step in range(steps + 1):
        t = step / steps
        x = round(x0 + (x1 - x0) * t)
        y = max(0, round(y0 + (y1 - y0) * t - 4 * rise * t * (1 - t)))
        # Arrows are flattened a little, since sideways tells more than up or down.
        angle = math.atan2(y1 - y0 - 4 * rise * (1 - 2 * t), 2 * (x1 - x0))
        points.append(Point(x // 2, y // 4, _DOTS[x % 2][y % 4], round(4 * angle / math.pi) % 8))
    return tuple(points)


def _top_of(layout: Layout, spot: Spot) -> tuple[int, int]:
    """In Braille dots, of which a cell has two across and four down."""
    x, y = layout.corner(spot)
    return 2 * x + layout.tile, max(0, 4 * y - 1)


def _in_ascii(dots: int) -> str:
    high, low = dots & 0b00011011, dots & 0b11100100
    return ":" if high and low else "'" if high else "."
