"""The player, older selves, creatures and items."""

from dataclasses import dataclass
from typing import NamedTuple

from core.dungeon.model.commands import Command
from core.dungeon.model.kinds import Kind, Logic
from core.grid import Tile


class Item(NamedTuple):
    kind: Kind
    uses: int | None = None
    key: str | None = None
    logic: Logic | None = None


@dataclass(slots=True)
class Hero:
    """The player, now or as an older self."""

    at: Tile
    previous: Tile
    health: float
    inventory: tuple[Item, ...] = ()
    tries: int = 0
    """Attempts so far to leave a swamp."""
    invisible: int = 0
    """This and the next two count the ticks that are left."""
    invincible: int = 0
    controlling: int = 0
    potions_waiting: tuple[Kind, ...] = ()
    """Drunk during another potion. Only the later rules use this and the two counts below."""
    treasures: int = 0
    kills: int = 0

    def copy(self) -> "Hero":
        return Hero(
            self.at,
            self.previous,
            self.health,
            self.inventory,
            self.tries,
            self.invisible,
            self.invincible,
            self.controlling,
            self.potions_waiting,
            self.treasures,
            self.kills,
        )

    def first(self, kind: Kind) -> Item | None:
        for item in self.inventory:
            if item.kind is kind:
                return item
        return None

    def lose(self, item: Item, instead: Item | None = None) -> None:
        index = self.inventory.index(item)
        kept = (instead,) if instead else ()
        self.inventory = self.inventory[:index] + kept + self.inventory[index + 1 :]


@dataclass(slots=True, eq=False)
class Creature:
    """An enemy or ally. Its health is not stored, since every battle runs to a death."""

    id: int
    kind: Kind
    at: Tile
    centre: Tile
    """Of a spider's circle. A spider that stands on it has not begun to circle."""
    clockwise: bool = True
    tries: int = 0
    bribed: bool = False
    asleep: bool = False
    """It stays where it is, but still fights whoever walks into it. Only the Descent has these."""
    controlled: int = 0
    """Ticks left under the sceptre. Only the later rules use this and `at_heel`."""
    at_heel: bool = False
    """This ally has caught up with the player, and now keeps up whatever the ground."""

    def copy(self) -> "Creature":
        return Creature(
            self.id,
            self.kind,
            self.at,
            self.centre,
            self.clockwise,
            self.tries,
            self.bribed,
            self.asleep,
            self.controlled,
            self.at_heel,
        )


@dataclass(slots=True, eq=False)
class OlderSelf:
    """Is in the dungeon from the tick `arrives` to the tick `departs`, acting out `script`."""

    hero: Hero
    script: tuple[Command, ...]
    arrives: int
    departs: int

    def copy(self) -> "OlderSelf":
        return OlderSelf(self.hero.copy(), self.script, self.arrives, self.departs)
