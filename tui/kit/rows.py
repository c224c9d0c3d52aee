"""A list to choose from, whose rows are actions, settings or headings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from rich.text import Text
from textual.geometry import Region

from tui.kit.palette import Palette
from tui.kit.sheet import Sheet, window

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Row:
    """Enter calls `choose`; left and right call `change` with -1 or 1. With neither: a heading."""

    label: Text | str
    choose: Callable[[], object] | None = None
    value: Text | str = ""
    change: Callable[[int], object] | None = None
    about: Text | str = ""

    @property
    def selectable(self) -> bool:
        return bool(self.choose or self.change)


def cycled(options: Sequence[T], current: T, step: int) -> T:
    """The option `step` places after `current`, round the end."""
    return options[(options.index(current) + step) % len(options)]


class RowList:
    """The cursor over rows that are built anew whenever they are needed."""

    def __init__(self, rows: Callable[[], Sequence[Row]]) -> None:
        self.rows = rows
        self._wanted = 0

    @property
    def index(self) -> int:
        return self._cursor(self.rows())

    @index.setter
    def index(self, index: int) -> None:
        self._wanted = index

    @property
    def current(self) -> Row | None:
        rows = self.rows()
        return rows[self._cursor(rows)] if _stops(rows) else None

    def move(self, step: int) -> None:
        """One step wraps round the ends; a longer one stops there."""
        rows = self.rows()
        if stops := _stops(rows):
            goal = stops.index(self._cursor(rows)) + step
            goal = goal % len(stops) if abs(step) == 1 else max(0, min(goal, len(stops) - 1))
            self.index = stops[goal]

    def change(self, step: int) -> None:
        if (row := self.current) and row.change:
            row.change(step)

    def choose(self) -> None:
        if (row := self.current) and row.choose:
            row.choose()
        else:
            self.change(1)

    def paint(self, sheet: Sheet, area: Region, palette: Palette, active: bool = True) -> None:
        rows = self.rows()
        cursor = self._cursor(rows)
        current = rows[cursor] if rows and active else None
        top = window(range(len(rows)), cursor, area.height).start
        labels = [Text.assemble(row.label).cell_len for row in rows if row.value]
        column = min(max(labels, default=0) + 4, area.width * 2 // 3)
        for y, row in enumerate(rows[top : top + area.height], area.y):
            if not row.selectable:
                sheet.line(area.x, y, Text.assemble(row.label, style=palette.title), area.width)
                continue
            line = Region(area.x, y, area.width, 1)
            sheet.button(line, partial(self._click, top + y - area.y))
            if row is current:
                sheet.tint(line, palette.wash("yellow", 0.18))
                sheet.put(area.x, y, "▸", palette.title)
                sheet.point(area.x, y)
            style = palette.strong if row is current else palette.text
            room = (column - 1 if row.value else area.width) - 2
            sheet.line(area.x + 2, y, Text.assemble(row.label, style=style), room)
            value = Text.assemble(row.value, style=style if row.change else palette.dim)
            if row.change:
                value = Text.assemble(("‹ ", palette.key), value, (" ›", palette.key))
            sheet.line(area.x + column, y, value, area.width - column - 1)
        if top:
            sheet.put(area.right - 1, area.y, "↑", palette.key)
        if top + area.height < len(rows):
            sheet.put(area.right - 1, area.bottom - 1, "↓", palette.key)

    def _click(self, index: int) -> None:
        self.index = index
        self.choose()

    def _cursor(self, rows: Sequence[Row]) -> int:
        """The wanted row, or the nearest one that can be chosen, if the rows have changed."""
        stops = _stops(rows) or [0]
        return next((stop for stop in stops if stop >= self._wanted), stops[-1])


def _stops(rows: Sequence[Row]) -> list[int]:
    return [index for index, row in enumerate(rows) if row.selectable]
