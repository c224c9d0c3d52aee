"""What setup and the fight share: a board with a cursor on it."""

from textual import events

from core.battle.engine.events import Spot
from core.battle.model.board import COLUMNS
from tui.battle.widgets.board import Board, Layout
from tui.kit.game_page import GamePage
from tui.kit.sheet import Sheet


class Arena(GamePage):
    cursor: Spot = (10, 1)

    @property
    def board_rows(self) -> int:
        raise NotImplementedError

    def board_on(self, sheet: Sheet) -> Board:
        self.cursor = self.cursor[0], min(self.cursor[1], self.board_rows)
        return Board(sheet, self.board_rows, self.palette, self.shell.glyph_set)

    def spot_under(self, mouse: events.MouseEvent) -> Spot | None:
        layout = Layout.fitting(*self.query_one("#body").size, self.board_rows)
        return layout.spot_at(*body_cell(mouse))

    def action_cursor(self, dx: int, dy: int) -> None:
        col, row = self.cursor
        self.cursor = (col + dx - 1) % COLUMNS + 1, (row + dy - 1) % self.board_rows + 1


def body_cell(mouse: events.MouseEvent) -> tuple[int, int]:
    return mouse.screen_x, mouse.screen_y - 1  # The title line is above the body.
