"""The last resort: try every command. It finds short tricks, such as time travel."""

from collections import defaultdict
from collections.abc import Hashable
from heapq import heappop, heappush
from itertools import count

from core.dungeon.history import Moment
from core.dungeon.model.commands import Rewind
from core.dungeon.model.events import Happened, What
from core.dungeon.model.world import World
from core.dungeon.rules.interact import targets_in_reach
from core.dungeon.rules.legal import commands_with
from core.dungeon.solver.attempt import Step
from core.dungeon.solver.effort import Effort
from core.errors import Refused

_PURPOSES = {
    What.TRAVELLED: "go back in time",
    What.PUSHED: "push the boulder",
    What.UNLOCKED: "open the door",
    What.PICKED_UP: "fetch the {}",
    What.PLACED: "place the bomb",
    What.BUILT: "build a {}",
    What.BRIBED: "win over the {}",
    What.DESTROYED: "destroy the {}",
    What.DRANK: "drink the {}",
    What.WON: "finish the level",
}


def explore(start: Moment, effort: Effort) -> list[Step] | None:
    """Breadth first, but a state goes last if only the other beings' places are new in it."""
    yard = start.world.level.box.grown(1)
    variants: dict[Hashable, set[Hashable]] = defaultdict(set)
    order = count()
    queue = [(0, next(order), start)]
    while queue:
        moment = heappop(queue)[-1]
        for command in commands_with(moment.world, targets_in_reach(moment.world)):
            effort.spend(moment.world, 2 if isinstance(command, Rewind) else 1.2)
            try:
                later = moment.then(command)
            except Refused:
                continue
            world = later.world
            if world.won:
                return _steps(start, later)
            known = variants[_situation(world)]
            if not world.dead and world.player.at in yard and _company(world) not in known:
                heappush(queue, (len(known), next(order), later))
                known.add(_company(world))
    return None


def _situation(world: World) -> Hashable:
    player = world.player
    layout = world.boulders, world.locked, world.spawners, world.active, world.terrain.razed
    pack = frozenset(item.kind for item in player.inventory)
    return player.at, player.tries, pack, layout, len(world.items), player.kills, *world.bombs


def _company(world: World) -> Hashable:
    older = [(each.hero.at, each.departs - world.tick) for each in world.older_selves[-1:]]
    return *older, *(creature.at for creature in world.creatures[:3])


def _steps(start: Moment, moment: Moment) -> list[Step]:
    """The steps that led to `moment`. A plain move takes its purpose from the next event."""
    steps, purpose = [], ""
    while moment is not start and moment.before and moment.command:
        happened = {e.what: e.kind for e in moment.world.events if isinstance(e, Happened)}
        if what := next((what for what in _PURPOSES if what in happened), None):
            purpose = _PURPOSES[what].format(happened[what].label)
        steps.append(Step(moment.command, purpose))
        moment = moment.before
    return steps[::-1]
