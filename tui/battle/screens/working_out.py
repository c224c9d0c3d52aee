"""Opening a fight without freezing the keys, however long it takes to work out."""

from collections.abc import Callable
from itertools import count

from rich.text import Text

from core.batch import Stop, Stopped
from core.battle.engine.replay import Replay
from tui.kit.page import Page
from tui.kit.sheet import Sheet

CHECKS_AT_ONCE = 12  # The engine asks whether to stop about every 20 ms of its work.
PLEASE_WAIT = "This is a long battle. It begins in a moment…"

WorkOut = Callable[[Stop], Replay]


def at_once(work_out: WorkOut) -> Replay | None:
    """The replay, unless it would keep the player waiting."""
    checks = count()
    try:
        return work_out(lambda: next(checks) > CHECKS_AT_ONCE)
    except Stopped:
        return None


def page_for(work_out: WorkOut, show: Callable[[Replay], Page]) -> Page:
    """The fight's page, or one that gives way to it when the battle has been worked out."""
    replay = at_once(work_out)
    return show(replay) if replay else WorkingOut(work_out, show)


class WorkingOut(Page):
    HEADING = "Battle"
    ABOUT = "A battle is worked out to its end before it is shown."

    def __init__(self, work_out: WorkOut, show: Callable[[Replay], Page]) -> None:
        super().__init__()
        self._work_out, self._show = work_out, show
        self._replay: Replay | None = None

    def on_mount(self) -> None:
        with self.acting():
            self.think(self._work_out, self._take)

    def on_screen_resume(self) -> None:
        if self._replay:  # It was ready while the help stood on top.
            self._take(self._replay)

    def paint(self, sheet: Sheet) -> None:
        if self.is_thinking() or self._replay:
            sheet.centred(sheet.height // 2, Text(PLEASE_WAIT, self.palette.dim))

    def _take(self, replay: Replay) -> None:
        self._replay = replay
        if self.app.screen is self:
            self.app.switch_screen(self._show(replay))
