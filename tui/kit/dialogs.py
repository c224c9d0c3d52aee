"""Boxes over a page: a choice, cards to pick from, and a line of text."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.geometry import Region
from textual.screen import ModalScreen
from textual.widgets import Input

from core.errors import Refused
from core.text import plain, quoted
from tui.kit import keys
from tui.kit.canvas import Canvas
from tui.kit.rows import Listing, Row
from tui.kit.sheet import Sheet, wrapped
from tui.kit.view import View


class Dialog(View, ModalScreen[None]):
    """A `sudden` box is one that the player did not ask for, such as a result or a warning.

    It ignores the keys that were on their way. Any other box takes keys that are typed ahead.
    """

    DEFAULT_CSS = """
    Dialog { align: center middle; overflow: hidden; }
    Dialog.low { align: center bottom; }
    Dialog > * { background: $background; }
    """

    sudden = False

    def is_stray(self, key: events.Key, previous: events.Key | None) -> bool:
        return (self.sudden and not self.is_mounted) or super().is_stray(key, previous)

    def on_mount(self) -> None:
        if self.sudden:
            self.ignore_keys_under_way()

    def box_size(self) -> tuple[int, int]:
        return 60, 5

    def compose(self) -> ComposeResult:
        box = Canvas(self.paint)
        box.styles.width, box.styles.height = self.box_size()
        box.styles.max_height = "100%"
        yield box

    def paint(self, sheet: Sheet) -> None:
        raise NotImplementedError

    def frame(self, sheet: Sheet, title: Text | str) -> Region:
        """Draw the box, with the keys or a notice on its lower edge. Returns the room inside."""
        title = Text.assemble(title, style=self.palette.title)
        inside = sheet.box(Region(0, 0, sheet.width, sheet.height), self.palette.dim, title)
        edge = self.notice or self.hint_line(inside.width)
        sheet.line(1, sheet.height - 1, Text.assemble(" ", edge, " "), sheet.width - 2)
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
        sudden: bool = False,
    ) -> None:
        super().__init__()
        self.sudden = sudden or self.sudden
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

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "move":
            return len(self._options) > 1
        return super().check_action(action, parameters)

    def box_size(self) -> tuple[int, int]:
        return self._width, len(self._lines) + len(self._options) + self._about + 4

    def paint(self, sheet: Sheet) -> None:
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


class Card(NamedTuple):
    title: Text | str
    text: Text | str


class Pick(Dialog):
    """A few cards side by side, of which one is taken: a perk, a relic, a boon."""

    ABOUT = "Take a card, or press its number. Going back leaves the choice for later."
    BINDINGS = [
        keys.LEFT.does("move(-1)", "Move", "move"),
        keys.RIGHT.does("move(1)", "Move", "move"),
        keys.UP.does("move(-1)", "Move"),
        keys.DOWN.does("move(1)", "Move"),
        keys.CHOOSE.does("take", "Take the card", "take"),
        *(Binding(str(n), f"number({n})", show=False, priority=True) for n in (1, 2, 3)),
    ]
    CARD_WIDTH = 24

    sudden = True

    def __init__(self, title: str, cards: Sequence[Card], then: Callable[[int], object]) -> None:
        """`then` gets the card's number, from 1."""
        super().__init__()
        self._title, self._cards, self._then = title, cards, then
        self._chosen = 0

    def box_size(self) -> tuple[int, int]:
        lines = max(len(wrapped(card.text, self.CARD_WIDTH - 4)) for card in self._cards)
        return len(self._cards) * self.CARD_WIDTH + 4, lines + 8

    def paint(self, sheet: Sheet) -> None:
        inside, palette = self.frame(sheet, self._title).shrink((1, 0, 1, 0)), self.palette
        width = inside.width // len(self._cards)
        for index, card in enumerate(self._cards):
            chosen = index == self._chosen
            area = Region(inside.x + index * width, inside.y, width, inside.height)
            room = sheet.box(area, palette.title if chosen else palette.faint)
            title = Text.assemble(
                f"{index + 1} ", card.title, style=palette.title if chosen else palette.strong
            )
            sheet.put(room.x - 1, room.y, "▸" if chosen else " ", palette.title)
            if chosen:
                sheet.point(room.x, room.y)
            sheet.line(room.x, room.y, title, room.width)
            sheet.paragraph(room.shrink((2, 0, 0, 0)), card.text)
            sheet.button(area, partial(self._take, index))

    def hint_words(self) -> dict[keys.Key, str]:
        return super().hint_words() | {keys.BACK: "look first"}

    def action_move(self, step: int) -> None:
        self._chosen = (self._chosen + step) % len(self._cards)

    def action_take(self) -> None:
        self._take(self._chosen)

    def action_number(self, number: int) -> None:
        if number <= len(self._cards):
            self._take(number - 1)

    def _take(self, index: int) -> None:
        self.answer(partial(self._then, index + 1))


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
        yield Vertical(Canvas(self.paint), self.field)

    def on_mount(self) -> None:
        self.set_focus(self.field)

    def hints(self) -> list[tuple[str, str]]:
        return [("enter", "accept"), ("help", "for help"), ("quit", "or esc to go back")]

    def paint(self, sheet: Sheet) -> None:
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
