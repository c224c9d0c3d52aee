"""Walking many steps at one command, and the reasons to stop."""

from collections.abc import Collection, Iterable
from enum import Enum
from typing import NamedTuple

from core.dungeon.advice import routes, way_to
from core.dungeon.model.actors import Creature
from core.dungeon.model.commands import MOVES, Move
from core.dungeon.model.events import Event, Fought, What
from core.dungeon.model.kinds import Kind
from core.dungeon.model.world import World
from core.grid import Direction, Tile, around, distance, square, step


class Why(Enum):
    """Each as a phrase, since it may be a refusal."""

    ARRIVED = "you are there"
    NO_WAY = "you know no clear way there"
    NOTHING_LEFT = "nothing is left within reach"
    IN_THE_WAY = "the {} is in the way"
    SEEN = "you see the {}"
    TOO_CLOSE = "the {} is close"
    FOUGHT = "you fought the {}"
    BLOCKED = "the {} blocks the way"
    STAIRS = "you see stairs"
    HUNTED = "you are being hunted"
    FOUND = "you have come to a curious room"
    OPENED = "you opened a door"
    WORE_OFF = "the {} wore off"
    NEWS = "something happened"


class Halt(NamedTuple):
    why: Why
    kind: Kind = Kind.PLAYER
    """What was seen, fought or in the way."""
    name: str = ""
    """Instead, for a creature in the way that is of no `Kind`."""


_TOO_CLOSE = 2
_TARGETS_TRIED = 4
_SEARCH_SERVES = 8  # tiles each way from the player
_WHYS = {What.BLOCKED: Why.BLOCKED, What.UNLOCKED: Why.OPENED, What.WORE_OFF: Why.WORE_OFF}
_IN_PASSING = {What.STUCK, What.SPAWNED, What.PICKED_UP, What.LEFT_LYING, What.TELEPORTED}


def halt_for(event: Event) -> Halt | None:
    if isinstance(event, Fought):
        return Halt(Why.FOUGHT, event.enemy)
    return None if event.what in _IN_PASSING else Halt(_WHYS.get(event.what, Why.NEWS), event.kind)


def reason(halt: Halt) -> str:
    return halt.why.value.format(halt.kind.label)


class Trip:
    """A walk to the nearest of `targets`. With none, it collects every item within reach."""

    def __init__(self, targets: Collection[Tile] = (), *, fight: bool = False) -> None:
        self.targets, self._fight = frozenset(targets), fight
        self._goal: Tile | None = None
        self._ways: tuple[object, dict[Tile, Direction]] = None, {}

    def next_move(self, world: World) -> Move | Halt:
        here, goals = world.player.at, self.targets or _loot(world)
        if here in self.targets:
            return Halt(Why.ARRIVED)
        for goal in [self._goal] if self._goal in goals else _nearest(world, goals):
            if direction := self._way_to(world, goal):
                self._goal, ahead = goal, step(here, direction)
                blockers = [c for c in _enemies(world) if c.at == ahead and ahead != goal]
                if blockers and not (
                    self._fight or world.player.invisible or world.player.invincible
                ):
                    return Halt(Why.IN_THE_WAY, blockers[0].kind)
                return MOVES[direction]
        self._goal = None
        return Halt(Why.NO_WAY if self.targets else Why.NOTHING_LEFT)

    def halt_after(self, before: World, world: World, events: Iterable[Event]) -> Halt | None:
        """Why the player would want to look up after a step."""
        portals = self.targets & world.terrain.twins.keys()
        entered = not portals.isdisjoint(around(before.player.at))
        if world.over or world.player.at in self.targets or entered:
            return Halt(Why.ARRIVED)
        if halt := next(filter(None, map(halt_for, events)), None):
            return halt
        were_close = {enemy.id for enemy in _close(before)}
        closing = (enemy for enemy in _close(world) if enemy.id not in were_close)
        return next((Halt(Why.TOO_CLOSE, enemy.kind) for enemy in closing), None)

    def _way_to(self, world: World, goal: Tile) -> Direction | None:
        """A search of a vast map takes long, so one serves all the tiles round the player."""
        here = world.player.at
        if goal in world.locked or goal in world.terrain.twins or here not in world.terrain.box:
            return way_to(world, goal)
        layout = goal, world.paths(), world.items
        if self._ways[0] != layout or here not in self._ways[1]:
            near = square(here, _SEARCH_SERVES)
            self._ways = layout, routes(world, goal).directions(near, goal, until=[here])
        return self._ways[1].get(here)


def _loot(world: World) -> frozenset[Tile]:
    takes_keys = not world.player.first(Kind.KEY)
    return frozenset(
        at
        for at, pile in world.items.items()
        if at != world.player.at and (takes_keys or any(i.kind is not Kind.KEY for i in pile))
    )


def _nearest(world: World, goals: Collection[Tile]) -> list[Tile]:
    """A few to try. Keys come last, since routes keep off them."""
    here = world.player.at
    if len(goals) == 1:
        return list(goals)
    # These ticks are for the way back. With portals the way there may be shut, so look further.
    until = () if world.terrain.twins else goals
    ticks = routes(world).ticks_to(here, {at for g in goals for at in (g, *around(g))}, until)
    clear = [goal for goal in goals if goal in ticks]
    beside = [g for g in goals if g not in ticks and not ticks.keys().isdisjoint(around(g))]
    ordered = sorted(clear, key=lambda at: (ticks[at], at))
    ordered += sorted(
        (g for g in beside if not world.is_solid(g)), key=lambda at: (distance(at, here), at)
    )
    return ordered[:_TARGETS_TRIED]


def _enemies(world: World) -> list[Creature]:
    return [creature for creature in world.creatures if not world.is_ally(creature)]


def _close(world: World) -> list[Creature]:
    return [c for c in _enemies(world) if distance(c.at, world.player.at) <= _TOO_CLOSE]
