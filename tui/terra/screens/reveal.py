"""After the game: the true labyrinth beside what each player knew."""

from rich.text import Text
from textual.geometry import Region

from core.grid import Tile
from core.terra.referee.reveal import Reveal
from tui.kit import keys
from tui.kit.page import Page
from tui.kit.rows import cycled
from tui.kit.sheet import Sheet, wrapped
from tui.terra.keys import PAN
from tui.terra.looks import Looks
from tui.terra.widgets.charts import TrueChart
from tui.terra.widgets.journal import entry_for, styled
from tui.terra.widgets.notebook_panel import paint_chart, paint_notebook

_PACE = 0.5  # seconds a turn


class RevealPage(Page):
    HEADING = "TerraIncognita · The reveal"
    ABOUT = (
        "On the left is the labyrinth as it really was after each turn. Arrows trace the chosen "
        "player's route, dots the others', and a number is a wall's thickness. On the right is "
        "that player's notebook at the same moment."
    )
    BINDINGS = [
        keys.LEFT.does("arrow(-1, 0)", "A turn back or on", "step"),
        keys.RIGHT.does("arrow(1, 0)", "A turn back or on", "step"),
        keys.UP.does("arrow(0, -1)", "To the start or the end", "start/end"),
        keys.DOWN.does("arrow(0, 1)", "To the start or the end", "start/end"),
        keys.GO.does("play", "Play or pause", "play"),
        keys.SWITCH.does("switch", "The next player", "player"),
        keys.PREVIOUS.does("leap(-1)", "Ten rounds back or on"),
        keys.NEXT.does("leap(1)", "Ten rounds back or on"),
        PAN.does("pan", "Let the arrows move a large map, or step again", "move map"),
    ]

    def __init__(self, story: Reveal, owner: str, seed: int) -> None:
        super().__init__()
        self._story, self._seed = story, seed
        self._setup = story.notebook.setup
        self._owner = owner or self._setup.names[0]
        self._looks = Looks(self, self._setup)
        self._playing = self._panning = False
        self._centre: Tile = (0, 0)
        story.go_to(story.last)

    def on_mount(self) -> None:
        self.set_interval(_PACE, self._tick)

    def status(self) -> str:
        story = self._story
        round_ = f"Round {story.notebook.tally.round}" if story.step else "Start"
        return f"{round_} · turn {story.step} of {story.last} · seed {self._seed}"

    def hints(self) -> list[tuple[str, str]]:
        hints = super().hints()
        panning = [("arrows", "move the map"), (self.key_name(PAN), "step again"), *hints[-2:]]
        return panning if self._panning else hints

    def paint(self, sheet: Sheet) -> None:
        story, looks, owner = self._story, self._looks, self._owner
        half, height = sheet.width // 2, sheet.height - 2
        truth = TrueChart(looks, story, owner)
        x, y = self._centre if self._panning else truth.focus
        title = Text.assemble(
            ("The labyrinth, and ", self.palette.text), looks.name(owner), "'s route"
        )
        size = self._setup.width, self._setup.height
        self._centre = paint_chart(sheet, Region(0, 0, half, height), truth, size, title, (x, y))
        # The notebook counts from the player's start, so the same tile has other numbers there.
        known_x, known_y = story.notebook.positions(owner)[owner]
        same = x - truth.focus[0] + known_x, y - truth.focus[1] + known_y
        right = Region(half, 0, sheet.width - half, height)
        paint_notebook(sheet, right, looks, story.notebook, owner, same)
        news = Text(" ").join(styled(entry_for(message), looks) for message in story.news)
        lines = wrapped(news, sheet.width - 2)[-6:]
        # An eventful turn covers the legends, so that the maps keep their place.
        for y, line in enumerate(lines, sheet.height - max(len(lines), 2)):
            sheet.put(0, y, " " * sheet.width)
            sheet.line(1, y, line, sheet.width - 1)

    def action_arrow(self, dx: int, dy: int) -> None:
        if self._panning:
            self._centre = self._centre[0] + dx, self._centre[1] + dy
        else:
            self._step(dx + dy * self._story.last)

    def action_leap(self, way: int) -> None:
        self._step(way * 10 * len(self._setup.seats))

    def action_play(self) -> None:
        self._playing = not self._playing
        if self._playing and self._story.step == self._story.last:
            self._story.go_to(0)

    def action_switch(self) -> None:
        self._owner = cycled(self._setup.names, self._owner, 1)

    def action_pan(self) -> None:
        self._panning = not self._panning

    def _step(self, turns: int) -> None:
        self._playing = False
        self._story.go_to(self._story.step + turns)

    def _tick(self) -> None:
        if self._playing and self.watched:
            with self.acting():
                self._story.go_to(self._story.step + 1)
                self._playing = self._story.step < self._story.last
