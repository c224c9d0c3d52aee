"""Watching the solver's answer."""

from collections.abc import Iterable, Sequence

from rich.text import Text
from textual.widget import Widget

from core.dungeon import Dungeon
from core.dungeon.solver.attempt import Step
from tui.dungeon.widgets.map_view import MapView
from tui.dungeon.widgets.scene import world_scene
from tui.dungeon.wording import number, sentence
from tui.kit import replay
from tui.kit.canvas import Canvas
from tui.kit.page import Page
from tui.kit.sheet import Sheet


class MovesPage(Page):
    HEADING = "Editor · The solver's answer"
    ABOUT = "Moves played by the real rules. The solver's win, but need not be the fewest."
    DEFAULT_CSS = "MovesPage #footer { height: 3; }"
    BINDINGS = replay.bindings("move", "ten moves")

    def __init__(self, game: Dungeon, steps: Sequence[Step], title: str = HEADING) -> None:
        super().__init__()
        self._title = title
        self.game, self._steps = game.again(), steps
        self._map = MapView(self, lambda: world_scene(self.game.world))
        self.controls = replay.Controls(self._show, len(steps), per_second=4, stride=10)

    def on_mount(self) -> None:
        self.controls.pause(self.shell.settings.reduced_motion)
        self.controls.start(self)

    def heading(self) -> str:
        return self._title

    def status(self) -> str:
        return self.controls.status("move")

    def body(self) -> Iterable[Widget]:
        yield self._map
        yield Canvas(self._paint_footer, id="footer")

    def _paint_footer(self, sheet: Sheet) -> None:
        world, palette = self.game.world, self.palette
        sheet.put(0, 0, "─" * sheet.width, palette.faint)
        doing = Text.assemble(("Health ", palette.title), number(world.player.health))
        for command, purpose in self._steps[self.game.moves :][:1]:
            doing += Text.assemble(("   Next ", palette.title), f"{command}: {purpose}".strip(": "))
        sheet.line(1, 1, doing)
        sheet.line(1, 2, " ".join(filter(None, map(sentence, world.events))))

    def action_replay(self, control: str, *way: int) -> None:
        self.controls.press(control, *way)

    def action_arrow(self, dx: int, dy: int) -> None:
        self.controls.arrow(dx, dy)

    def _show(self, move: int) -> int:
        while self.game.moves > move:
            self.game.undo()
        for step in self._steps[self.game.moves : move]:
            self._map.flare(self.game.play(step.command))
        return move
