"""The lobby: what there is to do, the tables, who is online, and the chat."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from rich.text import Text
from textual.geometry import Region

from core.text import counted, joined
from tui.games import RECORDED
from tui.host.guest.client import Client
from tui.host.protocol.news import Person, TableSummary
from tui.host.protocol.requests import Join, Start, Unseat, Visit, Watch
from tui.host.screens.boards import BoardPage, LadderPage
from tui.host.screens.chat import ChatBox, paint_chat
from tui.host.screens.places import ClubList, steady, with_chat
from tui.host.screens.preferences import ABOUT_MUTING, PreferencesPage
from tui.host.screens.tables.opening import OpeningPage, duel_offer
from tui.kit import keys
from tui.kit.dialogs import Choice
from tui.kit.page import Page
from tui.kit.rows import Row, RowList
from tui.kit.sheet import Sheet
from tui.terra.keys import CHAT, NEW_TABLE


class LobbyPage(Page, ClubList):
    HEADING = "Play together · Lobby"
    SHOWS_CHAT = True
    ABOUT = (
        "Offer a duel or open a table, or join or watch one. Choose a guest on the right to watch "
        "their game, challenge them or mute them.\n\nYour seat belongs to your SSH key: if you "
        "leave or lose the connection, the menu's first row leads back to it."
    )
    BINDINGS = [
        keys.SWITCH.does("switch", "Switch between the games and the guests", "guests"),
        keys.LEFT.does("switch", "Switch between the games and the guests"),
        keys.RIGHT.does("switch", "Switch between the games and the guests"),
        NEW_TABLE.does("open", hint="new table"),
        CHAT.does("chat", "Open the chat"),  # Only here, so the hints and help give ctrl+t.
    ]

    def __init__(self, client: Client) -> None:
        super().__init__()
        self.client = client
        self._games, self._guests = self.list, RowList(self._guest_rows)

    def status(self) -> str:
        return f"{counted(len(self.client.overview.people), 'player')} here"

    def hints(self) -> list[tuple[str, str]]:
        other = "guests" if self.list is self._games else "games"
        hints = [(key, other if word == "guests" else word) for key, word in super().hints()]
        return with_chat(hints)

    def rows(self) -> Sequence[Row]:
        client, push = self.client, self.app.push_screen
        daily = "The same game for everyone here, and one attempt a day."
        tables = [self._table_row(table) for table in client.tables]
        return [
            *self.calls(),
            *self._invitations(),
            Row("Offer a Warband duel", self._offer_duel, about="It is rated. Anyone can take it."),
            Row("Open a TerraIncognita table", self.action_open, about="For people and bots."),
            *(
                Row(f"Daily {RECORDED[game].name}", partial(self._show_board, game), about=daily)
                for game in RECORDED
            ),
            Row("Ladder", lambda: push(LadderPage(client)), about="The ratings from all duels."),
            Row("Your settings", self._preferences, about="Name, bell, watchers and muted guests."),
            Row("Tables" if tables else Text("No tables yet", self.palette.dim)),
            *tables,
        ]

    @contextmanager
    def changing(self) -> Iterator[None]:
        """The cursor goes to a seat that is new."""
        before = {table.number for table in self.client.tables if table.seated}
        with steady(self._games), steady(self._guests):
            yield
        tables = self.client.tables
        for index, table in enumerate(tables, len(self.rows()) - len(tables)):
            if table.seated and not table.begun and table.number not in before:
                self.list, self._games.index = self._games, index
                begins = "it is accepted" if table.duel else "the table is full"
                self.tell(f"You have a seat. The game begins when {begins}.")

    def paint(self, sheet: Sheet) -> None:
        palette, width = self.palette, min(sheet.width - 2, 118)
        page = Region((sheet.width - width) // 2, 0, width, sheet.height)
        lists, below = page.split_horizontal(sheet.height - max(7, sheet.height // 3))
        left, right = lists.split_vertical(width * 3 // 5)
        for rows, area, title in (self._games, left, "Games"), (self._guests, right, "Guests"):
            active = rows is self.list
            heading = Text(title, palette.title if active else palette.dim)
            inside = sheet.box(area, palette.dim if active else palette.faint, heading)
            rows.paint(sheet, inside.grow((0, 1, 0, 1)), palette, active)
        about, talk = below.split_horizontal(2)
        if row := self.list.current:
            sheet.paragraph(about.shrink((0, 2, 0, 2)), Text.assemble(row.about, style=palette.dim))
        inside = sheet.box(talk, palette.faint, Text("Chat", palette.dim))
        sheet.button(talk, self.action_chat)
        paint_chat(sheet, inside, self.client.chat, palette)

    def action_switch(self) -> None:
        self.list = self._guests if self.list is self._games else self._games

    def action_open(self) -> None:
        self.app.push_screen(OpeningPage(self.client))

    def action_chat(self) -> None:
        self.app.push_screen(ChatBox(self.client))

    def _offer_duel(self, rival: Person | None = None) -> None:
        self.app.push_screen(duel_offer(self.client, rival))

    def _show_board(self, game: str) -> None:
        self.app.push_screen(BoardPage(self.client, game))

    def _preferences(self) -> None:
        self.app.push_screen(PreferencesPage(self.client))

    def _invitations(self) -> list[Row]:
        """For each game, the first table with a seat for anyone: better than opening another."""
        first: dict[str, TableSummary] = {}
        for table in self.client.tables:
            if table.may_join and not table.challenger:
                first.setdefault(table.title, table)
        return [
            Row(
                f"Duel {t.names[0]}" if t.duel else f"Join {t.names[0]} in a labyrinth",
                partial(self._ask_to_join, t),
                about=f"{t.title}: {t.about}.",
            )
            for t in first.values()
        ]

    def _ask_to_join(self, table: TableSummary) -> None:
        """It asks first, since the row may have appeared just as the player pressed a key."""
        join = Row("Take the seat", partial(self.client.ask, Join(table=table.number)))
        text = f"{table.title} with {joined(table.names)}: {table.about}."
        rows = [join, Row("Not now", lambda: None)]
        self.app.push_screen(Choice(f"Table {table.number}", text, rows))

    def _table_row(self, table: TableSummary) -> Row:
        names = ", ".join(table.names)
        value = Text.assemble("duel · " * table.duel, (table.progress, self.palette.key))
        if not table.seated or len(table.names) > 1:
            value.append(f" · {names}")
        return Row(
            f"Table {table.number}{' (yours)' * table.seated}",
            partial(self._choose_table, table),
            value,
            about=f"{table.title}: {table.about}.\n"
            f"{_purpose(table, self.key_name(keys.CHOOSE))} Seated: {names}.",
        )

    def _choose_table(self, table: TableSummary) -> None:
        number, ask = table.number, self.client.ask
        if table.begun:
            ask(Visit(table=number))
        elif table.challenger:
            self.answer_challenge(table)
        elif not table.seated:
            ask(Join(table=number))
        else:
            start = Row("Start now, with bots in the empty seats", lambda: ask(Start(table=number)))
            options = [Row("Go on waiting", lambda: None)]
            options.append(Row("Give up the seat", lambda: ask(Unseat(table=number))))
            rows = [start, *options] if table.may_start else options
            self.app.push_screen(Choice(f"Table {number}", ", ".join(table.names), rows))

    def _guest_rows(self) -> Sequence[Row]:
        """The player comes last."""
        people = sorted(self.client.overview.people, key=lambda p: p.player == self.client.player)
        return [self._guest_row(person) for person in people]

    def _guest_row(self, person: Person) -> Row:
        rating = "unrated" if person.rating is None else f"rated {person.rating}"
        about = f"{person.name}, {rating}: {person.doing}."
        if person.player == self.client.player:
            return Row(person.name, self._preferences, "you", about=about)
        doing = "muted" if self.client.is_muted(person.player) else person.doing
        value = Text(doing, self.palette.good if person.watchable else "")
        return Row(person.name, partial(self._choose_guest, person, about), value, about=about)

    def _choose_guest(self, person: Person, about: str) -> None:
        client, rows = self.client, []
        if person.watchable:
            watch = partial(client.ask, Watch(player=person.player))
            rows.append(Row("Watch", watch, about="Live, with rewind. They see that you watch."))
        elif person.table is not None:
            go = partial(client.ask, Visit(table=person.table))
            rows.append(Row(f"Go to table {person.table}", go))
        challenge = partial(self._offer_duel, person)
        rows.append(Row("Challenge to a Warband duel", challenge, about="It is rated."))
        mute = "Unmute" if client.is_muted(person.player) else "Mute"
        toggle = partial(client.toggle_mute, person.player, person.name)
        rows.append(Row(mute, toggle, about=ABOUT_MUTING))
        self.app.push_screen(Choice(person.name, about, rows))


def _purpose(table: TableSummary, key: str) -> str:
    if table.begun:
        deed = "go back to your seat" if table.seated else "watch"
    elif table.seated:
        deed = f"{'start now with bots, or to ' * table.may_start}give up your seat"
    elif table.may_join:
        deed = "answer the challenge" if table.challenger else "take a seat"
    else:
        return "The other seat is kept for the guest who is challenged."
    return f"Press {key} to {deed}."
