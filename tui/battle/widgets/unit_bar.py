"""Below the board while placing: the units to choose from, the bin, and one unit explained."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Region, Size
from textual.message import Message

from core.battle.model.catalogue import Units, UnitType
from tui.battle.glyphs import BIN, unit_glyph
from tui.battle.widgets.part import Part
from tui.battle.wording import explain, headline
from tui.kit.sheet import Sheet, window

LONGEST_NAME = 16
NARROW_SLOT = 4


class BarSlot(NamedTuple):
    unit: UnitType
    key: str  # as shown; empty if it has none
    chosen: bool
    affordable: bool


class UnitBar(Part):
    """With names where there is room. Else pictures and prices, sliding to the chosen unit."""

    DEFAULT_CSS = "UnitBar { height: auto; }"

    def __init__(
        self, offers: Callable[[], Sequence[BarSlot]], grab: Callable[[str], object]
    ) -> None:
        super().__init__()
        self._offers, self._grab = offers, grab

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 2 if viewport.height < 30 else 4

    def paint(self, sheet: Sheet) -> None:
        offers = self._offers()
        slot = min(max(cell_len(offer.unit.name) for offer in offers), LONGEST_NAME) + 10
        across = max(1, (sheet.width - 1) // slot)
        if len(offers) <= across * sheet.height:
            top = int(len(offers) <= across * (sheet.height - 1))
            for index, offer in enumerate(offers):
                line, place = divmod(index, across)
                self._named(sheet, Region(1 + place * slot, top + line, slot - 1, 1), offer)
            return
        chosen = next(index for index, offer in enumerate(offers) if offer.chosen)
        slot = max(NARROW_SLOT, min((sheet.width - 3) // len(offers), 6))
        shown, y = window(range(len(offers)), chosen, (sheet.width - 3) // slot), sheet.height // 4
        for place, index in enumerate(shown):
            self._narrow(sheet, Region(2 + place * slot, y, slot, 2), offers[index])
        if shown.start:
            sheet.put(0, y, "‹", self.palette.key)
        if shown.stop < len(offers):
            sheet.put(2 + len(shown) * slot, y, "›", self.palette.key)

    def _named(self, sheet: Sheet, area: Region, offer: BarSlot) -> None:
        x = self._head(sheet, area, offer)
        price = str(offer.unit.price)
        ink = self.palette.text if offer.affordable else self.palette.dim
        name = Text(offer.unit.name, self.palette.cursor if offer.chosen else ink)
        x = sheet.line(x + 1, area.y, name, area.right - x - len(price) - 2)
        sheet.put(x + 1, area.y, price, self._price_ink(offer))

    def _narrow(self, sheet: Sheet, area: Region, offer: BarSlot) -> None:
        self._head(sheet, area, offer)
        ink = self.palette.cursor if offer.chosen else self._price_ink(offer)
        sheet.put(area.x, area.y + 1, str(offer.unit.price).rjust(3), ink, area.right)

    def _head(self, sheet: Sheet, area: Region, offer: BarSlot) -> int:
        """The key and the picture. Returns the x after them."""
        sheet.button(area, partial(self._grab, offer.unit.id))
        sheet.put(area.x, area.y, offer.key if len(offer.key) == 1 else " ", self.palette.key)
        ink = self.palette.title if offer.chosen else self.palette.text
        return sheet.put(area.x + 1, area.y, unit_glyph(offer.unit).drawn_in(self.glyph_set), ink)

    def _price_ink(self, offer: BarSlot) -> Style:
        return self.palette.ink("yellow") if offer.affordable else self.palette.dim


class Bin(Part):
    DEFAULT_CSS = "Bin { width: 10; height: 2; }"

    class Dropped(Message):
        """The mouse was let go over the bin."""

    def __init__(self, inviting: Callable[[], bool]) -> None:
        super().__init__()
        self._inviting = inviting

    def paint(self, sheet: Sheet) -> None:
        ink = self.palette.cursor if self._inviting() else self.palette.dim
        sheet.put(1, 0, f"[{BIN.drawn_in(self.glyph_set)} bin]", ink)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        event.stop()
        self.tell_screen(self.Dropped())


class Explanation(Part):
    """A unit's figures and habits."""

    DEFAULT_CSS = "Explanation { height: auto; padding: 0 1; }"

    def __init__(self, subject: Callable[[], tuple[UnitType, Units, Style]]) -> None:
        super().__init__()
        self._subject = subject

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 2 if viewport.height < 30 else 3

    def paint(self, sheet: Sheet) -> None:
        unit, units, style = self._subject()
        figures = f" · {headline(unit)} · ", self.palette.dim
        text = Text.assemble((unit.name, style), figures, explain(unit, units))
        top = sheet.height - 2
        sheet.paragraph(Region(0, top, sheet.width, 2), text)
