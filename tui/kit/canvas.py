"""The widget behind every board, list and panel."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, cast

from rich.style import Style
from textual import events
from textual.color import TRANSPARENT
from textual.filter import LineFilter
from textual.geometry import Offset, Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from tui.kit.sheet import Sheet

if TYPE_CHECKING:
    from tui.terminal.app import TerminalApp

SMALLEST = (80, 24)


def cramped(width: int, height: int) -> bool:
    return width < SMALLEST[0] or height < SMALLEST[1]


class Painted(Widget):
    """A widget that its screen redraws after every action."""

    def redraw(self) -> None:
        raise NotImplementedError


class _WholeStrip(Strip):
    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        """An uncut strip would cache itself, and then only the garbage collector could free it."""
        cuts = list(cuts)
        return [self] if cuts == [self.cell_length] else super().divide(cuts)


class Canvas(Painted):
    """Calls `paint` with an empty sheet, and refreshes only the rows that came out differently."""

    DEFAULT_CSS = "Canvas { width: 1fr; height: 1fr; }"
    ALLOW_SELECT = False

    class Pressed(Message):
        """One of the sheet's buttons was clicked."""

        def __init__(self, press: Callable[[], object]) -> None:
            super().__init__()
            self.press = press

    def __init__(self, paint: Callable[[Sheet], None], id: str | None = None) -> None:
        super().__init__(id=id)
        self._paint = paint
        self._sheet = Sheet(0, 0)
        self._base = Style()
        self._strips: dict[int, Strip] = {}
        self._line_filters: Sequence[LineFilter] = ()

    def redraw(self) -> None:
        if not self.is_attached or not (self.display or self._sheet.height):
            return
        width, height = self.size
        old, new = self._sheet, Sheet(width, height)
        # Not the app's size: after a resize, the layout lags behind it.
        if width and height and not cramped(*self.screen.outer_size):
            self._paint(new)
        self._sheet = new
        if (old.width, old.height) != (width, height):
            self._base, self._strips = self.rich_style, {}
            self.refresh()
            cast("TerminalApp", self.app).forget_changes(self)
        elif old.letters != new.letters or old.styles != new.styles or old.cursor != new.cursor:
            changes = new.changes(old)
            for y in changes:
                self._strips.pop(y, None)
            cast("TerminalApp", self.app).show_changes(self, changes)

    @property
    def painted_size(self) -> tuple[int, int]:
        return self._sheet.width, self._sheet.height

    @property
    def pointed_at(self) -> Offset | None:
        """Where on the screen the sheet wants the terminal's cursor."""
        cursor = self._sheet.cursor
        return self.content_region.offset + cursor if cursor and self.display else None

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.painted_size != self.size:
            self.redraw()
        # Working this out is slow. Whatever changes it also has Textual ask for the lines.
        if self._base != (base := self.rich_style):
            self._base, self._strips = base, {}
        if any(self.gutter):
            return super().render_lines(crop)
        # With no padding to add, Textual's copies of each row would only be garbage.
        if self._line_filters != (filters := self.get_line_filters()):
            self._line_filters, self._strips = filters, {}
        return [self._strip(y).crop(*crop.column_span) for y in crop.line_range]

    def _strip(self, y: int) -> Strip:
        if y not in self._strips:
            line = self._filtered(self.render_line(y))
            self._strips[y] = _WholeStrip(line, line.cell_length)
        return self._strips[y]

    def part_of_row(self, y: int, columns: range) -> Strip:
        return self._filtered(self._sheet.strip(y, self._base, columns))

    def _filtered(self, line: Strip) -> Strip:
        for line_filter in self.get_line_filters():
            line = line.apply_filter(line_filter, TRANSPARENT)
        return line

    def render_line(self, y: int) -> Strip:
        if y >= self._sheet.height:
            return Strip.blank(self.size.width, self._base)
        return self._sheet.strip(y, self._base)

    def on_resize(self) -> None:
        self.redraw()

    def tell_screen(self, message: Message) -> None:
        """Not by bubbling: from widgets of different depth, a drag's end could pass its start."""
        self.screen.post_message(message)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        # Not on Click, which a real terminal also sends at the end of a drag.
        if event.button == 1 and (spot := event.get_content_offset(self)) is not None:
            for area, press in reversed(self._sheet.buttons):
                if area.contains(*spot):
                    self.tell_screen(self.Pressed(press))
                    return
