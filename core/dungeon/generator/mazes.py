"""Prim's mazes."""

from core.chance import Chance
from core.dungeon.generator.site import Site
from core.dungeon.model.goals import Task
from core.dungeon.model.kinds import Kind
from core.dungeon.model.level import Level
from core.grid import around, flood, maze_passages


def maze(width: int, height: int, danger: int, chance: Chance) -> Level:
    site = Site(width, height, chance)
    for (x, y), (to_x, to_y) in maze_passages((width - 1) // 2, (height - 1) // 2, chance):
        site.dig((2 * x + 1, 2 * y + 1), (x + to_x + 1, y + to_y + 1), (2 * to_x + 1, 2 * to_y + 1))
    start = 1, 1
    walk = flood([start], lambda at: [tile for tile in around(at) if tile in site.floor])
    *tiles, farthest = walk
    site.put(Kind.PLAYER, start)
    site.put(Kind.EXIT, farthest)
    dead_ends = [at for at in tiles if sum(tile in site.floor for tile in around(at)) == 1]
    site.scatter_loot(dead_ends, len(dead_ends) // 4)
    site.scatter_enemies([at for at in tiles if walk[at] > 8], danger - 1, danger)
    return site.level(Task.EXIT)
