"""A game in progress. Every command comes in through `Dungeon.play`."""

from collections.abc import Hashable, Iterator, Sequence
from copy import copy
from functools import cached_property
from typing import Any, Self

from core.chance import Chance
from core.dungeon.formats.mapfile import parse_level
from core.dungeon.formats.saves import (
    VERSION,
    StoredDungeon,
    StoredSetting,
    migrated,
    world_content,
)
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
from core.dungeon.rules.legal import possible_commands
from core.dungeon.rules.turn import first_world
from core.dungeon.rulesets import ruleset
from core.dungeon.view import summary
from core.errors import BadInput, unknown
from core.play.game import PLAYER, Game, Json, Result
from core.play.recording import PAST_LOST, Recording
from core.store.forms import check, check_saved
from core.text import as_name


class Dungeon(Game[World]):
    """One play of a level. The same level, mode, seed and commands give the same game."""

    KIND = "dungeon"
    STAGE = "level"

    def __init__(
        self,
        level: Level,
        mode: str = "standard",
        seed: int = 0,
        *,
        numbers: Numbers | None = None,
        config: Config | None = None,
        counts_bumps: bool = True,
    ) -> None:
        """A `config` selects the later rules, which have no modes. Sokoban counts no bumps: there,
        a move that goes nowhere is taken back at once.
        """
        if as_name(mode) not in tuple(Mode):
            raise BadInput(unknown("mode", mode, Mode))
        self.level, self.seed, self.config, self.counts_bumps = level, seed, config, counts_bumps
        self.mode = Mode.STANDARD if config else Mode(as_name(mode))
        self._numbers = numbers or standard_numbers()
        in_force = later_numbers(config, self._numbers) if config else self._numbers
        self.past = Past(first_world(level, in_force, self.mode, seed, ruleset(config)))

    def again(self) -> "Dungeon":
        """The same game from its start."""
        setting: dict[str, Any] = {"numbers": self._numbers, "config": self.config}
        return Dungeon(self.level, self.mode, self.seed, counts_bumps=self.counts_bumps, **setting)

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

    @property
    def result(self) -> Result | None:
        return Result(PLAYER, "won") if self.won else Result(None, "dead") if self.dead else None

    @property
    def clock(self) -> Hashable:
        return self.world.tick

    def view(self, seat: str | None = None) -> World:
        """The whole map is in sight. Only the chance to come is not."""
        world = self.world.copy()
        world.chance = Chance(0)
        return world

    def legal(self, seat: str | None = None) -> list[str]:
        return [] if self.result else list(map(str, possible_commands(self.world)))

    def play(self, command: Command | str, seat: str | None = None) -> list[Event]:
        """Carry out a command such as "up" or "use bomb", or raise Refused and change nothing."""
        stood = self.world.player.at
        self.past.play(parse_command(command) if isinstance(command, str) else command)
        events = list(self.world.events)
        if not (self.counts_bumps or self.won) and self.world.player.at == stood:
            self.undo()
        return events

    def undo(self) -> None:
        """Take back the last command, or raise Refused."""
        self.past.undo()

    def copy(self) -> Self:
        twin = copy(self)
        twin.past = self.past.copy()
        return twin

    @staticmethod
    def summarise(view: World, earlier: World | None = None) -> Json:
        return summary(view)

    def report(self) -> Json:
        setting = {"mode": self.mode, "seed": self.seed, "rules": self.world.rules.name}
        return self.summary() | setting

    def to_state(self) -> Json:
        position = {"seed": self.seed, "world": world_content(self.world), **self.past.content()}
        return {"version": VERSION} | self.stored_content | position

    @classmethod
    def from_state(cls, state: Json) -> Self:
        stored = check_saved(StoredDungeon, migrated(state), "saved dungeon", VERSION)
        game = cls._set_up(stored, stored.seed, "saved dungeon: level")
        game.past.load(stored)
        return game

    @cached_property
    def stored_content(self) -> Json:
        return {
            "level": self.level.content,
            "numbers": self._numbers.to_json(),
            "config": self.config and self.config.model_dump(),
            "mode": self.mode.value,
            "counts_bumps": self.counts_bumps,
        }

    @property
    def beginning(self) -> Recording:
        options = PAST_LOST if self.past.moves_before_origin else {}
        return super().beginning._replace(options=options)

    @property
    def commands(self) -> Sequence[str]:
        return self.past.lines

    def stages(self) -> Iterator[object]:
        world, player = self.world, self.world.player
        creatures = [(creature.kind, creature.at) for creature in world.creatures]
        yield world.tick, player.at, round(player.health * 100), creatures, world.won

    @classmethod
    def begin(cls, recording: Recording) -> Self:
        return cls._set_up(check(StoredSetting, recording.content, ""), recording.seed, "its level")

    @classmethod
    def _set_up(cls, stored: StoredSetting, seed: int, source: str) -> Self:
        setting = {name: getattr(stored, name) for name in ("numbers", "config", "counts_bumps")}
        return cls(parse_level(stored.level, source), stored.mode, seed, **setting)
