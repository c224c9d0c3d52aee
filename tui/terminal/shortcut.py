"""Cells that have changed go straight to the terminal, where nothing covers them.

Textual's compositor would work out anew, for every frame, all the lines between the topmost and
the lowest change. It is still asked whenever anything else is to be done.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from textual.app import App
from textual.geometry import Region
from textual.screen import Screen
from textual.widget import Widget

if TYPE_CHECKING:
    from tui.kit.canvas import Canvas

Layout = dict[Widget, tuple[Region, Region]]


class Shortcut:
    def __init__(self) -> None:
        self.waiting: dict[Canvas, dict[int, range]] = {}
        self._layout: Layout | None = None
        self._open: dict[Widget, Region] = {}

    def add(self, canvas: "Canvas", changes: dict[int, range]) -> None:
        rows = self.waiting.setdefault(canvas, {})
        for y, columns in changes.items():
            rows[y] = range(canvas.painted_size[0]) if y in rows else columns

    def frame(self, app: App[Any]) -> str:
        """The waiting rows, as Textual would write them. The others are left to Textual."""
        waiting, self.waiting = self.waiting, {}
        places = self._places(app.screen) if app.screen_stack and not app._batch_count else {}
        parts: list[str] = []
        for canvas, rows in waiting.items():
            if (place := places.get(canvas)) is None or place.size != canvas.painted_size:
                refresh_rows(canvas, rows)
                continue
            for y, columns in rows.items():
                parts.append(f"\x1b[{place.y + y + 1};{place.x + columns.start + 1}H")
                parts.append(canvas.part_of_row(y, columns).render(app.console))
        return "".join(parts)

    def _places(self, screen: Screen[Any]) -> dict[Widget, Region]:
        """Where each widget stands that is shown whole, with no frame and nothing over it."""
        if screen._layout_required or screen._repaint_required:
            return {}
        if (layout := screen._compositor.visible_widgets) is not self._layout:
            self._layout, self._open, above = layout, {}, list[Region]()
            for widget, (region, clip) in layout.items():  # from the front
                whole = clip.contains_region(region) and not any(widget.gutter)
                if whole and not any(map(region.overlaps, above)):
                    self._open[widget] = region
                above.append(region)
        return self._open


def refresh_rows(widget: Widget, rows: Iterable[int]) -> None:
    """Without any, it still has Textual draw a frame, which moves the terminal's cursor."""
    widget.refresh(*(Region(0, y, widget.size.width, 1) for y in rows))
