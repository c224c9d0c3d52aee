"""The chain of moments that led to the present, which serves undo, time travel and the solver."""

from dataclasses import dataclass

from core.dungeon.model.actors import OlderSelf
from core.dungeon.model.commands import Command, Rewind
from core.dungeon.model.events import What
from core.dungeon.model.kinds import Kind
from core.dungeon.model.world import World
from core.dungeon.rules.items import wear
from core.dungeon.rules.turn import after
from core.dungeon.rules.winning import check_goal
from core.errors import Refused

_KEPT_EVERY = 16


@dataclass(slots=True, eq=False)
class Moment:
    """The result of one command. Moments follow the player, so a journey adds to the chain."""

    tick: int
    _world: World | None
    before: "Moment | None" = None
    command: Command | None = None
    departed: int | None = None
    """The tick that was left, if this moment is the arrival from a journey."""

    @property
    def world(self) -> World:
        """If this moment's world was dropped, it is replayed from the last one that was kept."""
        commands, moment = [], self
        while (world := moment._world) is None:
            assert moment.before is not None
            assert moment.command is not None
            commands.append(moment.command)
            moment = moment.before
        for command in reversed(commands):
            world = after(world, command)
        return world

    @property
    def has_world(self) -> bool:
        return self._world is not None

    def drop_world(self) -> None:
        """Save memory. The first moment and an arrival from a journey cannot be replayed."""
        if self.before and self.departed is None:
            self._world = None

    def thin(self) -> None:
        """Drop the worlds of most ticks, for a search that keeps no checkpoints of its own."""
        if self.tick % _KEPT_EVERY:
            self.drop_world()

    def keep_world(self) -> None:
        self._world = self.world

    def then(self, command: Command) -> "Moment":
        """The moment that follows. Raises Refused."""
        now = self.world
        if now.over:
            raise Refused("the game is over: " + ("you have won" if now.won else "you are dead"))
        if isinstance(command, Rewind):
            if not (turner := now.player.first(Kind.TIME_TURNER)):
                raise Refused("you have no time turner")
            if command.ticks not in now.numbers.rewinds:
                choices = " or ".join(map(str, now.numbers.rewinds))
                raise Refused(f"a time turner goes back {choices} ticks")
            present = now.copy()
            if turner.uses:  # Only the Descent's time turners have charges.
                wear(present, present.player, turner)
            return self._journey(command, present, command.ticks)
        world = after(now, command)
        at = world.player.at
        if at in world.terrain.time_portals and at != now.player.at and not world.over:
            return self._journey(command, world, world.numbers.time_portal_ticks)
        return Moment(world.tick, world, self, command)

    def _journey(self, command: Command, present: World, ticks: int) -> "Moment":
        """Walk back along the chain to the wanted tick.

        Each stretch between two journeys that is passed on the way becomes an older self, who
        appears when that stretch began. So a second journey meets everyone who was there.
        """
        selves = []
        script, departs, moment = [command], present.tick, self
        while moment.before and moment.tick > present.tick - ticks:
            assert moment.command is not None
            if moment.departed is not None:
                selves.append(_older_self(moment, script, departs))
                script, departs = [], moment.departed
            script.append(moment.command)
            moment = moment.before
        selves.append(_older_self(moment, script, departs))

        world = moment.world.copy()
        world.player = present.player
        world.older_selves += [older for older in reversed(selves) if older.departs > older.arrives]
        world.events = present.events
        world.tell(What.TRAVELLED, Kind.PLAYER, world.player.at, present.tick - world.tick)
        check_goal(world)
        return Moment(world.tick, world, self, command, departed=present.tick)


def _older_self(start: Moment, backwards: list[Command], departs: int) -> OlderSelf:
    script = tuple(command for command in reversed(backwards) if not isinstance(command, Rewind))
    return OlderSelf(start.world.player.copy(), script, start.tick, departs)
