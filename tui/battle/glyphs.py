"""How units and their shots look."""

from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len

from core.battle.engine.statuses import Shown
from core.battle.model.board import Side
from core.battle.model.catalogue import UnitType
from tui.battle.wording import letters
from tui.kit.glyphs import Glyph, cells, is_safe
from tui.kit.palette import Hue

BIN = Glyph("🗑️", "\\/", "🚮")
BLAST = Glyph("💥", "##")
SPARKLE = Glyph("✨", "::")

HUES: dict[Side, Hue] = {Side.PLAYER: "blue", Side.OPPONENT: "orange"}
MARKS = {Side.PLAYER: "▸", Side.OPPONENT: "◂"}


class Sign(NamedTuple):
    """One cell above a unit. Each has one meaning, in ASCII too."""

    fancy: str
    ascii: str
    hue: Hue
    meaning: str
    quiet: bool = False  # Many units have it at once, so it is faint.

    def drawn_in(self, glyph_set: str) -> str:
        return self.ascii if glyph_set == "ascii" else self.fancy


# By the name of the status, the most pressing first. All boosts share the last two.
SIGNS = {
    "stun": Sign("z", "z", "yellow", "stunned"),
    "slow": Sign("*", "*", "cyan", "slowed"),
    "poison": Sign("¡", "p", "green", "poisoned"),
    "acid": Sign("≈", "~", "green", "in acid"),
    "shield": Sign("◊", "]", "cyan", "shielded"),
    "revived": Sign("†", "r", "yellow", "risen again"),
    "summoned": Sign("✦", "&", "purple", "summoned"),
    "weakened": Sign("⇊", "w", "purple", "weakened"),
    "boosted": Sign("⇈", "^", "green", "boosted", quiet=True),
}
PUSH = Sign("»", ">", "purple", "pushed, pulled")
STAR = Sign("★", "$", "yellow", "a veteran")


class ShotLook(NamedTuple):
    """A shot's head."""

    compass: str  # flying east, south-east, south and so on round
    ascii: str


_ARROW = ShotLook("→↘↓↙←↖↑↗", "o")
_SHOTS = {
    "puddle": ShotLook("●" * 8, "O"),
    "slow": ShotLook("◆" * 8, "%"),
    "pierce": ShotLook("⇒⇘⇓⇙⇐⇖⇑⇗", "@"),
}


def unit_glyph(unit: UnitType) -> Glyph:
    return _glyph(unit.emoji, letters(unit), unit.safe_emoji or "")


def sign_of(status: Shown) -> Sign:
    return SIGNS.get(status.name) or SIGNS["boosted" if status.amount > 0 else "weakened"]


def shot_of(unit: UnitType) -> ShotLook:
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
