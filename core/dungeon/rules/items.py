"""Using, wearing out and spending what is carried."""

from collections.abc import Callable, Iterable

from core.dungeon.model.actors import Hero, Item
from core.dungeon.model.events import What
from core.dungeon.model.kinds import Kind
from core.dungeon.model.world import World
from core.dungeon.rules.bombs import place_bomb
from core.errors import Refused


def _heal(world: World, hero: Hero, potion: Item) -> None:
    hero.health = world.difficulty.health
    world.tell(What.DRANK, potion.kind, hero.at)


def _take_potion(world: World, hero: Hero, potion: Item) -> None:
    world.rules.drink(world, hero, potion.kind)


def drink(world: World, hero: Hero, potion: Kind) -> None:
    if potion is Kind.INVINCIBILITY_POTION and not world.difficulty.invincibility_works:
        world.tell(What.FIZZLED, potion, hero.at)
    else:
        world.tell(What.DRANK, potion, hero.at, start_potion(world, hero, potion))


def start_potion(world: World, hero: Hero, potion: Kind) -> int:
    """Gives the ticks that it will last."""
    if potion is Kind.INVISIBILITY_POTION:
        hero.invisible = world.numbers.invisibility_ticks
        return hero.invisible
    hero.invincible = world.numbers.invincibility_ticks
    return hero.invincible


EFFECTS: dict[Kind, Callable[[World, Hero, Item], None]] = {
    Kind.HEALTH_POTION: _heal,
    Kind.INVINCIBILITY_POTION: _take_potion,
    Kind.INVISIBILITY_POTION: _take_potion,
    Kind.BOMB: place_bomb,
}


def use(world: World, hero: Hero, kind: Kind) -> None:
    if kind not in EFFECTS:
        raise Refused(f"only potions and bombs can be used, not the {kind.label}")
    if not (item := hero.first(kind)):
        raise Refused(f"you have no {kind.label}")
    EFFECTS[kind](world, hero, item)
    hero.lose(item)


def run_timers(world: World, hero: Hero) -> None:
    if hero.invisible == 1:
        world.tell(What.WORE_OFF, Kind.INVISIBILITY_POTION, hero.at)
    if hero.invincible == 1:
        world.tell(What.WORE_OFF, Kind.INVINCIBILITY_POTION, hero.at)
    if hero.controlling == 1 and (sceptre := hero.first(Kind.SCEPTRE)):
        hero.lose(sceptre)
        world.tell(What.WORE_OFF, Kind.SCEPTRE, hero.at)
    hero.invisible = max(0, hero.invisible - 1)
    hero.invincible = max(0, hero.invincible - 1)
    hero.controlling = max(0, hero.controlling - 1)


def in_slot(world: World, hero: Hero, slot: str) -> list[Item]:
    """The weapons, armours or shields that are carried. The first is the one in use."""
    gear = world.numbers.gear
    return [item for item in hero.inventory if item.kind in gear and gear[item.kind].slot == slot]


def spare_gear(world: World) -> list[Kind]:
    """The weapons and armour that are carried, but would not be used in the next battle."""
    spare: list[Kind] = []
    for slot in "weapon", "armour":
        kinds = [item.kind for item in in_slot(world, world.player, slot)]
        spare += list(dict.fromkeys(kinds))[1:]
    return spare


def wear(world: World, hero: Hero, item: Item) -> None:
    if item.uses and item.uses > 1:
        hero.lose(item, instead=item._replace(uses=item.uses - 1))
    else:
        hero.lose(item)
        world.tell(What.BROKE, item.kind, hero.at)


def spend(world: World, hero: Hero, items: Iterable[Item]) -> None:
    for item in items:
        hero.lose(item)
        world.treasure_spent |= item.kind in world.rules.never_to_spend
        world.tell(What.SPENT, item.kind, hero.at)
