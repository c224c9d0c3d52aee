"""Maps in a frame: a player's fragments, or the true labyrinth."""

from collections.abc import Sequence

from rich.text import Text
from textual.geometry import Region, Size

from core.grid import Tile
from core.terra.notebook.pencil import Fragment
from core.text import counted
from tui.kit.sheet import Sheet
from tui.terra.binder import Binder
from tui.terra.looks import PENCIL, Looks
from tui.terra.widgets.charts import Chart
from tui.terra.widgets.known_chart import KnownChart
from tui.terra.widgets.map_painter import SMALLEST, Legend, MapPainter, paint_legend, scale_for

MOST_DRAWN = 12
_WIDE = 60  # cells, from which two lines hold any legend
_SCRAP = 4  # tiles
_CAPTION = 9  # the least cells that a fragment's caption gets


def _map_room(frame: Region, size: tuple[int, int]) -> Region:
    """What a frame leaves for the map. A narrow one gives spare lines to the legend."""
    inside = frame.shrink((1, 1, 1, 1))
    legend = max(2, min(4, inside.height - 2 * size[1] - 2)) if inside.width - 2 < _WIDE else 2
    return inside.shrink((0, 0, legend, 0))


def paint_chart(
    sheet: Sheet,
    area: Region,
    chart: Chart,
    size: tuple[int, int],
    title: Text,
    focus: Tile | None = None,
    origin: Tile | None = (0, 0),
    shared: Legend | None = None,
) -> None:
    """One framed map, numbered from `origin`. Its legend goes below it, or into a `shared` one."""
    palette = chart.looks.palette
    inside = sheet.box(area, palette.faint, title)
    room = _map_room(area, size) if shared is None else inside
    painter = MapPainter(chart, scale_for(size, room.size), room, focus, origin)
    painter.paint(sheet)
    if shared is not None:
        shared |= painter.legend
    below = Region(inside.x, room.bottom, inside.width, inside.bottom - room.bottom)
    paint_legend(sheet, below, painter.legend, palette.dim)


def paint_notebook(
    sheet: Sheet,
    area: Region,
    looks: Looks,
    binder: Binder,
    focus: Tile | None = None,
    origin: Tile | None = None,
    shared: Legend | None = None,
) -> None:
    """The fragment that the owner stands on and, in the Wilds, the others that matter."""
    first, *others = binder.fragments()
    wild = binder.notebook.setup.rules.wild
    shown = _worth_showing(others, binder) if wild else []
    charts = [KnownChart(looks, binder, fragment) for fragment in (first, *shown[:MOST_DRAWN])]
    left_out = len(shown[MOST_DRAWN:])
    paint_fragments(sheet, area, binder, charts, focus, left_out, origin, shared)


def _worth_showing(fragments: list[Fragment], binder: Binder) -> list[Fragment]:
    """Those with a sign of the treasure come first. Other players' scraps are left out."""
    notebook = binder.notebook
    signs = [notebook.deductions.treasure, *notebook.signs.snores]
    leading, rest = [], []
    for fragment in fragments:
        if any(fragment.place(spot) is not None for spot in signs):
            leading.append(fragment)
        elif any(binder.owner in p.starts or len(p.visited) > _SCRAP for p in fragment.shifts):
            rest.append(fragment)
    return leading + rest


def paint_fragments(
    sheet: Sheet,
    area: Region,
    binder: Binder,
    charts: Sequence[KnownChart],
    focus: Tile | None = None,
    left_out: int = 0,
    origin: Tile | None = None,
    shared: Legend | None = None,
) -> None:
    """The first chart is drawn in any case. The frame counts the fragments that are not.

    A chart that stands alone is numbered from `origin`, or else from the owner's start.
    """
    first, *others = charts
    looks, setup = first.looks, binder.notebook.setup
    palette, size = looks.palette, (setup.width, setup.height)
    title = Text.assemble(looks.name(binder.owner), ("'s notebook", palette.text))
    if joined := [looks.tag(name) for name in first.positions if name != binder.owner]:
        title = Text.assemble(title, (" + ", palette.dim), Text(" ").join(joined))
    if not others and len(first.fragment.shifts) == 1:
        origin = None if binder.blank else origin or first.fragment.page.starts.get(binder.owner)
        paint_chart(sheet, area, first, size, title, focus, origin, shared)
        return
    inside = sheet.box(area, palette.faint, title)
    room = inside.shrink((0, 0, 1 + (inside.width >= _WIDE) if shared is None else 0, 0))
    sizes = [_extent(chart, SMALLEST) for chart in others]
    # The first fragment gets large tiles only where the largest other fits beside or below it.
    width, height = max(sizes, key=lambda size: size.area, default=Size(0, 0))
    scale = max(
        scale_for(size, Size(room.width - width, room.height)),
        scale_for(size, Size(room.width, room.height - height)),
    )
    sizes.insert(0, _extent(first, scale))
    places = max(_pack(room, sizes, in_rows=True), _pack(room, sizes, in_rows=False), key=_cells)
    legend = {} if shared is None else shared
    for chart, place in zip(charts, places, strict=True):
        if place:
            sheet.line(place.x, place.y, _caption(chart, binder), place.width)
            below = place.shrink((1, 0, 0, 0))
            tiles, centre = (scale, focus) if chart is first else (SMALLEST, None)
            painter = MapPainter(chart, tiles, below, centre, origin=None, centred=False)
            painter.paint(sheet)
            legend |= painter.legend
    if left_out := left_out + places.count(None):
        words = f" {counted(left_out, 'more fragment')} "
        sheet.put(area.right - len(words) - 2, area.bottom - 1, words, palette.dim)
    if shared is not None:
        return
    y = max(place.bottom for place in places if place)
    top = max(y, inside.bottom - 4)
    paint_legend(
        sheet, Region(inside.x, top, inside.width, inside.bottom - top), legend, palette.dim
    )


def _extent(chart: Chart, scale: tuple[int, int]) -> Size:
    """With the caption."""
    width = len(chart.columns) * scale[0] + 1
    return Size(max(width, _CAPTION), len(chart.rows) * scale[1] + 2)


def _pack(room: Region, sizes: list[Size], in_rows: bool) -> list[Region | None]:
    """Each size in the first gap that holds it. The first size is cut to fit."""
    gaps = [room]
    places: list[Region | None] = []
    for width, height in Size(*map(min, sizes[0], room.size)), *sizes[1:]:
        gap = next((gap for gap in gaps if gap.width >= width and gap.height >= height), None)
        places.append(gap and Region(gap.x, gap.y, width, height))
        if gap:
            beside, below = gap.shrink((0, 0, 0, width + 2)), gap.shrink((height, 0, 0, 0))
            if in_rows:
                beside = beside._replace(height=height)
            else:
                below = below._replace(width=width)
            gaps[gaps.index(gap) : gaps.index(gap) + 1] = beside, below
    return places


def _cells(places: list[Region | None]) -> int:
    return sum(place.area for place in places if place)


def _caption(chart: KnownChart, binder: Binder) -> Text:
    palette, fragment = chart.looks.palette, chart.fragment
    if len(fragment.shifts) > 1:
        if binder.objection(fragment):
            return Text(f"{fragment.name} wrong guess", palette.bold("red"))
        return Text(f"{fragment.name} guess", palette.bold(PENCIL))
    names = list(fragment.page.starts)
    whose = chart.looks.name(names[0]) if len(names) == 1 else Text("shared", palette.dim)
    return Text.assemble((fragment.name, palette.title), " ", whose)
