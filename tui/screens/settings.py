"""Settings, and the page that remaps keys."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.text import Text
from textual import events

from tui.kit import keys
from tui.kit.dialogs import Choice, Dialog
from tui.kit.glyphs import Glyph
from tui.kit.page import ListPage
from tui.kit.rows import Row, cycled
from tui.kit.sheet import Sheet
from tui.settings import CHOICES

_SAMPLE = [Glyph("🏃", "At"), Glyph("🛡️", "Sh", "🔰"), Glyph("❄️", "Fr", "🧊"), Glyph("🦍", "Bo")]


class SettingsPage(ListPage):
    HEADING = "Settings"
    ABOUT = "Changes take effect at once, and are kept."

    def rows(self) -> Sequence[Row]:
        settings = self.shell.settings
        glyphs = self.shell.wanted_glyphs
        sample = "".join(map(self.glyph, _SAMPLE))
        return [
            self._setting(
                "Glyphs",
                "glyphs",
                f"auto ({self.shell.glyph_set})" if glyphs == "auto" else glyphs,
                "auto asks the terminal. emoji has every picture, safe only those whose width "
                "all terminals agree on, and ascii none. These two bars should line up:\n\n"
                f"{sample}|\n........|",
            ),
            self._setting("Theme", "theme", settings.theme, "Light on dark, or dark on light."),
            self._setting(
                "Frame rate",
                "frame_rate",
                f"{settings.frame_rate} a second",
                "How often a battle is drawn. On a slow link frames are dropped anyway.",
            ),
            self._setting(
                "Reduced motion",
                "reduced_motion",
                "on" if settings.reduced_motion else "off",
                "No trails, flashes or floating numbers.",
            ),
            self._setting(
                "Skip lulls",
                "skip_lulls",
                "on" if settings.skip_lulls else "off",
                "Fast-forward a battle while nobody fights. It never changes the result.",
            ),
            Row("Keys", lambda: self.app.push_screen(KeysPage()), about="Remap any key."),
        ]

    def _setting(self, label: str, name: str, value: str, about: str) -> Row:
        return Row(label, value=value, change=partial(self._change, name), about=about)

    def _change(self, name: str, step: int) -> None:
        shell = self.shell
        if name == "glyphs":
            shell.settings.glyphs, shell.forced_glyphs = shell.wanted_glyphs, None
        setattr(shell.settings, name, cycled(CHOICES[name], getattr(shell.settings, name), step))
        shell.apply_settings()
        shell.settings.remember(shell.store, name)


class KeysPage(ListPage):
    HEADING = "Settings · Keys"
    ABOUT = (
        "Choose an action, then press its new key. If another action has only that key, the two "
        "swap. The arrows, enter, tab and escape always keep their meaning too."
    )
    BINDINGS = [keys.RETRY.does("reset", "Bring back all the usual keys", "reset all")]

    def rows(self) -> Sequence[Row]:
        rows = []
        for group, members in keys.GROUPS.items():
            rows.append(Row(group))
            for key in members:
                names = " ".join(map(keys.shown, key.names(self.shell.settings.keys)))
                rows.append(
                    Row(key.purpose, partial(self._ask, key), Text(names, self.palette.key))
                )
        return rows

    def _ask(self, key: keys.Key) -> None:
        self.app.push_screen(KeyCatcher(key.purpose, partial(self._remap, key)))

    def _remap(self, key: keys.Key, name: str) -> None:
        before = self.shell.settings.keys
        fixed = [other for other in key.default.split(",") if not keys.is_typed(other)]
        self._keep(keys.remapped(before, key, [name, *fixed]))
        for rival in keys.ALL.values():
            if rival != key and rival.names(before)[0] == name:
                self.tell(f"{rival.purpose} is now {self.key_name(rival)}.")

    def action_reset(self) -> None:
        """It asks first, since on other screens this key loses nothing."""

        def reset() -> None:
            self._keep({})
            self.tell("All keys are as usual again.")

        rows = [Row("Keep mine", lambda: None), Row("Reset them all", reset)]
        self.app.push_screen(Choice("Bring back the usual keys?", "", rows))

    def _keep(self, keymap: dict[str, str]) -> None:
        self.shell.settings.keys = keymap
        self.app.set_keymap(keymap)
        self.shell.settings.remember(self.shell.store, "keys")


class KeyCatcher(Dialog, inherit_bindings=False):
    """Takes any typed key, so it has no keys of its own."""

    BINDINGS = []

    def __init__(self, purpose: str, then: Callable[[str], object]) -> None:
        super().__init__()
        self._purpose, self._then = purpose, then

    def hints(self) -> list[tuple[str, str]]:
        return [("enter", "keep the old key")]

    def paint(self, sheet: Sheet) -> None:
        self.frame(sheet, self._purpose)
        sheet.centred(2, "Press a letter, a digit or a sign.")

    def on_key(self, event: events.Key) -> None:
        event.stop()
        if keys.is_typed(event.key):
            self.answer(partial(self._then, event.key))
        else:
            self.close()
