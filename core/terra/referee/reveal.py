"""Going through a finished game turn by turn, with the truth beside the notebook."""

from collections.abc import Sequence

from core.grid import Direction, Tile
from core.terra.model.labyrinth import Labyrinth
from core.terra.model.messages import Message, MessageKind
from core.terra.notebook.notebook import Notebook


class Reveal:
    """Step 0 is the start, and each further step is the end of one more turn."""

    labyrinth: Labyrinth
    notebook: Notebook
    routes: dict[str, list[tuple[Tile, Direction]]]  # each move: from where, and which way

    def __init__(self, start: Labyrinth, messages: Sequence[Message]) -> None:
        self._start, self._messages = start, messages
        turns = [
            index for index, message in enumerate(messages) if message.kind is MessageKind.TURN
        ]
        self._ends = [*turns, len(messages)]
        self.last = len(turns)
        self._rewind()
        self.go_to(0)

    def go_to(self, step: int) -> None:
        self.step = max(0, min(step, self.last))
        end = self._ends[self.step]
        if end < self.notebook.heard:
            self._rewind()
        for message in self._messages[self.notebook.heard : end]:
            if message.kind is MessageKind.MOVED and message.direction:
                here = self.labyrinth.players[message.player]
                self.routes[message.player].append((here, message.direction))
            self.labyrinth.hear(message)
            self.notebook.hear(message)

    @property
    def news(self) -> Sequence[Message]:
        """What was said in this step."""
        first = self._ends[self.step - 1] + 1 if self.step else 0
        return self._messages[first : self._ends[self.step]]

    def _rewind(self) -> None:
        self.labyrinth = self._start.copy()
        self.notebook = Notebook(self._start.setup())
        self.routes = {name: [] for name in self._start.players}
