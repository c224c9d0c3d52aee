"""A notebook's page in a frame: beside the log, in the reveal, or on a screen of its own."""

from rich.text import Text
from textual.geometry import Region

from core.grid import Tile
from core.terra import Notebook
from tui.kit import keys
from tui.kit.page import Page
from tui.kit.rows import cycled
from tui.kit.sheet import Sheet
from tui.terra.looks import Looks
from tui.terra.widgets.charts import Chart, KnownChart
from tui.terra.widgets.map_painter import MapPainter, paint_legend


def paint_chart(
    sheet: Sheet,
    area: Region,
    chart: Chart,
    size: tuple[int, int],
    title: Text,
    focus: Tile | None = None,
) -> Tile:
    """A framed map above its legend. Returns the tile in the middle of the view."""
    palette = chart.looks.palette
    inside = sheet.box(area, palette.faint, title)
    legend = max(2, min(4, inside.height - 2 * size[1] - 2)) if inside.width < 60 else 2
    room = Region(area.x + 1, inside.y, area.width - 2, inside.height - legend)
    painter = MapPainter(chart, size, room, focus)
    painter.paint(sheet)
    below = Region(inside.x, room.bottom, inside.width, legend)
    paint_legend(sheet, below, painter.legend, palette.dim)
    return painter.centre


def paint_notebook(
    sheet: Sheet,
    area: Region,
    looks: Looks,
    notebook: Notebook,
    owner: str,
    focus: Tile | None = None,
) -> Tile:
    others = [looks.tag(name) for name in notebook.positions(owner) if name != owner]
    title = Text.assemble(looks.name(owner), ("'s notebook", looks.palette.text))
    if others:
        title = Text.assemble(title, (" + ", looks.palette.dim), Text(" ").join(others))
    size = notebook.setup.width, notebook.setup.height
    return paint_chart(sheet, area, KnownChart(looks, notebook, owner), size, title, focus)


class NotebookPage(Page):
    HEADING = "TerraIncognita · Notebook"
    ABOUT = (
        "A player's map, as far as the messages prove it. The numbers count from that player's "
        "start at 0, 0. When two players have met the same unique landmark, their maps are joined."
        "\n\nIf someone whose place is unknown destroys or builds a wall, it could be one on this "
        "map. Such borders read 'was a wall' or 'was open' until they are tried again, or the maps "
        "are joined."
    )
    BINDINGS = [
        *keys.arrows("pan", "Move the map", "move"),
        keys.SWITCH.does("switch", "The next player's notebook", "next player"),
    ]

    def __init__(self, notebook: Notebook, owner: str) -> None:
        super().__init__()
        self._notebook, self._owner = notebook, owner
        self._looks = Looks(self, notebook.setup)
        self._focus: Tile | None = None

    def paint(self, sheet: Sheet) -> None:
        area = Region(0, 0, sheet.width, sheet.height)
        self._focus = paint_notebook(
            sheet, area, self._looks, self._notebook, self._owner, self._focus
        )

    def action_pan(self, dx: int, dy: int) -> None:
        if self._focus:
            self._focus = self._focus[0] + dx, self._focus[1] + dy

    def action_switch(self) -> None:
        self._owner, self._focus = cycled(self._notebook.setup.names, self._owner, 1), None
