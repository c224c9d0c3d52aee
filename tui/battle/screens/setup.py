"""Placing units by keys or mouse. The sandbox and the campaign both build on this."""

from dataclasses import dataclass

from rich.text import Text
from textual import events
from textual.geometry import Region

from core.battle.engine.events import Spot
from core.battle.engine.replay import Replay
from core.battle.model.board import COLUMNS, Side, zone_of
from core.battle.model.lineup import Lineup
from core.battle.modes.saves import Saved
from core.errors import Refused
from tui.battle import keys as battle_keys
from tui.battle.glyphs import HUES, unit_glyph
from tui.battle.screens.arena import Arena, body_cell
from tui.battle.screens.fight import FightPage
from tui.battle.widgets.board import Board
from tui.battle.widgets.sidebar import Sidebar
from tui.battle.widgets.unit_bar import Bar, draw_bar, explain_unit
from tui.kit import keys
from tui.kit.rows import cycled
from tui.kit.sheet import Sheet


@dataclass(frozen=True, slots=True)
class Hand:
    """A unit on its way from the bar or from a tile. The line-up changes only when it lands."""

    unit: str
    start: Spot | None = None


class SetupPage(Arena):
    BINDINGS = [
        keys.CHOOSE.does("place", "Place the chosen unit", "place"),
        keys.GO.does("start", "Start the battle", "start"),
        keys.PREVIOUS.does("browse(-1)", "Choose another unit", "unit"),
        keys.NEXT.does("browse(1)", "Choose another unit", "unit"),
        keys.SWITCH.does("other_side", "Jump to the other side", "side"),
        battle_keys.MOVE.does("carry", hint="move"),
        keys.REMOVE.does("remove", "Put the unit in the bin", "remove"),
        keys.UNDO.does("undo", hint="undo"),
        battle_keys.CLEAR.does("clear"),
        *keys.arrows("cursor", "Move the cursor"),
        *(key.does(f"pick({n})", "Choose a unit") for n, key in enumerate(battle_keys.UNITS)),
    ]

    def __init__(self, lineup: Lineup, seed: int) -> None:
        super().__init__()
        self.lineup, self.seed = lineup, seed
        self.chosen = lineup.choices[0]
        self._chosen_at = self.cursor
        self.hand: Hand | None = None
        self.fight_tick: int | None = None  # while a fight is under way
        self._bar = Bar({}, Region())
        self._pointer: tuple[int, int] | None = None  # while the mouse drags

    @property
    def board_rows(self) -> int:
        return self.lineup.scenario.rows

    def saved(self) -> Saved:
        lineup = self.lineup
        return Saved(
            scenario=lineup.scenario,
            units=lineup.units,
            seed=self.seed,
            tick=self.fight_tick,
            bench=lineup.bench,
        )

    def changed(self) -> None:
        """The line-up is different now."""
        self.hand = None
        self.autosave()

    def finished(self, replay: Replay) -> None:
        """The player has acknowledged a fight's result."""
        raise NotImplementedError

    def fill_sidebar(self, sidebar: Sidebar) -> None:
        raise NotImplementedError

    def advice(self) -> Text | str:
        """Words for the empty sky above the board."""
        return ""

    def paint(self, sheet: Sheet) -> None:
        board, lineup = self.board_on(sheet), self.lineup
        units, layout = lineup.units, board.layout
        self.chosen = self.chosen if self.chosen in lineup.choices else lineup.choices[0]
        sky = Region(2, 1 if layout.top > 3 else 0, layout.right - 2, min(layout.top, 6))
        sheet.paragraph(sky, Text.assemble(self.advice(), style=self.palette.dim))
        for side in Side:
            for placed in lineup.scenario.army(side):
                unit = units.by_id[placed.unit]
                if self.hand and self.hand.start == placed.at:
                    board.mark(placed.at, "()", self.palette.dim)
                else:
                    board.unit(unit, side, placed.at, unit.stats.health)
        board.cursor(self.cursor)
        hotkeys = [self.key_name(key) for key in battle_keys.UNITS]
        self._bar = draw_bar(board, units, lineup.choices, self.chosen, hotkeys)
        self._explain(board)
        sidebar = Sidebar(board, "Campaign" if lineup.terms else "Debug")
        self.fill_sidebar(sidebar)
        self._inspect(sidebar)
        self._draw_hand(board)

    def _explain(self, board: Board) -> None:
        """The unit that the cursor was last moved onto, or else the chosen one."""
        units, placed = self.lineup.units, self.lineup.scenario.at(self.cursor)
        if placed and self.cursor != self._chosen_at:
            hue = HUES[zone_of(placed.col) or Side.PLAYER]
            explain_unit(board, units.by_id[placed.unit], units, self.palette.bold(hue))
        else:
            explain_unit(board, units.by_id[self.chosen], units, self.palette.title)

    def _inspect(self, sidebar: Sidebar) -> None:
        placed, side = self.lineup.scenario.at(self.cursor), zone_of(self.cursor[0])
        sidebar.heading("Tile {},{}".format(*self.cursor) if placed else "Chosen")
        unit = self.lineup.units.by_id[placed.unit if placed else self.chosen]
        sidebar.name(unit, side or Side.PLAYER)
        sidebar.fact("HP", str(unit.stats.health))
        sidebar.fact("Speed", f"{unit.stats.pace[0]:.3g}")
        sidebar.fact("Gold", str(unit.price))

    def _draw_hand(self, board: Board) -> None:
        if self.hand:
            picture = self.glyph(unit_glyph(self.lineup.units.by_id[self.hand.unit]))
            x, y = self._pointer or board.layout.corner(self.cursor)
            ink = self.palette.bold(HUES[zone_of(self.cursor[0]) or Side.PLAYER])
            board.sheet.put(x, y, picture, ink + self.palette.wash("yellow", 0.45))

    def choose(self, unit: str) -> None:
        self.chosen, self._chosen_at = unit, self.cursor

    def action_pick(self, index: int) -> None:
        if index < len(self.lineup.choices):
            self.choose(self.lineup.choices[index])

    def action_browse(self, step: int) -> None:
        self.choose(cycled(self.lineup.choices, self.chosen, step))

    def action_other_side(self) -> None:
        self.cursor = COLUMNS + 1 - self.cursor[0], self.cursor[1]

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

    def action_start(self) -> None:
        self.hand = None
        self.begin_fight()

    def begin_fight(self, tick: int | None = None, first: bool = False) -> None:
        """From the start, or paused at `tick`. If it is the `first` screen, leaving it quits."""
        replay = Replay(self.lineup.scenario, self.lineup.units, self.seed)
        self.fight_reached(tick or 0)
        self.app.push_screen(FightPage(replay, self, tick, first))

    def fight_reached(self, tick: int | None) -> None:
        self.fight_tick = tick
        self.autosave()

    def fight_left(self, replay: Replay) -> None:
        """The player went back before acknowledging the result."""
        self.fight_reached(None)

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

    def on_mouse_down(self, mouse: events.MouseDown) -> None:
        cell, spot = body_cell(mouse), self.spot_under(mouse)
        from_bar = next(
            (name for name, slot in self._bar.slots.items() if slot.contains(*cell)), None
        )
        if not (from_bar or spot):
            return
        self.notice = Text()
        with self.acting():
            self.cursor = spot or self.cursor
            if from_bar:
                self.choose(from_bar)
                self.hand = Hand(from_bar)
            elif mouse.button != 1:
                self._bin(self.cursor)
            elif self.lineup.scenario.at(self.cursor):
                self.hand = Hand(self.lineup.take(self.cursor).unit, self.cursor)
            else:
                self.action_place()
            self._pointer = cell if self.hand else None

    def on_mouse_move(self, mouse: events.MouseMove) -> None:
        if self._pointer:
            with self.acting():
                self._pointer = body_cell(mouse)
                self.cursor = self.spot_under(mouse) or self.cursor

    def on_mouse_up(self, mouse: events.MouseUp) -> None:
        hand, dragged, cell = self.hand, self._pointer, body_cell(mouse)
        if not (hand and dragged):
            return
        self.hand = self._pointer = None
        with self.acting():
            if spot := self.spot_under(mouse):
                self.cursor = spot
                self._drop(hand, spot)
            elif self._bar.bin.contains(*cell):
                if hand.start:
                    self._bin(hand.start)
            elif hand.start or not any(slot.contains(*cell) for slot in self._bar.slots.values()):
                raise Refused("Drop units on a tile of either zone, or in the bin.")
