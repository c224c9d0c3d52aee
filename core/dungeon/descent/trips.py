"""Exploring and travelling, by what the player knows."""

from collections.abc import Callable, Collection, Iterable

from core.dungeon.descent.events import Happening, News, Noticed
from core.dungeon.descent.routes import Leg, route
from core.dungeon.descent.view import View
from core.dungeon.model.actors import Creature
from core.dungeon.model.commands import MOVES, Move
from core.dungeon.model.kinds import ITEMS, Kind
from core.dungeon.travel import Halt, Why, halt_for
from core.grid import Tile, around, distance

_MOST_DODGES, _NEARLY_AS_FAR = 12, 8
_LANDMARKS = {Kind.PORTAL, Kind.TIME_PORTAL, Kind.SPAWNER, Kind.DOOR}
_WORTH_A_STOP = {
    News.ARRIVED: Why.ARRIVED,
    News.FOUND_PIECE: Why.FOUND,
    News.WOKE: Why.WOKE,
    News.HUNTER_CAME: Why.HUNTED,
    News.HEARD_STEPS: Why.HUNTED,
}


class Trip:
    """A walk to the nearest of `targets`. With none, it collects what is known, and explores.

    One that may `fight` goes through whoever is in the way. One in a `hurry` leaves the loot, and
    explores away from the entrance, where the stairs tend to be.

    With `warned` it stops less, for a player who is watching: not for items or small wanderers that
    come into sight, and once only for each enemy that comes close. Their ids are added to it.
    """

    def __init__(
        self,
        targets: Collection[Tile] = (),
        *,
        fight: bool = False,
        hurry: bool = False,
        warned: set[int] | None = None,
    ) -> None:
        self.targets, self._fight, self._hurry = frozenset(targets), fight, hurry
        self._warned = warned
        self._worth_a_look = _LANDMARKS | {*ITEMS} if warned is None else _LANDMARKS
        self._legs: list[Leg] = []
        self._from: Tile | None = None
        self._dodges = 0

    def next_move(self, view: View) -> Move | Halt:
        here = view.player.at
        if here in self.targets:
            return Halt(Why.ARRIVED)
        self._update_route(view, is_goal := self._goal(view))
        standing = {**view.sleepers, **{enemy.at: enemy.kind for enemy in view.enemies}}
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
                if event.news is News.WOKE and self._warned is not None:
                    self._warned.update(e.id for e in view.enemies if e.at == event.at)
                if event.news in _WORTH_A_STOP:
                    return Halt(_WORTH_A_STOP[event.news], event.kind)
            elif not isinstance(event, Halt) and (halt := halt_for(event)):
                return halt
        leapt = distance(before.player.at, view.player.at) > 1
        entered_portal = leapt and not self.targets.isdisjoint(around(before.player.at))
        if view.over or view.offer or view.player.at in self.targets or entered_portal:
            return Halt(Why.ARRIVED)
        for enemy in view.enemies:
            species = view.rules.dungeon.creatures[enemy.kind]
            matters = self._warned is None or species.boss or species.gait == "hunts"
            if matters and enemy.id not in before.met:
                return Halt(Why.SEEN, enemy.kind)
        if not self.targets and len(view.stairs) > len(before.stairs):
            return Halt(Why.STAIRS)
        if not self.targets and view.things is not before.things:
            for at, pile in view.things.items():
                if at not in before.known and pile[0].thing.kind in self._worth_a_look:
                    return Halt(Why.SEEN, pile[0].thing.kind)
        return self._halt_before_a_fight(view)

    def _halt_before_a_fight(self, view: View) -> Halt | None:
        """If the next step would end within an enemy's reach."""
        near = [e for e in view.enemies if not e.asleep and distance(e.at, view.player.at) <= 2]
        if near and not view.player.invisible and isinstance(self.next_move(view), Move):
            ahead = view.player.at if view.player.tries else self._legs[0][1]
            for enemy in near:
                if distance(enemy.at, ahead) <= 1 and self._warns_of(view, enemy):
                    return Halt(Why.TOO_CLOSE, enemy.kind)
        return None

    def _warns_of(self, view: View, enemy: Creature) -> bool:
        if self._warned is None or view.rules.dungeon.creatures[enemy.kind].boss:
            return True
        is_new = enemy.id not in self._warned
        self._warned.add(enemy.id)
        return is_new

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
            far = self._plan(view, _farthest(view, is_goal), self._fight) if self._hurry else []
            self._from, self._legs = here, far or self._plan(view, is_goal, self._fight)

    def _plan(self, view: View, is_goal: Callable[[Tile], bool], fight: bool) -> list[Leg]:
        doors = self.targets.intersection(view.lying(Kind.DOOR)) if self.targets else ()
        return route(view, is_goal, doors, fight=fight) or []

    def _goal(self, view: View) -> Callable[[Tile], bool]:
        if self.targets:
            return self.targets.__contains__
        known, loot = view.known, set() if self._hurry else view.loot()
        shunned = {*view.stairs, *view.lying(Kind.PORTAL), *view.lying(Kind.TIME_PORTAL)}
        return lambda at: (
            at in loot or (at not in shunned and not all(t in known for t in around(at)))
        )


def _farthest(view: View, is_goal: Callable[[Tile], bool]) -> Callable[[Tile], bool]:
    """Those of the goals that lie about as far from the entrance as any does."""
    goals = {
        at: distance(at, view.entrance) for at in view.known.keys() - view.solid if is_goal(at)
    }
    least = max(goals.values(), default=0) - _NEARLY_AS_FAR
    return lambda at: at in goals and goals[at] >= least
