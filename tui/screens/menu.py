"""The first screen. It imports no game, so that it appears at once."""

from collections.abc import Sequence
from functools import partial

from rich.text import Text
from textual.geometry import Region

from core.store.saves import Save
from core.text import plain
from tui.games import GAMES, Entry
from tui.kit import keys
from tui.kit.page import ListPage
from tui.kit.rows import Row
from tui.kit.sheet import Sheet
from tui.screens import title
from tui.screens.lettering import HEIGHT as LETTER_HEIGHT
from tui.screens.saves import SaveBrowser, open_save

WIDTH = 70
STEP_SECONDS = 0.04


class MainMenu(ListPage):
    HEADING = "Triptych"
    ABOUT = (
        "Three games in one. Each is saved after every move, so Continue brings you back even "
        "after a dropped connection. If the pictures look crooked, try another glyph set in "
        "Settings."
    )

    _latest: Save | None = None
    _step = title.STEPS
    _played = False
    _packs_on = ""

    def on_screen_resume(self) -> None:
        known, self._latest = self._latest, self.shell.store.latest_autosave()
        if self._latest != known:  # Continue has come, gone or changed.
            self.list.index = 0
        self._packs_on = self._about_packs()
        # The scenes play once. Without a terminal nobody would see them.
        if not (self._played or self.shell.settings.reduced_motion or self.app.is_headless):
            self._played = True
            self._show_step(0)

    def hint_words(self) -> dict[keys.Key, str]:
        return super().hint_words() | {keys.BACK: "quit"}

    def rows(self) -> Sequence[Row]:
        rows = [Row(game.name, partial(self._open, game), game.about) for game in GAMES]
        rows += self.places()
        if save := self._latest:
            rows.insert(0, Row("Continue", partial(open_save, self, save), save.progress))
        return [
            *rows,
            Row("Saves", lambda: self.app.push_screen(SaveBrowser()), "Every game that you kept"),
            *[Row("Packs", self._packs, self._packs_on)] * self.session.may_use_files,
            Row("Settings", self._settings, "Glyphs, theme, motion and keys"),
        ]

    def places(self) -> list[Row]:
        """What a host adds to the games."""
        return []

    def paint(self, sheet: Sheet) -> None:
        """The gaps grow with the window, as far as the rows leave room."""
        panels = title.HEIGHT + 2
        spare = sheet.height - LETTER_HEIGHT - panels - len(self.rows())
        gap = max(0, min(spare // 4, 2))
        top = max(0, spare - 2 * gap + 1) // 3
        title.draw_logo(sheet, top, self.palette, self.shell.glyph_set, self._step)
        left, top = (sheet.width - WIDTH) // 2, top + LETTER_HEIGHT + gap
        self.paint_panels(sheet, Region(left, top, WIDTH, panels))
        top += panels + gap
        self.list.paint(sheet, Region(left, top, WIDTH, sheet.height - top), self.palette)

    def paint_panels(self, sheet: Sheet, room: Region) -> None:
        """The panel of the game under the cursor is lit."""
        palette, current = self.palette, self.list.current
        for index, (game, hue, play) in enumerate(
            zip(GAMES, title.HUES, title.SCENES, strict=True)
        ):
            area = Region(room.x + 24 * index, room.y, title.WIDTH + 2, room.height)
            lit = current is not None and current.label == game.name
            frame = palette.bold(hue) if lit else palette.faint
            sheet.box(area, frame, Text(game.name, palette.bold(hue)))
            sheet.button(area, partial(self._open, game))
            inside = area.shrink((1, 1, 1, 1))
            play(title.TitlePanel(sheet, inside, palette, self.shell.glyph_set), self._step)

    def _show_step(self, step: int) -> None:
        """Any key brings the scenes to their end."""
        self._step = step if self.watched and not self.shell.last_key else title.STEPS
        if self._step < title.STEPS:
            self.set_timer(STEP_SECONDS, partial(self._show_step, step + 1))
        self.redraw()

    def _open(self, game: Entry) -> None:
        self.app.push_screen(game.screen("first_screen"))

    def _about_packs(self) -> str:
        if not any(self.shell.store.recall("packs").values()):
            return "Play with invented units, or your own"
        from tui.packs.shelf import shelf, switched_on

        on = shelf(self.shell.store, switched_on(self.shell.store))
        names = [
            each.pack.name if each.pack else f"{plain(each.file.name)} is broken" for each in on
        ]
        return ", ".join(names) or "None is on"

    def _packs(self) -> None:
        from tui.packs.page import PacksPage

        self.app.push_screen(PacksPage())

    def _settings(self) -> None:
        from tui.screens.settings import SettingsPage

        self.app.push_screen(SettingsPage())
