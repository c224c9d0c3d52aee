"""When the solver finds no win: how far the player gets, and what stays shut."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from core.batch import Stop, never
from core.dungeon.model.kinds import Kind, Logic
from core.dungeon.model.level import Thing
from core.dungeon.model.terrain import Terrain
from core.dungeon.model.world import World
from core.dungeon.rules.circuits import satisfied, settle
from core.dungeon.solver.effort import USUAL_EFFORT, Effort, Exhausted
from core.dungeon.solver.plan import Planner
from core.dungeon.solver.unwinnable import doom, may_blast
from core.grid import Tile, around, flood

_EFFORT = USUAL_EFFORT / 10
_MOST_SWITCHES = 8  # Every setting of a gate's switches is tried, which doubles with each.


class Impasse(NamedTuple):
    reached: frozenset[Tile]
    """Where the player got to by any pushes, keys and bombs, enemies aside."""
    unopened: frozenset[Tile]
    """The gates and doors beside `reached` that the search never got open."""


def impasse(world: World, stop: Stop = never) -> Impasse:
    box = world.terrain.box
    reach, shut = 0, {*world.terrain.switch_doors, *world.locked}
    with suppress(Exhausted):
        for stage, further in Planner(world, (), Effort(_EFFORT, stop)).stages():
            reach |= further
            now = stage.world
            shut &= now.locked | (now.terrain.switch_doors.keys() - now.active)
    reached = frozenset(box.tiles(reach & box.mask_of(world.level.box)))
    return Impasse(reached, frozenset(at for at in shut if not reached.isdisjoint(around(at))))


def dead_gates(world: World, stop: Stop = never) -> dict[Tile, str]:
    """The gates that are proved never to open, each with the reason."""
    dead, effort = {}, Effort(_EFFORT, stop)
    with suppress(Exhausted):
        for gate in sorted(world.terrain.switch_doors.keys() - world.active):
            if reason := _never_opens(world, gate, effort):
                dead[gate] = reason
    return dead


def doom_behind(world: World, gates: Iterable[Tile]) -> str | None:
    """Why a level's first world cannot be won if these gates stay shut, if that can be proved."""
    walls = (Thing(Kind.WALL, at) for at in gates)
    walled = world.copy()
    walled.level = replace(world.level, things=(*world.level.things, *walls))
    walled.terrain = Terrain(walled.level, world.numbers)
    return doom(walled)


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
