"""The names that real map files give to each kind of thing."""

import re

from core.dungeon.model.kinds import Kind
from core.text import as_name

MAP_KINDS = {kind.value: kind for kind in Kind if kind is not Kind.OLDER_PLAYER}
_SPELLINGS = MAP_KINDS | {
    "the_one_ring": Kind.ONE_RING,
    "zombie": Kind.ZOMBIE,
    "spawner": Kind.SPAWNER,
    "zombie_spawner": Kind.SPAWNER,
    "light_bulb": Kind.BULB_OFF,
    "swamp": Kind.SWAMP,
    "floor_switch": Kind.SWITCH,
    "arrows": Kind.ARROW,
    "armor": Kind.ARMOUR,
    "midnight_armor": Kind.MIDNIGHT_ARMOUR,
    "scepter": Kind.SCEPTRE,
    "andúril": Kind.ANDURIL,
    "time_traveling_portal": Kind.TIME_PORTAL,
    "enemy": Kind.MERCENARY,
    "invincibility": Kind.INVINCIBILITY_POTION,
}
_RUN_TOGETHER = {name.replace("_", ""): kind for name, kind in _SPELLINGS.items()}


def kind_named(word: str) -> Kind | None:
    name = as_name(word)
    if suffixed := re.match("(key|door)_.", name):
        name = suffixed[1]
    return _RUN_TOGETHER.get(name.replace("_", ""))
