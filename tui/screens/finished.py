"""The finished games of one kind, to be watched again."""

from collections.abc import Sequence
from functools import partial

from rich.text import Text

from core.play.games import replay
from core.play.recording import Recording
from core.store.saves import Save
from core.text import counted, plain
from tui import games
from tui.kit import keys
from tui.kit.page import ListPage
from tui.kit.rows import Row
from tui.kit.sheet import Sheet
from tui.screens.saves import ask_to_remove


class FinishedGames(ListPage):
    ABOUT = "The games that you finished, the newest first. Choose one to watch it."
    BINDINGS = [keys.REMOVE.does("remove", "Remove the recording", "remove")]

    def __init__(self, kind: str) -> None:
        super().__init__()
        self._kind = kind
        self._saves: list[Save] = []

    def on_screen_resume(self) -> None:
        self._saves = self.shell.store.finished(self._kind)

    def heading(self) -> str:
        return f"{games.RECORDED[self._kind].name} · Finished games"

    def status(self) -> str:
        return counted(len(self._saves), "game")

    def rows(self) -> Sequence[Row]:
        return [self._row(save) for save in self._saves]

    def paint(self, sheet: Sheet) -> None:
        if not self._saves:
            advice = "Finish a game, and you can watch it here."
            sheet.centred(sheet.height // 2, Text(advice, self.palette.dim))
        super().paint(sheet)

    def _row(self, save: Save) -> Row:
        caption = f"cannot be opened: {save.problem}" if save.problem else save.progress
        sharing = f"A friend can watch this file with 'triptych replay':\n{plain(str(save.path))}"
        about = sharing if self.session.may_use_files else ""
        return Row(f"{save.saved:%b %d %H:%M}", partial(self._watch, save), caption, about=about)

    def _watch(self, save: Save) -> None:
        game = replay(Recording.from_json(self.shell.store.load(save)))
        self.app.push_screen(games.viewer(game.recording))

    def action_remove(self) -> None:
        if self.list.current:
            save = self._saves[self.list.index]
            ask_to_remove(self, save, "Remove this recording?", save.progress)
