"""Keeping a game as it goes, on the screen and by lines."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from core.errors import BadInput
from core.games import content_of
from core.play.game import Game
from core.play.recording import Recording
from core.records import daily_options
from core.store.files import copy_aside
from core.store.saves import Save, SaveStore, Slot, Snapshot
from core.text import plain
from tui.games import RECORDED
from tui.session import Session

TAKEN = "This game has gone on in another window, so your last move here does not count."
_DAILY = {"daily", "practice"}


class Keeper:
    """A game's autosave. Call `open` before its first move, and `keep` after every move."""

    def __init__(self, snapshot: Callable[[], Snapshot]) -> None:
        self.snapshot = snapshot
        self.slot: Slot | None = None
        self._untouched: Snapshot | None = None

    @property
    def taken(self) -> bool:
        return bool(self.slot and self.slot.taken)

    def open(self, session: Session) -> None:
        self._session = session
        self._untouched = None if self.slot else self.snapshot()

    def resume(self, store: SaveStore, save: Save | None) -> None:
        if save and save.automatic:
            self.slot = store.take_over(save)

    def keep(self) -> None:
        """A game that is still as it began is not worth a file."""
        snapshot = self.snapshot()
        if self.slot or snapshot != self._untouched:
            self._slot(snapshot.game).keep(snapshot, datetime.now())

    def drop(self) -> None:
        """The game is over, so there is nothing to continue."""
        if self.slot and not self.taken:
            self.slot.drop()
            self.slot = None

    def close(self) -> None:
        """The player has left the game."""

    def _slot(self, kind: str) -> Slot:
        self.slot = self.slot or Slot(self._session.store, kind)
        return self.slot


class Recorder(Keeper):
    """Keeps a game that has one life: it has no saves to go back to, and its result counts.

    Call `keep` before a move's outcome is shown. Without `saving`, only `record_to` is written.
    """

    def __init__(self, game: Game[Any], record_to: Path | None = None, saving: bool = True) -> None:
        self._records = records = RECORDED[game.KIND].module("records")
        super().__init__(lambda: Snapshot(game.KIND, records.progress(game), game.to_state()))
        self.game, self.record_to, self.saving = game, record_to, saving
        self._earlier: Recording | None = None  # Another try, which `record_to` still holds.
        self._finished = False

    def resume(self, store: SaveStore, save: Save | None) -> None:
        """A save may be a stranger's, so only a file that holds this very game is written to."""
        super().resume(store, save)
        if save and save.record_to and not self.record_to and Path(save.record_to).is_file():
            with suppress(BadInput):
                if Recording.load(Path(save.record_to)).begins_as(self.game.beginning):
                    self.record_to = Path(save.record_to)

    def open(self, session: Session) -> None:
        super().open(session)
        if self.record_to and self.record_to.is_file():
            with suppress(BadInput):
                earlier = Recording.load(self.record_to)
                self._earlier = None if self.game.recording.goes_on_from(earlier) else earlier
        # A daily game is saved at once, so that a second window finds it and begins no other.
        # A saved game that is over could not be moved to the finished ones when it ended.
        if self.game.result if self.slot else "daily" in self.game.options:
            self._untouched = None
            self.keep()
        else:
            self._share()

    def keep(self) -> None:
        game = self.game
        if self.taken or self._finished:
            return
        if self.saving and game.result:
            self._finished, last = True, self.snapshot()
            recording = Snapshot(game.KIND, last.progress, game.recording.to_json())
            count = partial(self._records.count, self._session.store, game)
            self._slot(game.KIND).finish(last, recording, datetime.now(), count)
        elif self.saving and not self._session.keeps(game):
            super().keep()
        self._share()

    def drop(self) -> None:
        self.keep()

    def close(self) -> None:
        self._session.left_game(self.game)

    def _slot(self, kind: str) -> Slot:
        slot = super()._slot(kind)
        slot.record_to = str(self.record_to.absolute()) if self.record_to else ""
        return slot

    def _share(self) -> None:
        self._session.played(self.game)
        if self.record_to:
            self._session.store.backlog.do(self, partial(self._record, self.record_to))

    def _record(self, path: Path) -> None:
        """An earlier try at the same seed stays until this one differs, and is then kept beside."""
        recording, earlier = self.game.recording, self._earlier
        if earlier and earlier.goes_on_from(recording):
            return
        if earlier and not recording.goes_on_from(earlier):
            copy_aside(path)
        recording.write(path)
        self._earlier = None


def todays_game(session: Session, kind: str) -> tuple[int, dict[str, str]]:
    """Its seed and options."""
    seed, day = session.daily(kind)
    has_played = RECORDED[kind].module("records").has_played(session.store, day)
    return seed, daily_options(day, has_played, content_of(kind) if session.may_use_files else None)


def left_unfinished(store: SaveStore, game: Game[Any]) -> Save | None:
    """A daily game that was left goes on, or starting it anew would take its moves back."""
    for save in store.saves() if "daily" in game.options else ():
        if save.game == game.KIND:
            state = store.load(save)
            match state.get("recording", state):
                case {"options": {"daily": day}} if day == game.options["daily"]:
                    return save
    return None


def origin(game: Game[Any]) -> str:
    """For a title. A daily game's seed is not shown, or it could be practised."""
    days = (f"{word} {plain(game.options[word])}" for word in game.options.keys() & _DAILY)
    return next(days, f"seed {game.seed}")
