"""A map drawn within a page's own sheet."""

from collections.abc import Callable

from rich.style import Style
from textual.geometry import Offset, Region

from core.dungeon.model.bitgrid import Box
from core.dungeon.model.world import World
from core.grid import Tile
from tui.dungeon.widgets.camera import Camera
from tui.dungeon.widgets.painter import paint_map
from tui.dungeon.widgets.pictures import picture
from tui.dungeon.widgets.scene import DARK, LIT, Piles, Scene, world_scene
from tui.kit.sheet import Sheet
from tui.kit.view import View

__all__ = ["Board", "picture"]


class Board:
    def __init__(self, view: View) -> None:
        self._view, self._area = view, Region()
        self._camera: Camera | None = None

    def paint_world(self, sheet: Sheet, area: Region, world: World, focus: Tile) -> None:
        paint_map(self._view, sheet, area, world_scene(world, focus))

    def paint(
        self,
        sheet: Sheet,
        area: Region,
        whole: Box,
        focus: Tile,
        piles: Piles,
        is_floor: Callable[[Tile], bool],
    ) -> None:
        scene = Scene(whole, focus, piles, lambda at: LIT if is_floor(at) else DARK)
        self._area, self._camera = area, Camera.on(scene, area.size, self._camera)
        paint_map(self._view, sheet, area, scene, self._camera)

    def tile_at(self, x: int, y: int) -> Tile | None:
        return self._camera.tile_at(Offset(x, y) - self._area.offset) if self._camera else None

    def put(self, sheet: Sheet, at: Tile, drawn: str, style: Style) -> None:
        if self._camera and at in self._camera.shown:
            sheet.put(*self._camera.cells(at).offset + self._area.offset, drawn, style)

    def tint(self, sheet: Sheet, at: Tile, style: Style) -> None:
        if self._camera and at in self._camera.shown:
            sheet.tint(self._camera.cells(at).translate(self._area.offset), style)

    def mark(self, sheet: Sheet, at: Tile) -> None:
        self.tint(sheet, at, self._view.palette.cursor)
