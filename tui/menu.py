"""The first screen. It imports no game, so that it appears at once."""

from collections.abc import Sequence
from functools import partial
from importlib import import_module

from rich.text import Text
from textual.geometry import Region

from core.saves import Save
from tui.glyphs import Glyph
from tui.page import ListPage
from tui.palette import Hue
from tui.saves import SaveBrowser, open_save
from tui.widgets.rows import Row
from tui.widgets.sheet import Sheet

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
_GAMES = {
    "battle": ("Battle", "Place two armies and watch them fight"),
    "dungeon": ("Dungeon", "Keys, boulders, monsters and time travel"),
    "terra": ("TerraIncognita", "Find the treasure in a labyrinth you cannot see"),
}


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
        rows = [Row(name, partial(self._play, game), line) for game, (name, line) in _GAMES.items()]
        if (guest := self.shell.guest) and (lobby := guest.lobby):
            line = "TerraIncognita with others on this host"
            rows.append(Row("Play together", lambda: self.app.push_screen(lobby()), line))
        if save := self._latest:
            rows.insert(0, Row("Continue", partial(open_save, self, save), save.progress))
        return [
            *rows,
            Row("Saves", lambda: self.app.push_screen(SaveBrowser()), "Every game that you kept"),
            Row("Settings", self._settings, "Glyphs, theme, motion and keys"),
        ]

    def paint(self, sheet: Sheet) -> None:
        top = max(0, (sheet.height - 21) // 3) + 1
        logo = ["", "T R I P T Y C H"] if self.shell.glyph_set == "ascii" else _LOGO.splitlines()
        for y, line in enumerate(logo, top):
            sheet.centred(y, Text(line, self.palette.title))
        left = (sheet.width - 70) // 2
        for index, ((hue, scene), (name, _)) in enumerate(
            zip(_PANELS, _GAMES.values(), strict=True)
        ):
            area = Region(left + 24 * index, top + 4, 22, 5)
            inside = sheet.box(area, self.palette.ink(hue), Text(name, self.palette.bold(hue)))
            sheet.button(area, partial(self._play, list(_GAMES)[index]))
            for y, line in enumerate(scene.splitlines(), inside.y):
                sheet.put(inside.x, y, line, self.palette.dim)
                for x, letter in enumerate(line, inside.x):
                    if letter in _PICTURES:
                        sheet.put(x, y, self.glyph(_PICTURES[letter]), self.palette.ink(hue))
        self.list.paint(sheet, Region(left, top + 11, 70, 8), self.palette)

    def _play(self, game: str) -> None:
        self.app.push_screen(import_module(f"tui.{game}").open_game())

    def _settings(self) -> None:
        from tui.settings_page import SettingsPage

        self.app.push_screen(SettingsPage())
