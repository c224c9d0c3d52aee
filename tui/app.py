"""The app: it opens the first screen, and redraws a screen after each of its actions."""

from collections.abc import Callable, Mapping
from typing import Any

from rich.text import Text
from textual import events
from textual.actions import ActionParseResult
from textual.binding import Binding
from textual.dom import DOMNode
from textual.screen import Screen
from textual.widgets import Input

from core.errors import Refused
from core.text import plain
from tui.kit.page import ask_if_unsaved
from tui.kit.shell import NEXT, TALK, Shell
from tui.kit.view import View
from tui.session import Session
from tui.terminal.capabilities import Depth

LONGEST_PASTE = 2000


class Triptych(Shell):
    TITLE = "Triptych"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS = [
        Binding("ctrl+c", "quit", priority=True),
        Binding("ctrl+z", "suspend", priority=True),
        Binding(TALK, "talk", priority=True),
        Binding(NEXT, "go_next", priority=True),
    ]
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
        session: Session | None = None,
        depth: Depth = "true",
    ) -> None:
        super().__init__(session or Session(), glyphs, depth)
        self.animation_level = "none"
        self._first = first

    def redraw_all(self) -> None:
        for screen in self.screen_stack:
            for widget in screen.query("*"):
                widget.refresh()
            if isinstance(screen, View):
                screen.redraw()

    def show_help(self, screen: Screen[Any]) -> None:
        from tui.screens.help import Help

        if isinstance(screen, View):
            self.push_screen(Help(screen))

    async def action_quit(self) -> None:
        """If something is unsaved, Ctrl-C asks. Pressed again, it quits."""
        view = self.screen
        if isinstance(view, View) and not view.has_class("unsaved") and not self.cramped:
            ask_if_unsaved(view, self.exit)
        else:
            self.exit()

    def action_talk(self) -> None:
        if self.talk:
            self.talk()

    def action_go_next(self) -> None:
        if self.go_next:
            self.go_next()

    def action_suspend(self) -> None:
        if self.session.may_suspend:
            self.suspend_job()

    def on_mount(self) -> None:
        self.set_keymap(self.settings.keys)
        try:
            self.push_screen(self._first())
        except Exception as error:  # Raised from here, it would leave Textual half started.
            self.fail_soon(error)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Paste):
            await self._paste(event.text)
        elif not isinstance(event, events.InputEvent) or event.is_forwarded or self._admit(event):
            await super().on_event(event)

    def _admit(self, event: events.InputEvent) -> bool:
        """Should this key or click reach the screen?"""
        if not isinstance(event, events.Key):
            if isinstance(event, events.MouseDown):
                self.last_key = None
            return not self.cramped
        previous, self.last_key = self.last_key, event
        if event.key in ("ctrl+c", "ctrl+z"):
            return True
        if self.cramped:
            if event.key == "q":
                self.exit()
            return False
        return not (isinstance(self.screen, View) and self.screen.is_stray(event, previous))

    async def _paste(self, text: str) -> None:
        """A paste is text, and never keys: its line ends must not act as enter."""
        await self.catch_up()
        field, view = self.focused, self.screen
        if not isinstance(field, Input) or not isinstance(view, View) or self.cramped:
            return
        line = plain(";".join(filter(None, map(str.strip, text.splitlines()))))
        room = (field.max_length or LONGEST_PASTE) - len(field.value) + len(field.selected_text)
        with view.acting():
            if len(line) > room:
                raise Refused(f"Too long to paste: room for {room} characters.")
            field.replace(line, *field.selection)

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
