"""The ways into the Dungeon's screens that `tui.games` asks for."""

from typing import Any

from textual.screen import Screen

from core.dungeon.descent import Descent
from tui.dungeon.descent.play import DescentPage
from tui.dungeon.editor.document import Document
from tui.dungeon.editor.screen import Editor
from tui.dungeon.run import Run
from tui.dungeon.screens.picker import LevelPicker
from tui.dungeon.screens.play import PlayPage


def first_screen() -> Screen[None]:
    return LevelPicker()


def resume(kind: str, state: dict[str, Any]) -> Screen[None]:
    if kind == "descent":
        return DescentPage(Descent.from_state(state))
    if kind == "editor":
        return Editor(Document.from_state(state))
    return PlayPage(Run.from_state(state))
