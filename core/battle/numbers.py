"""The limits on a unit's numbers, and how computed ones are rounded."""

from typing import Annotated

from pydantic import Field

from core.store.forms import NO_FLAG

TIME_LIMIT = 300_000
NEVER = 10**9  # ticks
SPEED_TICKS = 10_000  # speed × ticks a tile
MOST_POINTS = 1_000_000
MOST_DISTANCE = 100
LEAST_SPEED = 0.1

Ticks = Annotated[int, Field(ge=1, le=TIME_LIMIT), NO_FLAG]
Speed = Annotated[float, Field(ge=LEAST_SPEED, le=SPEED_TICKS), NO_FLAG]
Health = Annotated[int, Field(ge=1, le=MOST_POINTS), NO_FLAG]
Damage = Annotated[int, Field(ge=0, le=MOST_POINTS), NO_FLAG]
Amount = Annotated[int, Field(ge=-MOST_POINTS, le=MOST_POINTS), NO_FLAG]
Uses = Annotated[int, Field(ge=1, le=MOST_POINTS), NO_FLAG]
Distance = Annotated[int, Field(ge=1, le=MOST_DISTANCE), NO_FLAG]
Count = Annotated[int, Field(ge=1, le=1000), NO_FLAG]
Cost = Annotated[int, Field(ge=1, le=100_000), NO_FLAG]
Percent = Annotated[int, Field(ge=1, le=100), NO_FLAG]


def whole_ticks(ticks: float) -> int:
    """To the nearest tick, halves up, and never none."""
    return int(ticks + 0.5) or 1


def share(amount: int, percent: int) -> int:
    """A part of some damage, rounded up."""
    return -(-amount * percent // 100)
