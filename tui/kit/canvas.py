"""The widget behind every board, list and panel."""

from collections.abc import Callable

from rich.style import Style
from textual import events
from textual.geometry import Region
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
            self.refresh()
        elif changed := [
            Region(0, y, width, 1)
            for y in range(height)
            if old.letters[y] != new.letters[y] or old.styles[y] != new.styles[y]
        ]:
            self.refresh(*changed)

    def render_lines(self, crop: Region) -> list[Strip]:
        if (self._sheet.width, self._sheet.height) != self.size or self._base != self.rich_style:
            self.redraw()
        return super().render_lines(crop)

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
