"""The ways into the Dungeon's screens that `tui.games` asks for."""

from typing import Any

from textual.screen import Screen

from tui.descent.play import DescentPage
from tui.descent.played import Played
from tui.dungeon.editor.document import Document
from tui.dungeon.editor.screen import Editor
from tui.dungeon.run import Run
from tui.dungeon.screens.picker import LevelPicker
from tui.dungeon.screens.puzzle import page_for


def first_screen() -> Screen[None]:
    return LevelPicker()


def resume(kind: str, state: dict[str, Any]) -> Screen[None]:
    if kind == "descent":
        played = Played.from_state(state)
        return DescentPage(played.game, log=played.log)
    if kind == "editor":
        return Editor(Document.from_state(state))
    return page_for(Run.from_state(state))
