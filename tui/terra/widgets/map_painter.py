"""Drawing a chart: tiles, the borders between them, and a legend of what is in view."""

from itertools import product
from typing import NamedTuple

from rich.style import Style
from rich.text import Text
from textual.geometry import Region, Size

from core.grid import DIRECTIONS, Direction, Tile, step
from core.terra.notebook.page import Border
from tui.kit.sheet import Sheet, window
from tui.terra.looks import PENCIL
from tui.terra.widgets.charts import ARROWS, Chart


class Stroke(NamedTuple):
    """A border's look. Each pair is its character lying and standing."""

    fancy: str
    ascii: str
    meaning: str = ""
    whole: bool = True  # Otherwise one character, in the middle.


_STROKES = {
    Border.UNKNOWN: Stroke("??", "??", "untried", whole=False),
    Border.WALL: Stroke("━┃", "-|"),
    Border.OUTER: Stroke("██", "##", "outer wall"),
    Border.RIM: Stroke("▒▒", "%%", "outer or exit"),
    Border.CLEAR: Stroke("○○", "oo", "open or exit", whole=False),
    Border.EXIT: Stroke("EE", "EE", "exit", whole=False),
    Border.WAS_WALL: Stroke("╌╎", "~:", "was a wall"),
    Border.WAS_OPEN: Stroke("··", "..", "was open"),
}
_PENCILLED = Stroke("═║", "=!", "pencilled")
_CERTAIN_WALLS = (Border.WALL, Border.OUTER)
# Indexed by the walls that meet: up 1, right 2, down 4, left 8.
_JUNCTIONS = "·╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"
_SCALES = (13, 6), (9, 4), (7, 3), (5, 2)  # a tile's cells, one border included
SMALLEST = _SCALES[-1]
_FLOOR, _STAIN = 0.16, 0.28  # the strength of a known tile's tint, grey and coloured
_LABELS = 3  # cells for the row numbers

Legend = dict[str, Text]  # pictures by their meanings


def room_for(width: int, height: int, area: Region) -> int:
    """How wide a panel should be for a field of this size, within `area`."""
    across, _ = scale_for((width, height), Size(area.width - 2, area.height - 4))
    return min(width * across + _LABELS + 3, area.width)


def scale_for(field: tuple[int, int], room: Size) -> tuple[int, int]:
    """The largest tiles at which the whole field fits, so that a growing map keeps its scale."""
    for across, down in _SCALES:
        if field[0] * across + 1 + _LABELS <= room.width and field[1] * down + 2 <= room.height:
            return across, down
    return SMALLEST


class MapPainter:
    """Rows and columns are numbered from `origin`, if there is one."""

    def __init__(
        self,
        chart: Chart,
        scale: tuple[int, int],
        area: Region,
        focus: Tile | None = None,
        origin: Tile | None = (0, 0),
        centred: bool = True,
    ) -> None:
        self._chart, self._palette, self._origin = chart, chart.looks.palette, origin
        self._across, self._down = scale
        area = area.shrink((1, 0, 0, _LABELS)) if origin else area
        x, y = focus or chart.focus
        self._columns = window(chart.columns, x, (area.width - 1) // self._across)
        self._rows = window(chart.rows, y, (area.height - 1) // self._down)
        self._left, self._top = area.offset
        if centred:
            self._left += (area.width - 1 - len(self._columns) * self._across) // 2
            self._top += (area.height - 1 - len(self._rows) * self._down) // 2
        self._corners: dict[Tile, int] = {}
        self._rim: dict[Tile, Border] = {}
        self.legend: Legend = {}

    def paint(self, sheet: Sheet) -> None:
        for row in self._rows:
            for column in self._columns:
                self._paint_tile(sheet, (column, row))
        for spot, walls in self._corners.items():
            letter = "+" if walls and self._chart.looks.ascii else _JUNCTIONS[walls]
            sheet.put(*spot, letter, self._palette.text if walls else self._palette.faint)
        for spot, border in self._rim.items():
            sheet.put(*spot, self._letters(_STROKES[border])[0], self._style(border))
        if self._origin:
            self._paint_numbers(sheet, self._origin)
        self._paint_ends(sheet)
        if (
            (pointed := self._chart.pointed)
            and pointed[0] in self._columns
            and pointed[1] in self._rows
        ):
            sheet.point(*self._inside(pointed).offset)
        if (cursor := self._chart.cursor) is not None:
            around = self._inside(cursor).grow((1, 1, 1, 1))
            corners = product((around.y, around.bottom - 1), (around.x, around.right - 1))
            for (y, x), letter in zip(corners, "╭╮╰╯", strict=True):
                sheet.put(x, y, letter, self._palette.cursor)

    def _inside(self, tile: Tile) -> Region:
        x = self._left + (tile[0] - self._columns.start) * self._across
        y = self._top + (tile[1] - self._rows.start) * self._down
        return Region(x + 1, y + 1, self._across - 1, self._down - 1)

    def _paint_tile(self, sheet: Sheet, tile: Tile) -> None:
        chart, inside = self._chart, self._inside(tile)
        for side in DIRECTIONS:
            # The tiles above and to the left have drawn the borders that they share with this one.
            column, row = step(tile, side)
            if side.dx + side.dy > 0 or column not in self._columns or row not in self._rows:
                self._paint_border(sheet, tile, side, inside)
        marks = chart.marks(tile)
        if chart.seen(tile):
            hue = chart.floor(tile)
            sheet.tint(inside, self._palette.wash(hue, _FLOOR if hue == "grey" else _STAIN))
        elif chart.in_field(tile) and (chart.looks.ascii or not self._palette.rich):
            marks = marks or [(Text("//", self._palette.faint), "unseen")]  # for want of a tint
        # Each line of the tile holds as many pictures as fit.
        room = inside.width // 2
        lines = [marks[first : first + room] for first in range(0, len(marks), room)]
        del lines[inside.height :]
        for y, line in enumerate(lines, inside.y + (inside.height - len(lines)) // 2):
            for index, (picture, meaning) in enumerate(line):
                sheet.line(inside.x + room - len(line) + 2 * index, y, picture)
                self._explain(picture, meaning)

    def _explain(self, picture: Text, meaning: str) -> None:
        if meaning:
            self.legend[meaning] = picture

    def _paint_border(self, sheet: Sheet, tile: Tile, side: Direction, inside: Region) -> None:
        standing = side.dx != 0
        if standing:
            x = inside.right if side.dx > 0 else inside.x - 1
            spots = [(x, y) for y in range(inside.y - 1, inside.bottom + 1)]
        else:
            y = inside.bottom if side.dy > 0 else inside.y - 1
            spots = [(x, y) for x in range(inside.x - 1, inside.right + 1)]
        first, *cells, last = spots
        middle = cells[(len(cells) - 1) // 2]
        border = self._chart.border(tile, side)
        for corner in first, last:
            self._corners.setdefault(corner, 0)
        if self._chart.pencilled(tile, side) and border not in _CERTAIN_WALLS:
            letter, style = self._letters(_PENCILLED)[standing], self._palette.ink(PENCIL)
            for spot in cells:
                sheet.put(*spot, letter, style)
            self._explain(Text(letter, style), _PENCILLED.meaning)
            return
        if border is Border.UNKNOWN and not any(map(self._chart.seen, (tile, step(tile, side)))):
            return
        if border in (Border.OPEN, Border.WAS_OPEN):
            for x, y in cells:
                sheet.tint(Region(x, y, 1, 1), self._palette.wash("grey", _FLOOR))
        if stroke := _STROKES.get(border):
            letter, style = self._letters(stroke)[standing], self._style(border)
            if border is Border.EXIT and not self._chart.looks.ascii:
                letter = ARROWS[side]
            for spot in cells if stroke.whole else [middle]:
                sheet.put(*spot, letter, style)
            self._explain(Text(letter, style), stroke.meaning)
        if border is Border.WALL:
            self._corners[first] |= 4 if standing else 2
            self._corners[last] |= 1 if standing else 8
        elif border is Border.OUTER:
            self._rim |= {first: border, last: border}
        elif border is Border.RIM:
            self._rim = {first: border, last: border} | self._rim
        signs = self._chart.signs(tile, side)
        for spot, (sign, meaning) in zip(cells[cells.index(middle) :], signs, strict=False):
            sheet.line(*spot, sign)
            self._explain(sign, meaning)

    def _paint_numbers(self, sheet: Sheet, origin: Tile) -> None:
        dim = self._palette.dim
        for index, column in enumerate(self._columns):
            x = self._left + index * self._across + self._across // 2 - 2
            sheet.put(x, self._top - 1, f"{column - origin[0]:>3}", dim)
        for index, row in enumerate(self._rows):
            y = self._top + index * self._down + self._down // 2
            sheet.put(self._left - _LABELS, y, f"{row - origin[1]:>2}".ljust(_LABELS), dim)

    def _paint_ends(self, sheet: Sheet) -> None:
        """An arrow on each side where the chart goes on out of view."""
        chart, columns, rows = self._chart, self._columns, self._rows
        right = self._left + len(columns) * self._across
        bottom = self._top + len(rows) * self._down
        centre = self._left + len(columns) // 2 * self._across
        middle = self._top + len(rows) // 2 * self._down
        for hidden, x, y, arrow in (
            (columns.start > chart.columns.start, self._left, middle, "←"),
            (columns.stop < chart.columns.stop, right, middle, "→"),
            (rows.start > chart.rows.start, centre, self._top, "↑"),
            (rows.stop < chart.rows.stop, centre, bottom, "↓"),
        ):
            if hidden:
                sheet.put(x, y, arrow, self._palette.key)

    def _letters(self, stroke: Stroke) -> str:
        return stroke.ascii if self._chart.looks.ascii else stroke.fancy

    def _style(self, border: Border) -> Style:
        if border is Border.EXIT:
            return self._palette.bold("green") + Style(reverse=True)
        if border is Border.OUTER and not self._chart.looks.ascii:
            return self._palette.faint  # Solid blocks would outshine the rest.
        return self._palette.text if border is Border.WALL else self._palette.dim


def tiles_in_view(field: tuple[int, int], room: Size) -> tuple[int, int]:
    across, down = scale_for(field, room)
    return (room.width - _LABELS - 1) // across, (room.height - 2) // down


def paint_legend(sheet: Sheet, area: Region, legend: Legend, style: Style) -> None:
    """Each entry on the first line with room, those that need explaining most (borders) first."""
    ends = dict.fromkeys(range(area.y, area.bottom), area.x)
    for meaning, picture in sorted(legend.items(), key=lambda entry: entry[1].cell_len):
        entry = Text.assemble(picture, " ", (meaning, style))
        y = next((y for y, x in ends.items() if x + entry.cell_len <= area.right), None)
        if y is not None:
            ends[y] = sheet.line(ends[y], y, entry) + 2
