"""Pages whose game is saved as it goes."""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from textual.app import ComposeResult

from core.store.saves import LONGEST_NAME, NotSaved, Snapshot
from tui.kit import keys
from tui.kit.dialogs import Prompt
from tui.kit.page import Page

if TYPE_CHECKING:
    from core.play.recording import Recorded, Recording


class GamePage(Page):
    """A page whose game can be saved. Call `autosave` after every move."""

    BINDINGS = [keys.SAVE.does("save", "Save under a name", "save")]

    slot: Path | None = None  # This game's autosave. Set by Continue.
    _untouched: Snapshot | None = None

    def snapshot(self) -> Snapshot:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        self._untouched = None if self.slot else self.snapshot()
        yield from super().compose()

    def autosave(self) -> None:
        """A game that is still as it began is not worth a file."""
        snapshot = self.snapshot()
        if self.slot is None and snapshot == self._untouched:
            return
        try:
            self.slot = self.shell.store.autosave(snapshot, datetime.now(), self.slot)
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


class RecordedPage(GamePage):
    """A game with one life: it has an autosave and a recording, but no saves to go back to.

    Call `keep` after every accepted command, before its outcome is shown.
    """

    BINDINGS = [keys.SAVE.does("save", "It is saved after every move")]

    record_to: Path | None = None  # Set by --record.
    _finished = False

    @property
    def recorded(self) -> "Recorded":
        raise NotImplementedError

    def count_result(self) -> None:
        """The game has just ended: add it to the player's records."""
        raise NotImplementedError

    def on_mount(self) -> None:
        with self.acting():
            self._share(self.recorded.recording)

    def on_unmount(self) -> None:
        self.session.left_game()

    def keep(self) -> None:
        """Once the game is over, it moves from Continue to the list of finished games.

        Each step has its own `acting`, so that one that fails does not stop the others.
        """
        recording = self.recorded.recording
        if not self.recorded.over:
            with self.acting():
                if not self.session.keeps(recording):
                    self.autosave()
        elif not self._finished:
            self._finished = True
            finished = Snapshot(recording.game, self.snapshot().progress, recording.to_json())
            with self.acting():
                self.shell.store.keep_finished(finished, datetime.now())
            self.drop_autosave()  # Or Continue would undo the last move.
            with self.acting():
                self.count_result()
        with self.acting():
            self._share(recording)

    def _share(self, recording: "Recording") -> None:
        self.session.played(recording, bool(self.recorded.over))
        if self.record_to:
            recording.write(self.record_to)

    def action_save(self) -> None:
        self.tell("This game is saved after every move. Continue resumes it.")
