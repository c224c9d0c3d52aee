"""What all screens share: the session, the settings, the colours and the glyph set."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from rich.text import Text
from textual.events import Key
from textual.filter import LineFilter
from textual.keys import Keys
from textual.screen import Screen

from core.errors import unknown
from core.store.backlog import RETRY_SECONDS
from core.text import plain
from tui.kit.canvas import cramped
from tui.kit.glyphs import GlyphFilter
from tui.kit.keys import settled, shown
from tui.kit.palette import Palette
from tui.session import Session
from tui.settings import NOTE, Settings
from tui.terminal.app import TerminalApp
from tui.terminal.capabilities import Depth, first_guess

TALK = "ctrl+t"  # It must work in every game and text field, so it is no letter.
NEXT = "ctrl+n"
_NAMED = {key.value for key in Keys}
_palette = cache(Palette)


class Shell(TerminalApp):
    """The app as a screen sees it. `tui.app` completes it."""

    last_key: Key | None = None  # None after a click.
    reaction_seconds = 0.35  # How long a player needs to notice a change on the screen.

    # On a host, these reach a guest on every page.
    ticker = Text()  # chat or a notice, at the foot
    badge = ""  # who is watching, in the title line
    talk: Callable[[], None] | None = None  # opens the chat
    go_next: Callable[[], None] | None = None  # leads to the next table that waits

    _retrying = False

    def __init__(self, session: Session, glyphs: str | None, depth: Depth) -> None:
        super().__init__(depth)
        self.session = session
        self.store = session.store
        self.settings = Settings.recall(self.store)
        self.settings.keys = settled(self.settings.keys)
        self._drop_unknown_keys()
        self.forced_glyphs = glyphs
        self._depth = depth
        self._measured_glyphs = first_guess()
        self._choose_looks()

    @property
    def cramped(self) -> bool:
        return cramped(*self.size)

    @property
    def wanted_glyphs(self) -> str:
        return self.forced_glyphs or self.settings.glyphs

    def mind_the_unsaved(self) -> None:
        """While anything could not be written, try it again every few seconds."""

        def retry() -> None:
            self._retrying = False
            self.session.unsaved()
            self.redraw_all()

        if self.store.backlog.cause and not self._retrying:
            self._retrying = True
            self.set_timer(RETRY_SECONDS, retry)

    def apply_settings(self) -> None:
        self._choose_looks()
        self.redraw_all()

    def terminal_measured(self, glyph_set: str) -> None:
        self._measured_glyphs = glyph_set
        self.apply_settings()

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [self._glyph_filter]

    def show_help(self, screen: Screen[Any]) -> None:
        raise NotImplementedError

    def _drop_unknown_keys(self) -> None:
        """A misspelt name in the settings file would leave its action without a key."""
        for action, names in list(self.settings.keys.items()):
            for name in (name.rpartition("+")[2] for name in names.split(",")):
                if name not in _NAMED and len(shown(name)) != 1:
                    del self.settings.keys[action]
                    choices = sorted(word for word in _NAMED if word.isalpha())
                    fault = f"keys.{plain(action)}: {unknown('key', name, choices)}"
                    self.store.found_fault(NOTE, fault)
                    break

    def _choose_looks(self) -> None:
        wanted = self.wanted_glyphs
        self.glyph_set = self._measured_glyphs if wanted == "auto" else wanted
        self._glyph_filter = GlyphFilter(self.glyph_set)
        self.palette = _palette(self.settings.theme, self._depth)
        theme = self.palette.theme()
        self.register_theme(theme)
        self.theme = theme.name
