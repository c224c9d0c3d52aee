"""The ways into the Dungeon's screens that `tui.games` asks for."""

from typing import Any

from textual.screen import Screen

from core.dungeon import Dungeon
from core.dungeon.model.commands import parse_command
from core.dungeon.solver.attempt import Step
from core.play.recording import Recording
from tui.dungeon.editor.document import Document
from tui.dungeon.editor.screen import Editor
from tui.dungeon.editor.watch import MovesPage
from tui.dungeon.run import Run
from tui.dungeon.screens.picker import LevelPicker
from tui.dungeon.screens.play import PlayPage

first_screen = LevelPicker


def resume(kind: str, state: dict[str, Any]) -> Screen[None]:
    if kind == "editor":
        return Editor(Document.from_state(state))
    return PlayPage(Run.from_state(state))


def viewer(recording: Recording) -> Screen[None]:
    steps = [Step(parse_command(line), "") for line in recording.commands]
    return MovesPage(Dungeon.begin(recording), steps, "Dungeon · Replay")
