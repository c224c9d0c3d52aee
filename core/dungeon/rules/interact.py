"""`interact`: bribes, the sceptre, and smashing spawners."""

from core.dungeon.model.actors import Creature, Hero
from core.dungeon.model.events import What
from core.dungeon.model.kinds import Kind
from core.dungeon.model.world import World
from core.dungeon.rules.items import in_slot, spend, wear
from core.errors import Refused
from core.grid import Tile, distance


class Lacking(Refused):
    """The hero `has` too little for a deed."""

    def __init__(self, has: str, deed: str) -> None:
        super().__init__(f"you have {has} to {deed} with")
        self.has = has


def interact(world: World, hero: Hero, at: Tile) -> None:
    hirelings = [c for c in world.creatures if c.at == at and world.species(c).bribable]
    if hostile := [creature for creature in hirelings if not world.is_ally(creature)]:
        world.rules.win_over(world, hero, hostile[0])
    elif at in world.spawners:
        _smash(world, hero, at)
    elif hirelings:
        raise Refused(f"the {hirelings[0].kind.label} is already on your side")
    else:
        raise Refused(f"there is no mercenary, assassin or spawner at {at[0]}, {at[1]}")


def targets_in_reach(world: World) -> dict[Tile, Kind]:
    """Those near enough to interact with, whether or not the player can pay."""
    here = world.player.at
    spawners = {at: Kind.SPAWNER for at in sorted(world.spawners) if distance(at, here) <= 1}
    return spawners | {
        creature.at: creature.kind
        for creature in world.creatures
        if world.species(creature).bribable
        and not world.is_ally(creature)
        and world.rules.can_reach(world, world.player, creature)
    }


def can_reach(world: World, hero: Hero, creature: Creature) -> bool:
    return distance(hero.at, creature.at) <= world.numbers.bribe_range


def win_over(world: World, hero: Hero, creature: Creature) -> None:
    name, reach = creature.kind.label, world.numbers.bribe_range
    if (away := distance(hero.at, creature.at)) > reach:
        raise Refused(f"the {name} is {away} tiles away, and a bribe reaches {reach}")
    if hero.first(Kind.SCEPTRE):
        hero.controlling = world.numbers.sceptre_ticks
        world.tell(What.CONTROLLED, Kind.SCEPTRE, creature.at, hero.controlling)
        return
    price = [] if hero.first(Kind.SUN_STONE) else [Kind.TREASURE]
    if extra := world.numbers.creatures[creature.kind].also_wants:
        price.append(extra)
    if lacking := [kind.label for kind in price if not hero.first(kind)]:
        raise Lacking(f"no {' and no '.join(lacking)}", f"bribe the {name}")
    spend(world, hero, [item for kind in price if (item := hero.first(kind))])
    creature.bribed = True
    world.tell(What.BRIBED, creature.kind, creature.at)


def _smash(world: World, hero: Hero, spawner: Tile) -> None:
    if distance(hero.at, spawner) > 1:
        raise Refused("stand next to the spawner to destroy it")
    if not (weapons := in_slot(world, hero, "weapon")):
        raise Lacking("no weapon", "destroy a spawner")
    world.spawners -= {spawner}
    world.tell(What.DESTROYED, Kind.SPAWNER, spawner)
    wear(world, hero, world.rules.smashing_weapon(weapons))
