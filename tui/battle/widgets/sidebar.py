"""The panel beside the board, which its screen fills line by line from the top."""

from collections.abc import Callable

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text
from textual.geometry import Region

from core.battle.model.board import Side
from core.battle.model.catalogue import UnitType
from tui.battle.drawing.stage import side_tile
from tui.battle.glyphs import HUES, unit_glyph
from tui.battle.widgets.part import Part
from tui.kit.palette import Palette
from tui.kit.sheet import Sheet

Button = tuple[str, Callable[[], object]]


class Panel:
    """Lines that do not fit are left out."""

    def __init__(self, sheet: Sheet, palette: Palette, glyph_set: str) -> None:
        self.sheet, self.palette, self.glyph_set = sheet, palette, glyph_set
        margin = 1 + (sheet.width > 20)
        self.area = Region(margin, 0, min(sheet.width - 2 * margin, 40), sheet.height)
        self.y = 0

    @property
    def room(self) -> int:
        return self.area.bottom - self.y

    def line(self, text: Text | str = "") -> None:
        self.sheet.line(self.area.x, self.y, text, self.area.width)
        self.y += 1

    def fact(self, label: str, value: str, style: Style | None = None) -> None:
        after = self.sheet.put(self.area.x, self.y, label, self.palette.dim, self.area.right)
        x = max(after + 1, self.area.right - cell_len(value))
        self.sheet.put(x, self.y, value, style or self.palette.text, self.area.right)
        self.y += 1

    def buttons(self, label: str, *buttons: Button) -> None:
        """After a label they stand at the right end of the line."""
        self.sheet.put(self.area.x, self.y, label, self.palette.text)
        x = self.area.right - sum(len(name) + 2 for name, _ in buttons) if label else self.area.x
        for name, press in buttons:
            self.sheet.button(Region(x, self.y, len(name) + 2, 1), press)
            x = self.sheet.put(x, self.y, f"[{name}]", self.palette.key)
        self.y += 1

    def heading(self, title: str) -> None:
        """A tall panel leaves a line free before it."""
        self.y += self.y > 0 and self.area.height > 24
        if self.room > 1:
            x = self.sheet.put(self.area.x, self.y, f"{title} ", self.palette.dim, self.area.right)
            self.sheet.put(x, self.y, "─" * (self.area.right - x), self.palette.faint)
        self.y += 1

    def picture(self, x: int, unit: UnitType, side: Side | None) -> int:
        """A unit on the current line, on its side's tile if it has one. Returns the x after it."""
        picture = unit_glyph(unit).drawn_in(self.glyph_set)
        tile = side_tile(side, self.palette) if side else self.palette.dim
        return self.sheet.put(x, self.y, picture, tile)

    def name(self, unit: UnitType, side: Side, count: int = 1) -> None:
        x = self.picture(self.area.x, unit, side) + 1
        name = Text(f"{count} " * (count > 1) + unit.name, self.palette.ink(HUES[side]))
        self.sheet.line(x, self.y, name, self.area.right - x)
        self.y += 1


class Sidebar(Part):
    def __init__(self, fill: Callable[[Panel], None]) -> None:
        super().__init__()
        self._fill = fill

    def paint(self, sheet: Sheet) -> None:
        self._fill(Panel(sheet, self.palette, self.glyph_set))
