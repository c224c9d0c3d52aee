"""Release 1.1.0 recorded `explore` and `travel` as single commands. This is its rule for their
steps, which must never change.
"""

from collections.abc import Callable, Sequence

from core.descent.events import Happening, News, Noticed
from core.descent.routes import Leg, edge_of_the_known, near_sleepers, route
from core.descent.view import View
from core.dungeon.model.events import Happened, What
from core.dungeon.model.kinds import ITEMS, Kind
from core.errors import Refused
from core.grid import Direction, Tile, around, distance

_NEWS = News.ARRIVED, News.FOUND_PIECE, News.WOKE, News.HUNTER_CAME, News.HEARD_STEPS
_IN_PASSING = What.STUCK, What.SPAWNED, What.PICKED_UP, What.LEFT_LYING, What.TELEPORTED
_SIGHTS = {*ITEMS, Kind.PORTAL, Kind.TIME_PORTAL, Kind.SPAWNER, Kind.DOOR}


class TripOf11:
    def __init__(self, target: Tile | None) -> None:
        self._target = target
        self._legs: list[Leg] = []
        self._from: Tile | None = None
        self._dodges = 0

    def walk(
        self, look: Callable[[], View], play: Callable[[str], list[Happening]]
    ) -> list[Happening]:
        happened: list[Happening] = []
        for steps in range(500):
            if not (direction := self._next(before := look())):
                if not steps:
                    raise Refused("there is no clear way on")
                break
            happened += (events := play(direction))
            if self._stops(before, look(), events):
                break
        return happened

    def _next(self, view: View) -> Direction | None:
        here, loot, is_edge = view.player.at, view.loot(), edge_of_the_known(view)
        if here == self._target:
            return None

        def is_goal(at: Tile) -> bool:
            return at == self._target if self._target else at in loot or is_edge(at)

        if self._legs and here == self._legs[0][1]:
            self._from = self._legs.pop(0)[1]
        goal = self._legs[-1][1] if self._legs else None
        if goal is None or here != self._from or not is_goal(goal):
            self._legs, self._dodges = [], 0
        elif any(distance(enemy.at, at) <= 2 for enemy in view.enemies for _, at in self._legs[:3]):
            self._dodges += 1
            if self._dodges <= 12:
                self._legs = self._plan(view, goal.__eq__)
        if not self._legs:
            self._from, self._legs = here, self._plan(view, is_goal)
        standing = {*view.sleepers, *(enemy.at for enemy in view.enemies)}
        return self._legs[0][0] if self._legs and self._legs[0][1] not in standing else None

    def _plan(self, view: View, is_goal: Callable[[Tile], bool]) -> list[Leg]:
        closed = {*view.solid} - {at for at in view.lying(Kind.DOOR) if at == self._target}
        closed.update(view.sleepers, (older.hero.at for older in view.older_selves))
        risks = near_sleepers(view)
        for enemy in view.enemies:
            species, close = view.rules.dungeon.creatures[enemy.kind], {enemy.at, *around(enemy.at)}
            if enemy.asleep or species.gait != "hunts" or species.pace > 1:
                closed.add(enemy.at)
                if not enemy.asleep and species.boss:
                    risks |= {tile: 6 for at in close for tile in around(at)}
                if not enemy.asleep:
                    risks |= dict.fromkeys(close, 60 if species.boss else 6)
        return route(view, is_goal, closed, risks)

    def _stops(self, before: View, view: View, events: Sequence[Happening]) -> bool:
        for event in events:
            if isinstance(event, Noticed):
                if event.news in _NEWS:
                    return True
            elif not (isinstance(event, Happened) and event.what in _IN_PASSING):
                return True
        was, here = before.player.at, view.player.at
        entered_portal = distance(was, here) > 1 and self._target in around(was)
        if view.over or view.offer or here == self._target or entered_portal:
            return True
        if any(enemy.id not in before.met for enemy in view.enemies):
            return True
        new = (pile[0].thing.kind for at, pile in view.things.items() if at not in before.known)
        if not self._target and (len(view.stairs) > len(before.stairs) or _SIGHTS & {*new}):
            return True
        near = [e for e in view.enemies if not e.asleep and distance(e.at, here) <= 2]
        if not near or view.player.invisible or not self._next(view):
            return False
        ahead = here if view.player.tries else self._legs[0][1]
        return any(distance(enemy.at, ahead) <= 1 for enemy in near)
