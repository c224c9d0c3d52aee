"""Drawing units on the board. Every mark has one meaning and one place.

A unit's side is the colour of its tile, its health is the bar below, and all else goes above.
"""

from collections.abc import Sequence
from functools import lru_cache

from rich.style import Style
from textual.geometry import Region

from core.battle.engine.events import Spot
from core.battle.model.board import COLUMNS, Side
from core.battle.model.catalogue import UnitType
from tui.battle.drawing.layout import Layout
from tui.battle.drawing.scenery import scenery
from tui.battle.glyphs import HUES, MARKS, Sign, unit_glyph
from tui.kit.palette import Palette
from tui.kit.sheet import Sheet
from tui.screens.lettering import HEIGHT, large

NEARLY_DEAD = 0.3  # of full health

Words = Sequence[tuple[str, Style]]


class Stage:
    """One frame of the board. Draw the units first: nothing that comes later covers them."""

    def __init__(
        self,
        sheet: Sheet,
        layout: Layout,
        palette: Palette,
        glyph_set: str,
        zones: tuple[Side, ...] = (),
        written: int = 0,
    ) -> None:
        self.sheet, self.layout, self.palette, self.glyph_set = sheet, layout, palette, glyph_set
        self.ascii = glyph_set == "ascii"
        self.occupied: set[Spot] = set()
        self._taken: set[tuple[int, int]] = set()  # cells
        sheet.paste(scenery(layout, palette, self.ascii, zones, written))

    def is_free(self, x: int, y: int) -> bool:
        return (x, y) not in self._taken

    def put(self, x: int, y: int, text: str, style: Style) -> None:
        """Draw, and keep later marks off these cells."""
        after = self.sheet.put(x, y, text, style)
        self._taken.update([(cell, y) for cell in range(x, after)])

    def unit(self, unit: UnitType, side: Side, spot: Spot, tile: Style | None = None) -> None:
        """`tile` takes the place of the side's colour, for a flash or the cursor."""
        layout, (x, y) = self.layout, self.layout.corner(spot)
        tile = tile or side_tile(side, self.palette)
        picture = unit_glyph(unit).drawn_in(self.glyph_set)
        self.occupied.add(spot)
        if layout.tile < 4 or self.ascii or not tile.bgcolor:
            facing = MARKS[side] * (layout.tile > 2)
            face = picture + facing if side is Side.PLAYER else facing + picture
            gap = " " * (layout.tile - 2 - len(facing))
            self.put(x, y, face + gap if side is Side.OPPONENT else gap + face, tile)
            return
        # Half blocks make a larger tile, with a gap to its neighbours.
        edge, inner = _edge(tile), layout.tile - 2
        self.put(x, y, f"▐{' ' * inner}▌", edge)
        self.sheet.put(x + 1, y, " " * inner, tile)
        self.sheet.put(x + inner // 2, y, picture, tile)
        if layout.padded:
            self.put(x, y - 1, f"▗{'▄' * inner}▖", edge)
            if layout.lane > 4 or layout.placing:
                self.put(x, y + 1, f"▝{'▀' * inner}▘", edge)

    def health(self, side: Side, spot: Spot, share: float) -> None:
        x, y = self.layout.corner(spot)[0], self.layout.health_line(spot)
        for text, style in health_bar(side, share, self.layout.tile, self.palette, self.ascii):
            self.put(x, y, text, style)
            x += len(text)

    def signs(self, spot: Spot, side: Side, signs: Sequence[Sign]) -> None:
        """Where low lanes leave no room above a unit, all but the quiet signs go behind it."""
        layout, (x, y) = self.layout, self.layout.corner(spot)
        line = layout.sign_line(spot)
        room = [cell for cell in range(x, x + layout.tile) if self.is_free(cell, line)]
        under_a_health_bar = not layout.placing and (spot[0], spot[1] - 1) in self.occupied
        if layout.lane == 1 or (layout.lane == 2 and under_a_health_bar):
            behind = (
                (x - 1, x - 2) if side is Side.PLAYER else (x + layout.tile, x + layout.tile + 1)
            )
            line, room = y, [cell for cell in behind if self.is_free(cell, y)]
            signs = [sign for sign in signs if not sign.quiet]
        spare = max(0, len(room) - len(signs))
        for cell, sign in zip(room[spare // 2 :], signs, strict=False):
            self.put(cell, line, sign.drawn_in(self.glyph_set), self._ink(sign))

    def number(self, spot: Spot, side: Side, text: str, ink: Style) -> None:
        """Above a unit, and only with a gap to every other mark: '-5' and '12' is not '-512'."""
        layout, x = self.layout, self.layout.corner(spot)[0]
        y, middle = layout.sign_line(spot), x + (layout.tile - len(text)) // 2
        for left in (middle, middle - side.ahead, middle + side.ahead):
            if all(self.is_free(cell, y) for cell in range(left - 1, left + len(text) + 1)):
                self.put(left, y, text, ink)
                return

    def pointer(self, spot: Spot, side: Side) -> None:
        """At a tile that this side's shot is about to hit: from above, or else from beside it."""
        tile, (x, y) = self.layout.tile, self.layout.corner(spot)
        down = "\\/" if self.ascii else "▼" if tile % 2 else "◥◤"
        ink = self.palette.bold(HUES[side])
        if spot not in self.occupied:  # A pointer here would seem to mean the unit below.
            self.on_ground(spot, "()", ink)
            return
        places = (
            (x + (tile - len(down)) // 2, self.layout.sign_line(spot), down),
            (x - 1, y, "}" if self.ascii else "►"),
            (x + tile, y, "{" if self.ascii else "◄"),
        )
        for left, line, text in places:
            if self.is_free(left, line) and self.is_free(left + len(text) - 1, line):
                self.put(left, line, text, ink)
                return

    def _ink(self, sign: Sign) -> Style:
        return self.palette.fade(sign.hue, 0.55) if sign.quiet else self.palette.bold(sign.hue)

    def on_ground(self, spot: Spot, picture: str, style: Style) -> None:
        """Two cells' worth on a tile, unless a unit stands there."""
        if spot not in self.occupied and spot[1] <= self.layout.rows and 1 <= spot[0] <= COLUMNS:
            x, y = self.layout.corner(spot)
            self.put(x + (self.layout.tile - 2) // 2, y, picture, style)

    def light(self, spot: Spot, style: Style) -> None:
        """Colour the ground of an empty tile."""
        if spot not in self.occupied and spot[1] <= self.layout.rows:
            self.sheet.tint(Region(*self.layout.corner(spot), self.layout.tile, 1), style)

    def cursor(self, spot: Spot) -> None:
        """Brackets on an empty tile, or round a unit, which is drawn with `cursor_tile`."""
        x, y = self.layout.corner(spot)
        self.sheet.point(x, y)
        if spot not in self.occupied:
            self.put(x, y, f"[{' ' * (self.layout.tile - 2)}]", self.cursor_tile)
        elif self.is_free(x - 1, y) and self.is_free(x + self.layout.tile, y):
            self.put(x - 1, y, "[", self.palette.title)
            self.put(x + self.layout.tile, y, "]", self.palette.title)
        self.sheet.put(0, y, str(spot[1]), self.palette.title)

    @property
    def cursor_tile(self) -> Style:
        if self.palette.depth == "none":
            return Style(bold=True, underline=True)
        return self.palette.tile("yellow")

    def banner(self, word: str, style: Style) -> None:
        """A word in large letters in the sky."""
        lines = large(word, self.glyph_set)
        left, top = (self.layout.width - len(lines[0])) // 2, max(0, self.layout.sky - HEIGHT) // 3
        for y, line in enumerate(lines, top):
            for x, letter in enumerate(line, left):
                if self.is_free(x, y):
                    self.sheet.put(x, y, letter, style)


def side_tile(side: Side, palette: Palette) -> Style:
    """Without colour, the opponent's tiles are the solid ones."""
    if palette.depth == "none":
        return Style(bold=True, reverse=side is Side.OPPONENT)
    return palette.tile(HUES[side])


def health_bar(side: Side, share: float, width: int, palette: Palette, ascii: bool) -> Words:
    """A thin bar that ends in '!' near death. Without colour it is made of the side's arrows."""
    # Half a cell stays free, to part it from the next. A wide tile is inset at both ends.
    inset = width > 3
    filled = max(1, round(share * (2 * width - 1 - inset)))
    return _bar(side, filled + inset, share <= NEARLY_DEAD, width, palette, ascii)


@lru_cache(512)
def _bar(side: Side, halves: int, low: bool, width: int, palette: Palette, ascii: bool) -> Words:
    if palette.depth == "none":
        bar, track = MARKS[side] * ((halves + 1) // 2), "-" * width
    elif ascii:
        bar, track = "=" * ((halves + 1) // 2) if halves > 1 else "-", " " * width
    else:
        bar, track = "━" * (halves // 2) + "╸" * (halves % 2), "─" * (width - 1) + "╴"
        bar = "╺" + bar[1:] if width > 3 else bar
    rest = (
        ("!".ljust(width - len(bar)), palette.bold("red"))
        if low
        else (track[len(bar) :], palette.faint)
    )
    return [(bar, palette.ink(HUES[side])), rest]


@lru_cache(32)
def _edge(tile: Style) -> Style:
    return Style(color=tile.bgcolor)
