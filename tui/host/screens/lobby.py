"""The lobby, as a guest sees it."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from rich.text import Text
from textual.geometry import Region

from core.errors import Refused
from core.terra.model.commands import LONGEST_SPEECH
from core.terra.model.things import LONGEST_NAME, Setup
from core.text import counted
from tui.host.client import Line, News
from tui.host.screens.new_table import OpeningPage
from tui.host.screens.table import TablePage
from tui.kit import keys
from tui.kit.dialogs import Choice, Prompt
from tui.kit.page import ListPage
from tui.kit.rows import Row
from tui.kit.sheet import Sheet, wrapped
from tui.kit.view import View
from tui.terra.keys import CHAT, NEW_TABLE

Summary = dict[str, Any]


class LobbyPage(ListPage):
    HEADING = "TerraIncognita · Lobby"
    ABOUT = (
        "Open a table, or join or watch one. A game begins when its seats are full, or when its "
        "first player here starts it with bots in the rest.\n\nYour seat belongs to your SSH key: "
        "if you leave or lose the connection, choose the table here to go back to it."
    )
    BINDINGS = [
        NEW_TABLE.does("open", hint="new table"),
        CHAT.does("chat", hint="chat"),
    ]

    def __init__(self, line: Line, login: str) -> None:
        super().__init__()
        self._line, self._my_name = line, login
        self._present: list[str] = []
        self._tables: list[Summary] = []
        self._chat: list[list[str]] = []
        self._table_page: TablePage | None = None

    async def on_mount(self) -> None:
        name = self.shell.store.recall("lobby").get("name")
        await self._line.listen(lambda news: self.call_later(self._hear, news))
        with self.acting():
            self._line.ask(enter=name if isinstance(name, str) else self._my_name)

    def on_unmount(self) -> None:
        with suppress(Refused):
            self._line.ask(leave="lobby")

    def status(self) -> str:
        return f"{counted(len(self._present), 'player')} here" if self._present else ""

    def rows(self) -> Sequence[Row]:
        rows = [
            Row("Open a table", self.action_open, about="Offer a game, for people and bots."),
            Row("Say something", self.action_chat, about="Everyone in the lobby reads it."),
            Row("Your name", self._ask_name, self._my_name, about="It counts from your next seat."),
            Row("Tables" if self._tables else Text("No tables yet", self.palette.dim)),
        ]
        return [*rows, *map(self._table_row, self._tables)]

    def _table_row(self, table: Summary) -> Row:
        wish, palette = table["wish"], self.palette
        clock = f"{wish['clock']} seconds a turn" if wish["clock"] else "no clock"
        return Row(
            f"Table {table['number']}{' (yours)' * table['seated']}",
            partial(self._choose, table),
            Text.assemble((table["progress"], palette.key), " · ", ", ".join(table["names"])),
            about=f"{wish['width']} by {wish['height']}, {counted(wish['bears'], 'bear')}, "
            f"{clock}, {wish['bots']} bots in empty seats.\n"
            f"Press {self.key_name(keys.CHOOSE)} to {_purpose(table)}.",
        )

    def paint(self, sheet: Sheet) -> None:
        palette, width = self.palette, min(sheet.width - 4, 110)
        left, talk = (sheet.width - width) // 2, max(8, sheet.height // 3)
        top = sheet.height - talk
        self.list.paint(sheet, Region(left, 1, width, top - 4), palette)
        if row := self.list.current:
            about = Text.assemble(row.about, style=palette.dim)
            sheet.paragraph(Region(left + 2, top - 2, width - 2, 2), about)
        title = Text.assemble(
            ("Chat", palette.title), (f" · {', '.join(self._present)}", palette.dim)
        )
        inside = sheet.box(Region(left, top, width, talk), palette.faint, title)
        said = [
            Text.assemble((name, palette.key), ": ", (text, palette.text))
            for name, text in self._chat
        ]
        lines = [line for text in said for line in wrapped(text, inside.width)]
        for y, line in enumerate(lines[-inside.height :], inside.y):
            sheet.line(inside.x, y, line, inside.width + 1)

    def action_open(self) -> None:
        self.app.push_screen(OpeningPage(lambda wish: self._line.ask(open=wish)))

    def action_chat(self) -> None:
        def say(text: str) -> None:
            if text:
                self._line.ask(chat=text)

        self.app.push_screen(Prompt("Say", say, longest=2 * LONGEST_SPEECH))

    def _ask_name(self) -> None:
        def rename(name: str) -> None:
            if name:
                self._line.ask(rename=name)
                self.shell.store.remember("lobby", {"name": name})

        self.app.push_screen(Prompt("Your name", rename, hint=self._my_name, longest=LONGEST_NAME))

    def _choose(self, table: Summary) -> None:
        number, ask = table["number"], self._line.ask
        if table["begun"]:
            ask(visit=number)
        elif not table["seated"]:
            ask(join=number)
        else:
            start = Row("Start now, with bots in the empty seats", lambda: ask(start=number))
            options = [Row("Wait for more players", lambda: None)]
            options.append(Row("Give up the seat", lambda: ask(unseat=number)))
            rows = [start, *options] if table["may_start"] else options
            self.app.push_screen(Choice(f"Table {number}", ", ".join(table["names"]), rows))

    def _hear(self, news: News) -> None:
        page = self._table_page
        if "refused" in news:
            if isinstance(top := self.app.screen, View):
                with top.acting():
                    raise Refused(news["refused"])
        elif "arrive" in news:
            self._go_to_table(news)
        elif "table" in news and page and page.number == news["table"]:
            page.take(news)
        elif "lobby" in news:
            with self.acting():
                self._show(news["lobby"], news["chat"])

    def _go_to_table(self, news: News) -> None:
        if self not in self.app.screen_stack:
            return
        while self.app.screen is not self:
            self.app.pop_screen()
        setup = Setup.from_json(news["setup"])
        self._table_page = TablePage(self._line, news["arrive"], setup, news["seat"])
        self.app.push_screen(self._table_page)

    def _show(self, lobby: Summary, chat: list[list[str]]) -> None:
        """The cursor goes to a new seat, and otherwise stays with its table as others close."""
        first = len(self.rows()) - len(self._tables)
        chosen = dict(enumerate(self._tables, first)).get(self.list.index)
        mine = {table["number"] for table in self._tables if table["seated"]}
        self._my_name, self._present, self._chat = lobby["name"], lobby["present"], chat
        self._tables = lobby["tables"]
        for table in self._tables:
            if table["seated"] and table["number"] not in mine:
                chosen = table
                if not table["begun"]:
                    self.tell("You have a seat. The game begins when the table is full.")
        for index, table in enumerate(self._tables, first):
            if chosen and table["number"] == chosen["number"]:
                self.list.index = index


def _purpose(table: Summary) -> str:
    if table["begun"]:
        return "go back to your seat" if table["seated"] else "watch"
    if table["may_start"]:
        return "start now with bots, or to give up your seat"
    return "give up your seat" if table["seated"] else "take a seat"
