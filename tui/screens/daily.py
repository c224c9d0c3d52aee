"""The way into a daily game, for every game that has one."""

from collections.abc import Callable

from tui.keeper import Recorder, left_unfinished, todays_game
from tui.kit.game_page import GamePage
from tui.kit.view import View
from tui.screens.saves import resumed


def open_daily(view: View, kind: str, begin: Callable[[int, dict[str, str]], GamePage]) -> None:
    """On a host, its board. At home, today's game, which `begin` makes from a seed and options."""
    if board := view.session.daily_board(kind):
        view.app.push_screen(board)
    else:
        fresh = begin(*todays_game(view.session, kind))
        assert isinstance(fresh.keeper, Recorder)
        save = left_unfinished(view.shell.store, fresh.keeper.game)
        view.app.push_screen(resumed(view.shell.store, save) if save else fresh)
