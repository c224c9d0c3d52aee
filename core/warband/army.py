"""An army between fights. Each seat counts columns from its own edge: its zone is 1 to 10."""

from collections import Counter
from dataclasses import dataclass

from core.battle.model.board import COLUMNS, Side
from core.battle.model.scenario import Army, place
from core.battle.model.upgrade import Upgrade
from core.warband.content import WarbandContent

Tile = tuple[int, int]  # column, row
ZONE = Side.PLAYER.zone
CAPTAINS_TILE = 8, 1


@dataclass(frozen=True, slots=True)
class Soldier:
    unit: str
    at: Tile
    paid: int = 0
    level: int = 1
    perks: tuple[str, ...] = ()
    homes: tuple[Tile, ...] = ()  # Where it, and any merged into it, stood in the last fight.

    @property
    def moved(self) -> bool:
        return bool(self.homes) and self.at not in self.homes

    def worth(self, content: WarbandContent) -> int:
        return content.worth(self.unit, self.level)

    def merges_with(self, other: "Soldier", content: WarbandContent) -> bool:
        return self.unit == other.unit and self.level == other.level < content.top_level


@dataclass(frozen=True, slots=True)
class Band:
    """All that one seat brings to a fight."""

    soldiers: tuple[Soldier, ...] = ()
    relics: tuple[str, ...] = ()
    clans: tuple[str, ...] = ()  # The first is its captain's.

    def worth(self, content: WarbandContent) -> int:
        return sum(soldier.worth(content) for soldier in self.soldiers)

    def at(self, tile: Tile) -> Soldier | None:
        return next((soldier for soldier in self.soldiers if soldier.at == tile), None)

    def size(self, content: WarbandContent) -> int:
        """Without the captain."""
        return sum(soldier.unit not in content.captains for soldier in self.soldiers)

    def members(self, content: WarbandContent) -> Counter[str]:
        """By clan. A veteran counts as all that went into it."""
        members: Counter[str] = Counter()
        for soldier in self.soldiers:
            if clan := content.clan_of.get(soldier.unit):
                members[clan.id] += 1 << soldier.level - 1
        return members

    def bonds(self, content: WarbandContent) -> dict[str, tuple[str, ...]]:
        """Those that it has unlocked, by clan."""
        return {
            clan: tuple(bond.id for bond in content.clan[clan].bonds if members >= bond.members)
            for clan, members in self.members(content).items()
        }

    def shared_with(self, soldier: Soldier, content: WarbandContent) -> tuple[str, ...]:
        """The army's relics, and the bonds of that unit's clan."""
        clan = content.clan_of.get(soldier.unit)
        return self.relics + (self.bonds(content).get(clan.id, ()) if clan else ())

    def upgrade_of(self, soldier: Soldier, content: WarbandContent) -> Upgrade | None:
        shared = self.shared_with(soldier, content)
        return content.upgrade(soldier.unit, soldier.level, soldier.perks, shared)

    def placed(self, side: Side, content: WarbandContent) -> Army:
        """The army as it stands on that side of the board."""
        tiles = (s.at if side is Side.PLAYER else across(s.at) for s in self.soldiers)
        return tuple(
            place(soldier.unit, *tile, self.upgrade_of(soldier, content))
            for soldier, tile in zip(self.soldiers, tiles, strict=True)
        )


def led_by(content: WarbandContent, clan: str | None) -> Band:
    """An army before its first purchase."""
    if clan is None:
        return Band()
    return Band((Soldier(content.clan[clan].captain, CAPTAINS_TILE),), clans=(clan,))


def across(tile: Tile) -> Tile:
    """The same tile as the other seat counts it."""
    return COLUMNS + 1 - tile[0], tile[1]
