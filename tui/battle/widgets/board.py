"""The board as a widget, and the containers that put things beside it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from rich.style import Style
from rich.text import Text
from textual import events
from textual.containers import Grid, Vertical
from textual.geometry import Region, Size
from textual.message import Message

from core.battle.engine.events import Spot
from core.battle.model.board import COLUMNS, Side, zone_of
from core.battle.model.catalogue import UnitType
from tui.battle.drawing.layout import MARGIN, Layout, board_width
from tui.battle.drawing.scenery import name_zones
from tui.battle.drawing.stage import Stage
from tui.battle.glyphs import HUES, STAR, Sign
from tui.battle.widgets.part import Part
from tui.kit.sheet import Sheet, wrapped


class BoardRow(Grid):
    """A `BoardColumn`, and beside it whatever takes the rest of the width."""

    DEFAULT_CSS = "BoardRow { grid-size: 2 1; grid-columns: auto 1fr; }"


class BoardColumn(Vertical):
    """The board and what stands above and below it, as wide as the tiles that the window allows."""

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return board_width(viewport.width)


class Board(Part):
    """Tells the screen which tile the mouse is on. Elsewhere, mouse events pass through."""

    class Pointed(Message):
        def __init__(self, spot: Spot, button: int) -> None:
            super().__init__()
            self.spot, self.button = spot, button

    class Pressed(Pointed):
        pass

    class Dragged(Pointed):
        pass

    class Released(Pointed):
        pass

    @property
    def tiles(self) -> Layout:
        raise NotImplementedError

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._report(self.Pressed, event)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button:
            self._report(self.Dragged, event)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self._report(self.Released, event)

    def _report(self, kind: type[Pointed], mouse: events.MouseEvent) -> None:
        if spot := self.tiles.spot_at(mouse.x, mouse.y):
            mouse.stop()
            self.tell_screen(kind(spot, mouse.button))


@dataclass(frozen=True, slots=True)
class Piece:
    unit: UnitType
    side: Side
    at: Spot
    level: int = 1
    ghost: bool = False  # Faded: it stood here, and may not any more.
    note: str = ""  # A cell or two above it.


@dataclass(frozen=True, slots=True)
class Placing:
    """What the board shows before a fight."""

    rows: int
    pieces: Sequence[Piece]
    cursor: Spot | None = None
    held: UnitType | None = None  # Drawn at the cursor.
    lit: Collection[Spot] = ()
    caption: Text | str = ""  # In the sky, as far as there is room.
    sides: tuple[Side, ...] = (Side.PLAYER,)  # Whose zones can be placed in.
    names: tuple[str, str] = ("you", "enemy")  # of the zones


class PlacingBoard(Board):
    def __init__(self, placing: Callable[[], Placing]) -> None:
        super().__init__()
        self._placing = placing

    @property
    def tiles(self) -> Layout:
        return self.layout_of(self._placing())

    def layout_of(self, placing: Placing) -> Layout:
        return Layout.fitting(*self.size, placing.rows, placing=True)

    def paint(self, sheet: Sheet) -> None:
        placing, palette = self._placing(), self.palette
        layout = self.layout_of(placing)
        top = int(layout.sky > 3)
        sky = Region(MARGIN, top, layout.width - MARGIN - 1, layout.sky - top)
        written = top + len(wrapped(placing.caption, sky.width))
        stage = Stage(sheet, layout, palette, self.glyph_set, placing.sides, written)
        name_zones(sheet, layout, palette, placing.names)
        if placing.caption:
            sheet.paragraph(sky, Text.assemble(placing.caption, style=palette.text))
        for piece in placing.pieces:
            stage.unit(piece.unit, piece.side, piece.at, self._tile(stage, placing, piece))
        for spot in placing.lit:
            stage.light(spot, palette.tile("green"))
        if cursor := placing.cursor:
            if placing.held:
                side = zone_of(cursor[0]) or Side.PLAYER
                stage.unit(placing.held, side, cursor, stage.cursor_tile)
            stage.cursor(cursor)
        for piece in placing.pieces:
            note = [Sign(letter, letter, "cyan", "") for letter in piece.note]
            stage.signs(piece.at, piece.side, [STAR] * (piece.level - 1) + note)

    def _tile(self, stage: Stage, placing: Placing, piece: Piece) -> Style | None:
        palette = self.palette
        if piece.at == placing.cursor:
            return stage.cursor_tile
        if piece.at in placing.lit:
            return palette.tile("green") + Style(underline=palette.depth == "none")
        if piece.ghost:
            return palette.ink(HUES[piece.side]) + palette.wash(HUES[piece.side], 0.25)
        return None


def stepped(cursor: Spot, dx: int, dy: int, rows: int) -> Spot:
    """The cursor after an arrow key. It wraps round the edges."""
    col, row = cursor
    return (col + dx - 1) % COLUMNS + 1, (row + dy - 1) % rows + 1
