"""A level while it is being dug."""

from collections.abc import Iterable
from typing import Any

from core.chance import Chance
from core.dungeon.model.goals import Goal
from core.dungeon.model.kinds import Kind
from core.dungeon.model.level import Level, Thing
from core.grid import Tile

_LOOT = (
    *(Kind.SWORD, Kind.HEALTH_POTION, Kind.ARMOUR, Kind.WOOD, Kind.ARROW) * 2,
    *(Kind.HEALTH_POTION, Kind.ARROW, Kind.INVINCIBILITY_POTION, Kind.INVISIBILITY_POTION),
)
_ENEMIES = (Kind.SPIDER, Kind.ZOMBIE, Kind.ZOMBIE, Kind.MERCENARY, Kind.ASSASSIN, Kind.HYDRA)
"""Each level of danger lets in one more of these."""


class Site:
    def __init__(self, width: int, height: int, chance: Chance) -> None:
        self.width, self.height, self.chance = width, height, chance
        self.floor: set[Tile] = set()
        self.taken: set[Tile] = set()
        """Tiles that hold something, or must stay clear."""
        self._things: list[Thing] = []

    def dig(self, *tiles: Tile) -> None:
        self.floor.update(tiles)

    def put(self, kind: Kind, at: Tile, **details: Any) -> None:
        self._things.append(Thing(kind, at, **details))
        self.taken.add(at)

    def drop(self, kind: Kind, among: Iterable[Tile], **details: Any) -> Tile | None:
        """Put something on one of the tiles that is free, if any is."""
        if not (free := [at for at in among if at not in self.taken]):
            return None
        self.put(kind, at := self.chance.pick(free), **details)
        return at

    def scatter_loot(self, tiles: list[Tile], count: int) -> None:
        for _ in range(count):
            self.drop(self.chance.pick(_LOOT), tiles)

    def scatter_enemies(self, tiles: list[Tile], count: int, danger: int) -> None:
        for _ in range(count):
            self.drop(self.chance.pick(_ENEMIES[: danger + 1]), tiles)

    def level(self, goal: Goal) -> Level:
        tiles = ((x, y) for y in range(self.height) for x in range(self.width))
        walls = (Thing(Kind.WALL, at) for at in tiles if at not in self.floor)
        return Level((*self._things, *walls), goal, self.width, self.height)
