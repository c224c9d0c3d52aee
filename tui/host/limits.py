"""What a host allows. Each limit has a refusal that says what it is."""

from collections import deque
from dataclasses import dataclass
from time import monotonic

from core.errors import Refused

DAY = 24 * 3600

MOST_PLAYERS = 1000  # keys with a folder of their own
CONNECTIONS_A_PLAYER = 3
CONNECTIONS_A_MINUTE = 20  # of one player
LOGIN_SECONDS = 120  # as sshd: a newcomer may be checking the fingerprint
KEYS_A_LOGIN = 20
SILENT_SECONDS = 25  # without an answer from a client, which then counts as gone
LOITER_SECONDS = 30  # logged in without a session
IDLE_WARNING = 60  # seconds before an idle guest is dropped
REQUESTS_A_SECOND = 200  # of any kind on one line; more of them wait

LONGEST_NAME = 20
LONGEST_CHAT = 200
LONGEST_DOING = 40
CHAT_KEPT = 100
LETTERS_KEPT = 20  # for one player who is away
AWAY_SHOWN = 20  # players, in the lobby
KEPT_UNRANKED = 90 * DAY  # the name of someone who is on no ladder or board

MOST_TABLES = 60
TABLES_A_PLAYER = 3
MOST_BY_DAYS = 200  # duels, with those against the house
BY_DAYS_A_PLAYER = 5
HOUSE_DUELS_A_PLAYER = 3
ROUND_SECONDS = 3 * DAY  # in a duel by days
HOUSE_SECONDS = 60  # of CPU for one round, after which it plays the best that it has
LONGEST_TABLE_SIDE = 12
REMARKS_KEPT = 100
CLOCKS = (0, 15, 30, 60, 120, 300)  # seconds a turn; 0 is no clock
GRACE_SECONDS = 30  # for a player who is away
CALL_SECONDS = 120  # to sit down at a duel that has been accepted
RETURN_SECONDS = 600  # to come back to a duel after the host's restart
KEPT_UNPLAYED = 7 * DAY
KEPT_FINISHED = 3600

LONGEST_RUN = 50_000  # commands of a recorded game
LONGEST_MOVE = 60  # characters of one of them
MOST_WATCHERS = 50  # of one recorded game
SCORING_SECONDS = 300
LATE_SECONDS = 3600  # between the moves of an attempt that has passed midnight
DAYS_KEPT = 30
DUELS_KEPT = 10_000
DUELS_SHOWN = 60  # in a player's record
ROWS_SHOWN = 100  # of the ladder or a board, besides one's own
MOST_UNSAVED = 200_000  # changes to the database that wait in memory
LARGEST_DATABASE = 512 * 1024 * 1024


@dataclass(frozen=True, slots=True)
class Limits:
    """The limits that the command line can change."""

    connections: int = 100  # What two cores answer quickly, in 2.3 GB: see benchmarks/host.py.
    idle_seconds: int = 1800
    saves: int = 50
    thinking_seconds: int = 120


class RateLimit:
    """At most `most` of something from each player in any `seconds`."""

    def __init__(self, most: int, seconds: int, what: str) -> None:
        self._most, self._seconds, self._what = most, seconds, what
        self._times: dict[str, deque[float]] = {}

    def spend(self, player: str) -> None:
        now = monotonic()
        times = self._times.setdefault(player, deque(maxlen=self._most))
        if len(times) == self._most and now - times[0] < self._seconds:
            limit = f"{self._most} {self._what} in {self._seconds} seconds"
            raise Refused(f"too fast: the limit is {limit}")
        times.append(now)
