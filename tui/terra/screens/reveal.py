"""After the game: the true labyrinth beside what each player knew."""

from collections.abc import Callable, Iterable

from rich.text import Text
from textual.geometry import Region
from textual.widget import Widget

from core.grid import Tile
from core.terra.model.things import NotebookLevel
from core.terra.notebook.page import minus, plus
from core.terra.notebook.pencil import Pencil
from core.terra.referee.reveal import Reveal
from tui.kit import keys, replay
from tui.kit.canvas import Canvas
from tui.kit.page import Page
from tui.kit.rows import cycled
from tui.kit.sheet import Sheet
from tui.terra.binder import Binder
from tui.terra.looks import Looks
from tui.terra.widgets.charts import TrueChart
from tui.terra.widgets.known_chart import KnownChart
from tui.terra.widgets.map_painter import Legend, paint_legend, tiles_in_view
from tui.terra.widgets.message_log import MessageLog
from tui.terra.widgets.notebook_panel import paint_chart, paint_notebook

MESSAGES_A_SLICE = 3000  # About a fifth of a second of work.
_NARROW = 100  # cells


class RevealPage(Page):
    HEADING = "TerraIncognita · The reveal"
    ABOUT = (
        "On the left is the labyrinth as it really was after each turn. Arrows trace the chosen "
        "player's route, dots the others', and a number is a wall's thickness. Pits are "
        "numbered in the order of their loop. A fall or a current has the colour of the player "
        "whom it carried, and the dragon's flights are orange. On the right is the chosen "
        "player's full notebook at the same moment, and below is the log up to then."
    )
    BINDINGS = replay.bindings(
        "turn",
        "ten rounds",
        keys.NEW.does("rematch", "A rematch, in a new labyrinth", hint="rematch"),
        keys.SWITCH.does("switch", "The next player", "player"),
        keys.MOVE.does("pan", "Let the arrows move a large map, or step again", "scroll"),
    )
    DEFAULT_CSS = """
    RevealPage > #body { height: 6fr; min-height: 18; }
    RevealPage > MessageLog { padding: 0 1; min-height: 3; }
    """

    def __init__(
        self, story: Reveal, owner: str, seed: int, rematch: Callable[[], object] | None = None
    ) -> None:
        super().__init__()
        self._story, self._seed, self._rematch = story, seed, rematch
        self._setup = story.notebook.setup
        self._owner = owner or self._setup.names[0]
        self._looks = Looks(self, self._setup)
        self._centre: Tile | None = None  # of the view, while the arrows move the map
        self._maps = Canvas(self.paint, id="body")
        self._journal = MessageLog(self._looks)
        self._journal.reader = self._owner
        self._logged = 0
        self.controls = replay.Controls(
            self._approach, story.last, per_second=2, stride=10 * len(self._setup.seats)
        )
        self.controls.step(story.last)

    def body(self) -> Iterable[Widget]:
        return self._maps, self._journal

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "rematch" or self._rematch is not None

    def on_mount(self) -> None:
        self.controls.start(self)

    def about(self) -> Text:
        return Text.assemble(self.ABOUT, "\n\n", self._looks.key())

    def status(self) -> str:
        return f"{self.controls.status('turn')} · seed {self._seed}"

    def hints(self) -> list[tuple[str, str]]:
        hints = super().hints()
        panning = [
            ("arrows", "move the map"),
            (self.key_name(keys.MOVE), "step again"),
            *hints[-2:],
        ]
        return panning if self._centre else hints

    def paint(self, sheet: Sheet) -> None:
        story, looks, owner = self._story, self._looks, self._owner
        left, right = _frames(sheet.width, sheet.height)
        binder = Binder(story.notebook, owner, NotebookLevel.FULL, Pencil())
        # The notebook has its own coordinates. Here it is numbered like the map beside it.
        to_notebook = minus(binder.here.tile, story.labyrinth.players[owner])
        pit = KnownChart(looks, binder, binder.fragments()[0]).first_pit
        truth = TrueChart(looks, story, owner, pit and minus(pit, to_notebook))
        title = Text.assemble(
            ("The labyrinth, and ", self.palette.text), looks.name(owner), "'s route"
        )
        centre = self._centre or truth.focus
        size, legend = (self._setup.width, self._setup.height), Legend()
        paint_chart(sheet, left, truth, size, title, centre, shared=legend)
        paint_notebook(sheet, right, looks, binder, plus(centre, to_notebook), to_notebook, legend)
        below = Region(1, left.bottom, sheet.width - 2, sheet.height - left.bottom)
        paint_legend(sheet, below, legend, self.palette.dim)

    def action_arrow(self, dx: int, dy: int) -> None:
        if self._centre:
            self._centre = self._within_view(plus(self._within_view(self._centre), (dx, dy)))
        else:
            self.controls.arrow(dx, dy)

    def action_replay(self, control: str, *way: int) -> None:
        self.controls.press(control, *way)

    def action_switch(self) -> None:
        self._journal.reader = self._owner = cycled(self._setup.names, self._owner, 1)

    def action_pan(self) -> None:
        self._centre = None if self._centre else self._story.labyrinth.players[self._owner]

    def action_rematch(self) -> None:
        if self._rematch:
            self.close()
            self._rematch()

    def _within_view(self, centre: Tile) -> Tile:
        """The view stops at the field's edge, and so does its centre."""
        size, (width, height) = (self._setup.width, self._setup.height), self._maps.size
        shown = tiles_in_view(size, _frames(width, height)[0].shrink((1, 1, 1, 1)).size)
        x, y = (
            max(1, min(line - count // 2, length - count + 1)) + count // 2
            for line, count, length in zip(centre, shown, size, strict=True)
        )
        return x, y

    def _approach(self, step: int) -> int:
        self._story.approach(step, MESSAGES_A_SLICE)
        told = self._story.told
        if len(told) < self._logged:
            self._journal.clear()
            self._logged = 0
        for message in told[self._logged :]:
            self._journal.hear(message)
        self._logged = len(told)
        if self.is_mounted:
            self._journal.show_end()
        return self._story.step


def _frames(width: int, height: int) -> tuple[Region, Region]:
    """For the two maps. They share one legend, since half the width would not hold it."""
    legend_lines = 4 if width < _NARROW else 3
    return Region(0, 0, width, height - legend_lines).split_vertical(width // 2)
