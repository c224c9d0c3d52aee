"""The widget behind every board, list and panel."""

from collections.abc import Callable, Iterable, Sequence

from rich.style import Style
from textual import events
from textual.filter import LineFilter
from textual.geometry import Offset, Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from tui.kit.sheet import Sheet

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
        if not self.is_attached:
            return
        width, height = self.size
        old, new = self._sheet, Sheet(width, height)
        # Not the app's size: after a resize, the layout lags behind it.
        if width and height and not cramped(*self.screen.region.size):
            self._paint(new)
        self._sheet = new
        if (old.width, old.height, self._base) != (width, height, self.rich_style):
            self._base = self.rich_style
            self._strips.clear()
            self.refresh()
        elif changed := [
            Region(0, y, width, 1)
            for y in range(height)
            if old.letters[y] != new.letters[y] or old.styles[y] != new.styles[y]
        ]:
            for row in changed:
                self._strips.pop(row.y, None)
            self.refresh(*changed)
        elif old.cursor != new.cursor:
            self.refresh()

    @property
    def pointed_at(self) -> Offset | None:
        """Where on the screen the sheet wants the terminal's cursor."""
        cursor = self._sheet.cursor
        return self.content_region.offset + cursor if cursor and self.display else None

    def render_lines(self, crop: Region) -> list[Strip]:
        if (self._sheet.width, self._sheet.height) != self.size or self._base != self.rich_style:
            self.redraw()
        if any(self.gutter):
            return super().render_lines(crop)
        # With no padding to add, Textual's copies of each row would only be garbage.
        if self._line_filters != (filters := self.get_line_filters()):
            self._line_filters, self._strips = filters, {}
        return [self._strip(y).crop(*crop.column_span) for y in crop.line_range]

    def _strip(self, y: int) -> Strip:
        if y not in self._strips:
            line = self.render_line(y)
            for line_filter in self._line_filters:
                line = line.apply_filter(line_filter, self.styles.background)
            self._strips[y] = _WholeStrip(line, line.cell_length)
        return self._strips[y]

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
