"""The selection bar, with the bin, and the chosen unit explained below it."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.style import Style
from rich.text import Text
from textual.geometry import Region

from core.battle.model.catalogue import Units, UnitType
from tui.battle.glyphs import BIN, unit_glyph
from tui.battle.widgets.board import Board
from tui.battle.wording import explain, headline

BIN_WIDTH = 8


@dataclass(slots=True)
class Bar:
    """Where its parts were last drawn, for the mouse."""

    slots: dict[str, Region]
    bin: Region


def draw_bar(
    board: Board, units: Units, choices: Sequence[str], chosen: str, hotkeys: Sequence[str]
) -> Bar:
    sheet, palette, panel = board.sheet, board.palette, board.layout.panel
    roomy = panel.width - BIN_WIDTH >= 5 * len(choices)
    slot = 5 if roomy else 3
    fit = (panel.width - BIN_WIDTH - 1) // slot
    first = max(0, min(choices.index(chosen) - fit // 2, len(choices) - fit))
    slots = {}
    for index, name in list(enumerate(choices))[first : first + fit]:
        x = panel.x + 1 + (index - first) * slot
        slots[name] = Region(x, panel.y, slot, 2)
        picture = unit_glyph(units.by_id[name]).drawn_in(board.glyph_set)
        hotkey = hotkeys[index] if index < len(hotkeys) else " "
        sheet.put(x, panel.y, picture, palette.text)
        sheet.put(
            x, panel.y + 1, hotkey[:2].ljust(2), palette.cursor if name == chosen else palette.key
        )
        if name == chosen:
            sheet.put(x - 1, panel.y, "[", palette.title)
            sheet.put(x + 2, panel.y, "]", palette.title)
    trash = Region(panel.right - BIN_WIDTH, panel.y, BIN_WIDTH, 2)
    sheet.put(trash.x, trash.y, f"[{BIN.drawn_in(board.glyph_set)} bin]", palette.dim)
    return Bar(slots, trash)


def explain_unit(board: Board, unit: UnitType, units: Units, style: Style) -> int:
    """Returns the first free line of the panel. With little room, the figures are left out."""
    panel = board.layout.panel
    area = Region(panel.x + 1, panel.y + 2, panel.width - 1, panel.height - 2)
    figures = f" · {headline(unit)}\n" if area.height > 2 else ": "
    text = Text.assemble((unit.name, style), (figures, board.palette.dim), explain(unit, units))
    return board.sheet.paragraph(area.shrink((area.height > 4, 0, 0, 0)), text)
