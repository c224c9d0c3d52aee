"""The goal: what is left of it, and the win."""

from core.dungeon.model.events import What
from core.dungeon.model.goals import Task, holds
from core.dungeon.model.kinds import Kind
from core.dungeon.model.world import World


def check_goal(world: World) -> None:
    goal = world.level.goal
    if goal and not world.dead and holds(goal, world.is_done):
        world.won = True
        world.tell(What.WON, Kind.PLAYER, world.player.at)


def remaining(world: World, task: Task) -> int:
    match task:
        case Task.EXIT:
            return int(world.player.at not in world.terrain.exits)
        case Task.BOULDERS:
            return len(world.terrain.switches.keys() - world.live.keys())
        case Task.ENEMIES:
            return len(world.spawners) + sum(not creature.bribed for creature in world.creatures)
        case Task.TREASURE:
            return len(world.lying(Kind.TREASURE))
