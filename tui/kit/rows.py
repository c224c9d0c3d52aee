"""A list to choose from, whose rows are actions, settings or headings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from rich.text import Text
from textual.binding import Binding
from textual.geometry import Region

from tui.kit import keys
from tui.kit.palette import Palette
from tui.kit.sheet import Sheet, window
from tui.kit.view import View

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


class Listing(View):
    """The keys of any screen that is a list of rows."""

    BINDINGS = [
        keys.UP.does("move(-1)", "Move", "move"),
        keys.DOWN.does("move(1)", "Move", "move"),
        keys.LEFT.does("change(-1)", "Change the value", "change"),
        keys.RIGHT.does("change(1)", "Change the value", "change"),
        keys.PREVIOUS.does("move(-10)", "Move ten rows"),
        keys.NEXT.does("move(10)", "Move ten rows"),
        keys.CHOOSE.does("choose", hint="choose"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.list = RowList(self.rows)

    def rows(self) -> Sequence[Row]:
        raise NotImplementedError

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "change" or bool((row := self.list.current) and row.change)

    def explained_bindings(self) -> list[Binding]:
        bindings = super().explained_bindings()
        if any(row.change for row in self.rows()):
            return bindings
        return [binding for binding in bindings if not binding.action.startswith("change(")]

    def action_move(self, step: int) -> None:
        self.list.move(step)

    def action_change(self, step: int) -> None:
        self.list.change(step)

    def action_choose(self) -> None:
        self.list.choose()

    def on_mouse_scroll_down(self) -> None:
        with self.acting():
            self.list.move(2)

    def on_mouse_scroll_up(self) -> None:
        with self.acting():
            self.list.move(-2)
