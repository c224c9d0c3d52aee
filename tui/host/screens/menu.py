"""A guest's main menu: the usual one, with the club's news and what waits for the player."""

from collections.abc import Sequence
from functools import partial

from rich.text import Text
from textual.geometry import Region

from tui.games import RECORDED
from tui.host.protocol.news import TableSummary
from tui.host.protocol.requests import Next, PlayDaily, Visit
from tui.host.screens.digest import digest
from tui.host.screens.lobby import LobbyPage
from tui.host.screens.places import ClubPage, TableRow, title_of, with_chat
from tui.host.screens.usher import Usher
from tui.kit.rows import Row
from tui.kit.sheet import Sheet
from tui.kit.shell import NEXT, TALK
from tui.screens import title
from tui.screens.lettering import HEIGHT as LETTER_HEIGHT
from tui.screens.menu import WIDTH, MainMenu

_MOST_ROWS = 10  # More of them scroll, and leave the news its room.
_CHALLENGES_SHOWN = 2  # The lobby has them all.


class ClubMenu(MainMenu, ClubPage):
    DOING = "at the menu"
    ABOUT = (
        f"{MainMenu.ABOUT}\n\nPlay together has tables, duels and the daily boards, and lets you "
        f"watch the other guests. On any screen, {TALK} opens the chat, and {NEXT} goes to the "
        "next game that waits for you."
    )

    async def on_mount(self) -> None:
        await Usher(self.shell, self.client).begin()

    def on_screen_resume(self) -> None:
        self.list.index = 0  # That is where a call will appear, once the host has told of it.

    def on_unmount(self) -> None:
        self.client.line.close()

    def status(self) -> str:
        overview = self.client.overview
        return f"{overview.name} · {len(overview.people)} online" if overview.name else ""

    def hints(self) -> list[tuple[str, str]]:
        return with_chat(super().hints(), self.client)

    def rows(self) -> Sequence[Row]:
        return [*self._calls(), *super().rows()]

    def places(self) -> list[Row]:
        return [
            Row(
                "Play together",
                self._enter_lobby,
                "Duel friends or the house; tables, daily boards",
            )
        ]

    def paint(self, sheet: Sheet) -> None:
        """With news, a box takes the place of the pictures, and of the logo too if need be."""
        palette, rows = self.palette, min(len(self.rows()), _MOST_ROWS)
        if not (lines := digest(self.client, WIDTH - 4, sheet.height - rows - 2, palette)):
            super().paint(sheet)
            return
        spare = sheet.height - rows - len(lines) - 2
        logo = LETTER_HEIGHT * (spare >= LETTER_HEIGHT)
        gap = min((spare - logo) // 3, 2)
        top = (spare - logo - 2 * gap + 1) // 3
        if logo:
            title.draw_logo(sheet, top, palette, self.shell.glyph_set, title.STEPS)
        box = Region((sheet.width - WIDTH) // 2, top + logo + gap, WIDTH, len(lines) + 2)
        been_here = self.client.welcome and self.client.welcome.seen
        heading = Text("Since you were here" if been_here else "In the club", palette.title)
        inside = sheet.box(box, palette.faint, heading)
        sheet.button(box, self._enter_lobby)
        for y, line in enumerate(lines, inside.y):
            sheet.line(inside.x, y, line, inside.width)
        top = box.bottom + gap
        self.list.paint(sheet, Region(box.x, top, WIDTH, sheet.height - top), palette)

    def _show_step(self, step: int) -> None:
        """Scenes that the news has covered need not be played."""
        super()._show_step(title.STEPS if digest(self.client, WIDTH, 1, self.palette) else step)

    def _enter_lobby(self) -> None:
        self.app.push_screen(LobbyPage(self.client))

    def _calls(self) -> list[Row]:
        """Whatever waits for this player, the most pressing first."""
        tables, ask = self.client.tables, self.client.ask
        live = [table for table in tables if table.playing and not table.by_days]
        rows = [self._seat_row(table) for table in live if table.my_turn]
        for table in [table for table in tables if table.challenger][:_CHALLENGES_SHOWN]:
            rows.append(Row(f"{title_of(table)} to a duel", partial(self.answer_challenge, table)))
        waiting = [t for t in tables if (t.my_turn or t.unseen) and t not in live]
        if waiting:
            label = "Your move" if any(table.my_turn for table in waiting) else "See the result"
            what = f"{len(waiting)} duels" if waiting[1:] else title_of(waiting[0])
            go = Next() if waiting[1:] else Visit(table=waiting[0].number)
            rows.append(Row(Text(label, self.palette.title), partial(ask, go), f"{what} ({NEXT})"))
        rows += [self._seat_row(table) for table in live if not table.my_turn]
        for game in self.client.overview.attempts:
            go_on = partial(ask, PlayDaily(game=game))
            rows.append(Row(f"Continue: daily {RECORDED[game].name}", go_on))
        return rows

    def _seat_row(self, table: TableSummary) -> Row:
        label = Text(f"Continue: table {table.number}")
        if table.my_turn:
            label.append(", your turn", self.palette.title)
        return TableRow(
            label, partial(self.client.ask, Visit(table=table.number)), number=table.number
        )
