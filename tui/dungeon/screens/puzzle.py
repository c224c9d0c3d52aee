"""The screen of a Sokoban level, where only steps and pushes matter."""

from textual.binding import Binding

from core.text import counted
from tui.dungeon import keys as own
from tui.dungeon import puzzles
from tui.dungeon.run import Run
from tui.dungeon.screens.play import PlayPage
from tui.dungeon.widgets.outlook import Outlook
from tui.kit import keys
from tui.kit.rows import Row

_UNUSED_KEYS = keys.GO, keys.SWITCH, own.USE, own.BUILD, own.REWIND, own.EXPLORE, own.EXIT
_UNUSED_ACTIONS = {"wait", "journal", "menu", "explore", "exit"}


class PuzzlePage(PlayPage):
    ABOUT = (
        "Push a boulder onto every switch. You can push one at a time and never pull, but any move "
        "can be undone. Your fewest moves are remembered. Click a tile to travel there."
    )
    BINDINGS = [keys.CHOOSE.does("confirm", "Travel to the cursor", "interact")]

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self._fewest_moves: dict[str, int] = {}

    def on_screen_resume(self) -> None:
        self._fewest_moves = puzzles.fewest_moves(self.shell.store)

    @property
    def source(self) -> puzzles.PuzzleSource:
        assert self.run.puzzle is not None
        return self.run.puzzle

    def status(self) -> str:
        moves, best = self.run.game.moves, self._fewest_moves.get(self.source.fingerprint)
        return f"Sokoban · {counted(moves, 'move')}" + (f" · best {best}" if best else "")

    def outlook(self) -> Outlook:
        outlook = super().outlook()
        outlook.shows_health_and_pack = False
        return outlook

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "confirm":
            return bool(self.cursor or self.is_over)
        return action not in _UNUSED_ACTIONS and super().check_action(action, parameters)

    def explained_bindings(self) -> list[Binding]:
        unused = {key.id for key in _UNUSED_KEYS}
        return [binding for binding in self.own_bindings() if binding.id not in unused]

    def record_win(self) -> int | None:
        return puzzles.record_moves(self.shell.store, self.source, self.run.game.moves)

    def onward(self) -> Row | None:
        if self.source.is_last or not self.session.may_use_files:
            return None
        return Row("Next level", self._next_level)

    def _next_level(self) -> None:
        game, source = puzzles.following(self.source, self.run.game.config)
        self.begin(Run(game, puzzle=source))


def page_for(run: Run) -> PlayPage:
    return PuzzlePage(run) if run.puzzle else PlayPage(run)
