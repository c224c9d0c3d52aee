"""Watching a recorded run, which may still be growing."""

from textual.timer import Timer

from core.descent import Descent
from core.errors import BadInput, Refused
from core.play.recording import Recording
from tui.descent.ending import EndPage
from tui.descent.outlook import DescentOutlook
from tui.descent.played import Played
from tui.descent.wording import fate
from tui.dungeon import keys as own
from tui.dungeon.screens.map_page import MapPage
from tui.kit import keys

_KEPT_EVERY = 50  # commands
_SPEEDS = 2, 5, 10, 20, 40  # commands a second
_LEAP = 25
_SLICE, _SLICE_PAUSE = 100, 0.01  # A long skip plays this many ticks, then lets keys in.


class RecordingPage(MapPage):
    ABOUT = (
        "A run as its player saw it. Step through it with the arrows, or let it play. A run that "
        "is still going on is followed live while you are at its end."
    )
    BINDINGS = [
        keys.GO.does("play", "Play or pause", "play"),
        keys.LEFT.does("step(-1, 0)", "A move back or on; or move the cursor", "step"),
        keys.RIGHT.does("step(1, 0)", "A move back or on; or move the cursor", "step"),
        own.MOVE_BACK.does("step(-1, 0)", "A move back or on"),
        own.MOVE_ON.does("step(1, 0)", "A move back or on"),
        keys.UP.does("step(0, -1)", f"{_LEAP} moves back or on"),
        keys.DOWN.does("step(0, 1)", f"{_LEAP} moves back or on"),
        keys.PREVIOUS.does("floor(-1)", "To the start of a floor", "floor"),
        keys.NEXT.does("floor(1)", "To the start of a floor", "floor"),
        keys.MORE.does("speed(1)", "Faster or slower", "speed"),
        keys.LESS.does("speed(-1)", "Faster or slower", "speed"),
        keys.CHOOSE.does("end", "To the end; there, the score and the route", "end"),
    ]

    def __init__(self, recording: Recording) -> None:
        super().__init__()
        self._commands = recording.commands
        self.played, self.position = Played(Descent(recording.seed, recording.options)), 0
        self._kept = {0: self.played.copy()}
        self._floors = {1: 0}
        """Where each floor begins, as far as the recording has been played."""
        self._speed, self._is_live = 2, False
        self._timer: Timer | None = None
        self._skip: Timer | None = None

    def on_mount(self) -> None:
        if not self._is_live:
            self.action_play()
        elif self._has_more:
            self._skip = self.set_timer(_SLICE_PAUSE, self._skip_on)

    def follow(self, recording: Recording) -> None:
        """The recording has grown. A watcher at its end, or one who has just come, moves along."""
        at_the_end = not (self._has_more and self.is_mounted)
        self._commands, self._is_live = recording.commands, True
        if at_the_end:
            self._skip_to_the_end()
        if self.is_mounted:
            self.redraw()

    def heading(self) -> str:
        return f"Replay · {self.played.heading()}"

    def status(self) -> str:
        game, last = self.played.game, len(self._commands)
        if self._is_live and self.position == last and not game.over:
            return f"live · tick {game.view.tick}"
        pace = f"{_SPEEDS[self._speed]} a second" if self._timer else "paused"
        pace = "skipping" if self._skip else pace
        return fate(game) if game.over else f"{pace} · move {self.position} of {last}"

    def outlook(self) -> DescentOutlook:
        return DescentOutlook(self, self.played.game.view, self.played.log)

    def halt(self) -> None:
        super().halt()
        for timer in filter(None, (self._timer, self._skip)):
            timer.stop()
        self._timer = self._skip = None

    def action_play(self) -> None:
        if self._timer or self._skip:
            self.halt()
            return
        if self.position == len(self._commands) and self.played.game.over:
            self._seek(0)
        self.cursor = None
        self._timer = self.set_interval(1 / _SPEEDS[self._speed], self._play_on)

    def action_speed(self, change: int) -> None:
        self._speed = min(max(self._speed + change, 0), len(_SPEEDS) - 1)
        self.halt()
        self.action_play()

    def action_step(self, dx: int, dy: int) -> None:
        self.halt()
        if self.cursor:
            self.move_cursor(dx, dy)
        else:
            self._seek(self.position + dx + dy * _LEAP)

    def action_floor(self, change: int) -> None:
        self.halt()
        floor = self.played.game.view.floor
        if change < 0:
            self._seek(
                max(start for start in (-1, *self._floors.values()) if start < self.position)
            )
        while change > 0 and self.played.game.view.floor == floor and self._has_more:
            self._seek(self.position + 1)

    def action_end(self) -> None:
        self.halt()
        if self.played.game.over:
            self.app.push_screen(EndPage(self.played.game, own_run=False))
        self._skip_to_the_end()

    def action_back(self) -> None:
        if self.cursor:
            self.cursor = None
        else:
            self.close()

    @property
    def _has_more(self) -> bool:
        return self.position < len(self._commands)

    def _play_on(self) -> None:
        if self.watched:
            with self.acting():
                if self._has_more:
                    self._seek(self.position + 1)
                else:
                    self.halt()

    def _skip_to_the_end(self) -> None:
        """In slices, since playing a whole run takes seconds."""
        self._skip = None
        self._seek(max(self.position, *self._kept))
        pause_at, last = self.played.game.view.tick + _SLICE, self.position + _SLICE
        while self._has_more and self.played.game.view.tick < pause_at and self.position < last:
            self._seek(self.position + 1)
        if self._has_more and self.is_mounted:
            self.map.flare(())
            self._skip = self.set_timer(_SLICE_PAUSE, self._skip_on)

    def _skip_on(self) -> None:
        if self._skip:
            with self.acting():
                self._skip_to_the_end()

    def _seek(self, wanted: int) -> None:
        wanted = min(max(wanted, 0), len(self._commands))
        nearest = max(position for position in self._kept if position <= wanted)
        if not nearest <= self.position <= wanted:
            self.played, self.position = self._kept[nearest].copy(), nearest
        is_one_step = wanted == self.position + 1
        while self.position < wanted:
            try:
                happened = self.played.play(self._commands[self.position])
            except Refused as refusal:
                self._commands = self._commands[: self.position]
                raise BadInput(f"command {self.position + 1} is refused: {refusal}") from None
            self.position += 1
            self._floors.setdefault(self.played.game.view.floor, self.position)
            if self.position % _KEPT_EVERY == 0:
                self._kept[self.position] = self.played.copy()
            if is_one_step and self.is_mounted:
                self.map.flare(happened)
