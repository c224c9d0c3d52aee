"""What the page of any hosted game shares: the clock, the other seats, and leaving."""

import time

from rich.text import Text

from tui.host.guest.client import Client
from tui.host.protocol.news import Remark, TableNews
from tui.host.protocol.requests import Leave, Lend, Play, Rematch
from tui.host.times import span
from tui.kit.canvas import Canvas
from tui.kit.page import Page
from tui.kit.view import View

_SHORT = 25  # seconds on the clock, at which a player is warned


class Seated(View):
    """Put it after the game's own page among the bases, and call `sit` once that is set up."""

    HAS_LOG = False  # Without one, remarks pass by at the foot of the page.

    _hurry: Text | None = None

    def sit(self, client: Client, news: TableNews) -> None:
        self.client, self.number, self.seat = client, news.number, news.seat
        self._warning: float | None = None
        self._note(news)
        self._waiting: list[TableNews] | None = [news]  # It is shown once there is a screen.

    def take_view(self, news: TableNews) -> None:
        """Take in the game's view, and the remarks."""
        raise NotImplementedError

    def refused(self) -> None:
        """The host has refused something. Forget whatever was done ahead of its answer."""

    def time_is_short(self) -> None:
        if self.client.preferences.bell:
            self.app.bell()
        with self.acting():
            self.warn("Your time is nearly up.")
            self._hurry = self.notice

    def on_mount(self) -> None:
        self.set_interval(1, self._show_clock)
        self.call_later(self._catch_up_with_host)

    def take(self, news: TableNews) -> None:
        if self._waiting is not None:
            self._waiting.append(news)
            return
        with self.acting():
            self._note(news)
            if self.notice is self._hurry:
                self.notice = Text()
            self.take_view(news)

    def remarks_in(self, news: TableNews) -> list[Remark]:
        return [remark for remark in news.remarks if not self.client.is_muted(remark.author)]

    def table_status(self) -> list[str]:
        seats, parts = self.seats, []
        if seats.watching:
            parts.append(f"{seats.watching} watching")
        if sum(seats.wins.values()) > seats.over:
            parts.append(self.running_score())
        if left := self._seconds_left():
            parts.append(left)
        return parts

    def running_score(self) -> str:
        """'wins 2:1', with this seat's first."""
        wins = dict(self.seats.wins)
        if not self.seat:
            return "wins: " + ", ".join(f"{name} {count}" for name, count in wins.items())
        mine = wins.pop(self.seat, 0)
        return f"wins {mine}:{':'.join(map(str, wins.values())) or 0}"

    @property
    def lendable(self) -> list[str]:
        """The absent players whose seats this one could give to a bot."""
        return self.seats.lendable if self.seat else []

    def send_line(self, line: str) -> None:
        self.client.ask(Play(line=line))

    def lend(self, seat: str = "") -> None:
        self.client.ask(Lend(seat=seat))

    def ask_rematch(self) -> None:
        self.client.ask(Rematch())

    def close(self) -> None:
        if self.app.screen is self:
            self.client.mention(Leave())
        super().close()

    def _catch_up_with_host(self) -> None:
        waiting, self._waiting = self._waiting or [], None
        for news in waiting:
            self.take(news)

    def _note(self, news: TableNews) -> None:
        self.seats, left = news.seats, news.seconds_left
        self._deadline = None if left is None else time.monotonic() + left
        self._warning = None
        if left and left > _SHORT and self.seat in self.seats.waiting_for:
            self._warning = time.monotonic() + left - _SHORT

    def _show_clock(self) -> None:
        """A page on top, such as a fight, shows the clock too. Only title lines are drawn."""
        if self._warning and time.monotonic() >= self._warning:
            self._warning = None
            self.time_is_short()
        pages: list[View] = [page for page in self.app.screen_stack if isinstance(page, Page)]
        covered = self not in pages[-1:] and self.seat in self.seats.waiting_for
        self.shell.badge = self._seconds_left() if covered and not self.seats.by_days else ""
        if pages and self._deadline is not None:
            for title in pages[-1].query("#title").results(Canvas):
                title.redraw()

    def _seconds_left(self) -> str:
        if self._deadline is None:
            return ""
        return f"{span(self._deadline - time.monotonic())} left"
