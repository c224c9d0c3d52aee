"""The ways into the Descent's screens that `tui.games` asks for."""

from typing import Any

from tui.descent.play import DescentPage
from tui.descent.played import Played
from tui.descent.watch import RecordingPage

page, viewer = DescentPage, RecordingPage


def resume(kind: str, state: dict[str, Any]) -> DescentPage:
    played = Played.from_state(state)
    return DescentPage(played.game, played.log)
