"""The debug panel, filled line by line from the top."""

from collections.abc import Callable

from rich.style import Style
from rich.text import Text
from textual.geometry import Region

from core.battle.engine.fighter import READY, Unit
from core.battle.model.board import Side
from core.battle.model.catalogue import UnitType
from tui.battle.glyphs import HUES, MARKS, unit_glyph
from tui.battle.widgets.board import Board
from tui.kit.sheet import wrapped

Button = tuple[str, Callable[[], object]]


class Sidebar:
    def __init__(self, board: Board, title: str = "Debug") -> None:
        self.sheet, self.palette, self._glyph_set = board.sheet, board.palette, board.glyph_set
        frame = board.layout.sidebar
        self.area = self.sheet.box(frame, self.palette.faint, Text(title, self.palette.dim))
        self.y = self.area.y

    @property
    def room(self) -> int:
        return self.area.bottom - self.y

    def line(self, text: Text | str = "") -> None:
        if self.room > 0:
            self.sheet.line(self.area.x, self.y, text, self.area.width)
            self.y += 1

    def paragraph(self, text: Text | str) -> None:
        for line in wrapped(text, self.area.width):
            self.line(line)

    def fact(self, label: str, value: str, style: Style | None = None) -> None:
        if self.room > 0:
            self.sheet.put(self.area.x, self.y, label, self.palette.dim)
            x = max(self.area.x + len(label) + 1, self.area.right - len(value))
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
        if self.room > 1:
            self.sheet.put(
                self.area.x - 2, self.y, f"├{'─' * (self.area.width + 2)}┤", self.palette.faint
            )
            self.sheet.put(self.area.x - 1, self.y, f" {title} ", self.palette.dim)
            self.y += 1

    def name(self, unit: UnitType, side: Side) -> None:
        picture = unit_glyph(unit).drawn_in(self._glyph_set)
        self.line(Text(f"{MARKS[side]}{picture} {unit.name}", self.palette.bold(HUES[side])))

    def inspect(self, unit: Unit, now: int) -> None:
        """Health, current speed, timers and effects."""

        def timer(due: int) -> str:
            return "ready" if due == READY or due <= now else f"in {due - now}"

        self.name(unit.kind.data, unit.army.side)
        self.fact("HP", f"{unit.hp}/{unit.kind.health}")
        self.fact("Speed", f"{unit.speed:.3g}")
        self.fact("Step", timer(unit.step_due))
        if unit.attack_ticks:
            self.fact("Attack", timer(unit.attack_due))
        for name, due in unit.powers_due.items():
            self.fact(name.title(), timer(due) if due else "spent")
        for name, until in (("Stunned", unit.stunned_until), ("Frosted", unit.chilled_until)):
            if until > now:
                self.fact(name, str(until - now), self.palette.ink("cyan"))
        if unit.slowed:
            self.fact("Slowed", "wary", self.palette.ink("cyan"))
        if unit.bonus:
            self.fact("Aura", f"+{unit.bonus:g}", self.palette.good)
        if unit.attack_ticks != unit.kind.attack_ticks:
            self.fact("Period", str(unit.attack_ticks), self.palette.good)
