"""Boxes over a page: a choice, and a line of text."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.geometry import Region
from textual.widgets import Input

from core.errors import Refused
from core.text import plain, quoted
from tui.kit import keys
from tui.kit.canvas import Canvas
from tui.kit.page import Listing
from tui.kit.rows import Row
from tui.kit.sheet import Sheet, wrapped
from tui.kit.view import View


class Dialog(View):
    DEFAULT_CSS = """
    Dialog { align: center middle; }
    Dialog.low { align: center bottom; }
    Dialog > * { background: $background; }
    """

    def answer(self, then: Callable[[], object]) -> None:
        """Close, and do `then` on the screen beneath, which shows any refusal."""
        self.close()
        if isinstance(beneath := self.app.screen, View):
            with beneath.acting():
                then()

    def frame(self, sheet: Sheet, title: Text | str) -> Region:
        """Draw the box, with the keys on its lower edge. Returns the room inside."""
        title = Text.assemble(title, style=self.palette.title)
        inside = sheet.box(Region(0, 0, sheet.width, sheet.height), self.palette.dim, title)
        sheet.line(1, sheet.height - 1, Text.assemble(" ", self.hint_line(inside.width), " "))
        return inside


class Choice(Dialog, Listing):
    """Some text and rows to choose from. Choosing closes it; going back calls `cancel`."""

    ABOUT = "Choose one of the lines, or go back."

    def __init__(
        self,
        title: Text | str,
        text: Text | str,
        options: Sequence[Row],
        cancel: Callable[[], object] = lambda: None,
        width: int = 56,
    ) -> None:
        super().__init__()
        self._title, self._cancel, self._width = title, cancel, width
        self._lines = [*wrapped(text, width - 4)[:12], Text()] if text else []
        self._options = [
            replace(row, choose=partial(self.answer, row.choose)) if row.choose else row
            for row in options
        ]
        self._about = max(
            (len(wrapped(row.about, width - 4)) + 1 for row in options if row.about), default=0
        )

    def rows(self) -> Sequence[Row]:
        return self._options

    def hints(self) -> list[tuple[str, str]]:
        return super().hints()[len(self._options) < 2 :]

    def compose(self) -> ComposeResult:
        box = Canvas(self._paint)
        box.styles.width = self._width
        box.styles.height = len(self._lines) + len(self._options) + self._about + 4
        box.styles.max_height = "100%"
        yield box

    def _paint(self, sheet: Sheet) -> None:
        inside = self.frame(sheet, self._title).shrink((1, 0, 1, 0))
        for y, line in enumerate(self._lines, inside.y):
            sheet.line(inside.x, y, line)
        area = inside.shrink((len(self._lines), 0, self._about, 0))
        self.list.paint(sheet, area, self.palette)
        if (row := self.list.current) and row.about:
            below = Region(inside.x, area.bottom + 1, inside.width, self._about - 1)
            sheet.paragraph(below, Text.assemble(row.about, style=self.palette.dim))

    def action_back(self) -> None:
        self.answer(self._cancel)


class Prompt(Dialog):
    """Asks for one line of text."""

    ABOUT = "Type a line and press enter. The word 'quit' goes back, and 'help' shows this."
    BINDINGS = [keys.CHOOSE.does("accept", "Accept the text")]
    DEFAULT_CSS = """
    Prompt > Vertical { width: 60; height: 5; layers: frame field; }
    Prompt Canvas { layer: frame; }
    Prompt Input { layer: field; offset: 4 2; width: 54; }
    """

    def __init__(
        self,
        title: str,
        then: Callable[[str], object],
        text: str = "",
        hint: str = "",
        longest: int = 200,
    ) -> None:
        super().__init__()
        self._title, self._then = title, then
        self.field = Input(text, placeholder=hint, max_length=longest)
        self.field.cursor_blink = False

    def compose(self) -> ComposeResult:
        yield Vertical(Canvas(self._paint), self.field)

    def on_mount(self) -> None:
        self.set_focus(self.field)

    def hints(self) -> list[tuple[str, str]]:
        return [("enter", "accept"), ("help", "for help"), ("quit", "or esc to go back")]

    def _paint(self, sheet: Sheet) -> None:
        sheet.put(self.frame(sheet, self._title).x, 2, ">", self.palette.key)

    def action_accept(self) -> None:
        text = plain(self.field.value).strip()
        if text.lower() == "help":
            self.field.value = ""
            self.action_help()
        elif text.lower() == "quit":
            self.close()
        else:
            self.answer(partial(self._then, text))


def typed_number(text: str) -> int:
    if not re.fullmatch("-?[0-9]{1,19}", text):
        raise Refused(f"{quoted(text)} is not a whole number.")
    return int(text)
