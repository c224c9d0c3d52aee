"""The ways into TerraIncognita's screens that `tui.games` asks for."""

from typing import Any

from textual.screen import Screen

from core.play.recording import Recording
from core.terra import Terra
from core.terra.referee.reveal import Reveal
from tui.terra.screens.local_game import LocalGame
from tui.terra.screens.reveal import RevealPage
from tui.terra.screens.setup import NewGamePage

first_screen = NewGamePage


def resume(kind: str, state: dict[str, Any]) -> Screen[None]:
    return LocalGame.resumed(state)


def viewer(recording: Recording) -> Screen[None]:
    """A recording holds its labyrinth, so even that of an unfinished game is no secret."""
    game = Terra.replay(recording)
    return RevealPage(Reveal(game.start.copy(), game.messages), "", game.seed)
