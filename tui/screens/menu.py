"""The first screen. It imports no game, so that it appears at once."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from rich.text import Text
from textual.geometry import Region
from textual.screen import Screen

from core.saves import Save
from tui.games import GAMES
from tui.kit.glyphs import Glyph
from tui.kit.page import ListPage
from tui.kit.palette import Hue
from tui.kit.rows import Row
from tui.kit.sheet import Sheet
from tui.screens.saves import SaveBrowser, open_save

_LOGO = """\
╺┳╸┏━┓╻┏━┓╺┳╸╻ ╻┏━╸╻ ╻
 ┃ ┣┳┛┃┣━┛ ┃ ┗┳┛┃  ┣━┫
 ╹ ╹┗╸╹╹   ╹  ╹ ┗━╸╹ ╹"""

_PICTURES = {
    "B": Glyph("🦍", "Bo"),
    "A": Glyph("🏹", "Ar"),
    "R": Glyph("🏃", "At"),
    "N": Glyph("💀", "Ne"),
    "#": Glyph("🧱", "##"),
    "@": Glyph("🧙", "@ "),
    "K": Glyph("🔑", "k "),
    "Z": Glyph("🧟", "Z "),
    "$": Glyph("💰", "$ "),
    "b": Glyph("🐻", "B "),
}
# A capital or sign above, with the space after it, is one picture.
_PANELS: list[tuple[Hue, str]] = [
    ("blue", "    . · ' · .     \n  A   B       ↘   \nR · · · · · N · B "),
    ("orange", "# # # # # # # # # \n# @ · K # · Z $ # \n# # # · · · # # # "),
    ("green", "  ┌───┬───  ? ?   \n  │ @ │ b     ?   \n  └─     ─┘ ? $   "),
]


class MainMenu(ListPage):
    HEADING = "Triptych"
    ABOUT = (
        "Three games in one. Each is saved after every move, so Continue brings you back even "
        "after a dropped connection. If the pictures look crooked, try another glyph set in "
        "Settings."
    )

    _latest: Save | None = None

    def on_screen_resume(self) -> None:
        self._latest = self.shell.store.latest_autosave()
        self.list.index = 0

    def hints(self) -> list[tuple[str, str]]:
        return [(key, "quit" if word == "back" else word) for key, word in super().hints()]

    def rows(self) -> Sequence[Row]:
        rows = [
            Row(game.name, partial(self._open, game.first_screen), game.about) for game in GAMES
        ]
        rows += self.places()
        if save := self._latest:
            rows.insert(0, Row("Continue", partial(open_save, self, save), save.progress))
        return [
            *rows,
            Row("Saves", lambda: self.app.push_screen(SaveBrowser()), "Every game that you kept"),
            Row("Settings", self._settings, "Glyphs, theme, motion and keys"),
        ]

    def places(self) -> list[Row]:
        """What a host adds to the games."""
        return []

    def paint(self, sheet: Sheet) -> None:
        top = max(0, (sheet.height - 21) // 3) + 1
        logo = ["", "T R I P T Y C H"] if self.shell.glyph_set == "ascii" else _LOGO.splitlines()
        for y, line in enumerate(logo, top):
            sheet.centred(y, Text(line, self.palette.title))
        left = (sheet.width - 70) // 2
        self.paint_panels(sheet, Region(left, top + 4, 70, 5))
        self.list.paint(sheet, Region(left, top + 11, 70, sheet.height - top - 11), self.palette)

    def paint_panels(self, sheet: Sheet, room: Region) -> None:
        for index, ((hue, scene), game) in enumerate(zip(_PANELS, GAMES, strict=True)):
            area = Region(room.x + 24 * index, room.y, 22, room.height)
            inside = sheet.box(area, self.palette.ink(hue), Text(game.name, self.palette.bold(hue)))
            sheet.button(area, partial(self._open, game.first_screen))
            for y, line in enumerate(scene.splitlines(), inside.y):
                sheet.put(inside.x, y, line, self.palette.dim)
                for x, letter in enumerate(line, inside.x):
                    if letter in _PICTURES:
                        sheet.put(x, y, self.glyph(_PICTURES[letter]), self.palette.ink(hue))

    def _open(self, screen: Callable[[], Screen[Any]]) -> None:
        self.app.push_screen(screen())

    def _settings(self) -> None:
        from tui.screens.settings import SettingsPage

        self.app.push_screen(SettingsPage())
