"""The end of a run: the cause, the score, the route on each floor, and the best runs."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.style import Style
from rich.text import Text
from textual.geometry import Region

from core.descent import Descent
from core.descent.arrival import Route
from core.descent.records import Result
from tui.descent import records
from tui.descent.wording import fate
from tui.dungeon.wording import number
from tui.kit.page import ListPage
from tui.kit.palette import Hue, Palette
from tui.kit.rows import Row
from tui.kit.sheet import Sheet

_SIDE = 30
_SHADES: dict[str, tuple[Hue, float]] = {
    "@": ("cyan", 1),
    ">": ("green", 1),
    "x": ("red", 1),
    "*": ("yellow", 0.75),
    ".": ("grey", 0.08),
    "#": ("grey", 0.3),
}
"""A chart's marks. Where two tiles share a letter on the screen, the earlier mark shows."""
_NAMES = {"@": "start", "*": "route", "x": "battle", ">": "stairs"}


class EndPage(ListPage):
    HEADING = "The Descent · The end"
    ABOUT = (
        "Choose a floor to see the way that you took, and the health that you left it with. Stairs "
        "score 100, or 150 if rich. Treasure that you kept, the floors' own creatures and victory "
        "score too; hunters do not."
    )

    def __init__(self, game: Descent, own_run: bool = True) -> None:
        super().__init__()
        self._game, self._routes = game, game.routes
        self._own_run = own_run
        self._best: list[Result] = []
        self.list.index = len(self._routes) - 1

    def on_screen_resume(self) -> None:
        self._best = records.recall(self.shell.store).best if self._own_run else []

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action not in ("change", "choose")

    def status(self) -> str:
        return ", ".join(dict.fromkeys(boon.name for boon in self._game.view().lasting_boons))

    def rows(self) -> Sequence[Row]:
        names = (depth.name.removeprefix("The ") for depth in self._game.content.depths)
        return [
            Row(f"{n:>2} {name}", lambda: None, f"♥{number(route.health)}")
            for n, (name, route) in enumerate(zip(names, self._routes, strict=False), 1)
        ]

    def paint(self, sheet: Sheet) -> None:
        palette, score = self.palette, self._game.view().score
        ink = palette.bold("green" if self._game.over == "won" else "red")
        total = f"Score {sum(score)}", palette.title
        sheet.line(1, 0, Text.assemble((fate(self._game), ink), "  ", total))
        parts = (f"{name} {points}" for name, points in score._asdict().items() if points)
        sheet.line(1, 1, Text(" + ".join(parts), palette.dim))
        floors = Region(0, 3, _SIDE - 1, len(self._routes))
        self.list.paint(sheet, floors, palette)
        top = floors.bottom + 1
        self._paint_best(sheet, Region(1, top, _SIDE - 2, sheet.height - top))
        self._paint_route(sheet, Region(_SIDE, 3, sheet.width - _SIDE, sheet.height - 3))

    def _paint_best(self, sheet: Sheet, area: Region) -> None:
        palette, this = self.palette, records.result_of(self._game)
        if self._best:
            sheet.line(area.x, area.y, Text("Your best runs", palette.title))
        for rank, result in enumerate(self._best[: area.height - 1], 1):
            outcome = "won" if "floor" not in result.fate else result.fate.rpartition(" on ")[2]
            day = "this run" if result == this else f"{result.day:%b %d}"
            ink = palette.good if result == this else palette.text
            line = Text(f"{result.score:>5} {outcome:<9}{day}", ink)
            sheet.line(area.x, area.y + rank, line, area.width)

    def _paint_route(self, sheet: Sheet, area: Region) -> None:
        palette, route = self.palette, self._routes[self.list.index]
        cell = _blocks if palette.rich and self.shell.glyph_set != "ascii" else _letter
        roomy = area.width >= 2 * len(route.chart[0]) and area.height > len(route.chart) + 1
        rows = _doubled(route) if roomy else route.chart
        for y, pair in enumerate(zip_longest(rows[::2], rows[1::2], fillvalue=""), area.y):
            for x, marks in enumerate(zip_longest(*pair, fillvalue="?"), area.x):
                sheet.put(x, y, *cell(palette, *marks))
        key = Text(f"{route.way}, {route.ticks} ticks ", palette.dim)
        for mark, name in _NAMES.items():
            key.append(" ").append(*cell(palette, mark, mark)).append(name)
        sheet.line(area.x, min(area.y + len(rows) // 2 + 1, area.bottom - 1), key)


def _doubled(route: Route) -> list[str]:
    return ["".join(2 * mark for mark in row) for row in route.chart for _ in range(2)]


def _blocks(palette: Palette, upper: str, lower: str) -> tuple[str, Style]:
    """Two tiles in one cell."""
    top, bottom = (palette.wash(*_SHADES.get(mark, ("grey", 0))).bgcolor for mark in (upper, lower))
    return (" ", Style()) if upper == lower == "?" else ("▀", Style(color=top, bgcolor=bottom))


def _letter(palette: Palette, upper: str, lower: str) -> tuple[str, Style]:
    mark = next((mark for mark in _SHADES if mark in (upper, lower)), " ")
    return mark, palette.bold(_SHADES[mark][0]) if mark in _NAMES else palette.faint
