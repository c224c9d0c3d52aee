"""What the club's pages share."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from tui.host.guest.client import Client
from tui.host.protocol.news import News, TableSummary
from tui.host.protocol.requests import Join, Unseat
from tui.kit.dialogs import Choice
from tui.kit.page import ListPage
from tui.kit.rows import Row, RowList
from tui.kit.shell import TALK


class ClubPage(ListPage):
    """A list that the host's news can change, on which the player can be called to a table."""

    DOING = "in the lobby"

    def __init__(self, client: Client) -> None:
        super().__init__()
        self.client = client

    def hear(self, news: News) -> None:
        """News that is for whichever page is open, such as a board."""

    @contextmanager
    def changing(self) -> Iterator[None]:
        with steady(self.list):
            yield

    def answer_challenge(self, table: TableSummary) -> None:
        ask = self.client.ask
        rows = [
            Row("Accept", partial(ask, Join(table=table.number))),
            Row("Decline", partial(ask, Unseat(table=table.number))),
        ]
        self.app.push_screen(Choice(title_of(table), f"{table.title}: {table.about}.", rows))


@dataclass(frozen=True, slots=True)
class TableRow(Row):
    """The cursor stays with it, whatever it comes to say."""

    number: int = 0


def title_of(table: TableSummary) -> str:
    """What a table is to this player, in a few words."""
    names = table.names
    who = f"{names[0]} +{len(names) - 1}" if len(names) > 2 else ", ".join(names)
    if table.challenger:
        return f"{who} challenges you"
    if not table.seated:
        if table.begun:
            return f"Watch {who}"
        return f"{names[0]} offers a {'duel' if table.duel else 'labyrinth'}"
    if not table.duel:
        return f"Labyrinth with {who}" if who else "Your labyrinth"
    if table.begun:
        return f"Duel with {who}"
    return f"Challenge to {who}" if who else "Your offer"


def with_chat(hints: list[tuple[str, str]], client: Client, last: int = 2) -> list[tuple[str, str]]:
    """A page's hints, with the chat's key before the `last` few, such as help and back."""
    unread = len(client.unread)
    return [*hints[:-last], (TALK, f"chat ({unread})" if unread else "chat"), *hints[-last:]]


@contextmanager
def steady(rows: RowList) -> Iterator[None]:
    """Keep the cursor on its row while others come and go. From the top it takes a new first."""
    before, at_top = rows.current, not any(row.selectable for row in rows.rows()[: rows.index])
    yield
    if before and not at_top:
        keys = [row_key(row) for row in rows.rows()]
        if row_key(before) in keys:
            rows.index = keys.index(row_key(before))


def row_key(row: Row) -> int | str:
    return row.number if isinstance(row, TableRow) else str(row.label)
