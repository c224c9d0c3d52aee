"""The club in the test's own process, with guests that are screens or bare callers."""

import asyncio
import random
import re
import socket
from contextlib import asynccontextmanager

import pytest

from tests.driving import playing
from tui.host.guest.line import HostLine
from tui.host.guest.member import Member
from tui.host.limits import DAY
from tui.host.lobby.club import Club
from tui.host.lobby.crowd import Visitor
from tui.host.lobby.lobby import Lobby
from tui.host.lobby.operator import Operator
from tui.host.protocol import wire
from tui.host.protocol.news import News, Overview, Refusal, TableNews, Welcome
from tui.host.protocol.requests import Hello, Join, Open, Play, ShowLadder

OPTIONS = {"width": 5, "height": 5, "bears": 0, "bots": "explorer"}
DUEL = Open(game="warband", seats=2, clock=120)
BY_DAYS = Open(game="warband", seats=2, clock=0, by_days=True)


def terra(seats=2, clock=0, **options):
    return Open(game="terra", seats=seats, clock=clock, options=OPTIONS | options)


class Caller:
    """A guest's end of the line."""

    def __init__(self, reader, writer):
        self._lines, self.writer = wire.lines(reader), writer
        self.raw = b""

    def ask(self, *requests):
        for request in requests:
            wire.send(self.writer, request)

    async def hears(self, wanted, containing=""):
        """The next news of a kind, or with some words in it."""
        kind, words = (News, wanted) if isinstance(wanted, str) else (wanted, containing)
        async with asyncio.timeout(20):
            async for line in self._lines:
                self.raw += line
                news = wire.decode(line, News)
                if isinstance(news, kind) and words.encode() in line:
                    return news
                assert not isinstance(news, Refusal) or kind is Refusal, news.reason
        raise AssertionError(f"never heard {wanted!r}")

    async def refusal(self, *requests):
        self.ask(*requests)
        return (await self.hears(Refusal)).reason

    async def catch_up(self):
        """Waits until the host has dealt with all that was asked. Gives what it said meanwhile."""
        before = len(self.raw)
        self.ask(ShowLadder())
        await self.hears("rungs")
        return self.raw[before:].decode()


class Hall:
    def __init__(self, state):
        self.state, self.tables = state, state / "tables"
        self.tables.mkdir(parents=True, exist_ok=True)
        self.sent_away = {}
        self._club, self._tasks, self.terms = None, [], {}

    @property
    def club(self):
        """It opens on first use, so that a test can lay out files before."""
        if self._club is None:
            self._club = Club(self.state, **self.terms)
            self._lobby = Lobby(self._club)
        return self._club

    def order(self, order):
        return Operator(self.club, self.state).obey(order)

    def days_pass(self, days):
        self.club._uptime._origin -= days * DAY
        self.club.tick()

    def keep_scoring(self):
        self._tasks.append(asyncio.create_task(self.club.dailies.keep_scoring()))

    async def close(self):
        """The next guest finds a host that has been started again."""
        for task in self._tasks:
            task.cancel()
        results = await asyncio.gather(*self._tasks, return_exceptions=True)
        assert not [result for result in results if isinstance(result, Exception)]
        if self._club:
            self._club.close()
        self._club, self._tasks = None, []

    async def line_for(self, player):
        def send_away(words):
            self.sent_away[player] = words

        ours, theirs = socket.socketpair()
        visitor = await Visitor.on_line(ours, player, "::1", send_away)
        assert self.club
        self._tasks.append(asyncio.create_task(self._lobby.attend(visitor)))
        return theirs

    async def caller(self, player, name=None):
        line = await self.line_for(player)
        caller = Caller(*await asyncio.open_connection(sock=line, limit=wire.LONGEST_NEWS))
        caller.ask(Hello(name=name or player))
        caller.welcome = await caller.hears(Welcome)
        caller.overview = await caller.hears(Overview)
        return caller

    async def duel_under_way(self):
        """Both have played, so it is rated."""
        ann, bo = await self.seated_pair(DUEL)
        for caller in ann, bo:
            caller.ask(Play(line="freeze 1"))
            await caller.catch_up()
        return ann, bo

    async def seated_pair(self, wish=None):
        ann, bo = await self.caller("ann"), await self.caller("bo")
        ann.ask(wish or terra())
        await ann.hears("free")
        bo.ask(Join(table=1))
        ann.arrival, bo.arrival = await ann.hears(TableNews), await bo.hears(TableNews)
        return ann, bo

    @asynccontextmanager
    async def screen(self, player, lobby=False, **options):
        member = Member(
            HostLine(await self.line_for(player)), self.state / "players" / player, player
        )
        async with playing(member.menu, session=member, **options) as guest:
            await guest.until(" online")
            if lobby:
                await guest.press("up", "up", "up", "enter")
                await guest.until(" here")
            yield guest


def timeless(text):
    return re.sub(r"in \d+ s", "in 30 s", re.sub(r"\d\d:\d\d", "21:30", text))


@pytest.fixture
def no_grace(monkeypatch):
    monkeypatch.setattr("tui.host.limits.GRACE_SECONDS", 0.001)


@pytest.fixture
async def hall(tmp_path, monkeypatch):
    monkeypatch.setattr("secrets.randbits", random.Random(1).getrandbits)
    hall = Hall(tmp_path / "state")
    yield hall
    await hall.close()
