"""Proofs that a goal can no longer be met.

Each proof assumes the best for the player, so that it is never wrong: creatures are left out,
boulders never block the way, and most proofs are dropped if a bomb or time travel could help.
"""

from functools import lru_cache

from core.dungeon.model.actors import Item
from core.dungeon.model.bitgrid import Mask
from core.dungeon.model.goals import Task, ways_to_meet
from core.dungeon.model.kinds import Kind
from core.dungeon.model.terrain import Terrain
from core.dungeon.model.world import World
from core.dungeon.solver.needs import enemies_to_spare, treasures
from core.grid import Tile, around


def doom(world: World) -> str | None:
    """Why the game cannot be won from here, if that can be proved."""
    if world.level.goal is None or world.over:
        return None
    reasons = [doom_of(world, tasks) for tasks in ways_to_meet(world.level.goal)]
    return None if None in reasons else ", and ".join(dict.fromkeys(map(str, reasons)))


def doom_of(world: World, tasks: tuple[Task, ...]) -> str | None:
    """Why these tasks cannot all be done, if that can be proved."""
    if Task.EXIT in tasks and not world.terrain.exits:
        if not any(thing.kind is Kind.EXIT for thing in world.level.things):
            return "there is no exit"
        return None if world.level.has_time_travel else "every exit has been blown up"
    if world.level.has_time_travel:
        return None
    if Task.TREASURE in tasks and world.treasure_spent:
        return "treasure that the goal needs has been spent"
    if Task.TREASURE in tasks and len(treasures(world)) < world.remaining(Task.TREASURE):
        return "there is too little treasure"
    if Task.ENEMIES in tasks and enemies_to_spare(world) < 0:
        return "there are too few enemies to kill"
    if may_blast(world):
        return None
    if reason := _out_of_reach(world, tasks, _widest_reach(world, _obtainable_keys(world))):
        return reason
    if (penned := _reach_with_a_useless_key(world)) and _out_of_reach(world, tasks, penned):
        return "your key fits no door that you can reach, and you can carry no other"
    return stranded_boulders(world) if Task.BOULDERS in tasks else None


def _out_of_reach(world: World, tasks: tuple[Task, ...], reach: Mask) -> str | None:
    box = world.terrain.box
    if Task.EXIT in tasks and not reach & box.mask(world.terrain.exits):
        return "no exit can be reached"
    if Task.TREASURE in tasks:
        lying = treasures(world)
        lost = set(box.tiles(box.mask(lying) & ~reach))
        if sum(at not in lost for at in lying) < world.remaining(Task.TREASURE):
            return "some treasure cannot be reached"
    if Task.ENEMIES in tasks:
        wanderers = [c.at for c in world.creatures if world.species(c).gait == "wanders"]
        within_arms_reach = reach | box.beside(reach)
        if box.mask(world.spawners) & ~within_arms_reach:
            return "a spawner cannot be reached"
        if sum(_is_shut_away(world, at, reach) for at in wanderers) > enemies_to_spare(world):
            return "an enemy cannot be reached"
    return None


def may_blast(world: World) -> bool:
    """Whether a bomb could still go off. One without a logic needs a switch."""
    loose = (item.logic for item in _all_items(world) if item.kind is Kind.BOMB)
    logics = [*world.bombs.values(), *loose]
    return any(logics) or bool(logics and world.terrain.switches)


def stranded_boulders(world: World) -> str | None:
    """Why too few boulders can reach the switches, given that walls stay."""
    terrain, box = world.terrain, world.terrain.box
    needed = sum(logic is None for logic in terrain.switches.values())
    if len(world.boulders) < needed:
        return "there are fewer boulders than switches"
    if world.is_solid(world.player.at):
        return None  # A player who starts inside a wall or a boulder can push from there.
    hopeful, frozen = _ways_to_a_switch(terrain), _frozen(world)
    # The world has no edge, so a boulder on the box's rim or beyond can be pushed back in.
    inside = box.grown(-1)
    useful = sum(
        at in terrain.switches or (at not in frozen and bool(hopeful & box.bit(inside.nearest(at))))
        for at in world.boulders
    )
    return "a boulder is stuck where it can reach no switch" if useful < needed else None


def _is_shut_away(world: World, at: Tile, reach: Mask) -> bool:
    box = world.terrain.box
    return at in box and not any(reach & box.bit(box.nearest(t)) for t in (at, *around(at)))


def _all_items(world: World) -> list[Item]:
    return [*world.player.inventory, *(item for pile in world.items.values() for item in pile)]


def _obtainable_keys(world: World) -> set[str | None]:
    items = _all_items(world)
    if any(item.kind is Kind.SUN_STONE for item in items):
        return set(world.terrain.doors.values())
    return {item.key for item in items if item.kind is Kind.KEY}


def _reach_with_a_useless_key(world: World) -> Mask:
    """Empty unless the player carries a key that no door and no recipe can take away."""
    key, terrain = world.player.first(Kind.KEY), world.terrain
    if not key or any(i.kind in (Kind.SUN_STONE, Kind.WOOD, Kind.ARROW) for i in _all_items(world)):
        return 0
    reach = _widest_reach(world, {key.key})
    fitting = terrain.box.mask(at for at in world.locked if terrain.doors[at] == key.key)
    return 0 if reach & fitting else reach


def _widest_reach(world: World, keys: set[str | None]) -> Mask:
    terrain, box = world.terrain, world.terrain.box
    sealed = [at for at in world.locked if terrain.doors[at] not in keys]
    free = terrain.floor & ~box.mask(sealed)
    frontier, whole = box.bit(box.nearest(world.player.at)), box.mask_of(box)
    unseen = whole ^ frontier
    while frontier:
        twins = [terrain.twins[at] for at in box.tiles(frontier & terrain.portal_mask)]
        frontier = box.beside(frontier) & free
        frontier = (frontier | box.mask(twins) if twins else frontier) & unseen
        unseen ^= frontier
    return whole ^ unseen


@lru_cache(maxsize=8)
def _ways_to_a_switch(terrain: Terrain) -> Mask:
    """The tiles from which a lone boulder could reach a switch, found by pulling it backwards."""
    box = terrain.box
    footing = terrain.floor | terrain.portal_mask
    whole = box.mask_of(box)
    tiles = frontier = box.mask(terrain.switches)
    while frontier:
        pulled = 0
        for by in (1, box.width + 1):
            enterable = frontier & terrain.floor
            pulled |= enterable << by & footing >> by | enterable >> by & footing << by
        frontier = pulled & whole & ~tiles
        tiles |= frontier
    return tiles


def _frozen(world: World) -> set[Tile]:
    """Boulders that can never move: walls or other such boulders block them on both axes."""
    walls, twins = world.terrain.walls, world.terrain.twins
    frozen = set(world.boulders)

    def is_stop(tile: Tile) -> bool:
        return (tile in walls or tile in frozen) and tile not in twins

    suspects = list(frozen)
    for boulder in suspects:
        if boulder in frozen:
            up, right, down, left = beside = around(boulder)
            if not ((is_stop(up) or is_stop(down)) and (is_stop(left) or is_stop(right))):
                frozen.remove(boulder)
                suspects += frozen.intersection(beside)
    return frozen
