"""Placing units by keys or mouse. The sandbox and the campaign both build on this."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial

from rich.style import Style
from rich.text import Text
from textual.containers import Horizontal
from textual.widget import Widget

from core.battle.engine.events import Spot
from core.battle.model.board import COLUMNS, Side, zone_of
from core.battle.model.catalogue import Units, UnitType
from core.battle.model.lineup import Lineup
from core.battle.model.scenario import Placement
from core.errors import Refused
from tui.battle.glyphs import HUES, unit_glyph
from tui.battle.widgets.board import (
    Board,
    BoardColumn,
    BoardRow,
    Piece,
    Placing,
    PlacingBoard,
    stepped,
)
from tui.battle.widgets.sidebar import Panel, Sidebar
from tui.battle.widgets.unit_bar import BarSlot, Bin, Explanation, UnitBar
from tui.battle.wording import explain, headline
from tui.kit import keys
from tui.kit.dialogs import Choice
from tui.kit.game_page import GamePage
from tui.kit.rows import Row, cycled


@dataclass(frozen=True, slots=True)
class Hand:
    """A unit on its way from the bar or from a tile. The line-up changes only when it lands."""

    unit: str
    start: Spot | None = None
    dragged: bool = False


class SetupPage(GamePage):
    DEFAULT_CSS = "SetupPage > #bar { height: auto; }"
    BINDINGS = [
        keys.CHOOSE.does("place", "Place the chosen unit", "place"),
        keys.GO.does("start", "Start the battle", "start"),
        keys.BROWSE.does("list_units", "Choose from a list of all units", hint="units"),
        keys.PREVIOUS.does("browse(-1)", "Choose another unit"),
        keys.NEXT.does("browse(1)", "Choose another unit"),
        keys.SWITCH.does("other_side", "Jump to the other side", "side"),
        keys.MOVE.does("carry", "Pick a unit up, or put it down", hint="move"),
        keys.REMOVE.does("remove", "Put the unit in the bin", "remove"),
        keys.UNDO.does("undo", hint="undo"),
        keys.CLEAR.does("clear", "Clear the board"),
        *keys.arrows("cursor", "Move the cursor"),
        *(key.does(f"pick({n})", "Choose a unit") for n, key in enumerate(keys.SLOTS)),
    ]

    def __init__(self, lineup: Lineup) -> None:
        super().__init__()
        self.lineup = lineup
        self.hand: Hand | None = None
        self._cursor: Spot = (10, 1)
        self._chosen, self._chosen_at = lineup.choices[0], self._cursor

    @property
    def cursor(self) -> Spot:
        """On the board, even if its row has been removed."""
        return self._cursor[0], min(self._cursor[1], self.lineup.scenario.rows)

    @property
    def chosen(self) -> str:
        """On the bar, even if its unit has been edited out of the file."""
        return self._chosen if self._chosen in self.lineup.choices else self.lineup.choices[0]

    def packs(self) -> tuple[str, ...]:
        return self.lineup.units.packs

    def changed(self) -> None:
        """The player has changed the line-up."""
        self.hand = None

    def action_start(self) -> None:
        raise NotImplementedError

    def fill_sidebar(self, panel: Panel) -> None:
        raise NotImplementedError

    def caption(self) -> Text | str:
        """Words for the sky above the board."""
        return ""

    def body(self) -> Iterable[Widget]:
        yield BoardRow(BoardColumn(PlacingBoard(self._placing)), Sidebar(self.fill_sidebar))
        bin = Bin(lambda: bool(self.hand and self.hand.start))
        yield Horizontal(UnitBar(self._offers, self._grab), bin, id="bar")
        yield Explanation(self._explained)

    def _placing(self) -> Placing:
        scenario, units, hand = self.lineup.scenario, self.lineup.units.by_id, self.hand
        pieces = [
            Piece(
                units[placed.unit],
                side,
                placed.at,
                _level(placed),
                ghost=bool(hand and hand.start == placed.at),
            )
            for side in Side
            for placed in scenario.army(side)
        ]
        held = units.get(hand.unit) if hand else None
        placing = Placing(scenario.rows, pieces, self.cursor, held, caption=self.caption())
        if self.lineup.terms:
            return placing
        return replace(placing, sides=tuple(Side), names=("player", "opponent"))

    def _offers(self) -> list[BarSlot]:
        """A unit's key is its place in the units file, so that it is the same in every mode."""
        lineup = self.lineup
        hotkeys = dict(zip(lineup.units.placeable, map(self.key_name, keys.SLOTS), strict=False))
        return [
            BarSlot(
                lineup.units.by_id[name],
                hotkeys.get(name, ""),
                name == self.chosen,
                lineup.affords(name),
            )
            for name in lineup.choices
        ]

    def _explained(self) -> tuple[UnitType, Units, Style]:
        """The unit that the cursor was last moved onto, or else the chosen one."""
        units, placed = self.lineup.units, self.lineup.scenario.at(self.cursor)
        if placed and self.cursor != self._chosen_at:
            hue = HUES[zone_of(placed.col) or Side.PLAYER]
            return units.by_id[placed.unit], units, self.palette.bold(hue)
        return units.by_id[self.chosen], units, self.palette.title

    def choose(self, unit: str) -> None:
        self._chosen, self._chosen_at = unit, self.cursor

    def action_cursor(self, dx: int, dy: int) -> None:
        self._cursor = stepped(self.cursor, dx, dy, self.lineup.scenario.rows)

    def action_pick(self, index: int) -> None:
        for name in self.lineup.units.placeable[index : index + 1]:
            if name not in self.lineup.choices:
                raise Refused(f"The {self.lineup.units.by_id[name].name} is not unlocked yet.")
            self.choose(name)

    def action_browse(self, step: int) -> None:
        self.choose(cycled(self.lineup.choices, self.chosen, step))

    def action_list_units(self) -> None:
        rows = [
            Row(
                f"{key or ' '} {self.glyph(unit_glyph(unit))} {unit.name}",
                partial(self.choose, unit.id),
                headline(unit),
                about=explain(unit, self.lineup.units)[:200],
            )
            for unit, key, _, _ in self._offers()
        ]
        box = Choice("Units", "", rows, width=72)
        box.list.index = self.lineup.choices.index(self.chosen)
        self.app.push_screen(box)

    def action_other_side(self) -> None:
        self._cursor = COLUMNS + 1 - self.cursor[0], self.cursor[1]

    def action_place(self) -> None:
        self._drop(self.hand or Hand(self.chosen), self.cursor)

    def action_carry(self) -> None:
        if self.hand:
            self._drop(self.hand, self.cursor)
        else:
            self.hand = Hand(self.lineup.take(self.cursor).unit, self.cursor)
            self.tell(f"Move it, and put it down with {self.key_name(keys.CHOOSE)}.")

    def action_remove(self) -> None:
        self._bin(self.hand.start if self.hand and self.hand.start else self.cursor)

    def action_undo(self) -> None:
        self.lineup.undo()
        self.changed()

    def action_clear(self) -> None:
        self.lineup.clear()
        self.tell(f"Cleared. {self.key_name(keys.UNDO)} brings it back.")
        self.changed()

    def action_back(self) -> None:
        if self.hand:
            self.hand = None
        else:
            self.close()

    def _drop(self, hand: Hand, spot: Spot) -> None:
        if hand.start:
            self.lineup.move(hand.start, spot)
        else:
            self.lineup.place(hand.unit, spot)
        self.changed()

    def _bin(self, spot: Spot) -> None:
        gone = self.lineup.remove(spot)
        self.tell(f"The {self.lineup.units.by_id[gone.unit].name} is in the bin.")
        self.changed()

    def _grab(self, unit: str) -> None:
        self.choose(unit)
        self.hand = Hand(unit, dragged=True)

    def _let_go(self) -> Hand | None:
        """What the mouse was dragging."""
        if not (self.hand and self.hand.dragged):
            return None
        hand, self.hand = self.hand, None
        return hand

    def on_board_pressed(self, message: Board.Pressed) -> None:
        self.notice, self._cursor = Text(), message.spot
        with self.acting():
            if message.button != 1:
                self._bin(self.cursor)
            elif self.lineup.scenario.at(self.cursor):
                self.hand = Hand(self.lineup.take(self.cursor).unit, self.cursor, dragged=True)
            else:
                self.action_place()

    def on_board_dragged(self, message: Board.Dragged) -> None:
        if self.hand and self.hand.dragged:
            with self.acting():
                self._cursor = message.spot

    def on_board_released(self, message: Board.Released) -> None:
        with self.acting():
            if (hand := self._let_go()) and hand.start != message.spot:
                self._cursor = message.spot
                self._drop(hand, message.spot)

    def on_bin_dropped(self) -> None:
        with self.acting():
            if (hand := self._let_go()) and hand.start:
                self._bin(hand.start)

    def on_mouse_up(self) -> None:
        with self.acting():
            if (hand := self._let_go()) and hand.start:
                raise Refused("Drop units on a tile of either zone, or in the bin.")


def _level(placed: Placement) -> int:
    return placed.upgrade.level if placed.upgrade else 1
