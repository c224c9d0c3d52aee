"""Watching somebody's recorded game, in that game's own viewer."""

from typing import Any, cast

from core.errors import Refused
from core.games import replay
from core.warband import Warband
from tui.games import viewer
from tui.host.guest.client import Client
from tui.host.protocol.news import MoreMoves, PastDuel, Showing
from tui.host.protocol.requests import StopWatching
from tui.kit.page import Page
from tui.warband import wording
from tui.warband.review import ReviewPage
from tui.warband.watch import RecordingPage


class Show:
    def __init__(self, client: Client, showing: Showing) -> None:
        self._client, self._run, self._live = client, showing.run, showing.live
        self._name = showing.name
        recording = showing.run.recording
        if not showing.live:
            replay(recording, "that entry")
        self.page = cast(Any, viewer(recording))
        if showing.live:
            self.page.follow(recording)

    @property
    def label(self) -> str:
        return f"watching {self._name}" if self._live else f"{self._name}'s game"

    def go_on(self, moves: MoreMoves) -> None:
        if self._live:
            self._run.commands[moves.first :] = moves.commands
            with self.page.acting():
                self.page.follow(self._run.recording)

    def end(self) -> None:
        self._live = False

    def stop(self) -> None:
        if self._live:
            self._client.mention(StopWatching())


def past_duel(news: PastDuel) -> Page:
    game = Warband.replay(recording := news.run.recording)
    if not news.review:
        return RecordingPage(recording, news.seat)
    if not game.match.reviewable:
        raise Refused("There was no fight to review.")
    names = wording.names_in(game)
    return ReviewPage(game.match, news.seat, (names[news.seat], names[1 - news.seat]))
