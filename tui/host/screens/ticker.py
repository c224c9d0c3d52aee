"""The line at the foot of any page that shows chat and the host's notices, and the bell."""

from rich.text import Text
from textual.timer import Timer

from tui.host.guest.client import Client
from tui.kit.canvas import Canvas
from tui.kit.page import Page
from tui.kit.shell import Shell
from tui.kit.view import View

SECONDS = 8


class Ticker:
    def __init__(self, shell: Shell, client: Client) -> None:
        self._shell, self._client = shell, client
        self._timer: Timer | None = None
        self._urgent = Text()  # It comes back after other lines, until a key is pressed.
        self._key_before = shell.last_key
        self._chat: Text | None = None  # the last line of chat that was shown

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

    def clear_call(self) -> None:
        """The player has answered it."""
        if self._shell.ticker is self._urgent:
            self._show(Text())
        self._urgent = Text()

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
        changes = self._shell.ticker is not self._urgent
        self._show(self._urgent, seconds=1)
        if changes:
            self.redraw()


def _shows_chat(view: View) -> bool:
    return getattr(view, "SHOWS_CHAT", False)
