"""What sets a player on someone else's host apart from one at home."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from textual.screen import Screen

from core.errors import Refused
from core.saves import NotSaved, SaveStore

THINKING_WINDOW = 600  # seconds


@dataclass(slots=True)
class Guest:
    """A guest sees no files or paths, and has a share of the disk and the processor."""

    folder: Path
    lobby: Callable[[], Screen[Any]] | None = None
    most_saves: int = 50
    thinking_seconds: float = 120  # of CPU, in any THINKING_WINDOW

    def thinking_left(self) -> float:
        """CPU-seconds that the next search may take. Refused if there are none."""
        left = self.thinking_seconds - sum(self._thought().values())
        if left <= 0:
            raise self.out_of_thinking()
        return left

    def charge(self, seconds: float) -> None:
        """Kept on disk, since a new connection must not bring a new allowance."""
        thought, now = self._thought(), str(int(time.time()))
        with suppress(NotSaved):
            SaveStore(self.folder).remember(
                "thinking", thought | {now: thought.get(now, 0) + seconds}
            )

    def _thought(self) -> dict[str, float]:
        """CPU-seconds within the window, by the second in which they were charged."""
        since = time.time() - THINKING_WINDOW
        thought = SaveStore(self.folder).recall("thinking")
        return {when: spent for when, spent in thought.items() if int(when) > since}

    def out_of_thinking(self) -> Refused:
        return Refused(
            f"This host allows {self.thinking_seconds:g} seconds of thinking in "
            f"{THINKING_WINDOW // 60} minutes. Try again later."
        )
