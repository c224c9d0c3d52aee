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
    """The player, now or as an older self. The last three fields count ticks that are left."""

    at: Tile
    previous: Tile
    health: float
    inventory: tuple[Item, ...] = ()
    tries: int = 0
    """Attempts so far to leave a swamp."""
    invisible: int = 0
    invincible: int = 0
    controlling: int = 0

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
