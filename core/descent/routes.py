"""The cheapest way between tiles, by what the player knows."""

from collections.abc import Callable, Container, Mapping
from heapq import heappop, heappush

from core.descent.view import View
from core.dungeon.model.kinds import Kind
from core.grid import DIRECTIONS, Direction, Tile, around, step

Leg = tuple[Direction, Tile]
"""A step, and the tile where it ends."""

_NEAR_SLEEPER = 3  # A route goes this many steps round such a tile.


def route(
    view: View,
    is_goal: Callable[[Tile], bool],
    closed: Container[Tile],
    risks: Mapping[Tile, int],
    lean: Callable[[Tile], int] | None = None,
) -> list[Leg]:
    """To the cheapest goal, where `risks` add to a tile's cost and `lean` to a goal's.

    It passes over no stairs or time portal. Recordings of 1.1.0 rely on how it breaks ties.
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

    came: dict[Tile, tuple[Tile, Direction]] = {}
    costs, queue, goals = {here: 0}, [(0, here)], []
    while queue:
        cost, at = heappop(queue)
        if cost > costs[at]:
            continue
        if at != here and is_goal(at):
            if not lean:
                return _legs(came, at)
            goals.append((cost + lean(at), at))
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
    return _legs(came, min(goals)[1]) if goals else []


def near_sleepers(view: View) -> dict[Tile, int]:
    reach = view.rules.descent.wakes_within
    return {
        (x + dx, y + dy): _NEAR_SLEEPER
        for x, y in view.sleepers
        for dx in range(-reach, reach + 1)
        for dy in range(abs(dx) - reach, reach - abs(dx) + 1)
    }


def edge_of_the_known(view: View) -> Callable[[Tile], bool]:
    """Whether standing on a tile would show more."""
    known = view.known
    shunned = {*view.stairs, *view.lying(Kind.PORTAL), *view.lying(Kind.TIME_PORTAL)}
    return lambda at: at not in shunned and not all(map(known.__contains__, around(at)))


def _legs(came: dict[Tile, tuple[Tile, Direction]], at: Tile) -> list[Leg]:
    legs = []
    while at in came:
        before, direction = came[at]
        legs.append((direction, at))
        at = before
    return legs[::-1]
