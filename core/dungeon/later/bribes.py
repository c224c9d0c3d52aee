"""Winning over one creature, by treasure or by the sceptre."""

from core.dungeon.model.actors import Creature, Hero
from core.dungeon.model.config import Config
from core.dungeon.model.events import What
from core.dungeon.model.kinds import Kind
from core.dungeon.model.world import World
from core.dungeon.rules.interact import Lacking
from core.dungeon.rules.items import spend
from core.errors import Refused
from core.grid import Tile


def within(radius: int, one: Tile, other: Tile) -> bool:
    """The later rules measure by squares, so a diagonal step counts as one."""
    return abs(one[0] - other[0]) <= radius and abs(one[1] - other[1]) <= radius


def price(config: Config, kind: Kind) -> int:
    return config.assassin_bribe_amount if kind is Kind.ASSASSIN else config.bribe_amount


def can_reach(world: World, hero: Hero, creature: Creature) -> bool:
    return bool(hero.first(Kind.SCEPTRE)) or within(world.numbers.bribe_range, hero.at, creature.at)


def win_over(config: Config, world: World, hero: Hero, creature: Creature) -> None:
    name, cost = creature.kind.label, price(config, creature.kind)
    treasures = [item for item in hero.inventory if item.kind is Kind.TREASURE]
    is_near = within(config.bribe_radius, hero.at, creature.at)
    if is_near and len(treasures) >= cost:
        spend(world, hero, treasures[:cost])
        fail_rate = config.assassin_bribe_fail_rate if creature.kind is Kind.ASSASSIN else 0
        creature.bribed = not (fail_rate and world.chance.happens(fail_rate))
        world.tell(What.BRIBED if creature.bribed else What.CHEATED, creature.kind, creature.at)
    elif sceptre := hero.first(Kind.SCEPTRE):
        creature.controlled = config.mind_control_duration
        world.tell(What.CONTROLLED, creature.kind, creature.at, creature.controlled)
        spend(world, hero, [sceptre])
    elif is_near:
        raise Lacking(f"{len(treasures)} of the {cost} treasure", f"bribe the {name}")
    else:
        raise Refused(f"the {name} is too far away: a bribe reaches {config.bribe_radius}")


def run_timers(world: World) -> None:
    for creature in world.creatures:
        if creature.controlled == 1:
            creature.at_heel = False
            world.tell(What.WORE_OFF, creature.kind, creature.at)
        creature.controlled = max(0, creature.controlled - 1)
