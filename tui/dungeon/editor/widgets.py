"""The editor's map, which takes the mouse, and the lines below it."""

from collections.abc import Callable

from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Region

from core.dungeon.view import Seen
from core.grid import Tile
from tui.dungeon.editor.settings import goal_name
from tui.dungeon.editor.workbench import Workbench
from tui.dungeon.explain import name_of
from tui.dungeon.widgets.board import Board
from tui.kit.canvas import Canvas
from tui.kit.sheet import Sheet
from tui.kit.view import View


class DraftMap(Canvas):
    def __init__(self, view: View, bench: Callable[[], Workbench]) -> None:
        super().__init__(self._paint_map)
        self._view, self._bench = view, bench
        self.board = Board(view)

    def _paint_map(self, sheet: Sheet) -> None:
        bench, board, palette = self._bench(), self.board, self._view.palette
        tiles = bench.preview().by_tile

        def pile(at: Tile) -> list[Seen]:
            return [Seen(thing) for thing in tiles.get(at, ())]

        area = Region(0, 0, sheet.width, sheet.height)
        board.paint(sheet, area, bench.extent, bench.cursor, pile, bench.extent.__contains__)
        if bench.verdict and (impasse := bench.verdict.impasse):
            for at in impasse.reached:
                board.tint(sheet, at, palette.wash("green", 0.2))
                if at not in tiles:
                    board.put(sheet, at, "+ ", palette.good)
        for at in bench.verdict.shut if bench.verdict else ():
            board.tint(sheet, at, palette.bad + Style(reverse=True))
        for at in bench.tool.tiles(bench.cursor) if bench.tool else ():
            board.tint(sheet, at, palette.wash("cyan", 0.45) or Style(reverse=True))
        board.mark(sheet, bench.cursor)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self._view.watched and (at := self.board.tile_at(*event.offset)):
            self.capture_mouse()  # So that a release outside the map still ends the stroke.
            self._view.tell("")
            with self._view.acting():
                self._bench().press(at, erasing=event.button != 1)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button and (at := self.board.tile_at(*event.offset)):
            with self._view.acting():
                self._bench().drag(at)

    def on_mouse_up(self) -> None:
        self.release_mouse()
        with self._view.acting():
            self._bench().release()


def footer_lines(view: View, bench: Workbench) -> list[Text]:
    """The tile under the cursor, then the goal."""
    palette, draft, (x, y) = view.palette, bench.draft, bench.cursor
    names = ", ".join(name_of(Seen(thing)) for thing in draft.by_tile.get((x, y), ()))
    fault = bench.verdict.about((x, y)) if bench.verdict else ""
    tile = Text.assemble(
        (f"Tile {x}, {y} ", palette.title), names or "Floor", (f" {fault}", palette.bad)
    )
    spawns = "   Creatures ", palette.title
    level = Text.assemble(("Goal ", palette.title), goal_name(draft), spawns)
    return [tile, level.append("appear" if draft.spawns else "do not appear")]
