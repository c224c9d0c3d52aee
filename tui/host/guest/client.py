"""What a guest's process knows of the club, and what its player has chosen there."""

from collections import deque
from contextlib import suppress
from typing import Any

from pydantic import Field

from core.errors import BadInput, Refused
from core.store.forms import Form, Label
from core.store.saves import SaveStore
from tui.host.guest.line import HostLine
from tui.host.limits import CHAT_KEPT, MOST_PLAYERS
from tui.host.protocol.news import Overview, Said, TableSummary, Welcome
from tui.host.protocol.requests import Read, Request

_NOTE = "lobby"


class ClubPreferences(Form):
    name: Label = ""
    bell: bool = True
    private: bool = False  # Nobody may watch live.
    muted: dict[str, Label] = Field(default_factory=dict, max_length=MOST_PLAYERS)  # id to name


class Client:
    def __init__(self, line: HostLine, store: SaveStore, login: str) -> None:
        self.line, self._store, self.login = line, store, login
        self.preferences = store.recall_as(_NOTE, ClubPreferences)
        self.player = ""
        self.overview = Overview()
        self.daily_seeds: set[int] = set()  # of the attempts that the host has handed over
        self.heard: deque[Said] = deque(maxlen=CHAT_KEPT + 1)
        self.welcome: Welcome | None = None
        self.read = 0  # the last line of the chat that the player has read

    def ask(self, request: Request) -> None:
        self.line.ask(request)

    def mention(self, request: Request) -> None:
        """Like `ask`, but a request that cannot be sent is dropped without a word."""
        with suppress(Refused, BadInput):
            self.line.ask(request)

    def prefer(self, **changes: Any) -> None:
        """It holds for this visit even if it cannot be saved."""
        self.preferences = self.preferences.model_copy(update=changes)
        self._store.amend(_NOTE, ClubPreferences, lambda stored: stored.model_copy(update=changes))

    def take_welcome(self, welcome: Welcome) -> None:
        self.welcome, self.player, self.read = welcome, welcome.player, welcome.read
        self.heard.extend(welcome.chat)

    @property
    def unread(self) -> list[Said]:
        return [it for it in self.chat if it.number > self.read and it.player != self.player]

    def mark_read(self) -> None:
        if self.unread:
            self.read = self.heard[-1].number
            self.mention(Read(line=self.read))

    def take_overview(self, overview: Overview) -> None:
        """A new name is kept for the next visit only once the host has accepted it."""
        renamed = self.overview.name not in ("", overview.name)
        self.overview = overview
        if renamed:
            self.prefer(name=overview.name)

    def is_muted(self, player: str | None) -> bool:
        return player in self.preferences.muted

    def toggle_mute(self, player: str, name: str) -> None:
        muted = dict(self.preferences.muted)
        if muted.pop(player, None) is None:
            muted[player] = name
        self.prefer(muted=muted)

    @property
    def chat(self) -> list[Said]:
        return [said for said in self.heard if not self.is_muted(said.player)]

    @property
    def tables(self) -> list[TableSummary]:
        """A muted guest cannot challenge."""
        return [table for table in self.overview.tables if not self.is_muted(table.challenger)]
