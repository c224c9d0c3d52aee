"""Exploring and travelling, by what the player knows.

A recording holds `explore` and `travel` as single commands, so where these stop is a rule.
"""

from collections.abc import Callable, Collection, Iterable

from core.descent.events import Happening, News, Noticed
from core.descent.routes import Leg, route
from core.descent.view import View
from core.dungeon.model.actors import Creature
from core.dungeon.model.commands import MOVES, Move
from core.dungeon.model.kinds import ITEMS, Kind
from core.dungeon.travel import Halt, Why, halt_for
from core.grid import Tile, around, distance

_MOST_DODGES = 12
_WORTH_A_STOP = {
    News.ARRIVED: Why.ARRIVED,
    News.FOUND_PIECE: Why.FOUND,
    News.WOKE: Why.WOKE,
    News.HUNTER_CAME: Why.HUNTED,
    News.HEARD_STEPS: Why.HUNTED,
}


class Trip:
    """A walk to the nearest of `targets`. With none, it collects what is known, and explores.

    One that may `fight` goes through whoever is in the way.
    """

    WORTH_A_LOOK = frozenset({*ITEMS, Kind.PORTAL, Kind.TIME_PORTAL, Kind.SPAWNER, Kind.DOOR})

    def __init__(self, targets: Collection[Tile] = (), *, fight: bool = False) -> None:
        self.targets, self._fight = frozenset(targets), fight
        self._legs: list[Leg] = []
        self._from: Tile | None = None
        self._dodges = 0

    def next_move(self, view: View) -> Move | Halt:
        here = view.player.at
        if here in self.targets:
            return Halt(Why.ARRIVED)
        self._update_route(view, is_goal := self._goal(view))
        standing = self._standing(view)
        if self._legs and (self._fight or self._legs[0][1] not in standing):
            return MOVES[self._legs[0][0]]
        for _, at in self._legs or self._plan(view, is_goal, fight=True):
            if at in standing:
                return Halt(Why.IN_THE_WAY, standing[at])
        return Halt(Why.NO_WAY if self.targets else Why.NOTHING_LEFT)

    def halt_after(self, before: View, view: View, events: Iterable[Happening]) -> Halt | None:
        """Why the player would want to look up after a step."""
        for event in events:
            if isinstance(event, Noticed):
                if event.news in _WORTH_A_STOP:
                    return Halt(_WORTH_A_STOP[event.news], event.kind)
            elif not isinstance(event, Halt) and (halt := halt_for(event)):
                return halt
        leapt = distance(before.player.at, view.player.at) > 1
        entered_portal = leapt and not self.targets.isdisjoint(around(before.player.at))
        if view.over or view.offer or view.player.at in self.targets or entered_portal:
            return Halt(Why.ARRIVED)
        for enemy in view.enemies:
            if enemy.id not in before.met and self._minds(view, enemy):
                return Halt(Why.SEEN, enemy.kind)
        if not self.targets and self._has_found_stairs(before, view):
            return Halt(Why.STAIRS)
        if not self.targets and view.things is not before.things:
            for at, pile in view.things.items():
                if at not in before.known and pile[0].thing.kind in self.WORTH_A_LOOK:
                    return Halt(Why.SEEN, pile[0].thing.kind)
        return self._halt_before_a_fight(view)

    def _minds(self, view: View, enemy: Creature) -> bool:
        return True

    def _has_found_stairs(self, before: View, view: View) -> bool:
        return len(view.stairs) > len(before.stairs)

    def _standing(self, view: View) -> dict[Tile, Kind]:
        """Those whom it will not walk into."""
        return {**view.sleepers, **{enemy.at: enemy.kind for enemy in view.enemies}}

    def _halt_before_a_fight(self, view: View) -> Halt | None:
        return next((Halt(Why.TOO_CLOSE, enemy.kind) for enemy in self._threats(view)), None)

    def _threats(self, view: View) -> list[Creature]:
        """Those within whose reach the next step would end."""
        near = [e for e in view.enemies if not e.asleep and distance(e.at, view.player.at) <= 2]
        if not near or view.player.invisible or isinstance(self.next_move(view), Halt):
            return []
        ahead = view.player.at if view.player.tries else self._legs[0][1]
        return [enemy for enemy in near if distance(enemy.at, ahead) <= 1]

    def _update_route(self, view: View, is_goal: Callable[[Tile], bool]) -> None:
        here = view.player.at
        if self._legs and here == self._legs[0][1]:
            self._from = self._legs.pop(0)[1]
        goal = self._legs[-1][1] if self._legs else None
        if goal is None or here != self._from or not is_goal(goal):
            self._legs, self._dodges = [], 0
        elif any(distance(enemy.at, at) <= 2 for enemy in view.enemies for _, at in self._legs[:3]):
            # Keep the goal, and give up dodging in the end: a spider could be dodged for ever.
            self._dodges += 1
            if self._dodges <= _MOST_DODGES:
                self._legs = self._plan(view, goal.__eq__, self._fight)
        if not self._legs:
            self._from, self._legs = here, self._new_route(view, is_goal)

    def _new_route(self, view: View, is_goal: Callable[[Tile], bool]) -> list[Leg]:
        return self._plan(view, is_goal, self._fight)

    def _plan(self, view: View, is_goal: Callable[[Tile], bool], fight: bool) -> list[Leg]:
        doors = self.targets.intersection(view.lying(Kind.DOOR)) if self.targets else ()
        return route(view, is_goal, doors, fight=fight) or []

    def _goal(self, view: View) -> Callable[[Tile], bool]:
        if self.targets:
            return self.targets.__contains__
        loot, is_edge = view.loot(), edge_of_the_known(view)
        return lambda at: at in loot or is_edge(at)


def edge_of_the_known(view: View) -> Callable[[Tile], bool]:
    """Whether standing on a tile would show more."""
    known = view.known
    shunned = {*view.stairs, *view.lying(Kind.PORTAL), *view.lying(Kind.TIME_PORTAL)}
    return lambda at: at not in shunned and not all(tile in known for tile in around(at))
