"""Watching a replay in real time: speed, pauses, lulls, and the beats before and after."""

from core.battle.engine.replay import Replay
from tui.kit.replay import Controls

TICKS_A_SECOND = 1000
HURRY = 4  # times as fast through a lull, or faster still so that none takes over LONGEST_LULL
LONGEST_LULL = 1.5  # seconds
REVEAL = 1.4  # seconds before the first tick
AFTERMATH = 1100  # ticks after the last, in which the last blow fades


class Playback(Controls):
    """It only chooses which tick to show, so nothing here can change a result."""

    def __init__(self, replay: Replay, paused_at: int | None = None, reveal: bool = False) -> None:
        super().__init__(self._jump, replay.final.tick, TICKS_A_SECOND, stride=TICKS_A_SECOND)
        self.replay, self.paused = replay, paused_at is not None
        self.frame_rate = 30
        self.hurries = True
        self.furthest = 0  # The viewer knows nothing of the ticks after this one.
        self.reveal_left = REVEAL if reveal else 0.0
        self._clock = 0.0  # in ticks, with the fraction that a frame leaves over
        self._show(max(0, min(paused_at or 0, replay.final.tick - 1)))

    @property
    def tick(self) -> int:
        return int(self._clock)

    @property
    def over(self) -> bool:
        return self.replay.now.outcome is not None and not self.reveal_left

    @property
    def seen_to_end(self) -> bool:
        return self.furthest >= self.replay.final.tick

    @property
    def in_beat(self) -> bool:
        """Is it unveiling the armies, or lingering on the last blow?"""
        return bool(self.reveal_left) or (self.over and self.tick < self._end)

    @property
    def hidden_from(self) -> int | None:
        """The first lane in which the other army is not yet shown. Half the reveal is a pause."""
        if not self.reveal_left:
            return None
        return 1 + int((1 - self.reveal_left / REVEAL) * 2 * self.replay.scenario.rows)

    @property
    def hurry(self) -> float:
        """How many times faster than `speed` it is running now."""
        lull = self.replay.lull_at(self.tick) if self.hurries and not self.paused else None
        if not lull:
            return 1
        return max(1, max(HURRY, len(lull) / TICKS_A_SECOND / LONGEST_LULL) / max(self.speed, 1))

    def advance(self, seconds: float) -> None:
        if self.reveal_left:
            self.reveal_left = max(0, self.reveal_left - seconds)
            return
        ticks = seconds * TICKS_A_SECOND * (1 if self.over else self.speed)
        clock = self._clock + ticks
        if (hurry := self.hurry) > 1 and (lull := self.replay.lull_at(self.tick)):
            clock = max(clock, min(self._clock + ticks * hurry, lull.stop))
        self._show(min(clock, self._end if self.over else self.replay.final.tick))

    def cut_beat(self) -> None:
        self.seek(self.position)

    def frame_seconds(self) -> float:
        return 1 / self.frame_rate

    def _jump(self, tick: int) -> int:
        """A jump to the end leaves out the aftermath."""
        self.reveal_left = 0
        self._show(self._end if tick == self.last else tick)
        return self.position

    @property
    def _end(self) -> int:
        return self.replay.final.tick + AFTERMATH

    def _show(self, clock: float) -> None:
        self._clock = clock
        self.replay.seek(self.tick)
        self.position = self.goal = self.replay.now.tick
        self.furthest = max(self.furthest, self.position)
