"""The host's side of playing together: names, chat, and the tables with their dealers."""

import asyncio
import secrets
import socket
from itertools import count
from pathlib import Path
from typing import Any

from core.errors import BadInput, Refused
from core.forms import check
from core.terra import parse
from core.terra.model.commands import Command, Verb, check_complete
from core.terra.model.things import tidy_name
from core.text import plain, quoted
from tui.host import protocol
from tui.host.games.dealer import Dealer
from tui.host.games.table import Table, Wish, unused
from tui.host.limits import MOST_TABLES, TABLES_A_PLAYER, Pace
from tui.host.lobby.archive import Archive
from tui.host.lobby.visitor import Visitor

_CHAT_KEPT = 30


class Lobby:
    def __init__(self, folder: Path) -> None:
        self._archive = Archive(folder)
        self._dealers = {number: self._dealer(t) for number, t in self._archive.tables().items()}
        self._visitors: list[Visitor] = []
        self._chat: list[tuple[str, str]] = []
        self._talk = Pace(5, 10, "messages")
        self._openings = Pace(5, 60, "new tables")
        self._commands = Pace(60, 3, "commands")

    async def attend(self, player: str, line: socket.socket) -> None:
        """Answer one guest's process until it ends."""
        reader, writer = await asyncio.open_connection(sock=line, limit=protocol.LONGEST_REQUEST)
        visitor = Visitor(player, writer)
        self._visitors.append(visitor)
        try:
            async for request in protocol.receive(reader):
                try:
                    self._answer(visitor, request)
                except (Refused, BadInput) as refusal:
                    visitor.send(refused=str(refusal))
                self._show_lobby()
                await asyncio.sleep(0)  # A burst from one guest must not hold up the others.
        finally:
            self._visitors.remove(visitor)
            self._leave_table(visitor)
            self._show_lobby()
            writer.transport.abort()

    def close(self) -> None:
        self._archive.sync_now()

    def _answer(self, visitor: Visitor, request: dict[str, Any]) -> None:
        match request:
            case {"enter": str(name)}:
                self._clear_stale_tables()
                visitor.name, visitor.lobby_shown = unused(_tidy(name), self._names(visitor)), None
            case {"leave": "table"}:
                self._leave_table(visitor)
            case {"leave": "lobby"}:
                visitor.name = ""
            case _ if not visitor.name:
                raise Refused("enter the lobby first")
            case {"play": str(line)}:
                self._play(visitor, line)
            case _:
                self._commands.spend(visitor.player)
                self._arrange(visitor, request)

    def _arrange(self, visitor: Visitor, request: dict[str, Any]) -> None:
        match request:
            case {"rename": str(name)}:
                if unused(_tidy(name), self._names(visitor)) != _tidy(name):
                    raise Refused(f"somebody here is already called {quoted(_tidy(name))}")
                visitor.name = _tidy(name)
            case {"chat": str(text)}:
                check_complete(Command(Verb.SAY, words=text))
                self._talk.spend(visitor.player)
                self._chat = [*self._chat, (visitor.name, plain(text))][-_CHAT_KEPT:]
            case {"open": wish}:
                self._open(visitor, check(Wish, wish, "the table"))
            case {"join": int(number)}:
                self._join(visitor, self._find(number))
            case {"unseat": int(number)}:
                self._unseat(visitor, self._find(number))
            case {"start": int(number)}:
                dealer = self._find(number)
                if dealer.table.starter(self._present) != visitor.player:
                    raise Refused("only the first player at a waiting table can start it")
                self._start(dealer)
            case {"visit": int(number)}:
                self._leave_table(visitor)
                self._find(number).admit(visitor)
            case _:
                raise Refused("the host does not understand that")

    def _play(self, visitor: Visitor, line: str) -> None:
        if (dealer := self._table_of(visitor)) is None:
            raise Refused("you are at no table")
        changed = False
        try:
            for command in parse(line):
                if command.verb is Verb.SAY:
                    self._talk.spend(visitor.player)
                    watcher = f"{visitor.name} (watching)"
                    dealer.say(command.words, dealer.table.people.get(visitor.player, watcher))
                else:
                    self._commands.spend(visitor.player)
                    dealer.play(visitor, command)
                changed = True
        finally:
            if changed:
                dealer.publish()

    def _open(self, visitor: Visitor, wish: Wish) -> None:
        self._check_room_for(visitor)
        self._clear_stale_tables()
        if len(self._dealers) >= MOST_TABLES:
            finished = [d for d in self._dealers.values() if d.table.done and d.deserted]
            if not finished:
                raise Refused(f"this host has its limit of {MOST_TABLES} tables")
            self._remove(min(finished, key=lambda dealer: dealer.table.touched))
        self._openings.spend(visitor.player)
        number = next(n for n in count(1) if n not in self._dealers and not self._archive.has(n))
        # A seed that can be read out could also be found by trying them all against the messages.
        table = Table(number=number, wish=wish, seed=secrets.randbits(59))
        table.labyrinth()  # Refuses now what would not fit later.
        self._dealers[number] = self._dealer(table)
        self._join(visitor, self._dealers[number])

    def _join(self, visitor: Visitor, dealer: Dealer) -> None:
        self._check_room_for(visitor)
        dealer.table.seat(visitor.player, visitor.name)
        if len(dealer.table.people) == dealer.table.wish.seats:
            self._start(dealer)
        else:
            dealer.publish()

    def _unseat(self, visitor: Visitor, dealer: Dealer) -> None:
        if dealer.table.game:
            raise Refused("that game has begun; 'resign' at the table to leave it")
        dealer.table.people.pop(visitor.player, None)
        if dealer.table.people:
            dealer.publish()
        else:
            self._remove(dealer)

    def _start(self, dealer: Dealer) -> None:
        dealer.table.start()
        for visitor in self._visitors:
            if visitor.player in dealer.table.people and self._in_lobby(visitor):
                dealer.admit(visitor)
        dealer.publish()

    def _check_room_for(self, visitor: Visitor) -> None:
        if sum(d.table.holds(visitor.player) for d in self._dealers.values()) >= TABLES_A_PLAYER:
            raise Refused(f"the limit is {TABLES_A_PLAYER} tables a player; finish or leave one")

    def _show_lobby(self) -> None:
        present = self._present
        names = sorted(present.values())
        tables = [dealer.table for _, dealer in sorted(self._dealers.items())]
        for visitor in self._visitors:
            if self._in_lobby(visitor):
                summaries = [table.summary(visitor.player, present) for table in tables]
                view = {"name": visitor.name, "present": names, "tables": summaries}
                if (view, self._chat) != visitor.lobby_shown:
                    visitor.lobby_shown = view, self._chat
                    visitor.send(lobby=view, chat=self._chat)

    @property
    def _present(self) -> dict[str, str]:
        """The players in the lobby or at a table, with their names."""
        return {visitor.player: visitor.name for visitor in self._visitors if visitor.name}

    def _in_lobby(self, visitor: Visitor) -> bool:
        return bool(visitor.name) and not self._table_of(visitor)

    def _names(self, visitor: Visitor) -> list[str]:
        """The names that other players go by just now."""
        seated = [pair for dealer in self._dealers.values() for pair in dealer.table.people.items()]
        named = [*seated, *((other.player, other.name) for other in self._visitors)]
        return [name for player, name in named if player != visitor.player]

    def _dealer(self, table: Table) -> Dealer:
        return Dealer(table, self._archive, self._show_lobby)

    def _find(self, number: int) -> Dealer:
        if number not in self._dealers:
            raise Refused("that table has closed")
        return self._dealers[number]

    def _table_of(self, visitor: Visitor) -> Dealer | None:
        return next((dealer for dealer in self._dealers.values() if dealer.has(visitor)), None)

    def _leave_table(self, visitor: Visitor) -> None:
        if dealer := self._table_of(visitor):
            dealer.dismiss(visitor)

    def _clear_stale_tables(self) -> None:
        for dealer in [d for d in self._dealers.values() if d.deserted and d.table.stale]:
            self._remove(dealer)

    def _remove(self, dealer: Dealer) -> None:
        del self._dealers[dealer.table.number]
        self._archive.forget(dealer.table)


def _tidy(name: str) -> str:
    return tidy_name(" ".join(name.split())) or "Guest"
