"""The ways into Warband's screens that `tui.games` asks for."""

from typing import Any

from core.warband import Warband
from tui.warband.solo import SoloPage
from tui.warband.watch import RecordingPage

page, viewer = SoloPage, RecordingPage


def resume(kind: str, state: dict[str, Any]) -> SoloPage:
    return SoloPage(Warband.from_state(state))
