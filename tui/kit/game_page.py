"""Pages whose game is saved as it goes."""

from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING

from textual.app import ComposeResult

from core.store.saves import LONGEST_NAME, Slot, Snapshot
from tui.kit import keys
from tui.kit.dialogs import Choice, Prompt
from tui.kit.page import Page
from tui.kit.rows import Row

if TYPE_CHECKING:
    from tui.keeper import Keeper

ONE_LIFE = keys.SAVE.does("say_whether_saved", "It is saved after every move")
"""In place of saving under a name, for a page whose `keeper` is a `Recorder`."""


class GamePage(Page):
    """Give it a `snapshot` or a `keeper`, and call `autosave` after every move."""

    BINDINGS = [keys.SAVE.does("save", "Save under a name", "save")]
    ASKS_IF_UNSAVED = True

    @cached_property
    def keeper(self) -> "Keeper":
        from tui.keeper import Keeper  # The menu needs this module, and must not wait for games.

        return Keeper(self.snapshot)

    @property
    def slot(self) -> Slot | None:
        return self.keeper.slot

    def snapshot(self) -> Snapshot:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        self.keeper.open(self.session)
        yield from super().compose()

    def on_unmount(self) -> None:
        self.keeper.close()

    def autosave(self) -> None:
        self.keeper.keep()
        self._leave_if_taken()

    def drop_autosave(self) -> None:
        self.keeper.drop()
        self._leave_if_taken()

    def _leave_if_taken(self) -> None:
        from tui.keeper import TAKEN

        def tell() -> None:
            while self in self.app.screen_stack[:-1]:
                self.app.pop_screen()
            box = Choice("Continued elsewhere", TAKEN, [Row("Leave", self.leave)], self.leave)
            self.app.push_screen(box)

        if self.keeper.taken:
            self.call_later(tell)

    def action_save(self) -> None:
        def save(name: str) -> None:
            self.shell.store.save(self.snapshot(), name or suggestion, datetime.now())
            self.tell(f"Saved as {name or suggestion}.")

        suggestion = self.snapshot().progress[:LONGEST_NAME]
        self.app.push_screen(Prompt("Save as", save, hint=suggestion, longest=LONGEST_NAME))

    def action_say_whether_saved(self) -> None:
        if cause := self.session.unsaved():
            self.warn(f"Not saved: {cause}. It is tried again every few seconds.")
        else:
            self.tell("This game is saved after every move. Continue resumes it.")
        self._leave_if_taken()
