"""The house: Warband's rivals, who stand on the ladder at fixed ratings."""

from typing import NamedTuple


class HousePlayer(NamedTuple):
    level: str
    name: str
    rating: int


# By their ids as players, which no key can have. The ratings are those of
#   triptych arena warband --bot recruit --bot veteran --bot champion --games 20 --seed 1
# Measure them again whenever the rivals or Warband's numbers change.
HOUSE = {
    "house-recruit": HousePlayer("recruit", "Pip", 560),
    "house-veteran": HousePlayer("veteran", "Mara", 1150),
    "house-champion": HousePlayer("champion", "Ozrik", 1290),
}
