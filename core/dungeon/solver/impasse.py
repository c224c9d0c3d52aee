"""When the solver finds no win: how far the player gets, and what stays shut."""

from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

from core.dungeon.model.kinds import Logic
from core.dungeon.model.world import World
from core.dungeon.rules.circuits import satisfied, settle
from core.dungeon.solver.effort import USUAL_EFFORT, Effort, Exhausted, Stop
from core.dungeon.solver.plan import Planner
from core.dungeon.solver.unwinnable import may_blast
from core.grid import Tile, around, flood

_MOST_SWITCHES = 8  # Every setting of a gate's switches is tried, which doubles with each.


class Impasse(NamedTuple):
    reached: frozenset[Tile]
    """Where the player got to by any pushes, keys and bombs, enemies aside."""
    dead_gates: dict[Tile, str]
    """Gates that are proved never to open, each with the reason."""
    unopened: frozenset[Tile]
    """Other gates and doors beside `reached` that the search never got open."""


def impasse(world: World, stop: Stop | None = None) -> Impasse:
    terrain, box = world.terrain, world.terrain.box
    reach, shut = 0, {*terrain.switch_doors, *world.locked}
    planner = Planner(world, (), Effort(USUAL_EFFORT / 5, stop))
    with suppress(Exhausted):
        for stage, further in planner.stages():
            reach |= further
            now = stage.world
            shut &= now.locked | (now.terrain.switch_doors.keys() - now.active)
    dead, effort = {}, Effort(USUAL_EFFORT / 5, stop)
    with suppress(Exhausted):
        for gate in sorted(shut & terrain.switch_doors.keys()):
            if reason := _never_opens(world, gate, effort):
                dead[gate] = reason
    reached = frozenset(box.tiles(reach & box.mask_of(world.level.box)))
    in_the_way = (at for at in shut - dead.keys() if not reached.isdisjoint(around(at)))
    return Impasse(reached, dead, frozenset(in_the_way))


def _never_opens(world: World, gate: Tile, effort: Effort) -> str | None:
    terrain, logic = world.terrain, world.terrain.switch_doors[gate]
    effort.spend(world, 1 + len(terrain.wires) / 20)

    def conductors(at: Tile) -> list[Tile]:
        return [tile for tile in around(at) if tile in terrain.wires or tile in terrain.switches]

    inputs = conductors(gate)
    switches = [at for at in flood(inputs, conductors) if at in terrain.switches]
    if logic is not Logic.NOT:
        if not inputs:
            return "no wire or switch touches it"
        if not switches:
            return "its wires lead to no switch"
        if logic in (Logic.AND, Logic.CO_AND) and len(inputs) < 2:
            return f"'{logic}' needs two wires or switches beside it, and it has one"
    # A blast changes the circuit, and a journey in time brings boulders back.
    if len(switches) > _MOST_SWITCHES or may_blast(world) or world.level.has_time_travel:
        return None
    for count in range(len(switches) + 1):
        for pressed in combinations(switches, count):
            effort.spend(world, 1 + len(terrain.wires) / 20)
            trial = world.copy()
            trial.boulders, trial.live = frozenset(pressed), {}
            settle(trial)
            if satisfied(trial, logic, gate, trial.live):
                boulders = len(world.boulders)
                too_few = f"it needs more boulders on switches than the map has: {count}"
                return too_few if count > boulders else None
    if any(terrain.switches[at] for at in switches):
        return None  # A switch with a logic may depend on the order of the pushes.
    return f"no setting of its switches satisfies '{logic}'"
