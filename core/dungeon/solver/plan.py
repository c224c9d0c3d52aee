"""The first stage: what to push, fetch and open, and in which order.

It searches a copy of the world without creatures or time. Walking costs nothing there, so each node
is a change to the dungeon, such as a push. The engine's own rules make each change.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from core.dungeon.advice import routes
from core.dungeon.model.bitgrid import Mask
from core.dungeon.model.commands import MOVES, Build, Command, Interact, Use
from core.dungeon.model.goals import Task
from core.dungeon.model.kinds import Kind
from core.dungeon.model.world import World
from core.dungeon.rules.crafting import buildables
from core.dungeon.rules.items import in_slot
from core.dungeon.rules.movement import CIRCLE
from core.dungeon.rules.turn import act
from core.dungeon.rules.walking import arrive
from core.dungeon.solver.effort import Effort
from core.dungeon.solver.needs import enemies_to_spare, kills_needed, treasure_kinds
from core.dungeon.solver.unwinnable import may_blast, stranded_boulders
from core.errors import Refused
from core.grid import DIRECTIONS, Tile, around, distance, step

_GREED = 3  # How much more the work that is left counts than the steps already taken.
_MOST_PAIRS = 40_000  # Of a boulder and a switch. Measuring more would take too long for one step.


class Errand(NamedTuple):
    """Go to a tile, and then perhaps give a command."""

    stand: Tile
    command: Command | None
    purpose: str


@dataclass(slots=True)
class PlanStage:
    world: World
    unmet: tuple[Mask, ...]
    """For each enemy that has not yet been in reach, the tiles where it can be met."""
    errand: Errand | None = None
    before: "PlanStage | None" = None
    depth: int = 0


class Planner:
    def __init__(self, world: World, tasks: tuple[Task, ...], effort: Effort) -> None:
        self.tasks, self.effort = tasks, effort
        self.thorough = _is_plain(world)
        """Whether finding no plan proves that there is none."""
        self._blasts = may_blast(world)
        self._yard = world.level.box.grown(2)
        still = world.copy()
        still.creatures, still.older_selves = [], []
        still.player.kills += kills_needed(world)  # The fighting is left to the attempts.
        self._spare = enemies_to_spare(world) if Task.ENEMIES in tasks else 0
        self._first = PlanStage(still, _haunts(world) if Task.ENEMIES in tasks else ())

    def plan(self) -> list[PlanStage] | None:
        """Each stage of the result holds an errand and its outcome."""
        for stage, reach in self.stages():
            if last := self._finish(stage, reach):
                return _chain(last)
        return None

    def stages(self) -> Iterator[tuple[PlanStage, Mask]]:
        """Best-first search: each new state of the dungeon, and where the player can walk in it."""
        seen = set()
        order = count(0, -1)
        queue = [(0, 0, self._first)]
        while queue:
            stage = heappop(queue)[-1]
            world = stage.world
            self.effort.spend(world, 1.5)
            reach = routes(world).reach(world.player.at)
            stage.unmet = tuple(haunt for haunt in stage.unmet if not haunt & reach)
            layout = world.boulders, world.locked, world.spawners, world.active, world.terrain.razed
            keys = tuple(world.lying(Kind.KEY))
            state = layout, reach, world.player.inventory, keys, *world.bombs, len(stage.unmet)
            if state in seen:
                continue
            seen.add(state)
            yield stage, reach
            for errand in self._errands(world, reach):
                if later := self._run(stage, errand):
                    cost = later.depth + _GREED * self._work_left(later)
                    heappush(queue, (cost, next(order), later))

    def _finish(self, stage: PlanStage, reach: Mask) -> PlanStage | None:
        world, box = stage.world, stage.world.terrain.box
        if len(stage.unmet) > self._spare:
            return None
        if not all(world.is_done(task) for task in self.tasks if task is not Task.EXIT):
            return None
        if Task.EXIT not in self.tasks:
            return stage
        exit_ = _nearest(world, [at for at in world.terrain.exits if reach & box.bit(at)])
        return exit_ and PlanStage(world, (), Errand(exit_, None, "reach the exit"), stage)

    def _errands(self, world: World, reach: Mask) -> Iterator[Errand]:
        terrain, player = world.terrain, world.player

        def in_reach(tiles: list[Tile]) -> list[Tile]:
            return [at for at in tiles if reach & terrain.box.bit(at)]

        # These can only help, so nothing else need be tried before them.
        lacks_treasure = Task.TREASURE in self.tasks and world.remaining(Task.TREASURE)
        wanted = [*treasure_kinds(world)] if lacks_treasure else []
        if world.locked and not player.first(Kind.SUN_STONE):
            wanted.append(Kind.SUN_STONE)
        arming = _arming(world, reach) if world.spawners else None
        if sure := _fetching(world, reach, wanted) or (Task.ENEMIES in self.tasks and arming):
            yield sure
            return

        # A spawner may stand in the way of any goal.
        if arming:
            yield arming
        for spawner in sorted(world.spawners):
            if at := _nearest(world, in_reach([*around(spawner)])):
                yield Errand(at, Interact(spawner), "destroy the spawner")
        if self._blasts and (bomb := _fetching(world, reach, [Kind.BOMB])):
            yield bomb
        if player.first(Kind.BOMB):
            fuses = {at for tile in (*terrain.switches, *terrain.wires) for at in around(tile)}
            for at in in_reach(sorted(fuses)):
                yield Errand(at, Use(Kind.BOMB), "place the bomb")
        for tiles, purpose in (
            (terrain.twins, "take the portal"),
            (world.boulders, "push the boulder"),
            (world.locked, "open the door"),
            (() if player.first(Kind.KEY) else world.lying(Kind.KEY), "fetch the key"),
        ):
            for tile in sorted(tiles):
                for way in DIRECTIONS:
                    if reach & terrain.box.bit(at := step(tile, way.opposite)):
                        yield Errand(at, MOVES[way], purpose)

    def _run(self, stage: PlanStage, errand: Errand) -> PlanStage | None:
        before = stage.world
        self.effort.spend(before, 0.5)
        world = before.copy()
        world.tick += 1
        arrive(world, world.player, errand.stand)
        if errand.command:
            world.player.tries = world.terrain.swamps.get(errand.stand, 0)
            try:
                act(world, world.player, errand.command)
            except Refused:
                return None
        if world.player.at in world.terrain.time_portals:
            return None
        if moved := world.boulders - before.boulders:
            if Task.BOULDERS in self.tasks and not self._blasts and stranded_boulders(world):
                return None
            if not all(at in self._yard for at in moved):
                self.thorough = False
                return None
        return PlanStage(world, stage.unmet, errand, stage, stage.depth + 1)

    def _work_left(self, stage: PlanStage) -> int:
        world = stage.world
        work = 3 * (len(world.locked) + len(stage.unmet)) - bool(world.player.first(Kind.KEY))
        work += 3 * sum(
            world.remaining(t) for t in self.tasks if t in (Task.TREASURE, Task.ENEMIES)
        )
        if Task.BOULDERS in self.tasks or world.terrain.switch_doors or world.bombs:
            spare = sorted(world.boulders - world.terrain.switches.keys())
            switches = sorted(world.terrain.switches.keys() - world.live.keys())
            if len(spare) * len(switches) > _MOST_PAIRS:
                return work + len(switches)
            for switch in switches:
                if spare:
                    pushes, boulder = min((distance(at, switch), at) for at in spare)
                    spare.remove(boulder)
                    work += pushes
        return work


def _fetching(world: World, reach: Mask, kinds: list[Kind]) -> Errand | None:
    """For the first of the kinds that lies in reach."""
    box = world.terrain.box
    for kind in kinds:
        if at := _nearest(world, [at for at in world.lying(kind) if reach & box.bit(at)]):
            return Errand(at, None, f"fetch the {kind.label}")
    return None


def _arming(world: World, reach: Mask) -> Errand | None:
    """The next step towards a weapon, for a player who has none."""
    if in_slot(world, world.player, "weapon"):
        return None
    if Kind.BOW in buildables(world):
        return Errand(world.player.at, Build(Kind.BOW), "build a bow")
    weapons = [kind for kind, gear in world.numbers.gear.items() if gear.slot == "weapon"]
    return _fetching(world, reach, [*weapons, Kind.ARROW, Kind.WOOD])


def _is_plain(world: World) -> bool:
    """Whether the errands cover all that could matter to the exit, treasure and boulders."""
    terrain, kinds = world.terrain, {thing.kind for thing in world.level.things}
    can_craft_a_key_away = Kind.KEY in kinds and bool(kinds & {Kind.WOOD, Kind.ARROW})
    tricks = (
        terrain.twins or terrain.swamps or terrain.switch_doors or any(terrain.switches.values())
    )
    return not (
        tricks
        or can_craft_a_key_away
        or world.spawners  # Any battle may drop a weapon that smashes one.
        or may_blast(world)
        or world.bombs
        or world.level.has_time_travel
        or world.is_solid(world.player.at)
        or world.player.at in world.items
    )


def _haunts(world: World) -> tuple[Mask, ...]:
    """For each enemy, the tiles where it can be met."""
    box = world.terrain.box
    haunts = []
    for creature in world.creatures:
        x, y = creature.centre
        circle = [(x + dx, y + dy) for dx, dy in CIRCLE]
        tiles = (
            circle
            if world.species(creature).gait == "circles"
            else [creature.at, *around(creature.at)]
        )
        if not creature.bribed:
            haunts.append(box.mask(map(box.nearest, tiles)))
    return tuple(haunts)


def _nearest(world: World, tiles: list[Tile]) -> Tile | None:
    return min(tiles, key=lambda at: (distance(at, world.player.at), at), default=None)


def _chain(last: PlanStage) -> list[PlanStage]:
    stages = []
    while last.before:
        stages.append(last)
        last = last.before
    return stages[::-1]
