"""The Descent's own menu, with the best runs."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache, partial

from rich.text import Text
from textual.geometry import Region

from core.chance import seed_or_fresh
from core.descent import Descent, load_content
from core.errors import Refused
from core.store.saves import Save
from core.text import counted
from tui.descent import records
from tui.descent.outlook import DescentOutlook
from tui.descent.play import DescentPage
from tui.dungeon.log import Log
from tui.dungeon.widgets.scene import Scene
from tui.kit.page import ListPage
from tui.kit.rows import Row
from tui.kit.sheet import Sheet
from tui.kit.view import View
from tui.screens.daily import open_daily
from tui.screens.finished import FinishedGames
from tui.screens.lettering import large
from tui.screens.saves import open_save

PITCH = "Ten floors, one life, and a hydra at the bottom."
_GLIMPSE_SEED, _GLIMPSE_TRIPS = 4, 4


def glimpse(page: View) -> Scene:
    """A run a little way in, for the picker."""
    return DescentOutlook(page, _glimpsed_run().view(), Log()).scene(None)


@cache
def _glimpsed_run() -> Descent:
    game = Descent(load_content(), _GLIMPSE_SEED)
    with suppress(Refused):
        for _ in range(_GLIMPSE_TRIPS):
            game.play("explore")
    return game


class DescentMenu(ListPage):
    HEADING = "Dungeon · The Descent"
    ABOUT = DescentPage.ABOUT

    def __init__(self, seed: int | None = None) -> None:
        super().__init__()
        self._seed = seed
        self._records = records.Records()
        self._unfinished: Save | None = None

    def on_screen_resume(self) -> None:
        self._records = records.recall(self.shell.store)
        self._unfinished = self.shell.store.latest_autosave("descent")
        self.list.index = 0

    def status(self) -> str:
        runs, wins = self._records.runs, self._records.wins
        return f"{counted(runs, 'run')}, {wins} won" if runs else ""

    def rows(self) -> Sequence[Row]:
        finished = partial(FinishedGames, "descent")
        rows = [
            Row("New run", self._begin, "about half an hour"),
            Row("Daily run", self._daily, "the same floors for everyone today"),
            Row("Finished runs", lambda: self.app.push_screen(finished()), "watch one again"),
        ]
        if save := self._unfinished:
            rows.insert(0, Row("Continue", partial(open_save, self, save), save.progress))
        return rows

    def paint(self, sheet: Sheet) -> None:
        palette, best = self.palette, self._records.best
        top = max(0, (sheet.height - 24) // 3) + 1
        for y, line in enumerate(large("Descent", self.shell.glyph_set)):
            sheet.centred(top + y, Text(line, palette.fade("yellow", 1 - 0.2 * y)))
        sheet.centred(top + 4, Text(PITCH, palette.dim))
        area = Region((sheet.width - 60) // 2, top + 6, 60, 4)
        self.list.paint(sheet, area, palette)
        if best:
            sheet.line(area.x + 2, area.bottom + 1, Text("Your best runs", palette.title))
        for y, result in enumerate(best, area.bottom + 2):
            day = f"{result.day:%b %d}" + " daily" * result.daily
            run = Text.assemble(f"{result.score:>5}  {result.fate:<40}", (day, palette.dim))
            sheet.line(area.x + 1, y, run)

    def _begin(self) -> None:
        content = load_content(self.session.packs_in_use())
        self.app.push_screen(DescentPage(Descent(content, seed_or_fresh(self._seed))))

    def _daily(self) -> None:
        open_daily(
            self, "descent", lambda seed, day: DescentPage(Descent(load_content(), seed, day))
        )
