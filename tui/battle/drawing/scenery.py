"""What lies behind the units: a dusk sky, far hills and quiet lanes."""

import math
from functools import lru_cache

from rich.style import Style
from textual.color import Color
from textual.geometry import Region

from core.battle.model.board import Side
from tui.battle.drawing.layout import Layout
from tui.battle.glyphs import HUES
from tui.kit.palette import Hue, Palette
from tui.kit.sheet import Sheet

_PARTS = "zenith", "horizon", "hills", "lane", "other lane", "foreground"
# By (dark theme, colour depth). The 256 colours have no quiet tints, so there it is all grey.
_COLOURS = {
    (True, "true"): "#12141f #34305a #1b1d30 #1d2a24 #19241f #151d1a",
    (False, "true"): "#d5e6f7 #f7f0e2 #d3dcd6 #e2ebd5 #d9e4cb #cfdbc0",
    (True, "256"): "#080808 #121212 #1c1c1c #262626 #1c1c1c #121212",
    (False, "256"): "#ffffff #ffffff #d0d0d0 #e8e8e8 #f2f2f2 #dedede",
}
_SLOPES = " ▁▂▃▄▅▆▇"
_NEUTRAL = range(11, 21)
_HILLS = 1 / 3.5  # of the sky's height, at most


@lru_cache(8)
def scenery(
    layout: Layout, palette: Palette, plain: bool, zones: tuple[Side, ...], written: int
) -> Sheet:
    """`plain` does without block characters. The `zones` are lit, for placing. The hills give way
    to the lines that are `written` in the sky."""
    sheet = Sheet(layout.width, layout.height)
    if palette.rich:
        codes = _COLOURS[palette.dark, palette.depth].split()
        colours = dict(zip(_PARTS, map(Color.parse, codes), strict=True))
        room = layout.sky > 4 and layout.sky - written >= layout.sky * _HILLS
        _sky(sheet, layout, colours, hills=room and not plain and palette.depth == "true")
        _ground(sheet, layout, colours)
        if palette.depth == "true":
            _light_zones(sheet, layout, palette, colours, zones)
    for row in range(1, layout.rows + 1):
        sheet.put(0, layout.corner((1, row))[1], str(row), palette.dim)
        # Without colours for stripes, brackets part the lanes.
        if not (palette.rich or plain) and layout.lane > 1:
            for y in range(layout.lane):
                edge = "┌" if y == 0 else "└" if y == layout.lane - 1 else "│"
                sheet.put(1, layout.lane_area(row, _NEUTRAL).y + y, edge, palette.faint)
        for side in zones:
            for col in side.zone:
                x, y = layout.corner((col, row))
                sheet.put(x + (layout.tile - 1) // 2, y, "·", palette.fade(HUES[side], 0.55))
    return sheet


def name_zones(sheet: Sheet, layout: Layout, palette: Palette, names: tuple[str, str]) -> None:
    zones = Side.PLAYER.zone, _NEUTRAL, Side.OPPONENT.zone
    hues: tuple[Hue, ...] = HUES[Side.PLAYER], "grey", HUES[Side.OPPONENT]
    for columns, name, hue in zip(zones, (names[0], "neutral", names[1]), hues, strict=True):
        area, first, last = layout.lane_area(1, columns), str(columns[0]), str(columns[-1])
        label = f" {name} ".center(area.width - len(first + last) - 2, "─")
        sheet.put(area.x, layout.bottom, f"└{first}{label}{last}┘", palette.ink(hue), area.right)


def _sky(sheet: Sheet, layout: Layout, colours: dict[str, Color], hills: bool) -> None:
    for y in range(layout.sky):
        shade = colours["zenith"].blend(colours["horizon"], ((y + 1) / layout.sky) ** 1.6)
        sheet.tint(Region(0, y, layout.width, 1), Style(bgcolor=shade.hex))
    if not hills:
        return
    slope, solid = Style(color=colours["hills"].hex), Style(bgcolor=colours["hills"].hex)
    for x in range(layout.width):
        across = x / layout.width
        wave = 0.5 + 0.3 * math.sin(9 * across + 0.6) + 0.2 * math.sin(23 * across + 2)
        lines, eighths = divmod(round(8 * wave * layout.sky * _HILLS), 8)
        sheet.tint(Region(x, layout.sky - lines, 1, lines), solid)
        y, ink = layout.sky - lines - 1, slope
        if eighths > 3:  # Reversed, so that a shot in this cell has the hill for its ground.
            ink = solid + Style(color=sheet.styles[y][x].bgcolor, reverse=True)
        sheet.put(x, y, _SLOPES[eighths], ink)


def _ground(sheet: Sheet, layout: Layout, colours: dict[str, Color]) -> None:
    for y in range(layout.sky, layout.height):
        row = (y - layout.sky) // layout.lane + 1
        shade = colours["foreground"] if row > layout.rows else _lane_colour(row, colours)
        sheet.tint(Region(0, y, layout.width, 1), Style(bgcolor=shade.hex))


def _light_zones(
    sheet: Sheet,
    layout: Layout,
    palette: Palette,
    colours: dict[str, Color],
    zones: tuple[Side, ...],
) -> None:
    for side in zones:
        light = Color.from_rich_color(palette.tile(HUES[side]).bgcolor)
        for row in range(1, layout.rows + 1):
            shade = _lane_colour(row, colours).blend(light, 0.16)
            sheet.tint(layout.lane_area(row, side.zone), Style(bgcolor=shade.hex))


def _lane_colour(row: int, colours: dict[str, Color]) -> Color:
    return colours["lane" if row % 2 else "other lane"]
