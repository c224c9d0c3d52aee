"""The finished games of one kind, to be watched again."""

from functools import partial

from core.games import replay
from core.play.recording import Recording
from core.store.saves import Save
from core.text import counted, plain
from tui import games
from tui.kit import keys
from tui.kit.page import ListPage
from tui.kit.rows import Row
from tui.screens.saves import SaveBrowser


class FinishedGames(SaveBrowser):
    WIDTH = ListPage.WIDTH
    ABOUT = "The games that you finished, the newest first. Choose one to watch it."
    BINDINGS = [keys.REMOVE.does("remove", "Remove the recording", "remove")]
    IF_EMPTY = "Finish a game, and you can watch it here."

    def __init__(self, kind: str) -> None:
        super().__init__()
        self._kind = kind

    def _listed(self) -> list[Save]:
        return self.shell.store.finished(self._kind)

    def heading(self) -> str:
        return f"{games.RECORDED[self._kind].name} · Finished games"

    def status(self) -> str:
        return counted(len(self._saves), "game")

    def _row(self, save: Save, progress: str) -> Row:
        sharing = f"A friend can watch this file with 'triptych replay':\n{plain(str(save.path))}"
        about = sharing if self.session.may_use_files else ""
        return Row(f"{save.saved:%b %d %H:%M}", partial(self._watch, save), progress, about=about)

    def _watch(self, save: Save) -> None:
        game = replay(Recording.from_json(self.shell.store.load(save)))
        self.app.push_screen(games.viewer(game.recording))

    def _question(self, save: Save) -> tuple[str, str]:
        return "Remove this recording?", save.progress
