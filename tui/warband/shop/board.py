"""The camp's board, with what the unit in hand would do and whom the last result points at."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Self

from rich.text import Text
from textual.geometry import Region

from core.battle.model.catalogue import UnitType
from core.warband.army import Tile, across
from core.warband.insight.cause import cause
from core.warband.insight.forecast import forecast, reach
from core.warband.insight.rehearsal import rehearsal
from core.warband.view import SeatView
from tui.battle.drawing.layout import MARGIN
from tui.battle.glyphs import unit_glyph
from tui.battle.widgets.board import Placing, PlacingBoard
from tui.kit.palette import Hue
from tui.kit.sheet import Sheet, wrapped
from tui.warband.insight_wording import BLAMED, MEETS, PRAISED, STOPS, WAITS
from tui.warband.shop.cursor import Cursor

_HUES: dict[str, Hue] = {STOPS: "blue", PRAISED: "green"}


@dataclass(frozen=True, slots=True)
class Marks:
    above: dict[Tile, str] = field(default_factory=dict)
    reach: list[Tile] = field(default_factory=list)
    stop: tuple[Tile, UnitType] | None = None

    @classmethod
    def of_hand(cls, view: SeatView, cursor: Cursor) -> Self:
        if not (landing := cursor.landing(view)):
            return cls()
        found, soldier = forecast(view, *landing), landing[1]
        above = {friend.at: WAITS for friend in found.holds_up}
        if not view.rival_band.soldiers:
            return cls(above, reach(view, *landing))
        if found.foe:
            above[across(found.foe.at)] = MEETS
        stop = found.stop, view.content.units.by_id[soldier.unit]
        return cls(above, reach(view, *landing), stop)

    @classmethod
    def of_result(cls, view: SeatView) -> Self:
        """Of the last rehearsal, or else the last fight. A unit that has moved since has none."""
        if not (fight := rehearsal(view) or view.public.last):
            return cls()
        found, still = cause(view.content, fight), {(s.unit, s.at) for s in view.band.soldiers}
        mine, theirs = (PRAISED, BLAMED) if fight.winner == view.seat else (BLAMED, PRAISED)
        own = {s.at: mine for s in found.points_at(view.seat) if (s.unit, s.at) in still}
        marks = own | {across(s.at): theirs for s in found.points_at(1 - view.seat)}
        named_lane = found.kind == "lane"  # A mark on each of its units would only crowd the stars.
        return cls({at: mark for at, mark in marks.items() if not (named_lane and mark == BLAMED)})


class CampBoard(PlacingBoard):
    def __init__(self, placing: Callable[[], Placing], marks: Callable[[], Marks]) -> None:
        super().__init__(lambda: self._with_fitted_caption(placing()))
        self._marks = marks

    def _with_fitted_caption(self, placing: Placing) -> Placing:
        layout = self.layout_of(placing)
        width, lines = layout.width - MARGIN - 1, layout.sky - (layout.sky > 3)
        self._shown = replace(
            placing, caption=_fitted(Text.assemble(placing.caption), width, lines)
        )
        return self._shown

    def paint(self, sheet: Sheet) -> None:
        super().paint(sheet)
        placing, marks, palette = self._shown, self._marks(), self.palette
        layout = self.layout_of(placing)
        levels = {piece.at: piece.level for piece in placing.pieces}
        taken = {*levels, placing.cursor}
        for tile in set(marks.reach) - taken:
            sheet.put(*layout.corner(tile), "░" * layout.tile, palette.fade("yellow", 0.5))
        if marks.stop and (stop := marks.stop[0]) not in taken:
            x, y = layout.corner(stop)
            picture = unit_glyph(marks.stop[1]).drawn_in(self.glyph_set)
            sheet.put(x + (layout.tile - 2) // 2, y, picture, palette.ink("blue"))
            sheet.tint(Region(x, y, layout.tile, 1), palette.wash("blue", 0.25))
        above = marks.above | ({marks.stop[0]: STOPS} if marks.stop else {})
        for tile, mark in (above | marks.above).items():
            x = layout.corner(tile)[0] + layout.tile - (levels.get(tile, 1) <= layout.tile)
            sheet.put(x, layout.sign_line(tile), mark, palette.bold(_HUES.get(mark, "red")))


def _fitted(caption: Text, width: int, lines: int) -> Text:
    """Without its last clauses, if there is no room for them."""
    while len(wrapped(caption, width)) > lines:
        if (end := max(caption.plain.rfind(". "), caption.plain.rfind("; "))) < 0:
            break
        caption = caption[:end]
        caption.append(".")
    return caption
