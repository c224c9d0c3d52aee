"""The browser for saves, and the way from a save back into its game."""

from collections.abc import Collection, Sequence
from functools import partial

from rich.cells import set_cell_size
from rich.text import Text
from textual.events import ScreenResume
from textual.screen import Screen

from core.errors import BadInput
from core.store.saves import Save, SaveStore
from core.text import counted
from tui.games import game_of
from tui.kit import keys
from tui.kit.dialogs import Choice
from tui.kit.game_page import GamePage
from tui.kit.page import ListPage
from tui.kit.rows import Row
from tui.kit.sheet import Sheet
from tui.kit.view import View


def resumed(store: SaveStore, save: Save) -> Screen[None]:
    state = store.load(save)
    if not (game := game_of(save.game)):
        raise BadInput(f"{save.name}: from a newer version")
    screen = game.screen("resume", save.game, state)
    if isinstance(screen, GamePage):
        screen.keeper.resume(store, save)
    return screen


def open_save(view: View, save: Save) -> None:
    try:
        view.app.push_screen(resumed(view.shell.store, save))
    except BadInput:
        view.post_message(ScreenResume())  # Its list of saves may be out of date.
        raise


class SaveBrowser(ListPage):
    HEADING = "Saves"
    WIDTH = 116
    ABOUT = (
        "All saves, the newest first. Saving never overwrites an earlier save, even of the same "
        "name. A game that you left has an autosave, which stays until you finish or remove it."
    )
    BINDINGS = [keys.REMOVE.does("remove", "Remove the save", "remove")]
    IF_EMPTY = "Nothing is saved yet. Any game that you leave is kept here."

    def __init__(self, games: Collection[str] = ()) -> None:
        super().__init__()
        self._games = games
        self._saves: list[Save] = []
        self._rows: list[Row] = []

    def on_screen_resume(self) -> None:
        self._saves = self._listed()
        self._rows = [
            self._row(save, f"cannot be opened: {save.problem}" if save.problem else save.progress)
            for save in self._saves
        ]

    def _listed(self) -> list[Save]:
        saves = self.shell.store.saves()
        return [save for save in saves if not self._games or save.game in self._games]

    def status(self) -> str:
        return counted(len(self._saves), "save")

    def rows(self) -> Sequence[Row]:
        return self._rows

    def paint(self, sheet: Sheet) -> None:
        if not self._saves:
            sheet.centred(sheet.height // 2, Text(self.IF_EMPTY, self.palette.dim))
        super().paint(sheet)

    def _row(self, save: Save, progress: str) -> Row:
        kind = game.saves[save.game] if (game := game_of(save.game)) else "?"
        return Row(
            set_cell_size(save.name, 18),
            partial(open_save, self, save),
            f"{kind:<9}{save.saved:%b %d %H:%M}  {progress}",
            about=f"{save.name} · {save.saved:%Y-%m-%d %H:%M:%S}\n{progress}",
        )

    def action_remove(self) -> None:
        if self.list.current:
            save = self._saves[self.list.index]
            remove = partial(self.shell.store.remove, save.path)
            options = [Row("Keep it", lambda: None), Row("Remove it for good", remove)]
            self.app.push_screen(Choice(*self._question(save), options))

    def _question(self, save: Save) -> tuple[str, str]:
        return "Remove this save?", save.name
