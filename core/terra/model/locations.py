"""The locations. Each is one entry here, and one row of looks in tui/terra/glyphs.py."""

from enum import StrEnum
from typing import NamedTuple

from core.terra.model.items import Item


class Site(NamedTuple):
    """What a location is called, and what it does to a player who arrives."""

    name: str = ""
    plural: str = ""
    about: str = ""
    refills: tuple[Item, ...] = ()  # up to the most that a player carries
    bogs: bool = False  # The next turn has no move.
    revives: bool = False  # Ghosts feel nothing but this.


class Location(StrEnum):
    ARSENAL = "arsenal", Site(
        "Arsenal", "Arsenals", "fills up bullets and grenades",
        refills=(Item.BULLETS, Item.GRENADES),
    )  # fmt: skip
    CONCRETE_FACTORY = "concrete_factory", Site(
        "Concrete Factory", "Concrete Factories", "gives a bag of concrete",
        refills=(Item.CONCRETE,),
    )  # fmt: skip
    SWAMP = "swamp", Site("Swamp", "Swamps", "costs the next move", bogs=True)
    HOSPITAL = "hospital", Site("Hospital", "Hospitals", "brings a ghost to life", revives=True)

    site: Site

    def __new__(cls, word: str, site: Site | None = None) -> "Location":
        location = str.__new__(cls, word)
        location._value_, location.site = word, site or Site()
        return location


# Spelled out, so that a new location does not change the labyrinth that a seed gives.
USUAL_LOCATIONS = (Location.ARSENAL, Location.CONCRETE_FACTORY, Location.SWAMP, Location.HOSPITAL)


class Terrain(StrEnum):
    """Ground that takes the place of a location in the Wilds."""

    PIT = "pit"
    RIVER = "river"
    MOUTH = "mouth"


CARRYING = (Terrain.PIT, Terrain.RIVER)
