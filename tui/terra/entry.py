"""The ways into TerraIncognita's screens that `tui.games` asks for."""

from typing import Any

from textual.screen import Screen

from tui.terra.screens.local_game import LocalGame
from tui.terra.screens.setup import SetupPage


def first_screen() -> Screen[None]:
    return SetupPage()


def resume(kind: str, state: dict[str, Any]) -> Screen[None]:
    return LocalGame.resumed(state)
