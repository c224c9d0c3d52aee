"""The parts of the club, and the overview of them that the menu and the lobby show."""

import asyncio
import logging
from contextlib import suppress
from pathlib import Path

from core.errors import Refused
from tui.host.lobby.crowd import Crowd, Visitor
from tui.host.lobby.dailies import Dailies
from tui.host.lobby.runs import Runs
from tui.host.lobby.tables import Tables
from tui.host.protocol.news import Overview, Person, Unsaved
from tui.host.records.archive import Archive
from tui.host.records.attempts import Attempt, Attempts
from tui.host.records.database import DATABASE, Database
from tui.host.records.ladder import Ratings
from tui.host.records.members import Members

_log = logging.getLogger(__name__)
_TICK_SECONDS = 2
_SECONDS_A_GUEST = 0.04  # Each overview is drawn by every idle guest, so a crowd gets fewer.


class Club:
    def __init__(self, state: Path) -> None:
        self._database = Database(state / DATABASE)
        self._update: asyncio.TimerHandle | None = None
        self._marked = ""
        self.crowd = Crowd()
        self.members = Members(self._database)
        self.ratings = Ratings(self._database)
        self._archive = Archive(state / "tables", self._database)
        self.tables = Tables(self._archive, self.ratings, self.crowd, self.changed)
        self.dailies = Dailies(Attempts(self._database), self.crowd)
        self.runs = Runs(self.dailies)

    def close(self) -> None:
        if self._update:
            self._update.cancel()
        self.tables.stop()
        self.save()
        self._database.close()

    @property
    def unsaved(self) -> str:
        """Why something is only in memory. Empty if all is on the disk."""
        return self._database.unsaved or self._archive.backlog.cause

    def save(self) -> str:
        """Try again whatever could not be written. Gives the cause if something is still left."""
        self._database.retry()
        self._archive.backlog.retry()
        self.mark_unsaved()
        return self.unsaved

    def mark_unsaved(self) -> None:
        if self._marked != (cause := self.unsaved):
            self._marked = cause
            _log.warning(f"not saved, and tried again: {cause}" if cause else "all is saved again")
            for visitor in self.crowd:
                visitor.send(Unsaved(cause=cause))

    async def keep_time(self) -> None:
        while True:
            self.tick()
            await asyncio.sleep(_TICK_SECONDS)

    def tick(self) -> None:
        """What happens by itself, with or without anyone there."""
        with suppress(Refused):  # The database has logged why.
            self.dailies.tick()
        self.save()

    def doing(self, visitor: Visitor) -> str:
        if visitor.table is not None:
            table = self.tables.find(visitor.table).table
            if visitor.player in table.people:
                return f"{table.rules.TITLE}, table {table.number}"
            return f"watching table {table.number}"
        return self.runs.doing(visitor) or visitor.doing

    def people(self) -> list[Person]:
        """One for each player: of several connections, the one that is in a game."""
        people = {}
        for visitor in sorted(self.crowd, key=lambda v: (self.runs.watchable(v), not v.in_lobby)):
            people[visitor.player] = Person(
                player=visitor.player,
                name=visitor.name,
                doing=self.doing(visitor),
                watchable=self.runs.watchable(visitor),
                table=visitor.table,
                rating=self.ratings.of.get(visitor.player),
            )
        return sorted(people.values(), key=lambda person: person.name.casefold())

    def changed(self, *players: str | None) -> None:
        """Something may look different. Only these players, whom it concerns, see it at once."""
        if concerned := [v for v in self.crowd if v.player in players and v.in_lobby]:
            self.show(*concerned)
        if self._update is None and self.crowd.visitors:
            delay = _SECONDS_A_GUEST * len(self.crowd.visitors)
            self._update = asyncio.get_running_loop().call_later(delay, self._show_everyone)

    def show(self, *visitors: Visitor) -> None:
        people, online, tables = self.people(), self.crowd.online, list(self.tables)
        unfinished: list[Attempt] = []
        with suppress(Refused):  # The lobby can do without.
            unfinished = self.dailies.unfinished()
        for_others = [table.summary("", online) for table in tables]
        for visitor in visitors:
            player = visitor.player
            overview = Overview(
                name=visitor.name,
                people=people,
                tables=[
                    table.summary(player, online)
                    if player in (*table.people, table.challenged)
                    else summary
                    for table, summary in zip(tables, for_others, strict=True)
                ],
                attempts=[attempt.game for attempt in unfinished if attempt.player == player],
            )
            visitor.show(overview)

    def _show_everyone(self) -> None:
        self._update = None
        self.show(*(visitor for visitor in self.crowd if visitor.in_lobby))
