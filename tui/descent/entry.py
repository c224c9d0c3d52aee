"""The ways into the Descent's screens that `tui.games` asks for."""

from typing import Any

from tui.descent.fights.page import page_for
from tui.descent.play import DescentPage
from tui.descent.played import Played
from tui.descent.watch import RecordingPage

page, viewer = page_for, RecordingPage


def resume(kind: str, state: dict[str, Any]) -> DescentPage:
    played = Played.from_state(state)
    return page_for(played.game, played.log)
