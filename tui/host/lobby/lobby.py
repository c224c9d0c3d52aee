"""Answering a guest's process: each request goes to its part of the club."""

import asyncio
import logging
from contextlib import suppress

from core.errors import BadInput, Refused
from core.text import quoted
from tui.host.limits import LONGEST_DOING, REQUESTS_A_SECOND, RateLimit
from tui.host.lobby.club import Club
from tui.host.lobby.crowd import Visitor
from tui.host.names import OPERATOR, tidy, unused
from tui.host.protocol import requests as asks
from tui.host.protocol import wire
from tui.host.protocol.news import Refusal, Unsaved

_log = logging.getLogger(__name__)


class Lobby:
    def __init__(self, club: Club) -> None:
        self._club = club
        self._requests = RateLimit(60, 3, "requests")
        self._renamings = RateLimit(5, 60, "new names")

    async def attend(self, visitor: Visitor) -> None:
        """Answer one guest's process until it ends."""
        try:
            async for request in wire.lines(visitor.reader):
                try:
                    self._answer(visitor, wire.decode(request, asks.Request))
                except (Refused, BadInput) as refusal:
                    visitor.send(Refusal(reason=str(refusal)))
                self._club.mark_unsaved()
                # A burst from one guest waits, and so cannot hold up the others.
                await asyncio.sleep(1 / REQUESTS_A_SECOND)
        finally:
            visitor.writer.transport.abort()
            if visitor.name:
                self._part(visitor)

    def _answer(self, visitor: Visitor, request: asks.Request) -> None:
        club = self._club
        match request:
            case asks.Hello() if not visitor.name:
                self._greet(visitor, request)
            case _ if not visitor.name:
                raise Refused("say hello first")
            case asks.Play():
                club.tables.play(visitor, request.line)
            case asks.Read():
                visitor.read = request.line
            case asks.Moves():
                club.runs.move(visitor, request)
            case _:
                if not self._track(visitor, request):
                    self._requests.spend(visitor.player)
                    self._carry_out(visitor, request)
                club.changed(visitor.player)

    def _track(self, visitor: Visitor, request: asks.Request) -> bool:
        """Handle a request that says where the guest is. False for any other.

        These have no rate limit, since refusing one would leave the host mistaken.
        """
        club = self._club
        match request:
            case asks.Doing():
                visitor.doing, visitor.in_lobby = request.what[:LONGEST_DOING], request.in_lobby
            case asks.Leave():
                club.tables.leave(visitor)
            case asks.BeginRun():
                club.runs.begin(visitor, request)
            case asks.EndRun():
                club.runs.end(visitor)
            case asks.StopWatching():
                club.runs.stop_watching(visitor)
            case asks.SetPrivate():
                self._set_private(visitor, request.private)
            case _:
                return False
        return True

    def _carry_out(self, visitor: Visitor, request: asks.Request) -> None:
        club, tables = self._club, self._club.tables
        match request:
            case asks.Rename():
                self._rename(visitor, tidy(request.name))
            case asks.SendChat():
                club.crowd.say(visitor, request.text)
            case asks.Open():
                tables.open(visitor, request)
            case asks.Join():
                tables.join(visitor, request.table)
            case asks.Unseat():
                tables.unseat(visitor, request.table)
            case asks.StartTable():
                tables.start(visitor, request.table)
            case asks.Visit():
                tables.visit(visitor, request.table)
            case asks.Next():
                tables.visit_next(visitor)
            case asks.Lend():
                tables.dealer_of(visitor).lend(visitor, request.seat)
            case asks.Rematch():
                tables.rematch(visitor)
            case asks.WatchGuest():
                club.runs.watch(visitor, request.player)
            case asks.ShowLadder():
                visitor.send(club.ratings.ladder(visitor.player))
            case asks.ShowRecord():
                visitor.send(club.annals.record(visitor, request.player))
            case asks.ShowDuel():
                visitor.send(club.annals.past_duel(visitor, request))
            case asks.ShowBoard():
                visitor.send(club.dailies.board(visitor, request.game, request.days_ago))
            case asks.PlayDaily():
                club.dailies.attempt(visitor, request.game)
            case asks.GiveUp():
                club.dailies.give_up(visitor, request.game)
            case asks.ShowEntry():
                club.dailies.replay(visitor, request.entry)
            case _:
                raise Refused("the host does not understand that")

    def _greet(self, visitor: Visitor, hello: asks.Hello) -> None:
        club, player = self._club, visitor.player
        club.tables.close_abandoned()
        known = club.crowd.online.get(player) or club.members.ranked_name(player)
        visitor.name = known or unused(tidy(hello.name), self._taken_names(player))
        club.crowd.visitors.append(visitor)
        _log.info("%s came from %s", visitor, visitor.address)
        visitor.send(club.annals.welcome(player))
        with suppress(Refused):  # Records that are full keep nobody out.
            club.members.arrive(player, visitor.name)
        self._set_private(visitor, hello.private)
        if club.unsaved:
            visitor.send(Unsaved(cause=club.unsaved))
        club.tables.call_the_absent()
        club.changed(player)

    def _set_private(self, visitor: Visitor, private: bool) -> None:
        club = self._club
        with suppress(Refused):
            club.members.set_private(visitor.player, private)
        for own in club.crowd.of(visitor.player) if private else ():
            club.runs.send_watchers_away(own, f"{own.name} allows no watchers.")
        club.tables.send_watchers_away()

    def _part(self, visitor: Visitor) -> None:
        club = self._club
        club.crowd.visitors.remove(visitor)
        with suppress(Refused):
            club.members.note_here(visitor.player, visitor.read)
        club.tables.leave(visitor)
        club.runs.stop_watching(visitor)
        club.runs.end(visitor)
        club.tables.close_abandoned()
        club.changed()
        _log.info("%s left", visitor)

    def _rename(self, visitor: Visitor, name: str) -> None:
        if unused(name, self._taken_names(visitor.player)) != name:
            raise Refused(f"somebody here is already called {quoted(name)}")
        self._renamings.spend(visitor.player)
        self._club.members.rename(visitor.player, name)
        _log.info("%s is now called %s", visitor, name)
        for own in self._club.crowd.of(visitor.player):
            own.name = name
        self._club.show(visitor)  # Its settings page may lie over a game, which gets no overviews.

    def _taken_names(self, player: str) -> list[str]:
        """The names of the house, and of all others whom the host knows."""
        club = self._club
        lists = [club.crowd.online, club.members.names, *(table.people for table in club.tables)]
        named = (name for names in lists for other, name in names.items() if other != player)
        return [OPERATOR, *named]
