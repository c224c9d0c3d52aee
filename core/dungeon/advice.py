"""Looking ahead for the player, by trying things on a copy of the world."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

from core.batch import Stop
from core.dungeon.history import Moment
from core.dungeon.model.commands import Command
from core.dungeon.model.events import Fought
from core.dungeon.model.goals import Task, holds, ways_to_meet
from core.dungeon.model.kinds import Kind
from core.dungeon.model.world import World
from core.dungeon.rules.paths import Paths
from core.dungeon.rules.turn import after
from core.dungeon.solver.unwinnable import doom
from core.grid import DIRECTIONS, Direction, Tile, distance, step

_LOOKAHEAD = 60  # steps


def fight_on_the_way(
    now: Moment, plan: Sequence[tuple[Command, str]], stop: Stop
) -> tuple[Fought, float] | None:
    """The first battle before a plan's first purpose is met, and the health that it costs."""
    for command, purpose in islice(plan, _LOOKAHEAD):
        if purpose != plan[0][1] or stop():
            break
        health, now = now.world.player.health, now.then(command)
        for event in now.world.events:
            if isinstance(event, Fought):
                return event, health - event.health
    return None


def spends_needed_treasure(world: World, command: Command) -> bool:
    """Whether a command, which must be allowed, closes a way to win."""
    goal, outcome = world.level.goal, after(world, command)
    if not goal or world.treasure_spent or not outcome.treasure_spent or outcome.won:
        return False
    return any(Task.TREASURE in tasks for tasks in ways_to_meet(goal))


def routes(world: World, target: Tile | None = None) -> Paths:
    """The player's paths that push, unlock and set off nothing, and pick up no key."""
    keys = [] if world.player.first(Kind.KEY) else world.lying(Kind.KEY)
    shunned = {*keys, *world.terrain.time_portals} - {target, world.player.at}
    shunned |= world.boulders | world.locked
    return world.rules.player_paths(world.terrain, world.solid_tiles(), shunned)


def way_to(world: World, target: Tile) -> Direction | None:
    """The next step of travelling to a tile. The last may open a door or enter a portal."""
    here, terrain = world.player.at, world.terrain
    if here not in terrain.box:
        inside = terrain.box.nearest(here)
        return min(DIRECTIONS, key=lambda way: distance(step(here, way), inside))
    paths = routes(world, target)
    if target not in world.locked and target not in terrain.twins:
        return paths.directions([here], target).get(here)
    doorsteps = {step(target, way.opposite): way for way in DIRECTIONS}
    if here in doorsteps:
        return doorsteps[here]
    ticks = paths.ticks_to(here, doorsteps)
    nearest = min(ticks, key=ticks.__getitem__, default=None)
    return paths.directions([here], nearest).get(here) if nearest else None


def warnings(world: World) -> list[str]:
    """What a level's maker should know about its first world."""
    level, terrain = world.level, world.terrain
    found = list(level.remarks)
    if level.goal is None:
        found.append("there is no goal, so this is a sandbox that cannot be won")
    elif holds(level.goal, world.is_done):
        found.append("the goal is met from the start")
    elif reason := doom(world):
        found.append(f"the goal is impossible: {reason}")
    lone = Counter(colour for at, colour in terrain.portals.items() if at not in terrain.twins)
    for colour in lone:
        portal = (
            f"portal {colour}" if str(colour).isdigit() else f"a {colour or 'colourless'} portal"
        )
        found.append(f"{portal} has no twin, and is plain floor")
    return found
