"""The lobby: what there is to do, the tables, who is online, and the chat."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from rich.cells import cell_len, set_cell_size
from rich.text import Text
from textual.geometry import Region

from core.text import counted, joined
from tui.games import RECORDED
from tui.host.guest.client import Client
from tui.host.limits import DAY, KEPT_UNPLAYED
from tui.host.protocol.news import Person, TableSummary
from tui.host.protocol.requests import Join, StartTable, Unseat, Visit, WatchGuest
from tui.host.screens.boards import BoardPage
from tui.host.screens.chat import ChatBox, chat_lines, chat_title
from tui.host.screens.ladder import LadderPage, show_record
from tui.host.screens.places import ClubPage, TableRow, row_key, steady, title_of, with_chat
from tui.host.screens.preferences import ABOUT_MUTING, PreferencesPage
from tui.host.screens.tables.opening import OpeningPage, duel_offer, house_offer
from tui.host.times import when
from tui.kit import keys
from tui.kit.dialogs import Choice
from tui.kit.rows import Row, RowList
from tui.kit.sheet import Sheet

_CHAT_LINES = 3
_LABEL = 26  # cells


class LobbyPage(ClubPage):
    HEADING = "Play together · Lobby"
    SHOWS_CHAT = True
    ABOUT = (
        "Your own games come first, then the seats that are open to you, and what you can begin "
        "or watch. Choose a player on the right to watch them, challenge them or see their record."
        "\n\nYour seats belong to your SSH key, and are kept when you leave."
    )
    BINDINGS = [
        keys.SWITCH.does("switch", "Switch between the games and the players", "players"),
        keys.LEFT.does("switch", "Switch between the games and the players"),
        keys.RIGHT.does("switch", "Switch between the games and the players"),
        keys.NEW.does("open", "Open a table"),
        keys.CHAT.does("chat", "Open the chat"),  # Only here, so the hints and help give ctrl+t.
    ]

    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._games, self._guests = self.list, RowList(self._guest_rows)

    def status(self) -> str:
        return f"{counted(len(self.client.overview.people), 'player')} here"

    def hint_words(self) -> dict[keys.Key, str]:
        other = "players" if self.list is self._games else "games"
        return super().hint_words() | {keys.SWITCH: other}

    def hints(self) -> list[tuple[str, str]]:
        return with_chat(super().hints(), self.client)

    def rows(self) -> Sequence[Row]:
        """Each table is listed once."""
        client, push = self.client, self.app.push_screen
        past = [t for t in client.tables if t.duel and t.seated and t.begun and not t.playing]
        tables = [table for table in client.tables if table.unseen or table not in past]
        own = sorted(
            (t for t in tables if t.seated or t.challenger), key=lambda t: not _pressing(t)
        )
        others = [table for table in tables if table not in own]
        about_offer = "Live, or by days. It is rated, and anyone can take it."
        about_house = "Pip, Mara and Ozrik give a rated duel at any hour."
        play = [
            Row("Offer a duel", lambda: push(duel_offer(client)), about=about_offer),
            Row("Duel the house", lambda: push(house_offer(client)), about=about_house),
            Row("Open a labyrinth", self.action_open, about="TerraIncognita, for people and bots."),
            *map(self._daily_row, RECORDED),
            Row(
                "Ladder", lambda: push(LadderPage(client)), about="Ratings, records and past duels."
            ),
        ]
        groups = {
            "Yours": list(map(self._table_row, own)),
            "Open seats": [self._table_row(table) for table in others if not table.begun],
            "Play": play,
            "Under way": [self._table_row(table) for table in others if table.begun],
        }
        listed = [row for name, rows in groups.items() if rows for row in (Row(f" {name}"), *rows)]
        return listed if tables else play

    @contextmanager
    def changing(self) -> Iterator[None]:
        """The cursor goes to a seat that is new."""
        before = {table.number for table in self.client.tables if table.seated}
        with steady(self._games), steady(self._guests):
            yield
        for table in self.client.tables:
            if table.seated and not table.begun and table.number not in before:
                self.list = self._games
                self.list.index = list(map(row_key, self.rows())).index(table.number)
                self.tell(_seat_taken(table))

    def on_screen_suspend(self) -> None:
        if len(self.client.unread) <= _CHAT_LINES:  # They were all in sight.
            self.client.mark_read()

    def paint(self, sheet: Sheet) -> None:
        palette, width = self.palette, min(sheet.width - 2, 118)
        page = Region((sheet.width - width) // 2, 0, width, sheet.height)
        lists, below = page.split_horizontal(-max(_CHAT_LINES + 3, sheet.height // 4))
        left, right = lists.split_vertical(width * 5 // 8)
        for rows, area, title in (self._games, left, "Games"), (self._guests, right, "Players"):
            active = rows is self.list
            heading = Text(title, palette.title if active else palette.dim)
            inside = sheet.box(area, palette.dim if active else palette.faint, heading)
            rows.paint(sheet, inside.grow((0, 1, 0, 1)), palette, active)
        about, talk = below.split_horizontal(1)
        if row := self.list.current:
            sheet.line(about.x + 2, about.y, Text.assemble(row.about, style=palette.dim), width - 3)
        heading = Text(
            chat_title(self.client), palette.title if self.client.unread else palette.dim
        )
        inside = sheet.box(talk, palette.faint, heading)
        sheet.button(talk, self.action_chat)
        lines = chat_lines(self.client, inside.width, palette, inside.height)
        for y, line in enumerate(lines[-inside.height :], inside.y):
            sheet.line(inside.x, y, line, inside.width + 1)

    def action_switch(self) -> None:
        self.list = self._guests if self.list is self._games else self._games

    def action_open(self) -> None:
        self.app.push_screen(OpeningPage(self.client))

    def action_chat(self) -> None:
        self.app.push_screen(ChatBox(self.client))

    def _daily_row(self, game: str) -> Row:
        overview = self.client.overview
        best = (f"{it.name} leads with {it.score}" for it in overview.leaders if it.game == game)
        value = (
            Text("unfinished", self.palette.title) if game in overview.attempts else next(best, "")
        )
        return Row(
            f"Daily {RECORDED[game].name}",
            lambda: self.app.push_screen(BoardPage(self.client, game)),
            value,
            about="The same game for everyone here, and one attempt a day.",
        )

    def _table_row(self, table: TableSummary) -> Row:
        value = Text(_standing(table), self.palette.title if _pressing(table) else "")
        about = f"{table.title}: {table.about}."
        choose = partial(self._choose_table, table)
        return TableRow(_label(table), choose, value, about=about, number=table.number)

    def _choose_table(self, table: TableSummary) -> None:
        """Taking a seat asks first, since its row may have come just as a key was pressed."""
        number, ask = table.number, self.client.ask
        if table.begun:
            ask(Visit(table=number))
            return
        if table.challenger:
            self.answer_challenge(table)
            return
        rows = [
            Row("Take the seat", partial(ask, Join(table=number))),
            Row("Not now", lambda: None),
        ]
        if table.seated:
            start = Row(
                "Start now, with bots in the empty seats", partial(ask, StartTable(table=number))
            )
            leave = Row("Give up the seat", partial(ask, Unseat(table=number)))
            rows = [*[start] * table.may_start, Row("Go on waiting", lambda: None), leave]
        company = f" with {joined(table.names)}" if table.names else ""
        text = f"{table.title}{company}: {table.about}."
        self.app.push_screen(Choice(f"Table {number}", text, rows))

    def _guest_rows(self) -> Sequence[Row]:
        """The player comes last of those who are here."""
        overview = self.client.overview
        here = sorted(overview.people, key=lambda person: person.player == self.client.player)
        away = [Row(" Away"), *map(self._guest_row, overview.away)] if overview.away else []
        return [*map(self._guest_row, here), *away]

    def _guest_row(self, person: Person) -> Row:
        rating = "unrated" if person.rating is None else f"rated {person.rating}"
        about = f"{person.name}, {rating}: {person.doing}."
        value = Text(person.doing, self.palette.good if person.watchable else "")
        if person.seen:
            value = Text(when(person.seen))
            about = f"{person.name}, {rating}, was last here: {value}."
        if person.player == self.client.player:
            value, about = Text("you"), "Your record, and your name, bell and watchers."
        elif self.client.is_muted(person.player):
            value = Text("muted")
        return Row(person.name, partial(self._choose_guest, person, about), value, about=about)

    def _choose_guest(self, person: Person, about: str) -> None:
        client, push, rows = self.client, self.app.push_screen, []
        about_record = "Rating, captains, recent duels and daily streak."
        record = Row("Record", partial(show_record, self, person.player), about=about_record)
        if person.player == client.player:
            about = "Name, bell, watchers and muted guests."
            settings = Row("Your settings", lambda: push(PreferencesPage(client)), about=about)
            push(Choice(person.name, "", [settings, record]))
            return
        if person.watchable:
            watch = partial(client.ask, WatchGuest(player=person.player))
            rows.append(Row("Watch", watch, about="Live, with rewind. They see that you watch."))
        elif person.table is not None:
            go = partial(client.ask, Visit(table=person.table))
            rows.append(Row(f"Go to table {person.table}", go))
        offer = duel_offer(client, (person.player, person.name))
        rows += [
            Row("Challenge to a Warband duel", lambda: push(offer), about="It is rated."),
            record,
        ]
        mute = "Unmute" if client.is_muted(person.player) else "Mute"
        toggle = partial(client.toggle_mute, person.player, person.name)
        push(Choice(person.name, about, [*rows, Row(mute, toggle, about=ABOUT_MUTING)]))


def _pressing(table: TableSummary) -> bool:
    return bool(table.my_turn or table.challenger or table.unseen)


def _label(table: TableSummary) -> str:
    title = title_of(table)
    return title if cell_len(title) <= _LABEL else f"{set_cell_size(title, _LABEL - 1)}…"


def _standing(table: TableSummary) -> str:
    if not table.begun:
        return "by days" if table.by_days else "live" if table.duel else table.progress
    if table.by_days and table.playing:
        return f"your move, {table.time_left}" if table.my_turn else "their move"
    return "your turn" if table.my_turn else "see the result" if table.unseen else table.progress


def _seat_taken(table: TableSummary) -> str:
    if table.by_days:
        return f"It waits for {KEPT_UNPLAYED // DAY} days, whether you stay or not."
    return f"The game begins when {'it is accepted' if table.duel else 'the table is full'}."
