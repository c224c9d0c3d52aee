"""The safest short way between tiles, by what the player knows."""

from collections.abc import Callable, Collection
from heapq import heappop, heappush

from core.descent.view import View
from core.dungeon.model.kinds import Kind
from core.grid import DIRECTIONS, Direction, Tile, around, step

Leg = tuple[Direction, Tile]
"""A step, and the tile where it ends."""

_NEAR_SLEEPER, _NEAR_ENEMY, _NEAR_BOSS = 3, 6, 60  # A route goes this many steps round such a tile.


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
