"""An army between fights. Each seat counts columns from its own edge: its zone is 1 to 10."""

from dataclasses import dataclass
from functools import lru_cache

from core.battle.model.board import COLUMNS, Side
from core.battle.model.scenario import Army, place
from core.battle.model.upgrade import Upgrade
from core.warband.rules import rules

Tile = tuple[int, int]  # column, row
ZONE = Side.PLAYER.zone


@dataclass(frozen=True, slots=True)
class Soldier:
    unit: str
    at: Tile
    paid: int = 0
    level: int = 1
    perks: tuple[str, ...] = ()
    homes: tuple[Tile, ...] = ()  # Where it, and any merged into it, stood in the last fight.

    @property
    def name(self) -> str:
        return rules().unit_name(self.unit)

    @property
    def moved(self) -> bool:
        return bool(self.homes) and self.at not in self.homes

    @property
    def worth(self) -> int:
        return worth(self.unit, self.level)

    def merges_with(self, other: "Soldier") -> bool:
        return self.unit == other.unit and self.level == other.level < rules().top_level


@dataclass(frozen=True, slots=True)
class Band:
    """All that one seat brings to a fight."""

    soldiers: tuple[Soldier, ...] = ()
    relics: tuple[str, ...] = ()

    @property
    def worth(self) -> int:
        return sum(soldier.worth for soldier in self.soldiers)

    def at(self, tile: Tile) -> Soldier | None:
        return next((soldier for soldier in self.soldiers if soldier.at == tile), None)

    def upgrade_of(self, soldier: Soldier) -> Upgrade | None:
        return _upgrade(soldier.unit, soldier.level, soldier.perks, self.relics)

    def placed(self, side: Side) -> Army:
        """The army as it stands on that side of the board."""
        return tuple(
            place(s.unit, *(s.at if side is Side.PLAYER else across(s.at)), self.upgrade_of(s))
            for s in self.soldiers
        )


def across(tile: Tile) -> Tile:
    """The same tile as the other seat counts it."""
    return COLUMNS + 1 - tile[0], tile[1]


def worth(unit: str, level: int) -> int:
    """The usual price of all the units that went into it."""
    return rules().price(unit) << (level - 1)


@lru_cache(4096)
def _upgrade(
    unit: str, level: int, perks: tuple[str, ...], relics: tuple[str, ...]
) -> Upgrade | None:
    book = rules()
    parts = [book.perk[perk].upgrade for perk in perks]
    for relic in (book.relic[name] for name in relics):
        if relic.upgrade and relic.suits(book.units.by_id[unit]):
            parts.append(relic.upgrade)
    if level == 1 and not parts:
        return None
    percent = 100 * book.level_percent ** (level - 1) // 100 ** (level - 1)
    total = Upgrade(level=level, strength_percent=percent)
    for part in parts:
        total = total.plus(part)
    return total
