"""What can be seen in a world, for screens and for `dungeon run`."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from core.dungeon.model.actors import Hero
from core.dungeon.model.bitgrid import Mask
from core.dungeon.model.kinds import Kind
from core.dungeon.model.level import Thing
from core.dungeon.model.terrain import Terrain
from core.dungeon.model.world import World
from core.dungeon.rules.crafting import buildables
from core.dungeon.rules.paths import Paths
from core.grid import Tile

_ON = {
    Kind.DOOR: "open",
    Kind.SWITCH_DOOR: "open",
    Kind.SWITCH: "on",
    Kind.WIRE: "on",
    Kind.BOMB: "placed",
    Kind.MERCENARY: "ally",
    Kind.ASSASSIN: "ally",
}


class Seen(NamedTuple):
    thing: Thing
    on: bool = False
    """Open, live, placed or allied, as suits the kind."""


BARE_WALL = (Seen(Thing(Kind.WALL, (0, 0))),)
"""The pile of any tile with only a wall, which is most of them."""


def scenery(world: World, at: Tile) -> Iterator[Seen]:
    """What is on a tile, beings aside, from the top down."""
    terrain = world.terrain
    if at in world.boulders:
        yield Seen(Thing(Kind.BOULDER, at))
    if at in terrain.walls:
        yield Seen(Thing(Kind.WALL, at))
    if at in world.spawners:
        yield Seen(Thing(Kind.SPAWNER, at))
    if at in world.bombs:
        yield Seen(Thing(Kind.BOMB, at, logic=world.bombs[at]), True)
    if at in terrain.bulbs:
        kind = Kind.BULB_ON if at in world.active else Kind.BULB_OFF
        yield Seen(Thing(kind, at, logic=terrain.bulbs[at]))
    if at in terrain.switch_doors:
        yield Seen(Thing(Kind.SWITCH_DOOR, at, logic=terrain.switch_doors[at]), at in world.active)
    if at in terrain.doors:
        yield Seen(Thing(Kind.DOOR, at, terrain.doors[at]), at not in world.locked)
    for item in world.items.get(at, ()):
        yield Seen(Thing(item.kind, at, item.key, logic=item.logic))
    if at in terrain.exits:
        yield Seen(Thing(Kind.EXIT, at))
    if at in terrain.portals:
        yield Seen(Thing(Kind.PORTAL, at, colour=terrain.portals[at]), at in terrain.twins)
    if at in terrain.time_portals:
        yield Seen(Thing(Kind.TIME_PORTAL, at))
    if at in terrain.switches:
        yield Seen(Thing(Kind.SWITCH, at, logic=terrain.switches[at]), at in world.live)
    if at in terrain.swamps:
        yield Seen(Thing(Kind.SWAMP, at, movement_factor=terrain.swamps[at]))
    if at in terrain.wires:
        yield Seen(Thing(Kind.WIRE, at), at in world.live)


def furnished(world: World) -> set[Tile]:
    """The tiles that have any scenery but a wall."""
    terrain = world.terrain
    return {*world.boulders, *world.spawners, *world.bombs, *world.items}.union(
        *(terrain.bulbs, terrain.switch_doors, terrain.doors, terrain.exits, terrain.portals),
        *(terrain.time_portals, terrain.switches, terrain.swamps, terrain.wires),
    )


def beings(world: World) -> Iterator[Seen]:
    """The player, older selves and creatures, from the top down."""
    yield Seen(Thing(Kind.PLAYER, world.player.at))
    for older in world.selves_about():
        yield Seen(Thing(Kind.OLDER_PLAYER, older.hero.at))
    for creature in world.creatures:
        yield Seen(Thing(creature.kind, creature.at), world.is_ally(creature))


def seen_at(world: World, at: Tile) -> list[Seen]:
    return [*(seen for seen in beings(world) if seen.thing.at == at), *scenery(world, at)]


@lru_cache(maxsize=8)
def outdoors(terrain: Terrain) -> Mask:
    """The tiles that no wall parts from the open land round the map."""
    return Paths(terrain, ()).reach((terrain.box.left, terrain.box.top))


def summary(world: World) -> dict[str, Any]:
    in_order = sorted(furnished(world) | world.terrain.walls, key=lambda at: (at[1], at[0]))
    everything = [*(seen for at in in_order for seen in scenery(world, at)), *beings(world)]
    return {
        "tick": world.tick,
        "won": world.won,
        "dead": world.dead,
        **player_summary(world.player),
        "buildables": [kind.value for kind in buildables(world)],
        "entities": [entity(seen) for seen in everything if seen.thing.kind is not Kind.PLAYER],
    }


def player_summary(player: Hero) -> dict[str, Any]:
    return {
        "player": {
            "x": player.at[0],
            "y": player.at[1],
            "health": int(player.health) if player.health % 1 == 0 else player.health,
            "invisible": player.invisible,
            "invincible": player.invincible,
        },
        "inventory": [
            {"type": item.kind.value} | ({"uses": item.uses} if item.uses else {})
            for item in player.inventory
        ],
    }


def entity(seen: Seen) -> dict[str, Any]:
    thing, on = seen
    return thing.content() | ({_ON[thing.kind]: on} if thing.kind in _ON else {})
