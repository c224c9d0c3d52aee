"""Text that is longer than its room: a scroll container, and a page that is one."""

from collections.abc import Callable, Iterable, Sequence

from rich.text import Text
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widget import Widget

from tui.kit import keys
from tui.kit.canvas import Painted
from tui.kit.page import Page
from tui.kit.sheet import Sheet
from tui.kit.view import View


class Scroller(ScrollView, Painted, can_focus=False, inherit_bindings=False):
    """Shows what `lines` gives for a width, and asks again at each redraw. The wheel scrolls it.

    With `follow` it is a log: it stays at the end unless the reader has scrolled back.
    """

    # A word says that there is more. A scroll bar would vanish where there is no colour.
    DEFAULT_CSS = """
    Scroller { width: 1fr; height: 1fr; overflow: hidden scroll; scrollbar-size-vertical: 0; }
    """
    ALLOW_SELECT = False

    def __init__(
        self, lines: Callable[[int], Sequence[Text]], follow: bool = False, id: str | None = None
    ) -> None:
        super().__init__(id=id)
        self._source, self._follow = lines, follow
        self._lines: Sequence[Text] = ()
        self._at_end = follow

    def redraw(self) -> None:
        if not self.is_attached or not self.size.width:
            return
        at_end = self._at_end
        self._lines = self._source(self.size.width)
        self.virtual_size = Size(self.size.width, len(self._lines))
        self.scroll_to(y=len(self._lines) if at_end else self.scroll_y, animate=False, force=True)
        self.refresh()

    def scroll_lines(self, lines: int) -> None:
        self.scroll_to(y=self.scroll_y + lines, animate=False, force=True)

    def scroll_pages(self, pages: float) -> None:
        self.scroll_lines(round(pages * max(self.size.height - 2, 1)))

    def show_end(self) -> None:
        self.scroll_lines(len(self._lines))

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._at_end = self._follow and new_value >= self.max_scroll_y

    def on_resize(self) -> None:
        self.redraw()

    def render_line(self, y: int) -> Strip:
        sheet, index = Sheet(self.size.width, 1), self.scroll_offset.y + y
        if index < len(self._lines):
            sheet.line(0, 0, self._lines[index])
        more_below = y == self.size.height - 1 and index < len(self._lines) - 1
        if more_below and isinstance(self.screen, View):
            sign = " newer ↓ " if self._follow else " more ↓ "
            if self._lines[index].cell_len > sheet.width - len(sign):
                sign = "↓"  # The word would hide the end of the line.
            sheet.put(sheet.width - len(sign), 0, sign, self.screen.palette.key)
        return sheet.strip(0, self.rich_style)


class TextPage(Page):
    """A page to read. Override `lines`."""

    DEFAULT_CSS = "TextPage > Scroller { padding: 0 1; }"
    BINDINGS = [
        keys.UP.does("scroll_lines(-1)", "Scroll", "scroll"),
        keys.DOWN.does("scroll_lines(1)", "Scroll", "scroll"),
        keys.PREVIOUS.does("scroll_pages(-1)", "Scroll a page"),
        keys.NEXT.does("scroll_pages(1)", "Scroll a page"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.scroller = Scroller(self.lines)

    def lines(self, width: int) -> Sequence[Text]:
        raise NotImplementedError

    def body(self) -> Iterable[Widget]:
        yield self.scroller

    def action_scroll_lines(self, lines: int) -> None:
        self.scroller.scroll_lines(lines)

    def action_scroll_pages(self, pages: int) -> None:
        self.scroller.scroll_pages(pages)
