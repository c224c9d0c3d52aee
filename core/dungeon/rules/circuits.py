"""Switches, wires and what they drive. Only sets are used, so the file's order cannot matter."""

from collections.abc import Mapping

from core.dungeon.model.events import What
from core.dungeon.model.kinds import Kind, Logic
from core.dungeon.model.world import World
from core.grid import Tile, around, flood


def settle(world: World) -> None:
    """Bring the signals, bulbs and switch doors up to date with the boulders."""
    terrain = world.terrain
    world.live = live = _settled(world)
    was_active = world.active
    driven = *terrain.bulbs.items(), *terrain.switch_doors.items()
    world.active = frozenset(at for at, logic in driven if satisfied(world, logic, at, live))
    for at in sorted(world.active ^ was_active):
        if at not in terrain.razed:
            kind = Kind.BULB_OFF if at in terrain.bulbs else Kind.SWITCH_DOOR
            world.tell(What.CAME_ON if at in world.active else What.WENT_OFF, kind, at)


def satisfied(world: World, logic: Logic, at: Tile, live: Mapping[Tile, int]) -> bool:
    since = [live[tile] for tile in around(at) if tile in live]
    match logic:
        case Logic.OR:
            return bool(since)
        case Logic.AND:
            inputs = (tile for tile in around(at) if world.rules.inputs_of_and(world.terrain, tile))
            return len(since) >= 2 and all(tile in live for tile in inputs)
        case Logic.XOR:
            return len(since) == 1
        case Logic.NOT:
            return not since
        case Logic.CO_AND:
            return len(set(since)) < len(since)


def _settled(world: World) -> dict[Tile, int]:
    """From all logic switches off, let them all react at once until nothing changes."""
    gates = {at: logic for at, logic in world.terrain.switches.items() if logic}
    pressed = world.boulders & world.terrain.switches.keys()
    inverters = {at for at, logic in gates.items() if logic is Logic.NOT}
    rounds: list[frozenset[Tile]] = []
    on: frozenset[Tile] = frozenset()
    while on not in rounds and len(rounds) < 2 * len(gates) + 4:
        rounds.append(on)
        live = _powered(world, {*pressed, *(on & inverters)}, on)
        on = frozenset(at for at, logic in gates.items() if satisfied(world, logic, at, live))
    if on == rounds[-1]:
        return live
    cycle = rounds[rounds.index(on) if on in rounds else len(rounds) // 2 :]
    steady = frozenset.intersection(*cycle)
    on = steady | (frozenset.union(*cycle) & world.live.keys())
    return _powered(world, {*pressed, *(on & inverters)}, on)


def _powered(world: World, sources: set[Tile], relays: frozenset[Tile]) -> dict[Tile, int]:
    """What is joined to a source. A loop without one is left out, so it cannot feed itself."""
    wires = world.terrain.wires
    reached = flood(sources, lambda at: [t for t in around(at) if t in wires or t in relays])
    return {at: world.live.get(at, world.tick) for at in reached}
