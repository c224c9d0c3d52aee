"""The way into a daily game, for every game that has one."""

from collections.abc import Callable
from typing import Any

from core.play.recording import Recording
from core.store.saves import SaveStore
from tui.games import game_of
from tui.kit.game_page import RecordedPage
from tui.kit.view import View


def open_daily(view: View, kind: str, begin: Callable[[int, str], RecordedPage]) -> None:
    """On a host, its board. At home, today's game, which `begin` makes from a seed and a day."""
    if board := view.session.daily_board(kind):
        view.app.push_screen(board)
    else:
        view.app.push_screen(resumed_if_left(begin(*view.session.daily(kind)), view.shell.store))


def resumed_if_left(fresh: RecordedPage, store: SaveStore) -> RecordedPage:
    """A daily game that was left goes on, or starting it anew would take its moves back."""
    wanted = fresh.recorded.recording
    if "daily" not in wanted.options or not (game := game_of(wanted.game)):
        return fresh
    for save in store.saves():
        if save.game == wanted.game and _began_as(state := store.load(save), wanted):
            left = game.resume(save.game, state)
            assert isinstance(left, RecordedPage)
            left.slot, left.record_to = store.take_over(save), fresh.record_to
            return left
    return fresh


def _began_as(state: dict[str, Any], wanted: Recording) -> bool:
    match state.get("recording", state):  # A save holds its recording, or extends it.
        case {"seed": wanted.seed, "options": wanted.options}:
            return True
    return False
