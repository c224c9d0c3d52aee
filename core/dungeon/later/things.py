"""Potions, bombs, spawners and goals."""

from core.dungeon.model.actors import Hero, Item
from core.dungeon.model.config import Config
from core.dungeon.model.events import What
from core.dungeon.model.goals import Task
from core.dungeon.model.kinds import Kind
from core.dungeon.model.world import World
from core.dungeon.rules import items, winning
from core.dungeon.rules.circuits import satisfied
from core.grid import Tile, around


def drink(world: World, hero: Hero, potion: Kind) -> None:
    if hero.invisible or hero.invincible:
        hero.potions_waiting += (potion,)
        world.tell(What.QUEUED, potion, hero.at)
    else:
        world.tell(What.DRANK, potion, hero.at, items.start_potion(world, hero, potion))


def run_timers(world: World, hero: Hero) -> None:
    items.run_timers(world, hero)
    while hero.potions_waiting and not (hero.invisible or hero.invincible):
        potion, hero.potions_waiting = hero.potions_waiting[0], hero.potions_waiting[1:]
        world.tell(What.TOOK_EFFECT, potion, hero.at, items.start_potion(world, hero, potion))


def smashing_weapon(weapons: list[Item]) -> Item:
    return next((weapon for weapon in weapons if weapon.kind is Kind.SWORD), weapons[0])


def bombs_set_off(world: World, before: dict[Tile, int]) -> list[Tile]:
    """Placed or not, and however long the signal has been on."""
    lying = [(at, i.logic) for at, pile in world.items.items() for i in pile if i.kind is Kind.BOMB]
    switches_on = world.terrain.switches.keys() & world.live.keys()
    return sorted(
        {
            at
            for at, logic in (*world.bombs.items(), *lying)
            if (satisfied(world, logic, at, world.live) if logic else switches_on & {*around(at)})
        }
    )


def remaining(config: Config, world: World, task: Task) -> int:
    if task is Task.TREASURE:
        return max(0, config.treasure_goal - world.player.treasures)
    if task is Task.ENEMIES:
        return max(0, config.enemy_goal - world.player.kills) + len(world.spawners)
    return winning.remaining(world, task)
