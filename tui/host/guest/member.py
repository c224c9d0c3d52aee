"""The session of a guest on `triptych serve`: the host follows their recorded games."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from textual.screen import Screen

from core.errors import Refused
from core.play.recording import Recording
from tui.host.guest.client import Client
from tui.host.guest.line import Line
from tui.host.protocol.requests import BeginRun, EndRun, Moves
from tui.host.screens.boards import BoardPage
from tui.host.screens.menu import ClubMenu
from tui.session import Daily, Guest

_MOVES_A_REQUEST = 100


class Member(Guest):
    def __init__(
        self, line: Line, folder: Path, login: str, most_saves: int = 50, thinking: float = 120
    ) -> None:
        super().__init__(folder, most_saves, thinking)
        self.client = Client(line, self.store, login)
        self._start: BeginRun | None = None
        self._told: Sequence[str] = ()

    def menu(self) -> Screen[Any]:
        return ClubMenu(self.client)

    def daily(self, game: str) -> Daily:
        raise Refused("This host has its own daily games, under Play together.")

    def daily_board(self, game: str) -> Screen[Any] | None:
        return BoardPage(self.client, game)

    def keeps(self, recording: Recording) -> bool:
        return recording.seed in self.client.daily_seeds

    def played(self, recording: Recording, over: bool) -> None:
        start = BeginRun(
            game=recording.game,
            rules=recording.rules,
            seed=recording.seed,
            options=recording.options,
        )
        if start != self._start:
            self._start, self._told = start, ()
            self.client.mention(start)
        commands, same = recording.commands, _shared_start(self._told, recording.commands)
        self._told = commands
        for first in range(same, len(commands), _MOVES_A_REQUEST) or [same]:
            end = first + _MOVES_A_REQUEST
            part = list(commands[first:end])
            self.client.mention(
                Moves(first=first, commands=part, more=end < len(commands), over=over)
            )

    def left_game(self) -> None:
        self._start = None
        self.client.mention(EndRun())


def _shared_start(old: Sequence[str], new: Sequence[str]) -> int:
    if new[: len(old)] == old:
        return len(old)
    differing = (n for n, (was, now) in enumerate(zip(old, new, strict=False)) if was != now)
    return next(differing, len(new))
