"""Walls and floors at each level of light. A wall is a solid mass with a darker face."""

from functools import lru_cache
from typing import NamedTuple

from rich.color import Color, blend_rgb
from rich.style import Style

from tui.dungeon.widgets.scene import BRIGHTEST, DARK, DIMMEST, LIT, REMEMBERED
from tui.kit.palette import Hue, Palette

Cell = tuple[str, Style]


class Masonry(NamedTuple):
    """One cell of each. A floor's second cell is blank."""

    floor: Cell
    wall: Cell
    face: Cell
    """A wall with open ground below it."""


@lru_cache(maxsize=32)
def masonry(palette: Palette, in_ascii: bool, torch: Hue | None) -> list[Masonry]:
    """By level of light."""
    shades = [_shade(palette, in_ascii, torch, light) for light in range(BRIGHTEST + 1)]
    shades[DARK] = shades[LIT]._replace(floor=(" ", Style()))
    return shades


def _shade(palette: Palette, in_ascii: bool, torch: Hue | None, light: int) -> Masonry:
    remembered = light == REMEMBERED
    dot = "." if in_ascii else "·"
    if not palette.rich:
        unlit = remembered and palette.depth == "none"
        block = "#" if in_ascii else "░" if unlit else "█"
        wall = block, palette.dim if torch and not remembered else palette.faint
        ink = palette.ink(torch) if torch and light >= LIT else palette.faint
        return Masonry((" " if unlit else dot, ink), wall, wall)
    glow = max(0, light - DIMMEST + 1) / (BRIGHTEST - DIMMEST + 1)
    # Remembered stone is cold and blue, as if by moonlight.
    hue: Hue = "blue" if remembered or not torch else torch
    top = _stone(palette, hue, 0.17 + 0.22 * glow**0.6)
    side = _stone(palette, hue, 0.11 + 0.15 * glow**0.6)
    floor = palette.faint
    if torch and not remembered:
        floor = palette.fade(torch, 0.25 + 0.25 * glow) + palette.wash(torch, 0.01 + 0.11 * glow)
    if in_ascii:
        wall = "#", Style(color=_stone(palette, hue, 0.24 + 0.15 * glow), bgcolor=side)
        return Masonry((dot, floor), wall, wall)
    wall, face = ("█", Style(color=top, bgcolor=top)), ("▀", Style(color=top, bgcolor=side))
    return Masonry((dot, floor), wall, face)


def _stone(palette: Palette, hue: Hue, strength: float) -> Color:
    """Half grey and half the hue."""
    grey, tint = (palette.wash(h, strength).bgcolor or Color.default() for h in ("grey", hue))
    return Color.from_triplet(blend_rgb(grey.get_truecolor(), tint.get_truecolor(), 0.5))
