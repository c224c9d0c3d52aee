"""What can be carried."""

from collections.abc import Mapping
from enum import StrEnum


class Item(StrEnum):
    TREASURE = "treasure"
    BULLETS = "bullets"
    GRENADES = "grenades"
    CONCRETE = "concrete"


Pile = Mapping[Item, int]


def combined(pile: Pile, change: Pile, sign: int = 1) -> Pile:
    """`pile` with `change` added, or with a `sign` of -1 taken away."""
    counts = ((item, pile.get(item, 0) + sign * change.get(item, 0)) for item in Item)
    return {item: count for item, count in counts if count > 0}
