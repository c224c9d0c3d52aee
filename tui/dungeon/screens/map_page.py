"""A page with a map, a sidebar and a log, and a cursor to look around with."""

from collections.abc import Iterable
from dataclasses import replace

from rich.text import Text
from textual.containers import Horizontal
from textual.widget import Widget

from core.grid import Tile, distance
from tui.dungeon.screens.journal import JournalPage
from tui.dungeon.widgets.legend import legend
from tui.dungeon.widgets.map_view import MapView
from tui.dungeon.widgets.outlook import Outlook
from tui.dungeon.widgets.panels import log_lines, sidebar
from tui.dungeon.widgets.scene import Scene
from tui.dungeon.wording import capital
from tui.kit import keys
from tui.kit.canvas import Canvas
from tui.kit.page import Page
from tui.kit.rows import cycled
from tui.kit.sheet import Sheet, wrapped


class MapPage(Page):
    DEFAULT_CSS = """
    MapPage #sidebar { width: 28; }
    MapPage.wide #sidebar { width: 34; }
    MapPage #log { height: 5; }
    MapPage.tall #log { height: 7; }
    """
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (110, "wide")]
    VERTICAL_BREAKPOINTS = [(0, "short"), (31, "tall")]
    BINDINGS = [
        keys.INFO.does("look", "Look around", hint="look"),
        keys.SWITCH.does("journal", "Journal: goal, pack and log", "journal"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.cursor: Tile | None = None
        self.map = MapView(self, self._scene)

    def outlook(self) -> Outlook:
        raise NotImplementedError

    def halt(self) -> None:
        """Stop whatever is under way."""
        self.map.flare(())

    def body(self) -> Iterable[Widget]:
        yield Horizontal(self.map, Canvas(self._paint_sidebar, id="sidebar"))
        yield Canvas(self._paint_log, id="log")

    def warn(self, message: str) -> None:
        super().warn(capital(message))  # The rules give their reasons as phrases.

    def move_cursor(self, dx: int, dy: int) -> None:
        if self.cursor:
            self.cursor = self.cursor[0] + dx, self.cursor[1] + dy

    def action_look(self) -> None:
        self.halt()
        self.cursor = None if self.cursor else self.outlook().world.player.at

    def action_landmark(self, step: int) -> None:
        self.halt()
        outlook = self.outlook()
        here = outlook.world.player.at
        tiles = sorted(outlook.landmarks(), key=lambda at: (distance(at, here), at))
        self.cursor = cycled(tiles, self.cursor if self.cursor in tiles else tiles[0], step)

    def action_journal(self) -> None:
        self.halt()
        self.app.push_screen(JournalPage(self.outlook()))

    def _scene(self) -> Scene:
        scene = self.outlook().scene(self.cursor)
        cursor = {self.cursor: self.palette.cursor} if self.cursor else {}
        return replace(scene, marks={**scene.marks, **cursor})

    def _paint_sidebar(self, sheet: Sheet) -> None:
        outlook, in_view = self.outlook(), self.map.in_view
        signs = self.map.scene.signs if self.map.scene else {}
        names = legend(outlook, in_view, signs)
        lines = sidebar(outlook, outlook.foes(in_view), names, sheet.width - 3, sheet.height)
        sheet.divider(self.palette.faint)
        for y, line in enumerate(lines):
            sheet.line(2, y, line)

    def _paint_log(self, sheet: Sheet) -> None:
        """With the cursor, what is on its tile takes the log's place."""
        palette, outlook, room = self.palette, self.outlook(), sheet.height - 1
        sheet.put(0, 0, ("─" * self.map.size.width + "┴").ljust(sheet.width, "─"), palette.faint)
        if self.cursor:
            sheet.put(1, 0, f" Tile {self.cursor[0]}, {self.cursor[1]} ", palette.title)
            story = (wrapped(text, sheet.width - 2) for text in outlook.story(self.cursor))
            lines = [Text.assemble(" ", line) for paragraph in story for line in paragraph][:room]
        else:
            lines = log_lines(self, outlook.log.latest(room), sheet.width - 1)[-room:]
        for y, line in enumerate(lines, 1):
            sheet.line(0, y, line)
