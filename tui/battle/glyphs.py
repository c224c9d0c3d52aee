"""How units and their shots look."""

from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len

from core.battle.model.board import Side
from core.battle.model.catalogue import UnitType
from tui.battle.wording import letters
from tui.kit.glyphs import Glyph, cells, is_safe
from tui.kit.palette import Hue

BIN = Glyph("🗑️", "\\/", "🚮")
BLAST = Glyph("💥", "**")
SMOKE = Glyph("💨", "xx")
SPARKLE = Glyph("✨", "''")

HUES: dict[Side, Hue] = {Side.PLAYER: "blue", Side.OPPONENT: "red"}
MARKS = {Side.PLAYER: "▸", Side.OPPONENT: "◂"}


class Shot(NamedTuple):
    heads: str  # rising, level and falling, when flying right
    heads_left: str
    trail: str  # high, middle and low in a cell, which makes the curve smooth
    hue: Hue


_ARROW = Shot("↗→↘", "↖←↙", "'·.", "yellow")
_SHOTS = {
    "puddle": Shot("●●●", "●●●", "°°o", "green"),
    "slow": Shot("***", "***", "+++", "cyan"),
    "pierce": Shot("/=\\", "\\=/", "--_", "orange"),
}


def unit_glyph(unit: UnitType) -> Glyph:
    return _glyph(unit.emoji, letters(unit), unit.safe_emoji or "")


def shot_of(unit: UnitType) -> Shot:
    """A shot looks like what it does, so a designer's new unit needs no artwork."""
    return next((_SHOTS[a.type] for a in unit.abilities if a.type in _SHOTS), _ARROW)


@lru_cache(1024)
def _glyph(emoji: str, ascii: str, safe: str) -> Glyph:
    """Whatever a file holds, the picture is exactly two cells wide."""
    if cell_len(emoji) == 1:
        emoji += " "
    if sum(width for _, width in cells(emoji)) != 2:
        emoji = ascii
    return Glyph(emoji, ascii, safe if is_safe(safe) else "")
