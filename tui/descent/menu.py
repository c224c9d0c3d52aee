"""The Descent's own menu, with the best runs."""

from collections.abc import Sequence
from functools import cache, partial

from rich.text import Text
from textual.geometry import Region

from core.chance import seed_or_fresh
from core.descent import Descent, load_content
from core.descent.records import Records
from core.errors import Refused
from core.records import unusual
from core.store.saves import Save
from core.text import counted
from tui.descent import records
from tui.descent.fights.outlook import outlook_of
from tui.descent.fights.page import DescentFightPage, page_for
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
_GLIMPSE_SEED, _GLIMPSE_MOVES = 4, 32


def glimpse(page: View) -> Scene:
    """A run a little way in, for the picker."""
    return outlook_of(page, _glimpsed_run().view(), Log()).scene(None)


@cache
def _glimpsed_run() -> Descent:
    game = Descent(load_content(), _GLIMPSE_SEED)
    bot = game.bot("careful", game.seats[0])
    while not game.over and len(game.commands) < _GLIMPSE_MOVES:
        game.play(bot.command(game.view()))
    return game


class DescentMenu(ListPage):
    HEADING = "Dungeon · The Descent"
    ABOUT = DescentFightPage.ABOUT

    def __init__(self, seed: int | None = None) -> None:
        super().__init__()
        self._seed = seed
        self._records = Records()
        self._unfinished: Save | None = None
        self._tier, self._open, self._content = 1, 1, load_content()

    def on_screen_resume(self) -> None:
        self._records = records.recall(self.shell.store)
        self._unfinished = self.shell.store.latest_autosave("descent")
        self._content = load_content(self.session.packs_in_use())
        counts = not unusual(self._content)
        self._open = self._records.tiers_open(self._content.last_tier, counts)
        self._tier, self.list.index = self._open if counts else 1, 0

    def status(self) -> str:
        runs, wins = self._records.runs, self._records.wins
        return f"{counted(runs, 'run')}, {wins} won" if runs else ""

    def rows(self) -> Sequence[Row]:
        finished = partial(FinishedGames, "descent")
        rows = [
            Row("New run", self._begin, "about twenty minutes"),
            Row("Tier", None, f"{self._tier} of {self._content.last_tier}", self._change_tier),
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
        area = Region((sheet.width - 60) // 2, top + 6, 60, 5)
        self.list.paint(sheet, area, palette)
        if self._tier > 1:
            rule = self._content.tiers[self._tier - 2].about
            sheet.centred(area.y - 1, Text(f"Tier {self._tier} adds: {rule}", palette.bad))
        if best:
            sheet.line(area.x + 2, area.bottom + 1, Text("Your best runs", palette.title))
        for y, result in enumerate(best, area.bottom + 2):
            day = f"{result.day:%b %d}" + " daily" * result.daily
            run = Text.assemble(f"{result.score:>5}  {result.fate:<40}", (day, palette.dim))
            sheet.line(area.x + 1, y, run)

    def _change_tier(self, step: int) -> None:
        if self._open < self._tier + step <= self._content.last_tier:
            raise Refused(f"A win on tier {self._tier} opens the next.")
        self._tier = min(max(self._tier + step, 1), self._open)

    def _begin(self) -> None:
        options = {"tier": str(self._tier)} if self._tier > 1 else {}
        game = Descent(self._content, seed_or_fresh(self._seed), options)
        self.app.push_screen(page_for(game, asks_kit=self._seed is None))

    def _daily(self) -> None:
        open_daily(self, "descent", lambda seed, day: page_for(Descent(load_content(), seed, day)))
