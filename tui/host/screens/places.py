"""What the club's pages share, and the rows that lead back into a game."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from rich.text import Text

from tui.games import RECORDED
from tui.host.guest.client import Client
from tui.host.protocol.news import News, TableSummary
from tui.host.protocol.requests import Attempt, Join, Unseat, Visit
from tui.kit.dialogs import Choice
from tui.kit.rows import Listing, Row, RowList
from tui.kit.shell import TALK
from tui.kit.view import View


class ClubPage(View):
    """A page on which the player is free to be called to a table."""

    DOING = "in the lobby"

    client: Client

    def hear(self, news: News) -> None:
        """News that is for whichever page is open, such as a board."""


class ClubList(ClubPage, Listing):
    """A list that the host's news can change at any moment."""

    @contextmanager
    def changing(self) -> Iterator[None]:
        with steady(self.list):
            yield

    def calls(self) -> list[Row]:
        """Whatever waits for this player, the most pressing first."""
        tables, ask = self.client.tables, self.client.ask
        rows = [self._continue_row(t) for t in tables if t.my_turn]
        rows += [
            Row(f"{t.names[0]} challenges you to a duel", partial(self.answer_challenge, t))
            for t in tables
            if t.challenger
        ]
        rows += [self._continue_row(t) for t in tables if t.playing and not t.my_turn]
        for game in self.client.overview.attempts:
            label = f"Continue: daily {RECORDED[game].name}"
            about = "After midnight UTC, it is scored once it has rested for an hour."
            rows.append(Row(label, partial(ask, Attempt(game=game)), about=about))
        return rows

    def answer_challenge(self, table: TableSummary) -> None:
        ask = self.client.ask
        rows = [
            Row("Accept", partial(ask, Join(table=table.number))),
            Row("Decline", partial(ask, Unseat(table=table.number))),
        ]
        title = f"{table.names[0]} challenges you"
        self.app.push_screen(Choice(title, f"{table.title}: {table.about}.", rows))

    def _continue_row(self, table: TableSummary) -> Row:
        label = Text(f"Continue: table {table.number}")
        if table.my_turn:
            label.append(", your turn", self.palette.title)
        go = partial(self.client.ask, Visit(table=table.number))
        about = f"{table.title} with {', '.join(table.names)}: {table.about}."
        return Row(label, go, about=about)


def with_chat(hints: list[tuple[str, str]], before: str = "help") -> list[tuple[str, str]]:
    """A page's hints, with the chat's key before the one whose word is `before`."""
    place = [word for _, word in hints].index(before)
    return [*hints[:place], (TALK, "chat"), *hints[place:]]


@contextmanager
def steady(rows: RowList) -> Iterator[None]:
    """Keep the cursor on its row while others come and go. From the top it takes a new first."""
    before = rows.current
    yield
    if before and rows.index:
        labels = [_name(row) for row in rows.rows()]
        if _name(before) in labels:
            rows.index = labels.index(_name(before))


def _name(row: Row) -> str:
    return str(row.label).removesuffix(", your turn").removesuffix(" (yours)")
