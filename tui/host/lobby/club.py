"""The parts of the club, and the overview of them that the menu and the lobby show."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from core.errors import Refused
from core.play.packs import Pack
from tui.host.limits import Limits
from tui.host.lobby.annals import Annals
from tui.host.lobby.crowd import Crowd, Visitor, in_turn
from tui.host.lobby.dailies import Dailies
from tui.host.lobby.house import House
from tui.host.lobby.runs import Runs
from tui.host.lobby.tables import Tables
from tui.host.protocol.news import Overview, Person, Unsaved
from tui.host.records.archive import Archive
from tui.host.records.attempts import Attempts
from tui.host.records.chat import Chat
from tui.host.records.database import DATABASE, Database
from tui.host.records.duels import Duels
from tui.host.records.ladder import Rankings
from tui.host.records.members import Members
from tui.host.records.uptime import Uptime

_log = logging.getLogger(__name__)
_TICK_SECONDS, _NOTED_EVERY = 2, 60
_SECONDS_A_GUEST = 0.04  # Each overview is drawn by every idle guest, so a crowd gets fewer.


class Club:
    def __init__(
        self,
        state: Path,
        thinking_seconds: float = Limits().thinking_seconds,
        packs: Sequence[Pack] = (),
    ) -> None:
        self._database = database = Database(state / DATABASE)
        self._update: asyncio.TimerHandle | None = None
        self._marked = ""
        self._archive, self._uptime = Archive(state / "tables", database), Uptime(database)
        self._noted = self._uptime.now()
        self.members, self.ratings = Members(database), Rankings(database)
        self.crowd = crowd = Crowd(Chat(database), self.members)
        duels = Duels(database, self.ratings)
        house = House(state / "players", thinking_seconds, crowd)
        self.tables = Tables(self._archive, duels, crowd, house, self._uptime, packs, self.changed)
        self.dailies = Dailies(Attempts(database), crowd)
        self.runs = Runs(self.dailies, self.members)
        self.annals = Annals(crowd, self.ratings, duels, self.dailies)

    def close(self) -> None:
        if self._update:
            self._update.cancel()
        self.tables.stop()
        with suppress(Refused):
            self._note_the_time()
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
            asyncio.get_running_loop().call_soon(self.tick)  # An error there stops no later one.
            await asyncio.sleep(_TICK_SECONDS)

    def tick(self) -> None:
        """What happens by itself, with or without anyone there."""
        with suppress(Refused):  # The database has logged why.
            if self._uptime.now() - self._noted >= _NOTED_EVERY:
                self._note_the_time()
                self.changed()
            self.tables.tick()
            self.dailies.tick()
        self.save()

    def _note_the_time(self) -> None:
        """So that a host that is killed loses count of a minute at most."""
        self._noted = self._uptime.now()
        if any(table.by_days for table in self.tables):
            self._uptime.store()
        for visitor in self.crowd:
            self.members.note_here(visitor.player, visitor.read)

    def doing(self, visitor: Visitor) -> str:
        if visitor.table is not None:
            table = self.tables.find(visitor.table).table
            if visitor.player in table.people:
                return f"{table.title}, table {table.number}"
            return f"watching table {table.number}"
        return self.runs.doing(visitor) or visitor.doing

    def people(self) -> list[Person]:
        """One for each player: of several connections, the one that is in a game."""
        people, ratings = {}, self.ratings.of
        for visitor in sorted(self.crowd, key=lambda v: (self.runs.watchable(v), not v.in_lobby)):
            people[visitor.player] = Person(
                player=visitor.player,
                name=visitor.name,
                doing=self.doing(visitor),
                watchable=self.runs.watchable(visitor),
                table=visitor.table,
                rating=ratings.get(visitor.player),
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
        online, names, ratings = self.crowd.online, self.members.names, self.ratings.of
        tables, now, unfinished = list(self.tables), self._uptime.now(), self.dailies.unfinished()
        public = {t.number: t.summary("", online, names, now) for t in tables if t.public}
        shared = Overview(
            people=self.people(),
            away=[
                Person(player=player, name=name, rating=ratings.get(player), seen=seen)
                for player, name, seen in self.members.latest(besides=online)
            ],
            leaders=self.dailies.leaders(),
        )
        for visitor, delay in in_turn(visitors, _SECONDS_A_GUEST):
            player = visitor.player
            own = (table for table in tables if player in (*table.people, table.challenged))
            listed = public | {t.number: t.summary(player, online, names, now) for t in own}
            personal = {
                "name": visitor.name,
                "tables": [listed[number] for number in sorted(listed)],
                "attempts": [attempt.game for attempt in unfinished if attempt.player == player],
            }
            visitor.show(shared.model_copy(update=personal), delay)

    def _show_everyone(self) -> None:
        self._update = None
        self.show(*(visitor for visitor in self.crowd if visitor.in_lobby))
