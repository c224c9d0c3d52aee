"""The lines below the map."""

from collections import deque
from itertools import islice
from typing import NamedTuple

_LINES_KEPT, _LINES_SHOWN = 500, 4


class Line(NamedTuple):
    move: int
    """How many commands had been given, so that undo can take the line back."""
    tick: int
    text: str
    tone: str = "plain"


class Log(deque[Line]):
    def add(self, line: Line) -> None:
        """A quiet line is not repeated while it is still on the screen."""
        if line.tone != "quiet" or all(line.text != old.text for old in self.latest(_LINES_SHOWN)):
            self.append(line)
        if len(self) > _LINES_KEPT:
            self.popleft()

    def latest(self, count: int) -> list[Line]:
        return list(islice(reversed(self), count))[::-1]
