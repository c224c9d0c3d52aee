"""The session of a guest on `triptych serve`: the host follows their recorded games."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from textual.screen import Screen

from core.errors import Refused
from core.play.game import Game
from core.store.journal import shared_start
from tui.host.guest.client import Client
from tui.host.guest.line import HostLine
from tui.host.protocol.requests import BeginRun, EndRun, Moves
from tui.host.screens.boards import BoardPage
from tui.host.screens.menu import ClubMenu
from tui.session import Daily, Guest

_MOVES_A_REQUEST = 100


class Member(Guest):
    def __init__(
        self, line: HostLine, folder: Path, login: str, most_saves: int = 50, thinking: float = 120
    ) -> None:
        super().__init__(folder, most_saves, thinking)
        self.client = Client(line, self.store, login)
        self._game: Game[Any] | None = None
        self._told: Sequence[str] = ()

    def menu(self) -> Screen[Any]:
        return ClubMenu(self.client)

    def daily(self, game: str) -> Daily:
        raise Refused("This host has its own daily games, under Play together.")

    def daily_board(self, game: str) -> Screen[Any] | None:
        return BoardPage(self.client, game)

    def keeps(self, game: Game[Any]) -> bool:
        return game.seed in self.client.daily_seeds

    def played(self, game: Game[Any]) -> None:
        if game is not self._game:
            self._game, self._told = game, ()
            content, options = json.dumps(game.stored_content), dict(game.options)
            self.client.mention(
                BeginRun(game=game.KIND, seed=game.seed, options=options, content=content)
            )
        commands, over = tuple(game.commands), bool(game.result)
        same, self._told = shared_start(self._told, commands), commands
        for first in range(same, len(commands), _MOVES_A_REQUEST) or [same]:
            end = first + _MOVES_A_REQUEST
            part = list(commands[first:end])
            self.client.mention(
                Moves(first=first, commands=part, more=end < len(commands), over=over)
            )

    def left_game(self, game: Game[Any]) -> None:
        if game is self._game:  # A page that takes another's place opens before that one closes.
            self._game = None
            self.client.mention(EndRun())
