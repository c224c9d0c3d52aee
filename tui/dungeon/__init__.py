"""The Dungeon's screens. They are imported late, since `dungeon run` must not load Textual."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from textual.screen import Screen


def open_game() -> "Screen[None]":
    from tui.dungeon.picker import LevelPicker

    return LevelPicker()


def resume(game: str, state: dict[str, Any]) -> "Screen[None]":
    from tui.dungeon.document import Document
    from tui.dungeon.editor import Editor
    from tui.dungeon.play_page import PlayPage
    from tui.dungeon.run import Run

    if game == "editor":
        return Editor(Document.from_state(state))
    return PlayPage(Run.from_state(state))
