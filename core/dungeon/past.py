"""A game's commands and a few of its earlier worlds: enough to undo any move, in little memory."""

from copy import copy
from sys import intern
from typing import Any

from core.dungeon.formats.saves import StoredDungeon, world_content
from core.dungeon.history import Moment
from core.dungeon.model.commands import Command, parse_command
from core.dungeon.model.world import World
from core.errors import Refused

_SPACING = 16
"""The moves between the newest checkpoints of a save."""
_CLOSE_SPACING, _RECENT = 4, 100


def is_checkpoint(move: int, latest: int) -> bool:
    """Whether the world after `move` is worth keeping, once `latest` moves have been made.

    The gaps double with age. So a long game keeps a handful of worlds, and an undo never replays
    much more than has been undone already.
    """
    return move % _SPACING == 0 and 0 <= latest - move < 2 * (move & -move)


def _is_kept(move: int, latest: int) -> bool:
    """Memory holds more of the recent worlds than a save does, so that undo is smooth."""
    return is_checkpoint(move, latest) or (move % _CLOSE_SPACING == 0 and latest - move < _RECENT)


class Past:
    """After a load, the moments before the saved one are replayed only when undo reaches them."""

    def __init__(self, origin: World) -> None:
        self.now = Moment(origin.tick, origin)
        self.lines: list[str] = []
        """The commands since the origin."""
        self.moves_before_origin = 0
        """These can no longer be taken back."""
        self._origin = origin
        self._origin_content: dict[str, Any] | None = None
        self._checkpoints: dict[int, Moment] = {}
        self._contents: dict[Moment, dict[str, Any]] = {}

    def play(self, command: Command) -> None:
        before, self.now = self.now, self.now.then(command)
        if len(self.lines) not in self._checkpoints:
            before.drop_world()
        self.lines.append(intern(str(command)))
        if (latest := len(self.lines)) % _CLOSE_SPACING == 0:
            self._checkpoints[latest] = self.now
            for move in [move for move in self._checkpoints if not _is_kept(move, latest)]:
                self._checkpoints.pop(move).drop_world()

    def copy(self) -> "Past":
        """Moments can be shared, since one whose world is dropped plays it again."""
        twin = copy(self)
        twin.lines, twin._checkpoints = self.lines.copy(), self._checkpoints.copy()
        return twin

    def undo(self) -> None:
        if self.lines and not self.now.before:
            self._replay_to_now()
        if not self.now.before:
            raise Refused("there is nothing to undo")
        self._checkpoints.pop(len(self.lines), None)
        self.now = self.now.before
        self.lines.pop()
        self._restore_worlds()

    def content(self) -> dict[str, Any]:
        """This part of a saved game."""
        latest = len(self.lines)
        kept = [(n, m) for n, m in sorted(self._checkpoints.items()) if is_checkpoint(n, latest)]
        self._contents = {m: self._contents.get(m) or world_content(m.world) for _, m in kept}
        return {
            "origin": self._origin_content,
            "moves_before_origin": self.moves_before_origin,
            "commands": self.lines.copy(),
            "checkpoints": [[move, self._contents[moment]] for move, moment in kept],
        }

    def load(self, stored: StoredDungeon) -> None:
        first = self._origin
        if stored.origin:
            self._set_origin(stored.origin.world(first))
        self.now = Moment(stored.world.tick, stored.world.world(first))
        self.lines, self.moves_before_origin = stored.commands, stored.moves_before_origin
        if self._origin.level.has_time_travel:  # A journey needs the moments before it.
            self._replay_to_now()
        else:
            self._checkpoints = {
                move: Moment(world.tick, world.world(first))
                for move, world in stored.checkpoints
                if 0 < move <= len(self.lines)
            }

    def _set_origin(self, origin: World) -> None:
        self._origin, self._origin_content = origin, world_content(origin)

    def _replay_to_now(self) -> None:
        """Give `now` its predecessors, from the nearest checkpoint on.

        If the commands no longer lead to the saved world, a rule has been corrected since. The
        saved world is what counts, and the past then begins with it.
        """
        move = max((move for move in self._checkpoints if move < len(self.lines)), default=0)
        world = self._checkpoints[move].world if move else self._origin
        replayed, checkpoints = _replay(Moment(world.tick, world), move, self.lines)
        if replayed and world_content(replayed.world) == world_content(self.now.world):
            self.now = replayed
            self._checkpoints |= checkpoints
        else:
            self._set_origin(self.now.world)
            self.moves_before_origin += len(self.lines)
            self.lines, self._checkpoints = [], {}

    def _restore_worlds(self) -> None:
        """Replay to `now` from the last world that was kept, leaving checkpoints on the way."""
        latest, dropped, moment = len(self.lines), [], self.now
        while not moment.has_world and moment.before:
            dropped.append(moment)
            moment = moment.before
        for move, moment in enumerate(reversed(dropped), latest - len(dropped) + 1):
            if is_checkpoint(move, latest):
                self._checkpoints[move] = moment
            if is_checkpoint(move, latest) or latest - move < _SPACING:
                moment.keep_world()


def _replay(moment: Moment, done: int, lines: list[str]) -> tuple[Moment | None, dict[int, Moment]]:
    """Play all but the first `done` lines. Gives the last moment, if reached, and checkpoints."""
    checkpoints: dict[int, Moment] = {}
    for move, line in enumerate(lines[done:], done + 1):
        try:
            before, moment = moment, moment.then(parse_command(line))
        except Refused:
            return None, {}
        if move - 1 not in checkpoints and len(lines) - move >= _SPACING:
            before.drop_world()
        if is_checkpoint(move, len(lines)):
            checkpoints[move] = moment
    return moment, checkpoints
