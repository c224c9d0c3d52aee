"""A game in progress. Every command comes in through `Dungeon.play`."""

from typing import Any

from core.dungeon.formats.mapfile import parse_level
from core.dungeon.formats.saves import VERSION, StoredGame, world_content
from core.dungeon.history import Moment
from core.dungeon.later.numbers import later_numbers
from core.dungeon.model.commands import Command, parse_command
from core.dungeon.model.config import Config
from core.dungeon.model.events import Event
from core.dungeon.model.kinds import Mode
from core.dungeon.model.level import Level
from core.dungeon.model.numbers import Numbers, standard_numbers
from core.dungeon.model.world import World
from core.dungeon.past import Past
from core.dungeon.rules.turn import first_world
from core.dungeon.rulesets import ruleset
from core.dungeon.view import summary
from core.errors import BadInput, unknown
from core.store.forms import check_saved
from core.text import as_name


class Dungeon:
    """One play of a level. The same level, mode, seed and commands give the same game."""

    def __init__(
        self,
        level: Level,
        mode: str = "standard",
        seed: int = 0,
        *,
        numbers: Numbers | None = None,
        config: Config | None = None,
    ) -> None:
        """A `config` selects the later rules, which have no modes."""
        if as_name(mode) not in tuple(Mode):
            raise BadInput(unknown("mode", mode, Mode))
        self.level, self.seed, self.config = level, seed, config
        self.mode = Mode.STANDARD if config else Mode(as_name(mode))
        self._numbers = numbers or standard_numbers()
        in_force = later_numbers(config, self._numbers) if config else self._numbers
        self.past = Past(first_world(level, in_force, self.mode, seed, ruleset(config)))

    def again(self) -> "Dungeon":
        """The same game from its start."""
        return Dungeon(self.level, self.mode, self.seed, numbers=self._numbers, config=self.config)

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
            "numbers": self._numbers.model_dump(mode="json"),
            "config": self.config and self.config.model_dump(),
            "mode": self.mode.value,
            "seed": self.seed,
            "world": world_content(self.world),
            **self.past.content(),
        }

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> "Dungeon":
        stored = check_saved(StoredGame, state, "saved dungeon", VERSION)
        level = parse_level(stored.level, "saved dungeon: level")
        game = cls(level, stored.mode, stored.seed, numbers=stored.numbers, config=stored.config)
        first = game.world
        game.past.load(stored, lambda world: world.world(first))
        return game
