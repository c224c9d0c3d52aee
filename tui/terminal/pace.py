"""How much output may be on its way to the terminal, learnt from how long its answers take."""

from collections import deque

QUEUE = 0.03  # seconds that output may wait in the link; a key's reply waits behind it
LEAST, MOST = 300, 16_000  # bytes
NARROW = 1500  # bytes; a window below this that keeps filling up means a slow link
STRAIN_LASTS = 10.0  # seconds


class Pace:
    """A window of bytes, as in TCP Vegas: it shrinks when answers come later than they could.

    So a link that is far away but fast keeps a large window, and a slow one gets a small one.
    """

    def __init__(self) -> None:
        self.window = MOST // 2
        self._quiet_trips: deque[float] = deque(maxlen=20)  # timed on a nearly empty link
        self._full_at = -STRAIN_LASTS

    def answered(self, ahead: int, seconds: float) -> None:
        """A question that had `ahead` bytes before it was answered after `seconds`."""
        if ahead <= LEAST or not self._quiet_trips:
            self._quiet_trips.append(seconds)
        allowed = min(self._quiet_trips) + QUEUE
        fitting = ahead * allowed / max(seconds, 0.001)
        if seconds > allowed:
            window = max(min(fitting, self.window), self.window / 2)
        else:
            window = max(fitting, self.window)
        self.window = round(max(LEAST, min(window, MOST)))

    def filled(self, now: float) -> None:
        """Output had to wait for room in the window."""
        self._full_at = now

    def strained(self, now: float) -> bool:
        return self.window < NARROW and now - self._full_at < STRAIN_LASTS
