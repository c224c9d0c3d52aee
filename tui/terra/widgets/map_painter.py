"""Drawing a chart: tiles, the borders between them, and a legend of what is in view."""

from typing import NamedTuple

from rich.style import Style
from rich.text import Text
from textual.geometry import Region

from core.grid import DIRECTIONS, Direction, Tile, step
from core.terra.notebook.page import Border
from tui.kit.sheet import Sheet, window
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
# Indexed by the walls that meet: up 1, right 2, down 4, left 8.
_JUNCTIONS = "·╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"
_SCALES = (13, 6), (9, 4), (7, 3), (5, 2)  # a tile's cells, one border included
_LABELS = 3  # cells for the row numbers


def room_for(width: int, height: int, area: Region) -> int:
    """How wide a panel should be for a field of this size, within `area`."""
    across, _ = _scale(width, height, area.width - 2, area.height - 4)
    return min(width * across + _LABELS + 3, area.width)


def _scale(width: int, height: int, columns: int, lines: int) -> tuple[int, int]:
    fits = (
        s for s in _SCALES if width * s[0] + 1 + _LABELS <= columns and height * s[1] + 2 <= lines
    )
    return next(fits, _SCALES[-1])


class MapPainter:
    """`size` is the field's, so that the scale stays the same while a notebook's page grows."""

    def __init__(
        self, chart: Chart, size: tuple[int, int], area: Region, focus: Tile | None = None
    ):
        self._chart, self._palette, self._area = chart, chart.looks.palette, area
        self._across, self._down = _scale(*size, area.width, area.height)
        x, y = focus or chart.focus
        self._columns = window(chart.columns, x, (area.width - _LABELS - 1) // self._across)
        self._rows = window(chart.rows, y, (area.height - 2) // self._down)
        spare = area.width - _LABELS - 1 - len(self._columns) * self._across
        self._left = area.x + _LABELS + spare // 2
        self._top = area.y + 1 + (area.height - 2 - len(self._rows) * self._down) // 2
        self._corners: dict[Tile, int] = {}
        self._rim: dict[Tile, Border] = {}
        self.legend: dict[str, Text] = {}

    @property
    def centre(self) -> Tile:
        """The tile in the middle of the view, which stops short of the chart's ends."""
        return self._columns.start + len(self._columns) // 2, self._rows.start + len(
            self._rows
        ) // 2

    def paint(self, sheet: Sheet) -> None:
        for row in self._rows:
            for column in self._columns:
                self._paint_tile(sheet, (column, row))
        for spot, walls in self._corners.items():
            letter = "+" if walls and self._chart.looks.ascii else _JUNCTIONS[walls]
            sheet.put(*spot, letter, self._palette.text if walls else self._palette.faint)
        for spot, border in self._rim.items():
            sheet.put(*spot, self._letters(border)[0], self._style(border))
        self._paint_numbers(sheet)

    def _paint_tile(self, sheet: Sheet, tile: Tile) -> None:
        x = self._left + (tile[0] - self._columns.start) * self._across
        y = self._top + (tile[1] - self._rows.start) * self._down
        inside = Region(x + 1, y + 1, self._across - 1, self._down - 1)
        for side in DIRECTIONS:
            # The tiles above and to the left have drawn the borders that they share with this one.
            column, row = step(tile, side)
            if side.dx + side.dy > 0 or column not in self._columns or row not in self._rows:
                self._paint_border(sheet, tile, side, inside)
        middle = inside.y + (inside.height - 1) // 2
        if not self._chart.seen(tile):
            if not self._palette.rich or self._chart.looks.ascii:  # There may be no tint to go by.
                self.legend["unseen"] = fog = Text("//", self._palette.faint)
                sheet.line(inside.x + inside.width // 2 - 1, middle, fog)
            return
        sheet.tint(inside, self._palette.wash("grey", 0.16))
        marks = self._chart.marks(tile)[: inside.width // 2]
        for index, (picture, meaning) in enumerate(marks):
            sheet.line(inside.x + inside.width // 2 - len(marks) + 2 * index, middle, picture)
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
        if border is Border.UNKNOWN and not any(map(self._chart.seen, (tile, step(tile, side)))):
            return
        if border in (Border.OPEN, Border.WAS_OPEN):
            for x, y in cells:
                sheet.tint(Region(x, y, 1, 1), self._palette.wash("grey", 0.16))
        if stroke := _STROKES.get(border):
            letter, style = self._letters(border)[standing], self._style(border)
            if border is Border.EXIT and not self._chart.looks.ascii:
                letter = ARROWS[side]
            for spot in cells if stroke.whole else [middle]:
                sheet.put(*spot, letter, style)
            if stroke.meaning:
                self.legend[stroke.meaning] = Text(letter, style)
        if border is Border.WALL:
            self._corners[first] |= 4 if standing else 2
            self._corners[last] |= 1 if standing else 8
        elif border is Border.OUTER:
            self._rim |= {first: border, last: border}
        elif border is Border.RIM:
            self._rim = {first: border, last: border} | self._rim
        if sign := self._chart.sign(tile, side):
            sheet.line(*middle, sign)

    def _paint_numbers(self, sheet: Sheet) -> None:
        """Coordinates, and an arrow where the chart goes on out of view."""
        chart, dim, key = self._chart, self._palette.dim, self._palette.key
        for index, column in enumerate(self._columns):
            x = self._left + index * self._across + self._across // 2 - 2
            sheet.put(x, self._top - 1, f"{column:>3}", dim)
        for index, row in enumerate(self._rows):
            y = self._top + index * self._down + self._down // 2
            sheet.put(self._left - _LABELS, y, f"{row:>2}".ljust(_LABELS), dim)
        right = self._left + len(self._columns) * self._across
        bottom = self._top + len(self._rows) * self._down
        for hidden, x, y, arrow in (
            (self._columns.start > chart.columns.start, self._left - 1, self._top - 1, "←"),
            (self._columns.stop < chart.columns.stop, right, self._top - 1, "→"),
            (self._rows.start > chart.rows.start, self._left - 2, self._top, "↑"),
            (self._rows.stop < chart.rows.stop, self._left - 2, bottom, "↓"),
        ):
            if hidden:
                sheet.put(x, y, arrow, key)

    def _letters(self, border: Border) -> str:
        return _STROKES[border].ascii if self._chart.looks.ascii else _STROKES[border].fancy

    def _style(self, border: Border) -> Style:
        if border is Border.EXIT:
            return self._palette.bold("green") + Style(reverse=True)
        if border is Border.OUTER and not self._chart.looks.ascii:
            return self._palette.faint  # Solid blocks would outshine the rest.
        return self._palette.text if border is Border.WALL else self._palette.dim


def paint_legend(sheet: Sheet, area: Region, legend: dict[str, Text], style: Style) -> None:
    """As many entries as fit, those that need explaining most (the borders) first."""
    x, y = area.x, area.y
    for meaning, picture in sorted(legend.items(), key=lambda entry: entry[1].cell_len):
        entry = Text.assemble(picture, " ", (meaning, style))
        if x + entry.cell_len > area.right:
            x, y = area.x, y + 1
        if y < area.bottom:
            x = sheet.line(x, y, entry) + 2
