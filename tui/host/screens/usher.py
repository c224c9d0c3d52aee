"""Bringing the host's news to a guest, on whichever screen they are."""

from contextlib import ExitStack
from importlib import import_module
from typing import Any

from rich.text import Text
from textual.screen import Screen

from core.errors import Refused
from core.games import replay
from core.text import counted, joined
from tui.games import ALL, HOSTED, RECORDED
from tui.host.guest.client import Client
from tui.host.protocol import news as told
from tui.host.protocol.requests import Doing, Hello, Next
from tui.host.screens.chat import ChatBox, spoken
from tui.host.screens.places import ClubPage
from tui.host.screens.tables.seated import Seated
from tui.host.screens.ticker import Ticker
from tui.host.screens.watch import Show, past_duel
from tui.keeper import Recorder
from tui.kit.dialogs import Dialog
from tui.kit.game_page import GamePage
from tui.kit.shell import NEXT, TALK, Shell
from tui.kit.view import View


class Usher:
    def __init__(self, shell: Shell, client: Client) -> None:
        self._shell, self._client = shell, client
        self._ticker = Ticker(shell, client)
        self._show: Show | None = None
        self._attempts: dict[str, Screen[Any]] = {}  # by game
        self._doing = Doing(what="at the menu", in_lobby=True)

    async def begin(self) -> None:
        shell, client = self._shell, self._client
        shell.talk, shell.go_next = self._open_chat, lambda: client.mention(Next())
        shell.screen_change_signal.subscribe(shell, lambda screen: self._moved())
        await client.line.open(lambda news: shell.call_later(self._hear, news))
        preferences = client.preferences
        client.mention(Hello(name=preferences.name or client.login, private=preferences.private))

    def _open_chat(self) -> None:
        if isinstance(top := self._shell.screen, ChatBox):
            top.close()
        elif not any(isinstance(screen, ChatBox) for screen in self._shell.screen_stack):
            self._shell.push_screen(ChatBox(self._client))

    def _moved(self) -> None:
        stack = self._shell.screen_stack
        self._ticker.page_changed()
        if self._show and self._show.page not in stack:
            self._show.stop()
            self._show = None
        if not any(isinstance(s, GamePage) and isinstance(s.keeper, Recorder) for s in stack):
            self._shell.badge = self._show.label if self._show else ""
        pages = [screen for screen in stack if not isinstance(screen, Dialog)]
        doing = Doing(
            what=next(filter(None, map(self._activity, reversed(pages))), ""),
            in_lobby=all(isinstance(page, ClubPage) for page in pages[1:]),
        )
        if doing != self._doing:
            self._doing = doing
            self._client.mention(doing)

    def _activity(self, page: Screen[Any]) -> str | None:
        if isinstance(page, ClubPage):
            return page.DOING
        if self._show and page is self._show.page:
            return "watching a replay"
        package = type(page).__module__.split(".")[1]
        return ALL[package].name if package in ALL else None

    def _hear(self, news: told.News) -> None:
        if not self._shell.screen_stack or not isinstance(top := self._shell.screen, View):
            return
        if self._in_background(news):
            return
        with top.acting():
            self._bring(news)
        if isinstance(top, Dialog):
            for view in self._ticker.visible[:-1]:
                view.redraw()

    def _in_background(self, news: told.News) -> bool:
        """News that redraws only what it concerns, so that it slows no game."""
        ticker, client = self._ticker, self._client
        match news:
            case told.Said():
                client.heard.append(news)
                if not client.is_muted(news.player):
                    line = spoken(news, palette := self._shell.palette)
                    if news.player != client.player:
                        line.append(f"  ({TALK} to reply)", palette.dim)
                    ticker.chat(line)
            case told.Notice():
                if not client.is_muted(news.cause):
                    ticker.announce(news.text, news.urgent)
            case told.YourTurn():
                page = self._table_page
                if (page and page.number == news.table) or news.table in ticker.countdowns:
                    ticker.ring()
                else:
                    ticker.announce(f"Your turn at table {news.table}: {NEXT} goes there.", True)
            case told.Countdown():
                ticker.count_down(news)
            case told.MoreMoves():
                if self._show:
                    self._show.go_on(news)
            case _:
                return False
        return True

    def _bring(self, news: told.News) -> None:
        client, shell = self._client, self._shell
        pages = [screen for screen in shell.screen_stack if isinstance(screen, ClubPage)]
        match news:
            case told.Refusal():
                if page := self._table_page:
                    page.refused()
                raise Refused(news.reason)
            case told.Welcome():
                client.take_welcome(news)
            case told.Overview():
                with ExitStack() as changes:
                    for each in pages:
                        changes.enter_context(each.changing())
                    client.take_overview(news)
            case told.TableNews():
                self._bring_table(news)
            case told.TableClosed():
                if (page := self._table_page) and page.number == news.number:
                    self._leave(page)
                self._ticker.announce(news.reason, urgent=True)
            case told.Showing():
                self._leave(self._show.page if self._show else None)
                self._show = Show(client, news)
                shell.badge = self._show.label
                self._enter(self._show.page)
            case told.PastDuel():
                self._enter(past_duel(news))
            case told.ShowEnded() if self._show:
                self._show.end()
                shell.badge = self._show.label
                self._ticker.announce(news.reason)
            case told.Audience():
                self._show_audience(news.names)
            case told.YourAttempt():
                self._open_attempt(news.run)
            case told.AttemptStopped() if self._attempts.get(news.game) in shell.screen_stack:
                self._leave(self._attempts[news.game])
                self._ticker.announce(news.reason, urgent=True)
            case told.Unsaved():
                shell.session.host_unsaved = news.cause
                failure = f"The host cannot save: {news.cause}. It keeps trying."
                self._ticker.announce(failure if news.cause else "The host has saved everything.")
            case told.Scored() if news.today and news.score is not None:
                who = "You" if news.player == client.player else news.name
                if not client.is_muted(news.player):
                    name = RECORDED[news.game].name
                    self._ticker.announce(f"{who} scored {news.score} in the daily {name}.")
        for listener in pages:
            listener.hear(news)

    def _show_audience(self, names: list[str]) -> None:
        who = joined(names) if 0 < len(names) < 3 else counted(len(names), "guest")
        if len(names) == 1 and not self._shell.badge:
            self._ticker.announce(f"{who} is watching you. To forbid watchers: {TALK}, then tab.")
        self._shell.badge = f"{who} watching" if names else ""

    @property
    def _table_page(self) -> Seated | None:
        return next((page for page in self._shell.screen_stack if isinstance(page, Seated)), None)

    def _bring_table(self, news: told.TableNews) -> None:
        page = self._table_page
        if news.arrival:
            if page:
                self._leave(page)
            self._ticker.clear_call()
            screens = import_module(f"tui.host.screens.tables.{HOSTED[news.game].table}")
            self._enter(screens.page(self._client, news))
        elif page and page.number == news.number:
            page.take(news)
            for remark in [] if page.HAS_LOG else page.remarks_in(news):
                if remark.about != news.seat:
                    self._ticker.announce(remark.said)

    def _open_attempt(self, run: told.SharedRun) -> None:
        if not any(page in self._shell.screen_stack for page in self._attempts.values()):
            self._client.daily_seeds.add(run.seed)
            self._attempts = {run.game: RECORDED[run.game].screen("page", replay(run.recording))}
            self._enter(self._attempts[run.game])

    def _enter(self, page: Screen[Any]) -> None:
        while isinstance(self._shell.screen, Dialog):
            self._shell.pop_screen()
            if isinstance(page, View):
                page.ignore_keys_under_way()
        if isinstance(beneath := self._shell.screen, View):
            beneath.notice = Text()  # It would be out of date on the way back.
        self._shell.push_screen(page)

    def _leave(self, page: Screen[Any] | None) -> None:
        while page in self._shell.screen_stack:
            self._shell.pop_screen()
