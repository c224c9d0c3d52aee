"""TerraIncognita's screens. They are imported late, since `terra run` must not load Textual."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from textual.screen import Screen

    from core.terra import Terra


def open_game() -> "Screen[None]":
    from tui.terra.setup_page import SetupPage

    return SetupPage()


def play(game: "Terra") -> "Screen[None]":
    from tui.terra.local_game import LocalGame

    return LocalGame(game)


def resume(game: str, state: dict[str, Any]) -> "Screen[None]":
    from core.terra import Terra

    return play(Terra.from_state(state))
