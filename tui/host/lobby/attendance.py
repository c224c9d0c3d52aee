"""Who is at a table, and how long the game waits for those who are not."""

from collections import Counter
from collections.abc import Collection
from time import monotonic

from tui.host import limits
from tui.host.games.table import Table
from tui.host.house import HOUSE

_STILL_AWAY = 2  # seconds a turn for someone who has used up their grace


class Attendance:
    """It is not stored, so a restart of the host renews everyone's grace."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.here: set[str] = set()  # players
        self.missed = Counter[str]()  # turns, by each seat that is still away
        self._came: set[str] = set()  # seats
        self._left: dict[str, float] = {}  # when, by seat
        self.note(())

    def note(self, present: Collection[str]) -> None:
        people = self._table.people
        self.here = people.keys() & {*present, *HOUSE}
        self._came |= {people[player] for player in self.here}
        # The grace runs only while somebody is kept waiting.
        away = self.away if self.attended else ()
        self._left = {seat: self._left.get(seat, monotonic()) for seat in away}

    @property
    def away(self) -> list[str]:
        """In a duel by days nobody is expected to stay."""
        table, here = self._table, self.here
        people = {} if table.by_days else table.people
        return [name for who, name in people.items() if who not in here and table.holds(who)]

    @property
    def attended(self) -> bool:
        """Without a player the table stands still, so no game runs out while all are away."""
        return any(map(self._table.holds, self.here))

    @property
    def awaited(self) -> list[str]:
        """The duellists who have not sat down since the duel, or the host, was started."""
        seen = self._came | self.missed.keys()
        return [seat for seat in self.away if self._table.rules.DUEL and seat not in seen]

    @property
    def overdue(self) -> list[str]:
        """The seats that are away, and have used up their grace."""
        left = (s for s, when in self._left.items() if monotonic() - when >= limits.GRACE_SECONDS)
        return [seat for seat in left if seat not in self.awaited]

    def never_came(self, seat: str) -> bool:
        return seat in self.awaited and seat not in self._table.played

    def allowances(self, seat: str) -> list[float]:
        """The time limits that apply to a seat, in seconds. The first to run out ends its turn."""
        table, game = self._table, self._table.game
        if self.never_came(seat):
            return [limits.CALL_SECONDS]
        if not (game and self.attended):
            return []
        if self.awaited:
            return [limits.RETURN_SECONDS] * (seat in self.awaited)
        allowances: list[float] = [table.clock + game.extra_seconds] if table.clock else []
        # An absent player keeps nobody waiting until all who are present have played.
        if set(game.waiting_for) <= set(self.away):
            spent = seat in self.missed and seat in self.overdue
            allowances.append(_STILL_AWAY if spent else limits.GRACE_SECONDS)
        return allowances
