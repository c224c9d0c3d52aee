"""Watching a recorded run, which may still be growing."""

from core.descent import Descent
from core.errors import BadInput, Refused
from core.play.recording import Recording
from core.records import unusual
from tui.descent.ending import EndPage
from tui.descent.fights.outlook import outlook_of
from tui.descent.outlook import DescentOutlook
from tui.descent.played import Played
from tui.descent.wording import fate
from tui.dungeon.screens.map_page import MapPage
from tui.kit import keys, replay

_KEPT_EVERY = 50  # commands
_SLICE = 100  # A long skip plays this many ticks at a time.


class RecordingPage(MapPage):
    ABOUT = (
        "A run as its player saw it. Step through it with the arrows, or let it play. A run that "
        "is still going on is followed live while you are at its end."
    )
    BINDINGS = replay.bindings(
        "move",
        "a floor",
        keys.INFO.does("look", "Look around", hint="look"),
        keys.CHOOSE.does("score", "At the end: the score and the route", "score"),
    )

    def __init__(self, recording: Recording) -> None:
        super().__init__()
        self._commands = recording.commands
        self.played = Played(Descent.begin(recording))
        self._kept = {0: self.played.copy()}
        self.controls = replay.Controls(self._approach, len(self._commands), per_second=10)

    def on_mount(self) -> None:
        self.controls.start(self)

    def follow(self, recording: Recording) -> None:
        """The recording has grown. A watcher at its end, or one who has just come, moves along."""
        at_the_end = self.controls.following or not self.is_mounted
        self._commands = recording.commands
        self.controls.extend(len(self._commands))
        if at_the_end:
            self.controls.end()
        if self.is_mounted:
            self.redraw()

    def packs(self) -> tuple[str, ...]:
        return unusual(self.played.game.content)

    def heading(self) -> str:
        return f"Replay · {self.played.heading()}"

    def status(self) -> str:
        game = self.played.game
        return fate(game) if game.over else self.controls.status("move")

    def outlook(self) -> DescentOutlook:
        return outlook_of(self, self.played.game.view(), self.played.log)

    def halt(self) -> None:
        super().halt()
        self.controls.pause()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "score" or bool(self.played.game.over)

    def action_replay(self, control: str, *way: int) -> None:
        self.controls.press(control, *way)

    def action_arrow(self, dx: int, dy: int) -> None:
        (self.move_cursor if self.cursor else self.controls.arrow)(dx, dy)

    def action_score(self) -> None:
        self.app.push_screen(EndPage(self.played.game, own_run=False))

    def action_back(self) -> None:
        if self.cursor:
            self.cursor = None
        else:
            self.close()

    def _approach(self, goal: int) -> int:
        position, nearest = self.controls.position, max(n for n in self._kept if n <= goal)
        is_one_step = goal == position + 1
        if not nearest <= position <= goal:
            self.played, position = self._kept[nearest].copy(), nearest
        began, stop = self.played.game.view(), min(goal, position + _SLICE)
        while position < stop:
            try:
                happened = self.played.play(self._commands[position])
            except Refused as refusal:
                self.controls.position = self.controls.last = position
                self.controls.pause()
                raise BadInput(f"command {position + 1} is refused: {refusal}") from None
            position += 1
            if position % _KEPT_EVERY == 0:
                self._kept[position] = self.played.copy()
            if self.is_mounted:
                self.map.flare(happened if is_one_step else ())
            if self.played.game.view().floor != began.floor:
                self.controls.starts.add(position)
                break
            if self.played.game.view().tick >= began.tick + _SLICE:
                break
        return position
