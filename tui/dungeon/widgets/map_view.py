"""The map as a widget: it follows the focus, says which tile was clicked, and shows flares."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from math import dist
from typing import NamedTuple

from rich.style import Style
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.timer import Timer

from core.dungeon.model.events import Fought, Happened, What
from core.dungeon.view import Seen
from core.grid import Tile, square
from tui.dungeon.widgets.camera import Camera
from tui.dungeon.widgets.painter import paint_map
from tui.dungeon.widgets.scene import DARK, Scene
from tui.kit.canvas import Canvas
from tui.kit.palette import Hue
from tui.kit.sheet import Sheet
from tui.kit.view import View

_FRAMES, _FRAME_SECONDS = 4, 0.06
_FLARES: dict[What, tuple[Hue, int]] = {
    What.EXPLODED: ("yellow", 4),
    What.TELEPORTED: ("blue", 2),
    What.TRAVELLED: ("purple", 5),
}


class Flare(NamedTuple):
    at: Tile
    hue: Hue
    radius: int


def flares_of(happened: Iterable[object]) -> list[Flare]:
    flares = []
    for event in happened:
        if isinstance(event, Fought):
            flares.append(Flare(event.at, "red", 2))
        elif isinstance(event, Happened) and event.what in _FLARES:
            flares.append(Flare(event.at, *_FLARES[event.what]))
    return flares


class MapView(Canvas):
    class Pointed(Message):
        def __init__(self, at: Tile, button: int) -> None:
            super().__init__()
            self.at, self.button = at, button

    def __init__(self, view: View, scene: Callable[[], Scene]) -> None:
        super().__init__(self._paint_scene)
        self._view, self._next_scene = view, scene
        self.scene: Scene | None = None
        self.camera: Camera | None = None
        self.in_view: list[Sequence[Seen]] = []  # the piles that are shown, bare walls aside
        self._flares: list[Flare] = []
        self._frame = 0
        self._timer: Timer | None = None

    def redraw(self) -> None:
        if self.is_attached and (size := self.size).area:
            earlier, scene = self.scene, self._next_scene()
            same_map = earlier and (earlier.whole, earlier.torch) == (scene.whole, scene.torch)
            self.camera = Camera.on(scene, size, self.camera if same_map else None)
            self.scene = scene
        super().redraw()

    def tile_under(self, event: events.MouseEvent) -> Tile | None:
        cell = event.get_content_offset(self)
        return self.camera.tile_at(cell) if self.camera and cell is not None else None

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if at := self.tile_under(event):
            self.post_message(self.Pointed(at, event.button))

    def flare(self, happened: Iterable[object]) -> None:
        """Light up each blast, portal and battle for a moment. This ends any earlier flare."""
        if self._timer:
            self._timer.stop()
        calm = self._view.shell.settings.reduced_motion
        self._flares, self._frame = [] if calm else flares_of(happened), 0
        self._timer = self.set_interval(_FRAME_SECONDS, self._fade) if self._flares else None

    def _fade(self) -> None:
        self._frame += 1
        if self._frame == _FRAMES:
            self.flare(())
        self.redraw()

    def _paint_scene(self, sheet: Sheet) -> None:
        if scene := self.scene:
            scene = replace(scene, marks={**self._glow(scene), **scene.marks})
            whole = Region(0, 0, sheet.width, sheet.height)
            self.in_view = paint_map(self._view, sheet, whole, scene, self.camera)
            if self.camera:
                sheet.point(*self.camera.cells(scene.focus).offset)

    def _glow(self, scene: Scene) -> dict[Tile, Style]:
        """A white flash at the heart, and a halo that falls off with distance and time."""
        palette, glow = self._view.palette, {}
        left = 1 - self._frame / _FRAMES
        for centre, hue, radius in self._flares[:8]:
            for at in square(centre, radius):
                strength = round(0.7 * left * (1 - dist(at, centre) / (radius + 0.5)), 1)
                if strength > 0 and scene.light(at) != DARK:
                    glow[at] = palette.wash(hue, strength)
            if self._frame < 2:
                glow[centre] = Style(reverse=True) if palette.depth == "none" else palette.flash
        return glow
