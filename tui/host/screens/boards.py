"""The daily boards."""

from collections.abc import Sequence
from functools import partial

from rich.cells import set_cell_size
from rich.text import Text

from tui.games import RECORDED
from tui.host.guest.client import Client
from tui.host.limits import DAYS_KEPT, LONGEST_NAME
from tui.host.protocol.news import BoardEntry, DailyBoard, News, Scored
from tui.host.protocol.requests import GiveUp, PlayDaily, ShowBoard, ShowEntry
from tui.host.screens.places import ClubPage
from tui.kit import keys
from tui.kit.dialogs import Choice
from tui.kit.rows import Row


class BoardPage(ClubPage):
    DOING = "at the daily boards"
    BINDINGS = [
        keys.LEFT.does("turn(1)", "The day before", "day"),
        keys.RIGHT.does("turn(-1)", "The day after", "day"),
    ]

    def __init__(self, client: Client, game: str) -> None:
        super().__init__(client)
        self._game = game
        self._days_ago = 0
        self._board: DailyBoard | None = None

    def about(self) -> str:
        return (
            "Everyone on this host gets the same game, and one attempt a day. The host keeps each "
            "move, so you can leave and go on. After midnight UTC, an attempt that rests for an "
            "hour is scored as it stands.\n\nOnce your own attempt is over, choose an entry to "
            f"watch it.\n\n{RECORDED[self._game].scoring}"
        )

    def heading(self) -> str:
        day = f" · {self._board.day}" if self._board else ""
        return f"Daily {RECORDED[self._game].name}{day}"

    def status(self) -> str:
        if not self._board or self._board.days_ago:
            return ""
        return "the next in {} h {:02} min".format(*divmod(self._board.minutes_left, 60))

    def on_screen_resume(self) -> None:
        self._ask()

    def hear(self, news: News) -> None:
        if isinstance(news, DailyBoard) and news.game == self._game:
            old = self._board
            if not old or (news.day, news.may_watch) != (old.day, old.may_watch):
                self.list.index = 0
            self._board = news
        elif isinstance(news, Scored) and news.game == self._game:
            self._ask()

    def rows(self) -> Sequence[Row]:
        if not (board := self._board):
            return []
        rows = []
        if not board.may_watch:
            label = "Go on with your attempt" if board.begun else "Play today's game"
            if board.begun and board.begun != board.day:
                label = f"Finish your attempt of {board.begun} first"
            about = f"You have one attempt. {RECORDED[self._game].scoring}"
            rows.append(
                Row(label, partial(self.client.ask, PlayDaily(game=self._game)), about=about)
            )
            if board.begun:
                rows.append(Row("Give up", self._give_up, about="It is scored as it stands."))
            rows.append(Row(""))
        if not board.entries:
            nobody = "Nobody played that day." if board.days_ago else "Nobody has played yet."
            return [*rows, Row(Text(nobody, self.palette.dim))]
        heading = Row(f"  {'':3}  {'Name':{LONGEST_NAME}} {'Score':>6}")
        return [*rows, heading, *(self._entry_row(entry, board) for entry in board.entries)]

    def action_turn(self, days: int) -> None:
        self._days_ago = max(0, min(self._days_ago + days, DAYS_KEPT - 1))
        self._ask()

    def _entry_row(self, entry: BoardEntry, board: DailyBoard) -> Row:
        score = "" if entry.score is None else entry.score
        label = f"{entry.place or '':>3}  {set_cell_size(entry.name, LONGEST_NAME)} {score:>6}"
        about = f"Press {self.key_name(keys.CHOOSE)} to watch it."
        return Row(
            Text(label, self.palette.key if entry.mine else ""),
            partial(self.client.ask, ShowEntry(entry=entry.number)),
            entry.result,
            about=about if board.may_watch else "You can watch it once your own attempt is over.",
        )

    def _ask(self) -> None:
        self.client.mention(ShowBoard(game=self._game, days_ago=self._days_ago))

    def _give_up(self) -> None:
        def confirmed() -> None:
            self.client.ask(GiveUp(game=self._game))
            self._ask()

        rows = [Row("No, keep it", lambda: None), Row("Yes, give up", confirmed)]
        self.app.push_screen(Choice("Give up?", "There is no second attempt today.", rows))
