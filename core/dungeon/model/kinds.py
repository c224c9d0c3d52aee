"""The names of everything in a dungeon, as map files spell them."""

from enum import StrEnum, auto


class Kind(StrEnum):
    PLAYER = auto()
    OLDER_PLAYER = auto()

    WALL = auto()
    EXIT = auto()
    BOULDER = auto()
    SWITCH = auto()
    DOOR = auto()
    PORTAL = auto()
    SWAMP = "swamp_tile"
    SPAWNER = "zombie_toast_spawner"
    WIRE = auto()
    BULB_OFF = "light_bulb_off"
    BULB_ON = "light_bulb_on"
    SWITCH_DOOR = auto()
    TIME_PORTAL = "time_travelling_portal"

    ASSASSIN = auto()
    MERCENARY = auto()
    ZOMBIE = "zombie_toast"
    SPIDER = auto()
    HYDRA = auto()

    TREASURE = auto()
    KEY = auto()
    WOOD = auto()
    ARROW = auto()
    HEALTH_POTION = auto()
    INVINCIBILITY_POTION = auto()
    INVISIBILITY_POTION = auto()
    BOMB = auto()
    SWORD = auto()
    BOW = auto()
    ANDURIL = auto()
    ARMOUR = auto()
    MIDNIGHT_ARMOUR = auto()
    SHIELD = auto()
    SCEPTRE = auto()
    ONE_RING = auto()
    SUN_STONE = auto()
    TIME_TURNER = auto()

    @property
    def label(self) -> str:
        """The name in a sentence."""
        return _LABELS.get(self) or self.replace("_", " ")

    def times(self, count: int) -> str:
        """'3 arrows', but '2 wood'."""
        plural = count != 1 and self not in (Kind.WOOD, Kind.TREASURE, Kind.ARMOUR)
        return f"{count} {self.label}{'s' * plural}"


_LABELS = {
    Kind.OLDER_PLAYER: "older self",
    Kind.SWAMP: "swamp",
    Kind.SPAWNER: "spawner",
    Kind.BULB_OFF: "light bulb",
    Kind.BULB_ON: "lit bulb",
    Kind.SWITCH_DOOR: "gate",
    Kind.TIME_PORTAL: "time portal",
    Kind.ONE_RING: "One Ring",
    Kind.ANDURIL: "Anduril",
}

CREATURES = (Kind.ASSASSIN, Kind.MERCENARY, Kind.ZOMBIE, Kind.SPIDER, Kind.HYDRA)
"""In the order in which they move."""
ITEMS = tuple(Kind)[tuple(Kind).index(Kind.TREASURE) :]
BULBS = frozenset({Kind.BULB_OFF, Kind.BULB_ON})


class Logic(StrEnum):
    OR = auto()
    AND = auto()
    XOR = auto()
    NOT = auto()
    CO_AND = auto()


class Mode(StrEnum):
    PEACEFUL = auto()
    STANDARD = auto()
    HARD = auto()
