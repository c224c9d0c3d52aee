"""Where everything goes on the battle screen, and the drawing of the board itself."""

from dataclasses import dataclass
from functools import lru_cache

from rich.style import Style
from rich.text import Text
from textual.geometry import Region

from core.battle.engine.events import Spot
from core.battle.model.board import COLUMNS, Side, zone_of
from core.battle.model.catalogue import UnitType
from tui.battle.glyphs import HUES, MARKS, unit_glyph
from tui.kit.palette import Palette
from tui.kit.sheet import Sheet

LEFT = 2  # The row numbers stand before the board.
NARROWEST_SIDEBAR = 18
_BARS = "▁▂▃▄▅▆"  # A full block would touch the picture above it.


@dataclass(frozen=True, slots=True)
class Layout:
    """Sky, lanes, the zones' labels and a panel, with the sidebar beside them all."""

    width: int
    height: int
    rows: int
    tile: int  # cells
    lane: int  # lines
    top: int

    @classmethod
    def fitting(cls, width: int, height: int, rows: int) -> "Layout":
        tile = max(2, min(4, (width - LEFT - NARROWEST_SIDEBAR - 6) // COLUMNS))
        lane = 3 if tile > 2 and height >= 3 * rows + 12 else 2
        spare = height - lane * rows - 1
        return cls(width, height, rows, tile, lane, top=min(spare - 4, spare * 9 // 20))

    @property
    def right(self) -> int:
        return LEFT + self.tile * COLUMNS

    @property
    def bottom(self) -> int:
        return self.top + self.lane * self.rows

    @property
    def panel(self) -> Region:
        spare = self.height - self.bottom - 1
        gap = 1 if spare > 5 else 0
        return Region(1, self.bottom + 1 + gap, self.right - 1, spare - gap)

    @property
    def sidebar(self) -> Region:
        left = self.right + (self.width - self.right > NARROWEST_SIDEBAR)
        return Region(left, 0, min(self.width - left, 44), self.height)

    def corner(self, spot: Spot) -> tuple[int, int]:
        """The cell where a unit's picture begins. Its health is on the line below."""
        return LEFT + (spot[0] - 1) * self.tile, self.top + spot[1] * self.lane - 2

    def area(self, spot: Spot) -> Region:
        return Region(*self.corner(spot), self.tile, 2)

    def spot_at(self, x: int, y: int) -> Spot | None:
        if LEFT <= x < self.right and self.top <= y < self.bottom:
            return (x - LEFT) // self.tile + 1, (y - self.top) // self.lane + 1
        return None


class Board:
    """Draws onto one sheet, for one frame."""

    def __init__(self, sheet: Sheet, rows: int, palette: Palette, glyph_set: str) -> None:
        self.sheet, self.palette, self.glyph_set = sheet, palette, glyph_set
        self.layout = Layout.fitting(sheet.width, sheet.height, rows)
        self.occupied: dict[Spot, Side] = {}
        sheet.paste(_backdrop(self.layout, palette))

    def unit(self, unit: UnitType, side: Side, spot: Spot, hp: int, effect: str = "") -> None:
        """The picture, and below it an arrow for the side and the health. `effect` is one sign."""
        layout, palette = self.layout, self.palette
        x, y = layout.corner(spot)
        ink = palette.bold(HUES[side])
        ground = ink + palette.wash(HUES[side], 0.3)
        self.occupied[spot] = side
        picture = unit_glyph(unit).drawn_in(self.glyph_set)
        health = hp / unit.stats.health
        if layout.tile > 2:
            picture += effect.ljust(layout.tile - 2)
            gauge = str(min(hp, 10 ** (layout.tile - 1) - 1))
        elif effect:
            gauge = effect
        elif self.glyph_set == "ascii":
            gauge = str(max(1, round(9 * health)))
        else:
            gauge = _BARS[int((len(_BARS) - 1) * health)]
        level = palette.ink(HUES[side] if health > 0.34 else "yellow")
        self.sheet.put(x, y, picture, ground)
        if side is Side.PLAYER:
            self.sheet.put(x, y + 1, gauge.rjust(layout.tile - 1), level)
            self.sheet.put(x + layout.tile - 1, y + 1, MARKS[side], ink)
        else:
            self.sheet.put(x, y + 1, MARKS[side], ink)
            self.sheet.put(x + 1, y + 1, gauge, level)

    def mark(self, spot: Spot, text: str, style: Style) -> None:
        """Something lying on a tile, unless a unit hides it."""
        if spot not in self.occupied:
            self.sheet.put(*self.layout.corner(spot), text, style)

    def glow(self, spot: Spot, style: Style) -> None:
        self.sheet.tint(Region(*self.layout.corner(spot), self.layout.tile, 1), style)

    def cursor(self, spot: Spot, faint: bool = False) -> None:
        """A `faint` one leaves the tile's own colours to the fight."""
        x, y = self.layout.corner(spot)
        self.mark(spot, "[" + " " * (self.layout.tile - 2) + "]", self.palette.title)
        if not faint:
            self.glow(spot, self.palette.wash("yellow", 0.45))
        if spot in self.occupied:
            arrow = x + (self.layout.tile - 1) * (self.occupied[spot] is Side.PLAYER)
            self.sheet.tint(Region(arrow, y + 1, 1, 1), self.palette.cursor)
        self.sheet.put(0, y, str(spot[1]), self.palette.title)

    def banner(self, y: int, text: Text) -> None:
        self.sheet.line(max(0, (LEFT + self.layout.right - text.cell_len) // 2), y, text)


@lru_cache(4)
def _backdrop(layout: Layout, palette: Palette) -> Sheet:
    sheet = Sheet(layout.width, layout.height)
    span = 10 * layout.tile
    for first in (1, 11, 21):
        side, x = zone_of(first), layout.corner((first, 1))[0]
        hue = HUES[side] if side else "grey"
        for row in range(1, layout.rows + 1):
            y = layout.corner((first, row))[1]
            lane = Region(x, y + 2 - layout.lane, span, layout.lane)
            sheet.tint(lane, palette.wash(hue, (0.09 if side else 0.03) + 0.03 * (row % 2)))
            sheet.put(0, y, str(row), palette.dim)
            sheet.put(x, y, "·".ljust(layout.tile) * 10, palette.faint)
        low, high = str(first), str(first + 9)
        label = f" {side or 'neutral'} ".center(span - len(low + high) - 2, "─")
        sheet.put(x, layout.bottom, f"└{low}{label}{high}┘", palette.ink(hue))
    return sheet
