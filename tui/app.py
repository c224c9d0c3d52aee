"""The app: what all screens share, and the order in which keys reach them."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from rich.text import Text
from textual import events
from textual.actions import ActionParseResult
from textual.app import App
from textual.binding import Binding
from textual.dom import DOMNode
from textual.filter import LineFilter
from textual.screen import Screen
from textual.widgets import Input

from core.saves import SaveStore, saves_folder
from tui.glyphs import GlyphFilter, first_guess
from tui.guest import Guest
from tui.palette import Depth, Palette
from tui.settings import Settings
from tui.view import View
from tui.widgets.canvas import cramped


class Triptych(App[None], inherit_bindings=False):
    TITLE = "Triptych"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS = [Binding("ctrl+c", "quit", priority=True)]
    # With few colours Textual falls back on the terminal's own, which would undo the theme.
    CSS = """
    App, View, Input { background: $background; color: $foreground; text-style: none; }
    Dialog { background: transparent; }
    Input, Input:focus { height: 1; padding: 0; border: none; background-tint: transparent; }
    Input > .input--cursor, Input > .input--selection {
        background: $background; color: $foreground; text-style: reverse;
    }
    Input > .input--placeholder { color: $text-muted; }
    """

    def __init__(
        self,
        first: Callable[[], Screen[Any]],
        glyphs: str | None = None,
        guest: Guest | None = None,
        depth: Depth = "true",
    ) -> None:
        super().__init__()
        self.animation_level = "none"
        self.guest = guest
        self.store = (
            SaveStore(guest.folder, guest.most_saves) if guest else SaveStore(saves_folder())
        )
        self.settings = Settings.recall(self.store)
        self.forced_glyphs = glyphs
        self.failure: Exception | None = None
        self._first = first
        self._depth = depth
        self._measured_glyphs = first_guess()
        self._filters[:] = []  # The palette already has the colours that the terminal can show.
        self._dress()

    @property
    def cramped(self) -> bool:
        return cramped(*self.size)

    @property
    def wanted_glyphs(self) -> str:
        return self.forced_glyphs or self.settings.glyphs

    def apply_settings(self) -> None:
        self._dress()
        for screen in self.screen_stack:
            for widget in screen.query("*"):
                widget.refresh()
            if isinstance(screen, View):
                screen.redraw()

    def terminal_measured(self, glyph_set: str) -> None:
        self._measured_glyphs = glyph_set
        self.apply_settings()

    def _dress(self) -> None:
        wanted = self.wanted_glyphs
        self.glyph_set = self._measured_glyphs if wanted == "auto" else wanted
        self._glyph_filter = GlyphFilter(self.glyph_set)
        self.palette = Palette(self.settings.theme, self._depth)
        theme = self.palette.theme()
        self.register_theme(theme)
        self.theme = theme.name

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [self._glyph_filter]

    def on_mount(self) -> None:
        self.set_keymap(self.settings.keys)
        self.push_screen(self._first())

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent) and not event.is_forwarded:
            if self.cramped and getattr(event, "key", "") != "ctrl+c":
                if getattr(event, "key", "") == "q":
                    self.exit()
                return
            if isinstance(event, events.Key):
                await self._catch_up()
                if isinstance(self.focused, Input) and not event.is_printable:
                    # Textual would run a backspace only after the letters typed behind it.
                    if not await self._check_bindings(event.key, priority=True):
                        await self._check_bindings(event.key)
                    return
        await super().on_event(event)

    async def _catch_up(self) -> None:
        """Over SSH keys come in bursts. Each must find the screen as the last one left it."""
        for _ in range(500):
            screen = self.screen
            field = screen.focused if isinstance(screen.focused, Input) else None
            typing = field and (field.message_queue_size or screen.message_queue_size)
            if screen.is_mounted and not typing:
                return
            await asyncio.sleep(0.001)

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        if not isinstance(view := default_namespace, View):
            return await super().run_action(action, default_namespace, namespaces)
        view.notice = Text()
        with view.acting():
            return await super().run_action(action, view, namespaces)
        return True

    def _handle_exception(self, error: Exception) -> None:
        self.failure = self.failure or getattr(error, "error", error)  # Unwraps a worker's.
        super()._handle_exception(error)

    def _print_error_renderables(self) -> None:
        """Textual would show a traceback with locals; `launch` writes a log instead."""
