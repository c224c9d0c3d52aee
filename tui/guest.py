"""What sets a player on someone else's host apart from one at home."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from textual.screen import Screen

from core.errors import Refused

THINKING_WINDOW = 600  # seconds


@dataclass(slots=True)
class Guest:
    """A guest sees no files or paths, and has a share of the disk and the processor."""

    folder: Path
    lobby: Callable[[], Screen[Any]] | None = None
    most_saves: int = 50
    thinking_seconds: float = 120  # of CPU, in any THINKING_WINDOW
    _thought: list[tuple[float, float]] = field(default_factory=list)

    def thinking_left(self) -> float:
        """CPU-seconds that the next search may take. Refused if there are none."""
        since = time.monotonic() - THINKING_WINDOW
        self._thought = [(when, spent) for when, spent in self._thought if when > since]
        left = self.thinking_seconds - sum(spent for _, spent in self._thought)
        if left <= 0:
            raise self.out_of_thinking()
        return left

    def charge(self, seconds: float) -> None:
        self._thought.append((time.monotonic(), seconds))

    def out_of_thinking(self) -> Refused:
        return Refused(
            f"This host allows {self.thinking_seconds:g} seconds of thinking in "
            f"{THINKING_WINDOW // 60} minutes. Try again later."
        )
