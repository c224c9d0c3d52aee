"""What a host allows. Each limit has a refusal that says what it is."""

import time
from collections import deque
from dataclasses import dataclass

from core.errors import Refused

MOST_PLAYERS = 1000  # keys with a folder of their own
CONNECTIONS_A_PLAYER = 3
MOST_TABLES = 40
TABLES_A_PLAYER = 3
LONGEST_TABLE_SIDE = 12
REMARKS_KEPT = 100
CLOCKS = (0, 15, 30, 60, 120, 300)  # seconds a turn; 0 is no clock
LOGIN_SECONDS = 120  # as sshd: a newcomer may be checking the fingerprint
KEYS_A_LOGIN = 20
LOITER_SECONDS = 30  # logged in without a session
KEPT_UNPLAYED = 7 * 24 * 3600
KEPT_FINISHED = 3600


@dataclass(frozen=True, slots=True)
class Limits:
    """The limits that the command line can change."""

    connections: int = 32
    idle_seconds: int = 1800
    saves: int = 50
    thinking_seconds: int = 120


class Pace:
    """At most `most` of something from each player in any `seconds`."""

    def __init__(self, most: int, seconds: int, what: str) -> None:
        self._most, self._seconds, self._what = most, seconds, what
        self._times: dict[str, deque[float]] = {}

    def spend(self, player: str) -> None:
        now = time.monotonic()
        times = self._times.setdefault(player, deque(maxlen=self._most))
        if len(times) == self._most and now - times[0] < self._seconds:
            limit = f"{self._most} {self._what} in {self._seconds} seconds"
            raise Refused(f"too fast: the limit is {limit}")
        times.append(now)
