"""What the treasure and enemies goals still need, under either ruleset."""

from collections.abc import Collection
from math import inf

from core.dungeon.model.goals import Task
from core.dungeon.model.kinds import Kind
from core.dungeon.model.world import World
from core.grid import Tile


def treasure_kinds(world: World) -> Collection[Kind]:
    return world.rules.counted_as_treasure or (Kind.TREASURE,)


def treasures(world: World) -> list[Tile]:
    """The tile of each thing on the floor that serves the treasure goal."""
    return [at for kind in treasure_kinds(world) for at in world.lying(kind)]


def kills_needed(world: World) -> int:
    return world.remaining(Task.ENEMIES) - len(world.spawners)


def enemies_to_spare(world: World) -> float:
    """How many of the enemies on the map may stay alive. Below zero, there are too few to kill."""
    if world.rules.config is None:
        return 0
    spiders_come = world.numbers.spider_every and not world.level.is_quiet
    if spiders_come or (world.spawners and world.difficulty.zombie_every):
        return inf
    return sum(not creature.bribed for creature in world.creatures) - kills_needed(world)
