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
from core.dungeon.rules.turn import first_world
from core.dungeon.view import summary
from core.errors import BadInput, Refused, unknown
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
        self._origin = first_world(level, numbers or standard_numbers(), self.mode, seed)
        self._origin_content: dict[str, Any] | None = None
        self._lines: list[str] = []
        self._settled = 0
        """Moves made before `_origin`, which can no longer be taken back."""
        self._past_is_whole = True
        self.now = Moment(0, self._origin)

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
        return self._settled + len(self._lines)

    def play(self, command: Command | str) -> list[Event]:
        """Carry out a command such as "up" or "use bomb", or raise Refused and change nothing."""
        if isinstance(command, str):
            command = parse_command(command)
        before, self.now = self.now, self.now.then(command)
        before.thin()
        self._lines.append(str(command))
        return list(self.world.events)

    def undo(self) -> None:
        """Take back the last command, or raise Refused."""
        self._rebuild_past()
        if not self.now.before:
            raise Refused("there is nothing to undo")
        self.now = self.now.before
        self.now.restore()
        self._lines.pop()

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
            "origin": self._origin_content,
            "moves_before_origin": self._settled,
            "commands": self._lines.copy(),
        }

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> "Dungeon":
        stored = check_saved(StoredGame, state, "saved dungeon", VERSION)
        level = parse_level(stored.level, "saved dungeon: level")
        game = cls(level, stored.mode, stored.seed, numbers=stored.numbers)
        if stored.origin:
            game._origin = stored.origin.world(level, stored.numbers, stored.mode)
            game._origin_content = world_content(game._origin)
        world = stored.world.world(level, stored.numbers, stored.mode)
        game.now, game._lines = Moment(world.tick, world), stored.commands
        game._settled, game._past_is_whole = stored.moves_before_origin, False
        if level.has_time_travel:
            game._rebuild_past()
        return game

    def _rebuild_past(self) -> None:
        """Play a loaded game's commands again, when its earlier moments are first needed.

        If they no longer lead to the saved world, a rule has been corrected since. The saved
        world is what counts, and the past then begins with it.
        """
        if self._past_is_whole:
            return
        self._past_is_whole = True
        loaded, since = self.now, 0
        while loaded.before:
            loaded, since = loaded.before, since + 1
        earlier = self._lines[: len(self._lines) - since]
        replayed = _replay(self._origin, earlier)
        if replayed and world_content(replayed.world) == world_content(loaded.world):
            loaded.before, loaded.command = replayed.before, replayed.command
            loaded.departed = replayed.departed
        else:
            self._origin, self._origin_content = loaded.world, world_content(loaded.world)
            self._settled += len(earlier)
            del self._lines[: len(earlier)]


def _replay(origin: World, lines: list[str]) -> Moment | None:
    moment = Moment(origin.tick, origin)
    try:
        for line in lines:
            before, moment = moment, moment.then(parse_command(line))
            before.thin()
    except Refused:
        return None
    return moment
