"""The guests who are connected, and their chat."""

import asyncio
import socket
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from core.errors import Refused
from tui.host.house import HOUSE
from tui.host.limits import LONGEST_CHAT, RateLimit
from tui.host.names import OPERATOR
from tui.host.protocol import wire
from tui.host.protocol.news import MoreMoves, News, Notice, Overview, Said, TableNews
from tui.host.records.chat import Chat
from tui.host.records.members import Members

_FEW = 8
_SECONDS_A_LINE = 0.01  # of chat, for each guest


@dataclass(eq=False, slots=True)
class Visitor:
    """One connection's process. A player may have several."""

    player: str  # From the SSH key. The process has no say in it.
    address: str
    send_away: Callable[[str], object]  # Ends the connection with these words.
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter
    name: str = ""  # Set by its Hello.
    doing: str = "at the menu"
    in_lobby: bool = True
    read: int = 0  # the last line of the chat that it has read
    table: int | None = None
    overview: Overview | None = None  # The last that it was sent.
    unsent: list[News] = field(default_factory=list)
    # Set by a key, and by a move in the game that it watches.
    stirred: asyncio.Event = field(default_factory=asyncio.Event)

    @classmethod
    async def on_line(
        cls, line: socket.socket, player: str, address: str, send_away: Callable[[str], object]
    ) -> "Visitor":
        streams = await asyncio.open_connection(sock=line, limit=wire.LONGEST_REQUEST)
        return cls(player, address, send_away, *streams)

    def send(self, news: News, delay: float = 0) -> None:
        """News keeps its order: what has been delayed goes, at the latest, with the next."""
        self.unsent.append(news)
        if delay:
            asyncio.get_running_loop().call_later(delay, self._flush)
        else:
            self._flush()
        if isinstance(news, MoreMoves) or (isinstance(news, TableNews) and not news.seat):
            self.stirred.set()

    def _flush(self) -> None:
        while self.unsent:
            wire.send(self.writer, self.unsent.pop(0))

    async def stirs_within(self, seconds: float) -> bool:
        self.stirred.clear()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self.stirred.wait()
        return self.stirred.is_set()

    def show(self, overview: Overview, delay: float = 0) -> None:
        if overview != self.overview:
            self.overview = overview
            self.send(overview, delay)

    def __str__(self) -> str:
        """For the log."""
        return f"{self.name} ({self.player[:8]})"


class Crowd:
    def __init__(self, chat: Chat, members: Members) -> None:
        self.chat, self.members = chat, members
        self.visitors: list[Visitor] = []
        self._talk = RateLimit(5, 10, "messages")

    def __iter__(self) -> Iterator[Visitor]:
        return iter(self.visitors)

    @property
    def online(self) -> dict[str, str]:
        """From a player's id to their name."""
        return {visitor.player: visitor.name for visitor in self.visitors}

    def of(self, player: str) -> list[Visitor]:
        return [visitor for visitor in self.visitors if visitor.player == player]

    def tell(self, player: str, news: News) -> None:
        for visitor in self.of(player):
            visitor.send(news)

    def inform(self, player: str, text: str) -> None:
        """Now, or when they next come."""
        if player in self.online:
            self.tell(player, Notice(text=text))
        elif player not in HOUSE:
            with suppress(Refused):
                self.members.write_to(player, text)

    def allow_talk(self, speaker: Visitor, text: str) -> None:
        """One allowance serves the chat and every table."""
        _check_length(text)
        self._talk.spend(speaker.player)

    def say(self, speaker: Visitor, text: str) -> None:
        self.allow_talk(speaker, text)
        self._spread(self.chat.add(speaker.player, speaker.name, text))

    def announce(self, text: str) -> None:
        _check_length(text)
        self._spread(self.chat.add("", OPERATOR, text))

    def _spread(self, said: Said) -> None:
        visitors = sorted(self.visitors, key=lambda visitor: visitor.player != said.player)
        for visitor, delay in in_turn(visitors, _SECONDS_A_LINE):
            visitor.send(said, delay)


def in_turn(visitors: Sequence[Visitor], seconds: float) -> Iterator[tuple[Visitor, float]]:
    """Each with a delay. A crowd that was woken all at once would hold up everybody's keys."""
    for number, visitor in enumerate(visitors):
        yield visitor, number * seconds if len(visitors) > _FEW else 0


def _check_length(text: str) -> None:
    if not text.strip():
        raise Refused("there is nothing to say")
    if len(text) > LONGEST_CHAT:
        raise Refused(f"that is longer than the limit of {LONGEST_CHAT} characters")
