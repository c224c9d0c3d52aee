"""A run together with its log, for the playing page and the viewer."""

from dataclasses import dataclass, field

from core.dungeon.descent import Descent
from core.dungeon.descent.events import Happening
from core.dungeon.descent.tables import tables
from core.text import plain
from tui.dungeon.descent.wording import told
from tui.dungeon.log import Line, Log


@dataclass(slots=True)
class Played:
    game: Descent
    log: Log = field(default_factory=Log)

    def __post_init__(self) -> None:
        if not self.log:
            self._note([self.game.greeting()])

    def play(self, line: str) -> list[Happening]:
        self._note(happened := self.game.play(line))
        return happened

    def copy(self) -> "Played":
        return Played(self.game.copy(), Log(self.log))

    def heading(self) -> str:
        view = self.game.view
        return f"Floor {view.floor} of {len(tables().depths)} · {view.depth.name}"

    def origin(self) -> str:
        """A daily run's seed is not shown, or it could be practised."""
        day = self.game.options.get("daily")
        return f"daily {plain(day)}" if day else f"seed {self.game.seed}"

    def _note(self, happened: list[Happening]) -> None:
        view = self.game.view
        for event in happened:
            if line := told(event, view):
                self.log.add(Line(0, view.tick, *line))
