"""A page whose game is saved as it goes."""

from datetime import datetime
from pathlib import Path

from core.saves import LONGEST_NAME, NotSaved, Snapshot
from tui.kit import keys
from tui.kit.dialogs import Prompt
from tui.kit.page import Page


class GamePage(Page):
    """A page whose game can be saved. Call `autosave` after every move."""

    BINDINGS = [keys.SAVE.does("save", "Save under a name", "save")]

    slot: Path | None = None  # This game's autosave. Set by Continue.

    def snapshot(self) -> Snapshot:
        raise NotImplementedError

    def autosave(self) -> None:
        try:
            self.slot = self.shell.store.autosave(self.snapshot(), datetime.now(), self.slot)
        except NotSaved as failure:
            self.warn(f"Autosave failed: {failure}. The game goes on.")

    def drop_autosave(self) -> None:
        """The game is over, so there is nothing to continue."""
        slot, self.slot = self.slot, None
        if slot:
            with self.acting():
                self.shell.store.remove(slot)

    def action_save(self) -> None:
        def save(name: str) -> None:
            self.shell.store.save(self.snapshot(), name or suggestion, datetime.now())
            self.tell(f"Saved as {name or suggestion}.")

        suggestion = self.snapshot().progress[:LONGEST_NAME]
        self.app.push_screen(Prompt("Save as", save, hint=suggestion, longest=LONGEST_NAME))
