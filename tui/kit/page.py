"""Whole screens: a title line, a body, a notice and the keys."""

from collections.abc import Iterable, Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Region
from textual.widget import Widget

from tui.kit import keys
from tui.kit.canvas import Canvas
from tui.kit.rows import Row, RowList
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

    def heading(self) -> Text | str:
        return self.HEADING

    def status(self) -> Text | str:
        """The right end of the title line."""
        return ""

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
            extra = len(self._notice_lines()) - 1
            overflow.display = extra > 0
            overflow.styles.height = extra
        super().redraw()

    def _notice_lines(self) -> list[Text]:
        return wrapped(self.notice, self.app.size.width - 2)[:6]

    def _paint_title(self, sheet: Sheet) -> None:
        sheet.tint(Region(0, 0, sheet.width, 1), self.palette.wash("grey"))
        status = Text.assemble(self.status(), style=self.palette.dim)
        if badge := self.shell.badge:
            status = Text(" · ", self.palette.dim).join(
                filter(None, [Text(badge, self.palette.key), status])
            )
        start = max(sheet.width - status.cell_len - 1, sheet.width // 3)
        sheet.line(1, 0, Text.assemble(self.heading(), style=self.palette.title), start - 2)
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
