"""Walls and floors at each level of light. A wall is a solid mass with a darker face."""

from functools import lru_cache
from typing import NamedTuple

from rich.color import Color, blend_rgb
from rich.style import Style

from tui.dungeon.widgets.scene import BRIGHTEST, DARK, DIMMEST, LIT, REMEMBERED
from tui.kit.palette import Hue, Palette

Cell = tuple[str, Style]
Cells = tuple[str, list[Style]]
"""One line of a tile, with a style for each letter."""


class Masonry(NamedTuple):
    floor: Cells
    blank: Cells
    """A floor's second line, when tiles have two."""
    wall: Cells
    face: Cells
    """A wall with open ground below it."""


@lru_cache(maxsize=32)
def masonry(palette: Palette, in_ascii: bool, torch: Hue | None, zoom: int) -> list[Masonry]:
    """By level of light."""
    width, shades = 2 * zoom, []
    for light in range(BRIGHTEST + 1):
        (dot, ink), (block, stone), edge = _shade(palette, in_ascii, torch, light or LIT)
        floor, ink = ("", Style()) if light == DARK else (" " * (zoom - 1) + dot, ink)
        lines = (
            (floor.ljust(width), ink),
            (" " * width, ink),
            (block * width, stone),
            (edge * width, stone),
        )
        shades.append(Masonry(*((text, [style] * width) for text, style in lines)))
    return shades


def _shade(
    palette: Palette, in_ascii: bool, torch: Hue | None, light: int
) -> tuple[Cell, Cell, str]:
    """The floor, the wall, and the letter of the wall's face."""
    remembered = light == REMEMBERED
    dot = "." if in_ascii else "·"
    if not palette.rich:
        unlit = remembered and palette.depth == "none"
        block = "#" if in_ascii else "░" if unlit else "█"
        wall = block, palette.dim if torch and not remembered else palette.faint
        ink = palette.ink(torch) if torch and light >= LIT else palette.faint
        return (" " if unlit else dot, ink), wall, block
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
        return (dot, floor), wall, "#"
    return (dot, floor), ("█", Style(color=top, bgcolor=side)), "▀"


def _stone(palette: Palette, hue: Hue, strength: float) -> Color:
    """Half grey and half the hue."""
    grey, tint = (palette.wash(h, strength).bgcolor or Color.default() for h in ("grey", hue))
    return Color.from_triplet(blend_rgb(grey.get_truecolor(), tint.get_truecolor(), 0.5))
