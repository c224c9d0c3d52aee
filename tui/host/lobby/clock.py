"""A table's clock: when each seat that the game waits for runs out of time."""

import asyncio
from collections.abc import Callable, Hashable, Mapping


class Clock:
    def __init__(self, time_is_up: Callable[[str], None]) -> None:
        self._time_is_up = time_is_up
        self._turn: Hashable = None
        self._deadlines: dict[tuple[str, float], float] = {}  # by seat and allowance
        self._timer: asyncio.TimerHandle | None = None

    def wind(self, turn: Hashable, allowances: Mapping[str, list[float]]) -> None:
        """Each allowance, in seconds, runs from when it first appeared in this turn.

        Seats share it, so a duellist who takes back being ready gains no time.
        """
        loop = asyncio.get_running_loop()
        running = self._deadlines if turn == self._turn else {}
        earlier = {seconds: when for (_, seconds), when in running.items()}
        self.stop()
        self._turn = turn
        self._deadlines = {
            (seat, seconds): earlier.get(seconds, loop.time() + seconds)
            for seat, each in allowances.items()
            for seconds in each
        }
        if self._deadlines:
            (seat, _), when = min(self._deadlines.items(), key=lambda item: item[1])
            self._timer = loop.call_at(when, self._time_is_up, seat)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._deadlines = None, {}

    def deadline(self, seat: str | None) -> float | None:
        own = (when for (owner, _), when in self._deadlines.items() if owner == seat)
        return min(own, default=None)

    def seconds_left(self, seat: str | None) -> float | None:
        """For this seat if the game waits for it, and otherwise for whoever is next to run out."""
        when = self.deadline(seat) or min(self._deadlines.values(), default=None)
        return when and when - asyncio.get_running_loop().time()
