"""Nobody is ever shut in: whatever cuts the player off from the way down crumbles."""

from collections import deque
from collections.abc import Iterator

from core.descent.events import News, Noticed
from core.dungeon.model.kinds import Kind
from core.dungeon.model.terrain import Terrain
from core.dungeon.model.world import World
from core.dungeon.rules.circuits import settle
from core.grid import Tile, around


def clear_the_way(before: World, world: World, ends: list[Tile]) -> Iterator[Noticed]:
    """After a push, a placed bomb, a gate that shut or a journey in time."""
    if world.tick >= before.tick and world.solid_tiles() == before.solid_tiles():
        return
    here = world.player.at
    for end in ends:
        if not world.paths().reach(here) & world.terrain.box.bit(end):
            yield from raze(world, frozenset(_obstacles(world, here, end)))


def raze(world: World, tiles: frozenset[Tile]) -> list[Noticed]:
    """Take a boulder or a bomb off each tile, or else whatever is built there."""
    news, built = [], set()
    for at in sorted(tiles):
        if at in world.boulders:
            kind, world.boulders = Kind.BOULDER, world.boulders - {at}
        elif at in world.bombs:
            kind, world.bombs = Kind.BOMB, {t: v for t, v in world.bombs.items() if t != at}
        elif at not in world.terrain.razed:
            kind = world.obstacle(at) or Kind.TIME_PORTAL
            built.add(at)
        else:
            continue
        news.append(Noticed(News.CRUMBLED, kind, at))
    if built:
        world.terrain = Terrain(world.level, world.numbers, world.terrain.razed | built)
        world.locked, world.spawners = world.locked - built, world.spawners - built
    settle(world)
    return news


def _obstacles(world: World, start: Tile, end: Tile) -> list[Tile]:
    """Those on the way that has the fewest. It avoids walls if it can."""
    terrain = world.terrain
    queue: deque[tuple[Tile, list[Tile]]] = deque([(start, [])])
    walled: deque[tuple[Tile, list[Tile]]] = deque()
    visited = set()
    while queue or walled:
        at, passed = (queue or walled).popleft()
        if at == end:
            return passed
        if at in visited or at not in world.level.box.grown(-1):
            continue
        visited.add(at)
        for to in (*around(at), *([terrain.twins[at]] if at in terrain.twins else [])):
            if not world.is_solid(to):
                queue.appendleft((to, passed))
            else:
                (walled if to in terrain.walls else queue).append((to, [*passed, to]))
    return []
