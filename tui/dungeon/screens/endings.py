"""The boxes for a win, a death and a goal that can no longer be met."""

from collections.abc import Callable

from rich.text import Text

from core.dungeon.model.events import Fought
from core.text import counted
from tui.dungeon import glyphs
from tui.dungeon.run import Run
from tui.dungeon.wording import capital, number, sentence, setting
from tui.kit import keys
from tui.kit.dialogs import Choice
from tui.kit.rows import Row
from tui.kit.view import View

Action = Callable[[], object]


class EndingBox(Choice):
    """The keys for undo and retry work here as they do on the map."""

    BINDINGS = [keys.UNDO.does("undo", hint="undo"), keys.RETRY.does("retry", hint="retry")]

    def __init__(self, title: Text | str, text: str, rows: list[Row], undo: Action, retry: Action):
        super().__init__(title, text, rows, width=72, sudden=True)
        self._undo, self._retry = undo, retry
        self.add_class("low")  # What went wrong, or right, stays in view.

    def action_undo(self) -> None:
        self.answer(self._undo)

    def action_retry(self) -> None:
        self.answer(self._retry)


def against_best(run: Run, best: int | None) -> str:
    if not best:
        return ""
    return "That is a new best!" if run.game.moves < best else f"Your best is {best}."


def victory(
    view: View, run: Run, remark: str, onward: Row | None, undo: Action, retry: Action
) -> EndingBox:
    game = run.game
    text = f"You won in {counted(game.moves, 'move')}"
    if not run.puzzle:
        text += f" {setting(game)}, with {number(game.world.player.health)} health left"
    text = f"{text}.\n{remark}".rstrip()
    rows = [*([onward] if onward else []), Row("Play it again", retry), Row("Leave", view.close)]
    return EndingBox(f"{view.glyph(glyphs.TROPHY)} Victory", text, rows, undo, retry)


def death(view: View, run: Run, undo: Action, retry: Action) -> EndingBox:
    world = run.game.world
    text = f"You fell at tick {world.tick}."
    if battles := [event for event in world.events if isinstance(event, Fought)]:
        text += f"\n{sentence(battles[-1])}"
    rows = [Row("Try again", retry), Row("Undo the last move", undo), Row("Leave", view.close)]
    return EndingBox(f"{view.glyph(glyphs.DEAD_PLAYER)} You died", text, rows, undo, retry)


def dead_end(reason: str, undo: Action, retry: Action) -> EndingBox:
    rows = [Row("Undo", undo), Row("Start again", retry), Row("Play on", lambda: None)]
    return EndingBox("The goal can no longer be met", f"{capital(reason)}.", rows, undo, retry)
