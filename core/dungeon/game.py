"""A game in progress: the one door through which commands come in."""

from typing import Any

from core.dungeon.formats.mapfile import parse_level
from core.dungeon.formats.saves import VERSION, StoredGame, world_content
from core.dungeon.history import Moment
from core.dungeon.model.commands import Command, parse_command
from core.dungeon.model.events import Event
from core.dungeon.model.kinds import Mode
from core.dungeon.model.level import Level
from core.dungeon.model.numbers import Numbers, standard_numbers
from core.dungeon.model.world import World
from core.dungeon.past import Past
from core.dungeon.rules.turn import first_world
from core.dungeon.view import summary
from core.errors import BadInput, unknown
from core.forms import check_saved
from core.text import as_name


class Dungeon:
    """One play of a level. The same level, mode, seed and commands give the same game."""

    def __init__(
        self, level: Level, mode: str = "standard", seed: int = 0, *, numbers: Numbers | None = None
    ) -> None:
        if as_name(mode) not in tuple(Mode):
            raise BadInput(unknown("mode", mode, Mode))
        self.level, self.mode, self.seed = level, Mode(as_name(mode)), seed
        self.past = Past(first_world(level, numbers or standard_numbers(), self.mode, seed))

    @property
    def now(self) -> Moment:
        return self.past.now

    @property
    def world(self) -> World:
        return self.now.world

    @property
    def won(self) -> bool:
        return self.world.won

    @property
    def dead(self) -> bool:
        return self.world.dead

    @property
    def moves(self) -> int:
        """How many commands have been played and not taken back."""
        return self.past.moves_before_origin + len(self.past.lines)

    def play(self, command: Command | str) -> list[Event]:
        """Carry out a command such as "up" or "use bomb", or raise Refused and change nothing."""
        self.past.play(parse_command(command) if isinstance(command, str) else command)
        return list(self.world.events)

    def undo(self) -> None:
        """Take back the last command, or raise Refused."""
        self.past.undo()

    def summary(self) -> dict[str, Any]:
        """What `triptych dungeon run --json` prints."""
        return summary(self.world)

    def to_state(self) -> dict[str, Any]:
        return {
            "version": VERSION,
            "level": self.level.content,
            "numbers": self.world.numbers.model_dump(mode="json"),
            "mode": self.mode.value,
            "seed": self.seed,
            "world": world_content(self.world),
            **self.past.content(),
        }

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> "Dungeon":
        stored = check_saved(StoredGame, state, "saved dungeon", VERSION)
        level = parse_level(stored.level, "saved dungeon: level")
        game = cls(level, stored.mode, stored.seed, numbers=stored.numbers)
        game.past.load(stored, lambda world: world.world(level, stored.numbers, stored.mode))
        return game
