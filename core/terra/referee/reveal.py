"""Going through a finished game turn by turn, with the truth beside the notebook."""

from bisect import bisect_left
from collections.abc import Sequence

from core.grid import Tile
from core.terra.model.messages import CARRIED, Message, MessageKind
from core.terra.model.things import Edge
from core.terra.notebook.notebook import Notebook
from core.terra.referee.labyrinth import Labyrinth


class Reveal:
    """Step 0 is the start, and each further step is the end of one more turn."""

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
            self._trace(message)
            self.labyrinth.hear(message)
            self.notebook.hear(message)

    def approach(self, step: int, most: int) -> None:
        """Go towards a step, hearing about `most` messages. Going back means starting again."""
        heard = self.notebook.heard if step >= self.step else 0
        self.go_to(min(step, bisect_left(self._ends, heard + most)))

    @property
    def told(self) -> Sequence[Message]:
        """All that was said up to this step."""
        return self._messages[: self._ends[self.step]]

    def _trace(self, message: Message) -> None:
        labyrinth, name, side = self.labyrinth, message.player, message.direction
        if message.kind is MessageKind.MOVED and side:
            self.routes[name].append((labyrinth.players[name], side))
        elif message.kind in CARRIED:
            self.carried[name].append(labyrinth.players[name])
        elif message.kind is MessageKind.DRAGON_FLEW and side and labyrinth.dragon:
            self.flights.append((labyrinth.dragon, side))

    def _rewind(self) -> None:
        self.labyrinth = self._start.copy()
        self.notebook = Notebook(self._start.setup())
        self.routes: dict[str, list[Edge]] = {name: [] for name in self._start.players}
        self.flights: list[Edge] = []  # the dragon's
        # The pits and river tiles that have carried each player off.
        self.carried: dict[str, list[Tile]] = {name: [] for name in self._start.players}
