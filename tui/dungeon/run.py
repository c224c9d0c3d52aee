"""A game as the screen knows it: where its level came from, and the log."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from core.dungeon import Dungeon
from core.dungeon.model.commands import Command
from core.dungeon.model.events import Event, Happened, What
from core.dungeon.progress import Endless
from core.store.forms import Form, check_saved
from core.store.saves import Snapshot
from core.text import counted, plain
from tui.dungeon.log import Line, Log
from tui.dungeon.wording import number, sentence, tone

_LINES_SAVED = 30


class PuzzleSource(NamedTuple):
    """A level's place in a collection."""

    file: str
    number: int
    fingerprint: str
    is_last: bool


class _StoredRun(Form):
    version: Literal[1, 2]
    game: dict[str, Any]
    built_in: str | None
    endless: Endless | None
    puzzle: PuzzleSource | None = None
    log: list[tuple[int, int, str, str]]


@dataclass(slots=True)
class Run:
    game: Dungeon
    built_in: str | None = None
    endless: Endless | None = None
    puzzle: PuzzleSource | None = None
    """Set for a level of a Sokoban collection."""
    log: Log = field(default_factory=Log)

    def __post_init__(self) -> None:
        self.game.counts_bumps = not self.puzzle

    def note(self, text: str, tone: str = "plain") -> None:
        self.log.add(Line(self.game.moves, self.game.world.tick, text, tone))

    def play(self, command: Command) -> list[Event]:
        events = self.game.play(command)
        for event in events:
            if isinstance(event, Happened) and event.what is What.SPAWNED:
                self._note_arrival(event)
            elif text := sentence(event):
                self.note(text, tone(event))
        return events

    def _note_arrival(self, event: Happened) -> None:
        """Only a hunter is news. The sidebar lists the others once they are in sight."""
        if self.game.world.numbers.creatures[event.kind].gait == "hunts":
            self.note(f"A new {event.kind.label} comes in where you began.", "quiet")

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
            "log": self.log.latest(_LINES_SAVED),
        }
        return Snapshot("dungeon", progress, state)

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> "Run":
        stored = check_saved(_StoredRun, state, "saved dungeon", newest=2)
        run = cls(Dungeon.from_state(stored.game), stored.built_in, stored.endless, stored.puzzle)
        run.log.extend(Line(move, tick, plain(text), tone) for move, tick, text, tone in stored.log)
        return run
