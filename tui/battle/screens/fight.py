"""Watching a battle: time runs, and can be stopped, stepped and wound."""

import time
from collections.abc import Callable, Iterable
from functools import partial

from textual import events
from textual.widget import Widget

from core.battle.engine.replay import Replay
from core.battle.saves import Saved
from core.errors import Refused
from core.store.saves import Snapshot
from tui.battle.billing import Billing
from tui.battle.coach import Coach
from tui.battle.inspector import Inspector
from tui.battle.playback import Playback
from tui.battle.screens.report import ReportPage
from tui.battle.screens.result import ResultBox
from tui.battle.widgets import fight_panels
from tui.battle.widgets.board import Board, BoardColumn, BoardRow
from tui.battle.widgets.fight import FightBoard, FightLog, Strength, Timeline
from tui.battle.widgets.sidebar import Panel, Sidebar
from tui.kit import keys
from tui.kit.dialogs import Prompt, typed_number
from tui.kit.game_page import GamePage
from tui.kit.replay import bindings

TESTING = Billing(debug=True)
PANEL_SECONDS = 0.1  # Nobody reads faster, so only the board and the Debug panel get every frame.


class FightPage(GamePage):
    """Plays a battle. When the viewer is done with it, the page closes and calls `then`."""

    ABOUT = (
        "Your units stand on blue and march right; theirs stand on orange. The bar under a unit is "
        "its health, and the two bars at the top are what is left of each army. A shot's tail has "
        "the colour of the side that fired it. After 5 seconds without progress, overtime begins, "
        "and everyone hunts across the lanes."
    )
    BINDINGS = bindings(
        "tick",
        "a second",
        keys.SWITCH.does("next_unit", "Inspect the next unit", "inspect"),
        keys.ONWARD.does("next_event", "To the next event"),
        keys.GO_TO.does("go_to", "Go to a tick"),
        keys.HURRY.does("hurry"),
        keys.INFO.does("report", "The report, once it is over"),
        keys.CHOOSE.does("result", "The result, once it is over", "result"),
        keys.SAVE.does("save", "Save it, to watch later"),
    )

    def __init__(
        self,
        replay: Replay,
        billing: Billing = TESTING,
        then: Callable[[], object] = lambda: None,
        *,
        coach: Coach | None = None,
        paused_at: int | None = None,
        progress: Callable[[int], object] = lambda tick: None,  # Told the tick now and then.
    ) -> None:
        super().__init__()
        self.replay, self.billing = replay, billing
        self._then, self.coach, self._progress = then, coach, progress
        self.playback = Playback(replay, paused_at, billing.reveal)
        self._last_panels = self._last_progress = time.monotonic()
        self._inspector = Inspector(replay, billing)
        self._back_to_result = False
        self._board = FightBoard(self.playback, billing, self._inspector)
        self._parts = (
            Strength(self.playback, billing),
            self._board,
            Timeline(self.playback, billing, partial(self.action_replay, "seek")),
            FightLog(self.playback, billing),
        )
        self._signs = fight_panels.signs_in(replay)
        self._sidebar = Sidebar(self._fill_sidebar)

    def body(self) -> Iterable[Widget]:
        yield BoardRow(BoardColumn(*self._parts), self._sidebar)

    def on_mount(self) -> None:
        settings = self.shell.settings
        self.playback.hurries, self.playback.frame_rate = settings.skip_lulls, settings.frame_rate
        if settings.reduced_motion:
            self.playback.cut_beat()
        self.playback.start(self, self.next_frame)
        if self.playback.paused:
            self.tell(f"Paused. {self.key_name(keys.GO)} goes on.")

    def heading(self) -> str:
        return f"{self.billing.title} · Fight"

    def packs(self) -> tuple[str, ...]:
        return self.replay.units.packs

    def status(self) -> str:
        return " · ".join(filter(None, (self.playback.state, self.replay.scenario.name)))

    def snapshot(self) -> Snapshot:
        replay, scenario = self.replay, self.replay.scenario
        saved = Saved(scenario=scenario, units=replay.units, seed=replay.seed)
        name = scenario.name or f"{len(scenario.player)} v {len(scenario.opponent)}"
        name += f", seed {replay.seed}"
        if not (scenario.name or self.billing.debug):
            name = f"{self.billing.title}, {' v '.join(map(self.billing.name, self.billing.sides))}"
        return Snapshot("replay", name, saved.to_state())

    def _fill_sidebar(self, panel: Panel) -> None:
        playback, billing = self.playback, self.billing
        slower, faster = partial(playback.change_speed, -1), partial(playback.change_speed, 1)
        if billing.debug:
            panel.heading("Debug")
            panel.fact("Tick", str(self.replay.now.tick), self.palette.strong)
            panel.fact("Seed", str(self.replay.seed))
        panel.buttons(f"Speed {playback.speed:g}×", ("-", slower), ("+", faster))
        if billing.debug:
            toggle, step = partial(self.action_replay, "toggle"), partial(self._step, 1)
            panel.buttons("", ("Go on" if playback.paused else "Pause", toggle))
            panel.buttons("", ("Tick", step), ("Event", self.action_next_event))
        if cursor := self._inspector.at:
            fight_panels.inspect(panel, self.replay, billing, cursor)
        fight_panels.legend(panel, self._signs)
        in_view = billing.sides[:1] if playback.reveal_left else billing.sides
        fight_panels.armies(panel, self.replay, billing, in_view)

    def next_frame(self, seconds: float) -> None:
        """Game time follows the clock, however few frames there are."""
        now, playback = time.monotonic(), self.playback
        was_in_beat = playback.in_beat
        playback.advance(min(seconds, 1))
        if playback.over and (self.shell.settings.reduced_motion or not playback.in_beat):
            with self.acting():
                self._conclude(sudden=True)
            return
        if playback.in_beat != was_in_beat:
            self.redraw()  # The title and the keys change too.
        quick = [self._board, self._sidebar] if self.billing.debug else [self._board]
        if slow_too := now - self._last_panels >= PANEL_SECONDS:
            self._last_panels = now
        for part in (*self._parts, self._sidebar) if slow_too else quick:
            part.redraw()
        if now - self._last_progress > 1:
            self._last_progress = now
            self._progress(self.replay.now.tick)

    def _conclude(self, sudden: bool = False) -> None:
        self.playback.cut_beat()
        self.playback.pause()
        box = ResultBox(self)
        box.sudden = sudden
        self.app.push_screen(box)

    def report_and_return(self) -> None:
        self.action_report()
        self._back_to_result = True

    def on_screen_resume(self) -> None:
        if self._back_to_result and self.app.screen is self:
            self._back_to_result = False
            self._conclude()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """During the reveal and the last blow, a key only skips them: see `on_key`."""
        if self.playback.in_beat:
            return action in ("back", "help") or parameters == ("end",)
        return action != "result" or self.playback.over

    def hints(self) -> list[tuple[str, str]]:
        skip = [("any key", "skip"), (self.key_name(keys.END), "end")]
        return skip * self.playback.in_beat + super().hints()

    def on_key(self, event: events.Key) -> None:
        if self.playback.in_beat:
            event.prevent_default()
            with self.acting():
                self.action_replay("cut_beat")

    def action_back(self) -> None:
        self.close()
        if self.app.screen is not self:
            self._then()

    def action_replay(self, control: str, *way: int) -> None:
        self.playback.press(control, *way)
        self._progress(self.replay.now.tick)
        if self.playback.over and control != "change_speed":
            self._conclude()

    def _step(self, ticks: int) -> None:
        self.action_replay("step", ticks)

    def action_result(self) -> None:
        self._conclude()

    def action_hurry(self) -> None:
        settings = self.shell.settings
        settings.skip_lulls = self.playback.hurries = not self.playback.hurries
        self.tell("Lulls are fast-forwarded." if settings.skip_lulls else "Lulls take their time.")
        settings.remember(self.shell.store, "skip_lulls")

    def action_next_event(self) -> None:
        self._step(self.replay.next_event_tick() - self.replay.now.tick)

    def action_go_to(self) -> None:
        def go(text: str) -> None:
            self._step(typed_number(text) - self.replay.now.tick)

        known = self.playback.seen_to_end
        hint = f"0 to {self.replay.final.tick}" if known else "1000 ticks are a second"
        self.app.push_screen(Prompt("Go to tick", go, hint=hint))

    def action_report(self) -> None:
        if not self.playback.seen_to_end:
            finish = self.key_name(keys.END)
            raise Refused(f"The battle is not over yet. {finish} skips to its end.")
        self.app.push_screen(ReportPage(self.replay, self.billing, self.coach))

    def action_arrow(self, dx: int, dy: int) -> None:
        if self._inspector.at:
            self._inspector.move(dx, dy)
        else:
            self.action_replay("arrow", dx, dy)

    def action_next_unit(self) -> None:
        self._inspector.next_unit()

    def on_board_pressed(self, message: Board.Pressed) -> None:
        with self.acting():
            self._inspector.point_at(message.spot)
