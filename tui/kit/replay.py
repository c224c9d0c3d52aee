"""The one set of controls for watching anything: a fight, a match, a run, a reveal, an answer."""

import time
from collections.abc import Callable

from textual.binding import Binding, BindingType
from textual.timer import Timer

from tui.kit import keys
from tui.kit.view import View

SPEEDS = 0.1, 0.25, 0.5, 1, 2, 4, 8, 16
BREATH = 0.01  # Seconds between the slices of a long skip, in which keys get their turn.
_MOST_FRAMES = 30


def bindings(step: str, leap: str, *own: Binding) -> list[BindingType]:
    """For a page with `action_replay` and `action_arrow`. `step` and `leap` name its distances."""
    a_step, a_leap = f"One {step} back or on", f"Back or on by {leap}"
    return [
        keys.GO.does("replay('toggle')", "Play, or pause", "play/pause"),
        keys.STEP_BACK.does("replay('step', -1)", a_step, "step"),
        keys.STEP_ON.does("replay('step', 1)", a_step, "step"),
        *own,
        keys.END.does("replay('end')", hint="end"),
        keys.PREVIOUS.does("replay('leap', -1)", a_leap, "leap"),
        keys.NEXT.does("replay('leap', 1)", a_leap, "leap"),
        keys.LESS.does("replay('change_speed', -1)", "Slower, faster", "speed"),
        keys.MORE.does("replay('change_speed', 1)", "Slower, faster", "speed"),
        keys.RETRY.does("replay('restart')", "Play from the start", "again"),
        *keys.arrows("arrow", "Step and leap; or move the cursor, while there is one"),
    ]


class Controls:
    """Where a replay stands, from 0 to `last`, and how it moves.

    `approach(goal)` shows that position, or as near as a slice of work gets, and returns where it
    is. A leap goes `stride` steps, or else to the next of `starts`, which may grow on the way.
    """

    def __init__(
        self, approach: Callable[[int], int], last: int, per_second: float, stride: int = 0
    ) -> None:
        self._approach, self._per_second, self._stride = approach, per_second, stride
        self.last, self.starts = last, {0}
        self.position = self.goal = 0
        self.speed: float = 1
        self.paused = self.live = False  # A live replay waits at its end for `last` to grow.
        self._leaping_from: int | None = None
        self._page: View | None = None
        self._frame: Callable[[float], object] | None = None
        self._last_tick = 0.0
        self._timer: Timer | None = None
        self._interval: float | None = None

    @property
    def over(self) -> bool:
        return self.position == self.last and not self.live

    @property
    def following(self) -> bool:
        """Is it at the end, or on its way there, and not paused?"""
        return self.goal == self.last and not self.paused

    @property
    def state(self) -> str:
        if self.position != self.goal:
            return "skipping"
        if self.over:
            return "over"
        if self.paused:
            return "paused"
        return "live" if self.live and self.following else f"{self.speed:g}×"

    def status(self, step: str) -> str:
        return f"{self.state} · {step} {self.position} of {self.last}"

    def start(self, page: View, frame: Callable[[float], object] | None = None) -> None:
        """Call it once the page is mounted. One that draws its own frames is told their seconds."""
        self._page, self._frame = page, frame
        self._set_timer()

    def press(self, control: str, *way: int) -> None:
        getattr(self, control)(*way)

    def arrow(self, dx: int, dy: int) -> None:
        if dx:
            self.step(dx)
        else:
            self.leap(dy)

    def pause(self, paused: bool = True) -> None:
        self.paused, self.goal, self._leaping_from = paused, self.position, None
        self._set_timer()

    def toggle(self) -> None:
        if self.over:
            self.restart()
        else:
            self.pause(not self.paused)

    def restart(self) -> None:
        self.paused = False
        self.seek(0)

    def end(self) -> None:
        self.paused = self.paused and not self.live
        self.seek(self.last)

    def step(self, steps: int) -> None:
        self.paused = True
        self.seek(self.goal + steps)

    def leap(self, way: int) -> None:
        if self._stride:
            self.seek(self.goal + way * self._stride)
        elif way < 0:
            self.seek(max((start for start in self.starts if start < self.position), default=0))
        else:
            self._leaping_from = self.position
            self._travel()

    def change_speed(self, way: int) -> None:
        self.speed = SPEEDS[max(0, min(SPEEDS.index(self.speed) + way, len(SPEEDS) - 1))]
        self._set_timer()

    def seek(self, position: int) -> None:
        self.goal, self._leaping_from = max(0, min(position, self.last)), None
        self._travel()

    def extend(self, last: int) -> None:
        """The game is still being played. An undo may have shortened it."""
        self.last, self.live = last, True
        self.position, self.goal = min(self.position, last), min(self.goal, last)
        self._set_timer()

    def frame_seconds(self) -> float | None:
        """The time between two frames, or None if there is nothing left to play."""
        if self.position == self.last:
            return None
        return 1 / min(self._per_second * self.speed, _MOST_FRAMES)

    def _travel(self) -> None:
        try:
            self._aim()
            self.position = self._approach(self.goal)
            self._aim()
        finally:
            self._set_timer()

    def _aim(self) -> None:
        if (here := self._leaping_from) is not None:
            self.goal = min((start for start in self.starts if start > here), default=self.last)

    def _set_timer(self) -> None:
        """No timer runs while nothing moves."""
        skipping = self.position != self.goal
        interval = BREATH if skipping else None if self.paused else self.frame_seconds()
        if self._page and (skipping or interval != self._interval):
            if self._timer:
                self._timer.stop()
            self._interval, self._last_tick = interval, time.monotonic()
            self._timer = self._page.set_interval(interval, self._tick) if interval else None

    def _tick(self) -> None:
        now = time.monotonic()
        passed, self._last_tick = now - self._last_tick, now
        # A tick may have been on its way when the timer was stopped.
        if not (self._page and self._page.watched and self._interval):
            return
        if self._frame:
            self._frame(passed)
            return
        steps = max(1, round(self._per_second * self.speed / _MOST_FRAMES))
        with self._page.acting():
            if self.position == self.goal:
                self.seek(self.position + steps)
            else:
                self._travel()
