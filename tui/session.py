"""Who is playing, and what they may do: the machine's own user, or a guest on someone's host."""

import time
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from core.batch import all_cores
from core.chance import daily_seed
from core.errors import Refused
from core.store.saves import SaveStore, saves_folder

if TYPE_CHECKING:
    from textual.screen import Screen

    from core.play.game import Game
    from core.play.packs import Pack

THINKING_WINDOW = 600  # seconds


class Daily(NamedTuple):
    seed: int
    day: str  # It goes into the recording's options as "daily".


class Session:
    """A player at their own machine, who may do anything."""

    may_use_files = True  # Open and write files, and see their paths.
    may_suspend = True
    packs: "tuple[Pack, ...]" = ()  # A host's, which hold for all of its guests.
    host_unsaved = ""  # Why a host has moves in its memory alone.

    def __init__(self) -> None:
        self.store = SaveStore(saves_folder())

    @property
    def cores(self) -> int:
        """How many processes a search may use."""
        return all_cores()

    def packs_in_use(self) -> "tuple[Pack, ...]":
        """For a game that begins from a menu."""
        from tui.packs.shelf import sound_packs

        return sound_packs(self.store) if self.may_use_files else self.packs

    def daily(self, game: str) -> Daily:
        """Today's game of a recorded kind. Refused if this player may not have it."""
        today = datetime.now(UTC).date()
        return Daily(daily_seed(game, today), today.isoformat())

    def daily_board(self, game: str) -> "Screen[Any] | None":
        """A host runs its own daily games. Its board is then the way to one, and not `daily`."""
        return None

    def keeps(self, game: "Game[Any]") -> bool:
        """Does the host keep this game? Then it gets no autosave, which would be a way back."""
        return False

    def played(self, game: "Game[Any]") -> None:
        """A recorded game was opened, or has gone on by a move."""

    def left_game(self, game: "Game[Any]") -> None:
        """The recorded game is no longer on the screen."""

    def unsaved(self) -> str:
        """Try again whatever could not be written. Gives the cause if something is still left."""
        if self.store.backlog.cause:
            self.store.backlog.retry()
        return self.store.backlog.cause or self.host_unsaved

    def thinking_left(self) -> float:
        """CPU-seconds that the next search may take. Refused if there are none."""
        return float("inf")

    def charge(self, seconds: float) -> None:
        """Count the CPU-seconds of a search."""

    def out_of_thinking(self) -> Refused:
        return Refused("The search took too long.")


class Guest(Session):
    """A guest sees no files or paths, and has a share of the disk and the processor."""

    may_use_files = False
    may_suspend = False

    def __init__(
        self,
        folder: Path,
        most_saves: int = 50,
        thinking_seconds: float = 120,  # of CPU, in any THINKING_WINDOW
    ) -> None:
        self.store = SaveStore(folder, most_saves)
        self._thinking_seconds = thinking_seconds

    @property
    def cores(self) -> int:
        return 1

    def thinking_left(self) -> float:
        left = self._thinking_seconds - sum(self._thought().values())
        if left <= 0:
            raise self.out_of_thinking()
        return left

    def charge(self, seconds: float) -> None:
        # Kept on disk, since a new connection must not bring a new allowance.
        thought, now = self._thought(), str(int(time.time()))
        self.store.remember("thinking", thought | {now: thought.get(now, 0) + seconds})

    def out_of_thinking(self) -> Refused:
        return Refused(
            f"This host allows {self._thinking_seconds:g} seconds of thinking in "
            f"{THINKING_WINDOW // 60} minutes. Try again later."
        )

    def _thought(self) -> dict[str, float]:
        """CPU-seconds within the window, by the second in which they were charged."""
        since = time.time() - THINKING_WINDOW
        thought = self.store.recall("thinking")
        return {when: spent for when, spent in thought.items() if int(when) > since}
