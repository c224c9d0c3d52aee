"""Exploring and travelling, by what the player knows."""

from collections.abc import Callable, Collection, Iterable
from heapq import heappop, heappush

from core.dungeon.descent.events import Happening, News, Noticed
from core.dungeon.descent.view import View
from core.dungeon.model.commands import MOVES, Move
from core.dungeon.model.kinds import ITEMS, Kind
from core.dungeon.travel import Halt, Why, halt_for
from core.grid import DIRECTIONS, Direction, Tile, around, distance, step

Leg = tuple[Direction, Tile]
"""A step, and the tile where it ends."""

_NEAR_SLEEPER, _NEAR_ENEMY, _NEAR_BOSS = 3, 6, 60  # A route goes this many steps round such a tile.
_MOST_DODGES = 12
_LANDMARKS = {Kind.PORTAL, Kind.TIME_PORTAL, Kind.SPAWNER, Kind.DOOR}
_WORTH_A_STOP = {
    News.ARRIVED: Why.ARRIVED,
    News.FOUND_PIECE: Why.FOUND,
    News.WOKE: Why.WOKE,
    News.HUNTER_CAME: Why.HUNTED,
    News.HEARD_STEPS: Why.HUNTED,
}


def route(
    view: View,
    is_goal: Callable[[Tile], bool],
    doors: Collection[Tile] = (),
    *,
    fight: bool = False,
) -> list[Leg] | None:
    """The safest short way to the nearest goal. It pushes nothing, and opens only `doors`.

    It passes over no stairs or time portal, and through an enemy only if it may `fight`. Hunters
    are ignored, since one follows every sidestep.
    """
    known, here = view.known, view.player.at
    portals: dict[str | None, list[Tile]] = {}
    delays: dict[Tile, int] = {}
    one_way: set[Tile] = set()
    for at, pile in view.things.items():
        for thing, _ in pile:
            if thing.kind is Kind.SWAMP:
                delays[at] = thing.movement_factor or 1
            elif thing.kind is Kind.PORTAL:
                portals.setdefault(thing.colour, []).append(at)
            elif thing.kind in (Kind.EXIT, Kind.TIME_PORTAL):
                one_way.add(at)
    twins = {at: pair[1 - n] for pair in portals.values() if pair[1:] for n, at in enumerate(pair)}
    one_way.update(pair[0] for pair in portals.values() if not pair[1:])
    enemies = {*view.sleepers, *(c.at for c in view.enemies if not view.is_hunting(c))}
    enemies.update(older.hero.at for older in view.older_selves)
    closed = view.solid.difference(doors).union(() if fight else enemies)
    risks = _risks(view)

    came: dict[Tile, tuple[Tile, Direction]] = {}
    costs, queue = {here: 0}, [(0, here)]
    while queue:
        cost, at = heappop(queue)
        if cost > costs[at]:
            continue
        if at != here and is_goal(at):
            return _legs(came, at)
        if at in one_way and at != here:
            continue
        for direction, to in zip(DIRECTIONS, around(at), strict=True):
            if to in closed or to not in known:
                continue
            if to in twins and not is_goal(to):
                beyond = step(twins[to], direction)
                to = twins[to] if beyond in view.solid or beyond not in known else beyond
            further = cost + delays.get(at, 1) + risks.get(to, 0)
            if further < costs.get(to, further + 1) and to not in closed:
                costs[to], came[to] = further, (at, direction)
                heappush(queue, (further, to))
    return None


def _risks(view: View) -> dict[Tile, int]:
    reach = view.rules.descent.wakes_within
    risks = {
        (x + dx, y + dy): _NEAR_SLEEPER
        for x, y in view.sleepers
        for dx in range(-reach, reach + 1)
        for dy in range(abs(dx) - reach, reach - abs(dx) + 1)
    }
    for enemy in view.enemies:
        if not enemy.asleep and not view.is_hunting(enemy):
            close = {enemy.at, *around(enemy.at)}
            if view.rules.dungeon.creatures[enemy.kind].boss:
                risks |= {tile: _NEAR_ENEMY for at in close for tile in around(at)}
                risks |= dict.fromkeys(close, _NEAR_BOSS)
            else:
                risks |= dict.fromkeys(close, _NEAR_ENEMY)
    return risks


def _legs(came: dict[Tile, tuple[Tile, Direction]], at: Tile) -> list[Leg]:
    legs = []
    while at in came:
        before, direction = came[at]
        legs.append((direction, at))
        at = before
    return legs[::-1]


class Trip:
    """A walk to the nearest of `targets`. With none, it collects what is known, and explores.

    A `brisk` one does not stop for the sight of an item, which it is about to fetch anyway.
    """

    def __init__(
        self, targets: Collection[Tile] = (), *, fight: bool = False, brisk: bool = False
    ) -> None:
        self.targets, self._fight = frozenset(targets), fight
        self._worth_a_look = _LANDMARKS if brisk else _LANDMARKS | {*ITEMS}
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
                if event.news in _WORTH_A_STOP:
                    return Halt(_WORTH_A_STOP[event.news], event.kind)
            elif not isinstance(event, Halt) and (halt := halt_for(event)):
                return halt
        leapt = distance(before.player.at, view.player.at) > 1
        entered_portal = leapt and not self.targets.isdisjoint(around(before.player.at))
        if view.over or view.offer or view.player.at in self.targets or entered_portal:
            return Halt(Why.ARRIVED)
        if strangers := [enemy for enemy in view.enemies if enemy.id not in before.met]:
            return Halt(Why.SEEN, strangers[0].kind)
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
                if distance(enemy.at, ahead) <= 1:
                    return Halt(Why.TOO_CLOSE, enemy.kind)
        return None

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
            self._from, self._legs = here, self._plan(view, is_goal, self._fight)

    def _plan(self, view: View, is_goal: Callable[[Tile], bool], fight: bool) -> list[Leg]:
        doors = self.targets.intersection(view.lying(Kind.DOOR)) if self.targets else ()
        return route(view, is_goal, doors, fight=fight) or []

    def _goal(self, view: View) -> Callable[[Tile], bool]:
        if self.targets:
            return self.targets.__contains__
        known, loot = view.known, view.loot()
        shunned = {*view.stairs, *view.lying(Kind.PORTAL), *view.lying(Kind.TIME_PORTAL)}
        return lambda at: (
            at in loot or (at not in shunned and not all(t in known for t in around(at)))
        )
