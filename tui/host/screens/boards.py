"""The daily boards, and the ladder."""

from collections.abc import Sequence
from functools import partial

from rich.cells import set_cell_size
from rich.text import Text

from tui.games import RECORDED
from tui.host.guest.client import Client
from tui.host.limits import DAYS_KEPT, LONGEST_NAME
from tui.host.protocol.news import Board, Entry, Ladder, News, Rung, Scored
from tui.host.protocol.requests import Attempt, GiveUp, Replay, ShowBoard, ShowLadder
from tui.host.screens.places import ClubList, ClubPage
from tui.kit import keys
from tui.kit.dialogs import Choice
from tui.kit.page import ListPage
from tui.kit.rows import Row
from tui.kit.scroller import TextPage


class BoardPage(ListPage, ClubList):
    DOING = "at the daily boards"
    BINDINGS = [
        keys.LEFT.does("turn(1)", "The day before", "day"),
        keys.RIGHT.does("turn(-1)", "The day after", "day"),
    ]

    def __init__(self, client: Client, game: str) -> None:
        super().__init__()
        self.client, self._game = client, game
        self._days_ago = 0
        self._board: Board | None = None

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
        if isinstance(news, Board) and news.game == self._game:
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
            rows.append(Row(label, partial(self.client.ask, Attempt(game=self._game)), about=about))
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

    def _entry_row(self, entry: Entry, board: Board) -> Row:
        score = "" if entry.score is None else entry.score
        label = f"{entry.place or '':>3}  {set_cell_size(entry.name, LONGEST_NAME)} {score:>6}"
        about = f"Press {self.key_name(keys.CHOOSE)} to watch it."
        return Row(
            Text(label, self.palette.key if entry.mine else ""),
            partial(self.client.ask, Replay(entry=entry.number)),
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


class LadderPage(TextPage, ClubPage):
    HEADING = "Warband · Ladder"
    ABOUT = (
        "Everyone starts at 1000. A duel moves up to 32 points from the loser to the winner: "
        "more for beating a stronger rival, and less for a weaker one (Elo)."
    )

    def __init__(self, client: Client) -> None:
        super().__init__()
        self.client = client
        self._rungs: list[Rung] | None = None

    def on_screen_resume(self) -> None:
        self.client.mention(ShowLadder())

    def hear(self, news: News) -> None:
        if isinstance(news, Ladder):
            self._rungs = news.rungs

    def lines(self, width: int) -> Sequence[Text]:
        palette, margin = self.palette, " " * max(0, (width - 56) // 2)
        if not self._rungs:
            empty = "" if self._rungs is None else "No duel has been fought here yet."
            return [Text(), Text(margin + empty, palette.dim)]
        heading = f"{margin}{'':3}  {'Name':{LONGEST_NAME}}  Rating    Won  Drawn   Lost"
        lines = [Text(), Text(heading, palette.title)]
        for rung in self._rungs:
            name = set_cell_size(rung.name, LONGEST_NAME)
            counts = f"{rung.rating:>6} {rung.won:>6} {rung.drawn:>6} {rung.lost:>6}"
            style = palette.key if rung.mine else palette.text
            lines.append(Text(f"{margin}{rung.place:>3}  {name}  {counts}", style))
        return lines
