"""Which part of a map is shown, and in which cells."""

from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from core.dungeon.model.bitgrid import Box
from core.grid import Tile
from tui.dungeon.widgets.scene import Scene

_MARGIN = 5  # The camera moves when the focus is this near an edge.
_MARGIN_BY_TORCH = 7


class Camera(NamedTuple):
    """A tile is two cells wide and one high, times the zoom."""

    shown: Box
    zoom: int = 1

    @classmethod
    def on(cls, scene: Scene, size: Size, earlier: "Camera | None" = None) -> "Camera":
        """It stays where `earlier` was, for as long as the focus is well in view."""
        whole, (x, y) = scene.whole, scene.focus
        fits_twice = whole.width * 4 <= size.width and whole.height * 2 <= size.height
        zoom = 2 if scene.may_zoom and fits_twice and size.height > 20 else 1
        columns, rows = size.width // (2 * zoom), size.height // zoom
        left = top = None
        if earlier and (earlier.shown.width, earlier.shown.height) == (columns, rows):
            left, top = earlier.shown.left, earlier.shown.top
        margin = _MARGIN_BY_TORCH if scene.torch else _MARGIN
        left = _scrolled(left, columns, range(whole.left, whole.left + whole.width), x, margin)
        top = _scrolled(top, rows, range(whole.top, whole.top + whole.height), y, margin)
        return cls(Box(left, top, columns, rows), zoom)

    def tile_at(self, cell: Offset) -> Tile | None:
        at = self.shown.left + cell.x // (2 * self.zoom), self.shown.top + cell.y // self.zoom
        return at if at in self.shown else None

    def cells(self, at: Tile) -> Region:
        width, height = 2 * self.zoom, self.zoom
        return Region(
            (at[0] - self.shown.left) * width, (at[1] - self.shown.top) * height, width, height
        )


def _scrolled(start: int | None, shown: int, whole: range, focus: int, margin: int) -> int:
    """Where the window begins along one axis."""
    if len(whole) <= shown:
        if start is None or not whole.stop - shown <= start <= whole.start:
            start = whole.start - (shown - len(whole)) // 2
        return min(max(start, focus - shown + 1), focus)
    margin = min(margin, (shown - 1) // 2)
    start = focus - shown // 2 if start is None else start
    start = min(max(start, focus + margin - shown + 1), focus - margin)
    return min(max(start, min(whole.start, focus)), max(whole.stop, focus + 1) - shown)
