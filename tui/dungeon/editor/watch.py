"""Watching the solver's answer."""

from collections.abc import Iterable, Sequence

from rich.text import Text
from textual.widget import Widget

from core.dungeon import Dungeon
from core.dungeon.solver.attempt import Step
from tui.dungeon.widgets.map_view import MapView
from tui.dungeon.widgets.scene import world_scene
from tui.dungeon.wording import number, sentence
from tui.kit import keys
from tui.kit.canvas import Canvas
from tui.kit.page import Page
from tui.kit.sheet import Sheet

_SPEEDS = 2, 4, 8, 16  # moves a second


class Watch(Page):
    HEADING = "Editor · The solver's answer"
    ABOUT = "The solver's moves, played by the real rules. They win, but need not be the fewest."
    DEFAULT_CSS = "Watch #footer { height: 3; }"
    BINDINGS = [
        keys.GO.does("pause", "Pause, or play on", "pause"),
        keys.LEFT.does("step(-1)", "One move back or on", "step"),
        keys.RIGHT.does("step(1)", "One move back or on", "step"),
        keys.MORE.does("speed(1)", "Faster or slower", "speed"),
        keys.LESS.does("speed(-1)", "Faster or slower", "speed"),
        keys.RETRY.does("restart", "From the start", "again"),
    ]

    def __init__(self, game: Dungeon, steps: Sequence[Step]) -> None:
        super().__init__()
        self.game, self._steps = game.again(), steps
        self._map = MapView(self, lambda: world_scene(self.game.world))
        self._speed, self._playing = 1, True

    def on_mount(self) -> None:
        self._playing = not self.shell.settings.reduced_motion
        self._start_timer()

    def _start_timer(self) -> None:
        self._timer = self.set_interval(1 / _SPEEDS[self._speed], self._play_on)

    def status(self) -> str:
        pace = f"{_SPEEDS[self._speed]} a second" if self._playing else "paused"
        pace = "won" if self.game.won else pace
        return f"move {self.game.moves} of {len(self._steps)} · {pace}"

    def body(self) -> Iterable[Widget]:
        yield self._map
        yield Canvas(self._paint_footer, id="footer")

    def _paint_footer(self, sheet: Sheet) -> None:
        world, palette = self.game.world, self.palette
        sheet.put(0, 0, "─" * sheet.width, palette.faint)
        doing = Text.assemble(("Health ", palette.title), number(world.player.health))
        for command, purpose in self._steps[self.game.moves :][:1]:
            doing += Text.assemble(("   Next ", palette.title), f"{command}: {purpose}")
        sheet.line(1, 1, doing)
        sheet.line(1, 2, " ".join(filter(None, map(sentence, world.events))))

    def action_pause(self) -> None:
        if self.game.won:
            self.action_restart()
        else:
            self._playing = not self._playing

    def action_step(self, step: int) -> None:
        self._playing = False
        if step > 0:
            self._next()
        elif self.game.moves:
            self.game.undo()

    def action_speed(self, step: int) -> None:
        self._speed = min(max(self._speed + step, 0), len(_SPEEDS) - 1)
        self._timer.stop()
        self._start_timer()

    def action_restart(self) -> None:
        self.game, self._playing = self.game.again(), True

    def _play_on(self) -> None:
        if self._playing and self.watched and not self.game.won:
            with self.acting():
                self._next()

    def _next(self) -> None:
        if not self.game.won:
            self._map.flare(self.game.play(self._steps[self.game.moves].command))
