"""A guest's main menu: the usual one, with who is online and what waits for the player."""

from collections.abc import Sequence

from rich.text import Text
from textual.geometry import Region

from core.text import counted
from tui.host.guest.client import Client
from tui.host.screens.lobby import LobbyPage
from tui.host.screens.places import ClubList, with_chat
from tui.host.screens.usher import Usher
from tui.kit.rows import Row
from tui.kit.sheet import Sheet
from tui.kit.shell import TALK
from tui.screens import title
from tui.screens.menu import MainMenu


class ClubMenu(MainMenu, ClubList):
    DOING = "at the menu"
    ABOUT = (
        f"{MainMenu.ABOUT}\n\nPlay together has tables, duels and the daily boards, and lets you "
        f"watch the other guests. On any screen, {TALK} opens the chat."
    )

    def __init__(self, client: Client) -> None:
        super().__init__()
        self.client = client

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
        return with_chat(super().hints())

    def rows(self) -> Sequence[Row]:
        return [*self.calls(), *super().rows()]

    def places(self) -> list[Row]:
        def enter() -> None:
            self.app.push_screen(LobbyPage(self.client))

        return [Row("Play together", enter, "Duels, tables, daily boards and watching")]

    def paint_panels(self, sheet: Sheet, area: Region) -> None:
        """With company, it takes the place of the pictures."""
        client, palette = self.client, self.palette
        others = [person for person in client.overview.people if person.player != client.player]
        waiting = [table for table in client.tables if table.may_join]
        if not (others or waiting):
            super().paint_panels(sheet, area)
            return
        others.sort(key=lambda person: not person.watchable)
        people = [Text.assemble((p.name, palette.key), " ", (p.doing, palette.dim)) for p in others]
        tables = [
            Text.assemble((", ".join(table.names), palette.key), " ", (table.title, palette.dim))
            for table in waiting
        ]
        left, right = area.split_vertical(area.width // 2 + 4)
        self._paint_box(sheet, left.shrink((0, 2, 0, 0)), "Online", people, "guest")
        self._paint_box(sheet, right, "Tables waiting", tables, "table")

    def _show_step(self, step: int) -> None:
        """Scenes that company has covered need not be played."""
        super()._show_step(title.STEPS if len(self.client.overview.people) > 1 else step)

    def _paint_box(
        self, sheet: Sheet, area: Region, name: str, lines: list[Text], noun: str
    ) -> None:
        palette = self.palette
        inside = sheet.box(area, palette.faint, Text(name, palette.title))
        sheet.button(area, lambda: self.app.push_screen(LobbyPage(self.client)))
        if len(lines) > inside.height:
            more = counted(len(lines) - inside.height + 1, f"more {noun}")
            lines[inside.height - 1 :] = [Text(f"and {more}", palette.dim)]
        for y, line in enumerate(lines or [Text("None just now", palette.dim)], inside.y):
            sheet.line(inside.x, y, line, inside.width)
