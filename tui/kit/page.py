"""Whole screens: a title line, a body, a notice and the keys."""

from collections.abc import Callable, Iterable

from rich.text import Text
from textual.app import ComposeResult
from textual.geometry import Region
from textual.widget import Widget

from tui.kit.canvas import Canvas
from tui.kit.dialogs import Choice
from tui.kit.rows import Listing, Row
from tui.kit.sheet import Sheet, wrapped
from tui.kit.view import View


class Page(View):
    """Override `paint` to draw the body, or `body` to build it from widgets."""

    DEFAULT_CSS = """
    Page > #title { dock: top; height: 1; }
    Page > #hints { dock: bottom; height: 2; }
    Page > #overflow { layer: notice; dock: bottom; offset-y: -2; display: none; }
    """
    HEADING = ""
    ASKS_IF_UNSAVED = False  # on leaving it. Leaving the program always does.

    def heading(self) -> Text | str:
        return self.HEADING

    def status(self) -> Text | str:
        """The right end of the title line."""
        return ""

    def packs(self) -> tuple[str, ...]:
        """Those that its game is played with. The title line names them."""
        return ()

    def paint(self, sheet: Sheet) -> None:
        """Draw the body, which is 80×21 on the smallest terminal."""

    def body(self) -> Iterable[Widget]:
        yield Canvas(self.paint, id="body")

    def compose(self) -> ComposeResult:
        yield Canvas(self._paint_title, id="title")
        yield from self.body()
        yield Canvas(self._paint_overflow, id="overflow")
        yield Canvas(self._paint_hints, id="hints")

    def redraw(self) -> None:
        # A long notice, such as a file's error, grows upwards over the body.
        if (overflow := self.query_one_optional("#overflow")) is not None:
            extra = len(self._notice_lines()) - 1 if self.notice else 0
            if extra or overflow.display:
                overflow.display = extra > 0
                overflow.styles.height = extra
        self.shell.mind_the_unsaved()
        super().redraw()

    def close(self) -> None:
        if (self.ASKS_IF_UNSAVED or self.is_first) and self.app.screen is self:
            ask_if_unsaved(self, self.leave)
        else:
            self.leave()

    def leave(self) -> None:
        super().close()

    def _notice_lines(self) -> list[Text]:
        return wrapped(self.notice, self.app.size.width - 2)[:6]

    def _paint_title(self, sheet: Sheet) -> None:
        sheet.tint(Region(0, 0, sheet.width, 1), self.palette.wash("grey"))
        status = Text.assemble(self.status(), style=self.palette.dim)
        if cause := self.shell.store.backlog.cause:
            status = Text(f"NOT SAVED: {cause}", self.palette.bold("orange"))
        elif self.session.host_unsaved:  # The status stays, since it may hold a table's clock.
            status = Text.assemble(("NOT SAVED", self.palette.bold("orange")), "  ", status)
        if badge := self.shell.badge:
            status = Text(" · ", self.palette.dim).join(
                filter(None, [Text(badge, self.palette.key), status])
            )
        start = max(sheet.width - status.cell_len - 1, sheet.width // 3)
        heading = Text.assemble(self.heading(), style=self.palette.title)
        if packs := self.packs():
            heading.append(f" + {', '.join(packs)}", self.palette.bold("purple"))
            start = max(start, min(heading.cell_len + 3, 2 * sheet.width // 3))
        sheet.line(1, 0, heading, start - 2)
        sheet.line(start, 0, status)

    def _paint_overflow(self, sheet: Sheet) -> None:
        for y, line in enumerate(self._notice_lines()[:-1]):
            sheet.line(1, y, line)

    def _paint_hints(self, sheet: Sheet) -> None:
        # The ticker covers nothing of a game. It takes the notice's line, or else the keys'.
        ticker = self.shell.ticker
        sheet.line(1, 0, self._notice_lines()[-1] if self.notice else ticker)
        sheet.tint(Region(0, 1, sheet.width, 1), self.palette.wash("grey"))
        if ticker and self.notice:
            sheet.line(1, 1, ticker)
        elif self.watched:  # A dialog on top shows its own keys.
            sheet.line(1, 1, self.hint_line(sheet.width - 2))


def ask_if_unsaved(view: View, leave: Callable[[], object]) -> None:
    if not (cause := view.session.unsaved()):
        leave()
        return
    text = f"Your last changes are not saved: {cause}. They are tried again until you quit."
    rows = [Row("Stay", lambda: None), Row("Leave all the same", leave)]
    view.app.push_screen(Choice("Not saved", text, rows).add_class("unsaved"))


class ListPage(Page, Listing):
    """A page of rows, with the chosen row's `about` below them."""

    WIDTH = 76

    def paint(self, sheet: Sheet) -> None:
        width = min(self.WIDTH, sheet.width - 4)
        left = (sheet.width - width) // 2
        height = min(len(self.rows()), sheet.height - 5)
        self.list.paint(sheet, Region(left, 1, width, height), self.palette)
        if row := self.list.current:
            about = Text.assemble(row.about, style=self.palette.dim)
            sheet.paragraph(Region(left + 2, height + 2, width - 2, sheet.height), about)
