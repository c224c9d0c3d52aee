"""The base of Battle's widgets."""

from functools import cached_property
from typing import cast

from tui.kit.canvas import Canvas
from tui.kit.palette import Palette
from tui.kit.sheet import Sheet
from tui.kit.view import View


class Part(Canvas):
    """A canvas that paints itself, in the player's colours and glyphs."""

    def __init__(self) -> None:
        super().__init__(self.paint)

    @cached_property
    def page(self) -> View:
        return cast("View", self.screen)

    @property
    def palette(self) -> Palette:
        return self.page.palette

    @property
    def glyph_set(self) -> str:
        return self.page.shell.glyph_set

    def paint(self, sheet: Sheet) -> None:
        raise NotImplementedError
