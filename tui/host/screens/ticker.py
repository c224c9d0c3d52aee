"""The line at the foot of any page that shows chat and the host's notices, and the bell."""

from math import ceil
from time import monotonic

from rich.text import Text
from textual.timer import Timer

from tui.host.guest.client import Client
from tui.host.protocol.news import Countdown
from tui.kit.canvas import Canvas
from tui.kit.page import Page
from tui.kit.shell import NEXT, Shell
from tui.kit.view import View

SECONDS = 8


class Ticker:
    def __init__(self, shell: Shell, client: Client) -> None:
        self._shell, self._client = shell, client
        self._timer: Timer | None = None
        self._urgent = Text()  # It comes back after other lines, until a key is pressed.
        self._key_before = shell.last_key
        self._chat: Text | None = None  # the last line of chat that was shown
        self.countdowns: dict[int, tuple[float, str]] = {}  # by table: the end, and what follows

    def chat(self, line: Text) -> None:
        """A page that shows the chat itself needs no second copy."""
        if not any(map(_shows_chat, self.visible)):
            self._chat = line
            self._show(line)
        self.redraw()

    def page_changed(self) -> None:
        if self._shell.ticker is self._chat and any(map(_shows_chat, self.visible)):
            self._expire()

    def announce(self, text: str, urgent: bool = False) -> None:
        palette = self._shell.palette
        line = Text(text, palette.title if urgent else palette.good)
        if urgent:
            self._urgent, self._key_before = line, self._shell.last_key
            self.ring()
        self._show(line)
        self.redraw()

    def count_down(self, news: Countdown) -> None:
        """It stays, whatever keys are pressed."""
        self.countdowns.pop(news.table, None)
        if news.seconds is not None:
            self.countdowns[news.table] = monotonic() + news.seconds, news.then
        self._expire()

    def clear_call(self) -> None:
        """The player has answered it."""
        shown, self._urgent = self._shell.ticker is self._urgent, Text()
        if shown:
            self._expire()

    def ring(self) -> None:
        if self._client.preferences.bell:
            self._shell.bell()

    def redraw(self) -> None:
        """A game's page draws only its foot again."""
        for view in self.visible:
            if _shows_chat(view):
                view.redraw()
            else:
                for foot in view.query("#hints").results(Canvas):
                    foot.redraw()

    @property
    def visible(self) -> list[View]:
        """The top page, and the boxes over it."""
        views = [screen for screen in self._shell.screen_stack if isinstance(screen, View)]
        top = max((n for n, view in enumerate(views) if isinstance(view, Page)), default=0)
        return views[top:]

    def _show(self, line: Text, seconds: float = SECONDS) -> None:
        self._shell.ticker = line
        if self._timer:
            self._timer.stop()
        self._timer = self._shell.set_timer(seconds, self._expire) if line else None

    def _expire(self) -> None:
        if self._shell.last_key is not self._key_before:
            self._urgent = Text()
        line = self._countdown() or self._urgent
        changes = self._shell.ticker is not line
        self._show(line, seconds=1)
        if changes:
            self.redraw()

    def _countdown(self) -> Text | None:
        if not self.countdowns:
            return None
        table, (end, then) = min(self.countdowns.items(), key=lambda item: item[1])
        left = max(0, ceil(end - monotonic()))
        text = f"Table {table} waits for you, and {then} in {left} s. {NEXT} goes there."
        return Text(text, self._shell.palette.title)


def _shows_chat(view: View) -> bool:
    return getattr(view, "SHOWS_CHAT", False)
