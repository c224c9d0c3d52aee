"""The editor's map, which takes the mouse, and the lines below it."""

from collections.abc import Callable
from dataclasses import replace

from rich.style import Style
from rich.text import Text
from textual import events

from core.dungeon.model.kinds import Kind
from core.dungeon.view import Seen
from tui.dungeon.editor.settings import goal_name
from tui.dungeon.editor.workbench import Workbench
from tui.dungeon.explain import name_of
from tui.dungeon.widgets.map_view import MapView
from tui.dungeon.widgets.scene import DARK, LIT, Scene
from tui.kit.glyphs import Glyph
from tui.kit.palette import Palette
from tui.kit.view import View

_REACHED = Glyph("+ ", "+ ")
_CHOSEN_WALL = Glyph("##", "##")  # A solid wall would hide the tint of the cursor or a tool.


class DraftMap(MapView):
    def __init__(self, view: View, bench: Callable[[], Workbench]) -> None:
        super().__init__(view, lambda: _scene(bench(), view.palette))
        self._bench = bench

    def redraw(self) -> None:
        if self.scene:  # A map that has grown is still the same map, so its camera holds still.
            self.scene = replace(self.scene, whole=self._bench().extent)
        super().redraw()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self._view.watched and (at := self.tile_under(event)):
            self.capture_mouse()  # So that a release outside the map still ends the stroke.
            self._view.tell("")
            with self._view.acting():
                self._bench().press(at, erasing=event.button != 1)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button and (at := self.tile_under(event)):
            with self._view.acting():
                self._bench().drag(at)

    def on_mouse_up(self) -> None:
        self.release_mouse()
        with self._view.acting():
            self._bench().release()


def _scene(bench: Workbench, palette: Palette) -> Scene:
    tiles, verdict = bench.preview().by_tile, bench.verdict
    reached = verdict.impasse.reached if verdict and verdict.impasse else frozenset()
    shut = verdict.shut if verdict else []
    chosen = bench.tool.tiles(bench.cursor) if bench.tool else []
    marks = dict.fromkeys(reached, palette.wash("green", 0.2))
    marks |= {at: marks[at] + palette.good for at in reached if at not in tiles}
    marks |= dict.fromkeys(shut, palette.bad + Style(reverse=True))
    marks |= dict.fromkeys(chosen, palette.wash("cyan", 0.45) or Style(reverse=True))
    marked = *chosen, bench.cursor
    walls = {at for at in marked if [thing.kind for thing in tiles.get(at, ())] == [Kind.WALL]}
    return Scene(
        bench.extent,
        bench.cursor,
        piles=lambda at: [Seen(thing) for thing in tiles.get(at, ()) if at not in walls],
        light=lambda at: LIT if at in bench.extent or at in tiles else DARK,
        marks=marks | {bench.cursor: palette.cursor},
        signs=dict.fromkeys(reached - tiles.keys(), _REACHED) | dict.fromkeys(walls, _CHOSEN_WALL),
        may_zoom=True,
    )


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
