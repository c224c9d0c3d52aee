"""A game as the screen knows it: where its level came from, and the log."""

from collections import deque
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from core.dungeon import Dungeon
from core.dungeon.model.commands import Command
from core.dungeon.model.events import Event, Fought, What
from core.forms import Form, check_saved
from core.saves import Snapshot
from core.text import counted, plain
from tui.dungeon.puzzles import Source
from tui.dungeon.wording import number, sentence

_LINES_KEPT, _LINES_SAVED = 500, 30
_TONES = {
    **dict.fromkeys((What.WON, What.LOOTED, What.BRIBED, What.BUILT, What.PICKED_UP), "good"),
    **dict.fromkeys((What.DIED, What.EXPLODED, What.BROKE, What.FIZZLED, What.CHEATED), "bad"),
    **dict.fromkeys((What.SPAWNED, What.STUCK, What.BLOCKED), "quiet"),
}


class Line(NamedTuple):
    move: int
    """How many commands had been given, so that undo can take the line back."""
    tick: int
    text: str
    tone: str = "plain"


class _Stored(Form):
    version: Literal[1, 2]
    game: dict[str, Any]
    built_in: str | None
    endless: tuple[int, Annotated[int, Field(ge=1, le=100_000)]] | None
    puzzle: Source | None = None
    log: list[tuple[int, int, str, str]]


@dataclass(slots=True)
class Run:
    game: Dungeon
    built_in: str | None = None
    endless: tuple[int, int] | None = None
    """The seed of the endless dungeon, and this floor."""
    puzzle: Source | None = None
    """Set for a level of a Sokoban collection."""
    log: deque[Line] = field(default_factory=lambda: deque(maxlen=_LINES_KEPT))

    def note(self, text: str, tone: str = "plain") -> None:
        self.log.append(Line(self.game.moves, self.game.world.tick, text, tone))

    def play(self, command: Command) -> list[Event]:
        stood = self.game.world.player.at
        events = self.game.play(command)
        if self.puzzle and self.game.world.player.at == stood and not self.game.won:
            self.game.undo()  # Sokoban counts only the moves that go somewhere.
        for event in events:
            if text := sentence(event):
                tone = "battle" if isinstance(event, Fought) else _TONES.get(event.what, "plain")
                self.note(text, tone)
        return events

    def undo(self) -> None:
        self.game.undo()
        while self.log and self.log[-1].move > self.game.moves:
            self.log.pop()

    def again(self) -> "Run":
        return Run(self.game.again(), self.built_in, self.endless, self.puzzle)

    def snapshot(self) -> Snapshot:
        world = self.game.world
        title = world.level.name or "Dungeon"
        progress = f"{title}, tick {world.tick}, {number(world.player.health)} health"
        if self.puzzle:
            progress = f"{title}, {counted(self.game.moves, 'move')}"
        state = {
            "version": 2,
            "game": self.game.to_state(),
            "built_in": self.built_in,
            "endless": self.endless,
            "puzzle": self.puzzle,
            "log": list(self.log)[-_LINES_SAVED:],
        }
        return Snapshot("dungeon", progress, state)

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> "Run":
        stored = check_saved(_Stored, state, "saved dungeon", newest=2)
        run = cls(Dungeon.from_state(stored.game), stored.built_in, stored.endless, stored.puzzle)
        run.log.extend(Line(move, tick, plain(text), tone) for move, tick, text, tone in stored.log)
        return run
