"""Recipes."""

from typing import NamedTuple

from core.dungeon.model.actors import Hero, Item
from core.dungeon.model.events import What
from core.dungeon.model.kinds import Kind
from core.dungeon.model.numbers import Ingredient
from core.dungeon.model.world import World
from core.dungeon.rules.items import spend
from core.errors import Refused
from core.text import joined


class Bill(NamedTuple):
    """What building something would take from the inventory, and what is lacking."""

    takes: list[Item]
    lacks: list[list[str]]
    """For each need that is not met, all that would meet it."""

    @property
    def lacking(self) -> str:
        """'2 wood; 1 treasure, 1 key or 1 sun stone'."""
        return "; ".join(joined(ways, "or") for ways in self.lacks)


def bill_for(world: World, hero: Hero, kind: Kind) -> Bill:
    recipe = world.numbers.recipes[kind]
    stock = list(hero.inventory)
    bill = Bill([], [])
    for alternatives in recipe.needs:
        for ingredient in alternatives:
            found = [item for item in stock if item.kind in ingredient.of][: ingredient.count]
            if len(found) == ingredient.count:
                bill.takes.extend([] if ingredient.kept else found)
                for item in found:
                    stock.remove(item)
                break
        else:
            bill.lacks.append([way for option in alternatives for way in _shortfall(option, stock)])
    if recipe.barred_by and any(creature.kind is recipe.barred_by for creature in world.creatures):
        bill.lacks.append([f"a map with no {recipe.barred_by.label}"])
    return bill


def buildables(world: World) -> list[Kind]:
    return [kind for kind in world.numbers.recipes if not bill_for(world, world.player, kind).lacks]


def build(world: World, hero: Hero, kind: Kind) -> None:
    if kind not in world.numbers.recipes:
        raise Refused(f"{kind} has no recipe; choose from {', '.join(world.numbers.recipes)}")
    bill = bill_for(world, hero, kind)
    if bill.lacks:
        raise Refused(f"the {kind.label} still needs {bill.lacking}")
    spend(world, hero, bill.takes)
    hero.inventory += (world.new_item(kind),)
    world.tell(What.BUILT, kind, hero.at)


def _shortfall(ingredient: Ingredient, stock: list[Item]) -> list[str]:
    count = ingredient.count - sum(item.kind in ingredient.of for item in stock)
    return [kind.times(count) for kind in ingredient.of]
