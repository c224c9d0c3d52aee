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
from core.text import plain
from tui.dungeon.wording import number, sentence

_LINES_KEPT, _LINES_SAVED = 500, 30
_TONES = {
    **dict.fromkeys((What.WON, What.LOOTED, What.BRIBED, What.BUILT, What.PICKED_UP), "good"),
    **dict.fromkeys((What.DIED, What.EXPLODED, What.BROKE, What.FIZZLED), "bad"),
    **dict.fromkeys((What.SPAWNED, What.STUCK, What.BLOCKED), "quiet"),
}


class Line(NamedTuple):
    move: int
    """How many commands had been given, so that undo can take the line back."""
    tick: int
    text: str
    tone: str = "plain"


class _Stored(Form):
    version: Literal[1]
    game: dict[str, Any]
    built_in: str | None
    endless: tuple[int, Annotated[int, Field(ge=1, le=100_000)]] | None
    log: list[tuple[int, int, str, str]]


@dataclass(slots=True)
class Run:
    game: Dungeon
    built_in: str | None = None
    endless: tuple[int, int] | None = None
    """The seed of the endless dungeon, and this floor."""
    log: deque[Line] = field(default_factory=lambda: deque(maxlen=_LINES_KEPT))

    def note(self, text: str, tone: str = "plain") -> None:
        self.log.append(Line(self.game.moves, self.game.world.tick, text, tone))

    def play(self, command: Command) -> list[Event]:
        events = self.game.play(command)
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
        game = self.game
        return Run(Dungeon(game.level, game.mode, game.seed), self.built_in, self.endless)

    def snapshot(self) -> Snapshot:
        world = self.game.world
        title = world.level.name or "Dungeon"
        progress = f"{title}, tick {world.tick}, {number(world.player.health)} health"
        state = {
            "version": 1,
            "game": self.game.to_state(),
            "built_in": self.built_in,
            "endless": self.endless,
            "log": list(self.log)[-_LINES_SAVED:],
        }
        return Snapshot("dungeon", progress, state)

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> "Run":
        stored = check_saved(_Stored, state, "saved dungeon", newest=1)
        run = cls(Dungeon.from_state(stored.game), stored.built_in, stored.endless)
        run.log.extend(Line(move, tick, plain(text), tone) for move, tick, text, tone in stored.log)
        return run
