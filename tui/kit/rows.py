"""A list to choose from, whose rows are actions, settings or headings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from rich.text import Text
from textual.geometry import Region

from tui.kit.palette import Palette
from tui.kit.sheet import Sheet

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
    """The cursor and scroll position over rows that are built anew whenever they are needed."""

    def __init__(self, rows: Callable[[], Sequence[Row]]) -> None:
        self._rows = rows
        self.index = 0
        self._top = 0

    @property
    def current(self) -> Row | None:
        return self._settle(self._rows())

    def move(self, step: int) -> None:
        """One step wraps round the ends; a longer one stops there."""
        rows = self._rows()
        if self._settle(rows):
            stops = [index for index, row in enumerate(rows) if row.selectable]
            goal = stops.index(self.index) + step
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

    def paint(self, sheet: Sheet, area: Region, palette: Palette) -> None:
        rows = self._rows()
        current = self._settle(rows)
        self._top = min(self._top, max(self.index - 1, 0), max(len(rows) - area.height, 0))
        self._top = max(self._top, min(self.index + 2, len(rows)) - area.height)
        labels = [Text.assemble(row.label).cell_len for row in rows if row.value]
        column = min(max(labels, default=0) + 4, area.width * 2 // 3)
        for y, row in enumerate(rows[self._top : self._top + area.height], area.y):
            if not row.selectable:
                sheet.line(area.x, y, Text.assemble(row.label, style=palette.title), area.width)
                continue
            line = Region(area.x, y, area.width, 1)
            sheet.button(line, partial(self._click, self._top + y - area.y))
            if row is current:
                sheet.tint(line, palette.wash("yellow", 0.18))
                sheet.put(area.x, y, "▸", palette.title)
            style = palette.strong if row is current else palette.text
            room = (column - 1 if row.value else area.width) - 2
            sheet.line(area.x + 2, y, Text.assemble(row.label, style=style), room)
            value = Text.assemble(row.value, style=style if row.change else palette.dim)
            if row.change:
                value = Text.assemble(("‹ ", palette.key), value, (" ›", palette.key))
            sheet.line(area.x + column, y, value, area.width - column - 1)
        if self._top:
            sheet.put(area.right - 1, area.y, "↑", palette.key)
        if self._top + area.height < len(rows):
            sheet.put(area.right - 1, area.bottom - 1, "↓", palette.key)

    def _click(self, index: int) -> None:
        self.index = index
        self.choose()

    def _settle(self, rows: Sequence[Row]) -> Row | None:
        stops = [index for index, row in enumerate(rows) if row.selectable]
        if not stops:
            return None
        self.index = next((stop for stop in stops if stop >= self.index), stops[-1])
        return rows[self.index]
