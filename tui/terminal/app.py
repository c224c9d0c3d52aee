"""Textual's app, with keys kept in order and errors kept for the log."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from rich.color import ColorSystem
from rich.console import RenderableType
from textual import events
from textual.app import App
from textual.geometry import Offset
from textual.screen import Screen
from textual.widgets import Input

from tui.terminal.capabilities import Depth
from tui.terminal.shortcut import Shortcut, refresh_rows
from tui.terminal.stylesheet import SharedStylesheet

if TYPE_CHECKING:
    from tui.kit.canvas import Canvas

_COLOUR_SYSTEMS = {
    "true": ColorSystem.TRUECOLOR,
    "256": ColorSystem.EIGHT_BIT,
    "16": ColorSystem.STANDARD,
    "none": ColorSystem.STANDARD,  # Without a system, Rich would drop bold and reverse too.
}
_VARIABLES: dict[str, dict[str, str]] = {}  # By theme. A guest finds them worked out.
_MIDDLE_BUTTON = 2  # It pastes in many terminals, and is easily pressed while scrolling.


class TerminalApp(App[None], inherit_bindings=False):
    glyph_set = "ascii"

    def __init__(self, depth: Depth) -> None:
        super().__init__()
        self.stylesheet = SharedStylesheet(variables=self.stylesheet._variables)
        self.console._color_system = _COLOUR_SYSTEMS[depth]  # Rich knows fewer terminals.
        self.failure: Exception | None = None
        self._shortcut = Shortcut()
        self._filters[:] = []  # The palette already has the colours that the terminal can show.

    @property
    def wanted_glyphs(self) -> str:
        """A glyph set, or "auto" if the terminal should be measured."""
        raise NotImplementedError

    def get_css_variables(self) -> dict[str, str]:
        if (name := self.current_theme.name) not in _VARIABLES:
            _VARIABLES[name] = super().get_css_variables()
        self.theme_variables = _VARIABLES[name]
        return self.theme_variables

    @property
    def slow_link(self) -> bool:
        """Is more being drawn than the link can carry? Then leave out decoration."""
        link = getattr(self._driver, "link", None)
        return bool(link and link.strained)

    def terminal_measured(self, glyph_set: str) -> None:
        """The richest glyph set that the terminal draws in the right widths."""
        raise NotImplementedError

    def redraw_all(self) -> None:
        raise NotImplementedError

    def exit_soon(self) -> None:
        """Like `exit`, from a signal handler or another thread."""
        self._soon(self.exit)

    def fail_soon(self, error: Exception) -> None:
        """End the app because of an error in another thread."""
        self.failure = self.failure or error
        self._soon(self.exit)

    def suspend_job(self) -> None:
        """Go back to the shell until `fg`, on the systems that can."""
        if suspend := getattr(self._driver, "suspend", None):
            suspend()

    def _soon(self, work: Callable[[], object]) -> None:
        if self._loop:
            with suppress(RuntimeError):  # The loop has ended.
                self._loop.call_soon_threadsafe(work)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.MouseEvent) and event.button == _MIDDLE_BUTTON:
            return
        if isinstance(event, events.Key) and event.key == "ctrl+l":
            self._draw_every_cell()
            return
        if isinstance(event, events.Key) and not event.is_forwarded:
            await self.catch_up()
            if isinstance(self.focused, Input) and not event.is_printable:
                # Textual would run a backspace only after the letters typed behind it.
                if not await self._check_bindings(event.key, priority=True):
                    await self._check_bindings(event.key)
                return
        await super().on_event(event)

    async def catch_up(self) -> None:
        """Over SSH keys come in bursts. Each must find the screen as the last one left it."""
        for _ in range(500):
            screen = self.screen
            field = screen.focused if isinstance(screen.focused, Input) else None
            typing = field and (field.message_queue_size or screen.message_queue_size)
            if screen.is_mounted and not typing:
                return
            await asyncio.sleep(0.001)

    def show_changes(self, canvas: "Canvas", changes: dict[int, range]) -> None:
        """These columns of these rows have changed. All that change in one go make one frame."""
        if self.is_headless:
            refresh_rows(canvas, changes)
            return
        if not self._shortcut.waiting:
            asyncio.get_running_loop().call_soon(self._show_waiting)
        self._shortcut.add(canvas, changes)

    def forget_changes(self, canvas: "Canvas") -> None:
        """It has another size now."""
        self._shortcut.waiting.get(canvas, {}).clear()

    def _show_waiting(self) -> None:
        if self._driver and self.is_running and not self._exit and self.screen_stack:
            frame, (x, y) = self._shortcut.frame(self), self._cursor_on(self.screen)
            self._driver.write(f"{frame}\x1b[{y + 1};{x + 1}H")

    def _cursor_on(self, screen: Screen[Any]) -> Offset:
        if isinstance(screen.focused, Input):
            return screen.focused.cursor_screen_offset
        return getattr(screen, "pointed_at", None) or Offset()

    def _draw_every_cell(self) -> None:
        """Another program may have written over the screen."""
        if link := getattr(self._driver, "link", None):
            link.start_afresh()
        self.redraw_all()
        self.screen.refresh(layout=True)

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        """Each frame ends by moving the terminal's cursor to `cursor_position`."""
        if renderable is not None and self.screen_stack[-1:] == [screen]:
            self.cursor_position = self._cursor_on(screen)
        super()._display(screen, renderable)

    def _handle_exception(self, error: Exception) -> None:
        self.failure = self.failure or getattr(error, "error", error)  # Unwraps a worker's.
        super()._handle_exception(error)

    def _print_error_renderables(self) -> None:
        """Textual would show a traceback with locals; `launch` writes a log instead."""
