"""Watching a battle: time runs, and can be stopped, stepped and wound."""

import time
from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text
from textual import events
from textual.timer import Timer

from core.battle.engine.replay import Replay
from core.battle.model.board import tile_at
from core.battle.modes.saves import Saved
from core.errors import Refused
from core.saves import Snapshot
from tui.battle import keys as battle_keys
from tui.battle.glyphs import HUES, MARKS
from tui.battle.screens.arena import Arena
from tui.battle.screens.report import ReportPage
from tui.battle.widgets.commentary import draw_log, draw_timeline
from tui.battle.widgets.effects import draw_fight
from tui.battle.widgets.sidebar import Sidebar
from tui.battle.wording import verdict
from tui.kit import keys
from tui.kit.canvas import Canvas
from tui.kit.dialogs import Choice, Prompt, typed_number
from tui.kit.rows import Row
from tui.kit.sheet import Sheet

if TYPE_CHECKING:
    from tui.battle.screens.setup import SetupPage

SPEEDS = (0.1, 0.25, 0.5, 1, 2, 4, 8, 16)
TITLES = {"player": "Victory", "opponent": "Defeat", "draw": "Draw"}


class FightPage(Arena):
    ABOUT = (
        "The battle runs at 1000 ticks a second. Under each unit are its health and an arrow for "
        "its side; z is a stun, * frost and ≈ acid. After 5000 ticks without progress, overtime "
        "begins, and everyone hunts across the lanes."
    )
    BINDINGS = [
        keys.GO.does("pause", "Pause, or go on", "pause"),
        keys.LESS.does("speed(-1)", "Slower, faster", "speed"),
        keys.MORE.does("speed(1)", "Slower, faster", "speed"),
        keys.PREVIOUS.does("wind(-1000)", "A second back, or on", "wind"),
        keys.NEXT.does("wind(1000)", "A second back, or on", "wind"),
        keys.SWITCH.does("next_unit", "Inspect the next unit", "inspect"),
        battle_keys.FINISH.does("finish", hint="finish"),
        battle_keys.TICK_BACK.does("step(-1)", "One tick back, or on", "tick"),
        battle_keys.TICK_ON.does("step(1)", "One tick back, or on", "tick"),
        battle_keys.NEXT_EVENT.does("next_event"),
        battle_keys.GO_TO.does("go_to"),
        battle_keys.REPORT.does("report", "The report, once it is over"),
        keys.RETRY.does("again", "Watch from the start"),
        keys.SAVE.does("save", "Save it, to watch later"),
        *keys.arrows("cursor", "Move the cursor"),
    ]

    def __init__(
        self,
        replay: Replay,
        setup: "SetupPage | None" = None,
        paused_at: int | None = None,
        first: bool = False,
    ) -> None:
        super().__init__()
        self.replay, self._setup, self._first = replay, setup, first
        self.speed: float = 1
        self.paused = paused_at is not None
        self._clock = 0.0  # in ticks, with the fraction that a frame leaves over
        self._last_frame = self._last_autosave = time.monotonic()
        self._frames: Timer | None = None
        self._followed: int | None = replay.final.field.roll[0].who.number
        self._over = False
        self._seek(min(paused_at or 0, replay.final.tick - 1))

    @property
    def board_rows(self) -> int:
        return self.replay.scenario.rows

    def on_mount(self) -> None:
        self._frames = self.set_interval(1 / self.shell.settings.frame_rate, self._frame)
        self._set_paused(self.paused)
        if self.paused:
            self.tell(f"Paused. {self.key_name(keys.GO)} goes on.")

    def heading(self) -> str:
        return "Battle · " + (
            "Over" if self.replay.now.outcome else "Paused" if self.paused else "Fight"
        )

    def status(self) -> str:
        return self.replay.scenario.name

    def snapshot(self) -> Snapshot:
        replay, scenario = self.replay, self.replay.scenario
        saved = Saved(scenario=scenario, units=replay.units, seed=replay.seed)
        name = scenario.name or f"{len(scenario.player)} v {len(scenario.opponent)}"
        return Snapshot("replay", f"{name}, seed {replay.seed}", saved.to_state())

    def paint(self, sheet: Sheet) -> None:
        board, battle = self.board_on(sheet), self.replay.now
        draw_fight(board, self.replay, self.speed, self.shell.settings.reduced_motion)
        roll = battle.field.roll
        if self._followed is not None and self._followed < len(roll) and roll[self._followed].hp:
            self.cursor = roll[self._followed].at
        board.cursor(self.cursor, faint=True)
        draw_timeline(board, self.replay, self._jump)
        draw_log(board, self.replay)

        sidebar = Sidebar(board)
        sidebar.fact("Tick", str(battle.tick), self.palette.strong)
        sidebar.fact("Seed", str(self.replay.seed))
        slower, faster = partial(self.action_speed, -1), partial(self.action_speed, 1)
        sidebar.buttons(f"{self.speed:g}×", ("-", slower), ("+", faster))
        sidebar.buttons("", ("Go on" if self.paused else "Pause", self.action_pause))
        sidebar.buttons(
            "", ("Tick", partial(self.action_step, 1)), ("Event", self.action_next_event)
        )
        sidebar.heading("Standing")
        for army in (battle.field.player, battle.field.opponent):
            health = sum(unit.hp for unit in army.units)
            label = f"{MARKS[army.side]}{len(army.units)}"
            sidebar.fact(label, f"{health} HP", self.palette.ink(HUES[army.side]))
        sidebar.heading("Tile {},{}".format(*self.cursor))
        if unit := battle.field.grid[tile_at(*self.cursor)]:
            sidebar.inspect(unit, battle.tick)
        else:
            sidebar.paragraph(Text(f"{self.key_name(keys.SWITCH)} finds a unit", self.palette.dim))

    def _frame(self) -> None:
        """Game time follows the clock, however few frames there are."""
        now = time.monotonic()
        passed, self._last_frame = now - self._last_frame, now
        if self.paused or not self.watched:
            return
        self._clock += min(passed, 1) * 1000 * self.speed
        self.replay.seek(int(self._clock))
        if self.replay.now.outcome:
            with self.acting():
                self._conclude()
            return
        self.query_one("#body", Canvas).redraw()
        if now - self._last_autosave > 1:
            self._last_autosave = now
            self._note_progress()

    def _note_progress(self) -> None:
        if self._setup:
            self._setup.fight_reached(self.replay.now.tick)

    def _set_paused(self, paused: bool) -> None:
        self.paused, self._last_frame = paused, time.monotonic()
        if self._frames:
            (self._frames.pause if paused else self._frames.resume)()

    def _seek(self, tick: int) -> None:
        self.replay.seek(tick)
        self._clock = self.replay.now.tick

    def _jump(self, tick: int) -> None:
        self._seek(tick)
        self._note_progress()
        if self.replay.now.outcome:
            self._conclude()

    def _conclude(self) -> None:
        self._set_paused(True)
        self._over = True
        final, outcome = self.replay.final, self.replay.outcome
        options = [
            Row("Continue", self._acknowledge),
            Row("Read the report", self.action_report),
            Row("Watch it again", self.action_again),
            Row("Save it, to watch later", self.action_save),
        ]
        text = verdict(outcome, final.tick, len(final.field.standing()))
        result = Choice(TITLES[outcome.winner], text, options, self._acknowledge, width=62)
        self.app.push_screen(result.add_class("low"))  # The survivors stay in view.

    def _acknowledge(self) -> None:
        self.close()
        if self._setup:
            with self._setup.acting():
                self._setup.finished(self.replay)

    def on_screen_resume(self) -> None:
        if self.replay.now.outcome and not self.notice:
            self.tell(f"{self.key_name(keys.GO)} shows the result again.")

    def action_back(self) -> None:
        if self._first and not self._over:
            self.app.exit()
        elif self._over or not self._setup:
            self._acknowledge()
        else:
            self.close()
            with self._setup.acting():
                self._setup.fight_left(self.replay)

    def action_pause(self) -> None:
        if self.replay.now.outcome:
            self._conclude()
        else:
            self._set_paused(not self.paused)
            self._note_progress()

    def action_speed(self, step: int) -> None:
        self.speed = SPEEDS[max(0, min(SPEEDS.index(self.speed) + step, len(SPEEDS) - 1))]

    def action_wind(self, ticks: int) -> None:
        self._jump(self.replay.now.tick + ticks)

    def action_step(self, ticks: int) -> None:
        self._set_paused(True)
        self.action_wind(ticks)

    def action_next_event(self) -> None:
        self.action_step(self.replay.next_event_tick() - self.replay.now.tick)

    def action_finish(self) -> None:
        self._jump(self.replay.final.tick)

    def action_again(self) -> None:
        self._jump(0)
        self._set_paused(False)

    def action_go_to(self) -> None:
        def go(text: str) -> None:
            self.action_step(typed_number(text) - self.replay.now.tick)

        self.app.push_screen(Prompt("Go to tick", go, hint=f"0 to {self.replay.final.tick}"))

    def action_report(self) -> None:
        if not self._over:
            raise Refused(
                f"The battle is not over yet. {self.key_name(battle_keys.FINISH)} skips to its end."
            )
        self.app.push_screen(ReportPage(self.replay))

    def action_cursor(self, dx: int, dy: int) -> None:
        super().action_cursor(dx, dy)
        self._follow_cursor()

    def action_next_unit(self) -> None:
        standing = sorted(self.replay.now.field.standing(), key=lambda unit: unit.at)
        if standing:
            self.cursor = next((u for u in standing if u.at > self.cursor), standing[0]).at
            self._follow_cursor()

    def _follow_cursor(self) -> None:
        """The cursor walks along with the unit that it was put on."""
        unit = self.replay.now.field.grid[tile_at(*self.cursor)]
        self._followed = unit.who.number if unit else None

    def on_mouse_down(self, mouse: events.MouseDown) -> None:
        if spot := self.spot_under(mouse):
            with self.acting():
                self.cursor = spot
                self._follow_cursor()
