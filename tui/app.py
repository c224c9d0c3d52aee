"""The app: it opens the first screen, and redraws a screen after each of its actions."""

from collections.abc import Callable, Mapping
from typing import Any

from rich.text import Text
from textual import events
from textual.actions import ActionParseResult
from textual.binding import Binding
from textual.dom import DOMNode
from textual.screen import Screen

from tui.kit.palette import Depth
from tui.kit.shell import Shell
from tui.kit.view import View
from tui.session import Session


class Triptych(Shell):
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

    def on_mount(self) -> None:
        self.set_keymap(self.settings.keys)
        self.push_screen(self._first())

    async def on_event(self, event: events.Event) -> None:
        key = getattr(event, "key", "")
        if isinstance(event, events.InputEvent) and self.cramped and key != "ctrl+c":
            if key == "q":
                self.exit()
            return
        await super().on_event(event)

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
