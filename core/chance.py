"""Seeded chance that is the same on every machine and Python."""

import secrets
from collections.abc import Iterable, MutableSequence, Sequence
from datetime import date
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")

_MASK = (1 << 64) - 1
_STEP = 0x9E3779B97F4A7C15


class Chance:
    """The SplitMix64 generator. `Chance(other.state)` goes on exactly where `other` stands.

    The standard library promises a stable sequence for `random()` alone, and its state is 625
    numbers. This state is one number, so saving a game or copying it for a search is cheap.
    """

    __slots__ = ("state",)

    def __init__(self, seed: int) -> None:
        self.state = seed & _MASK

    def below(self, limit: int) -> int:
        """A whole number from 0 to `limit - 1`."""
        self.state = bits = (self.state + _STEP) & _MASK
        bits = ((bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        bits = ((bits ^ (bits >> 27)) * 0x94D049BB133111EB) & _MASK
        return ((bits ^ (bits >> 31)) * limit) >> 64

    def skip(self) -> None:
        """Use up one draw."""
        self.state = (self.state + _STEP) & _MASK

    def between(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return low + self.below(high - low + 1)

    def happens(self, probability: float) -> bool:
        return self.below(1 << 53) < probability * (1 << 53)

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffle(self, items: MutableSequence[T]) -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        self.shuffle(mixed := list(items))
        return mixed


def branch(seed: int, *labels: int | str) -> int:
    """A seed for one purpose, such as `branch(seed, "run", 7)`, unrelated to any other branch."""
    digest = blake2b(repr((seed, *labels)).encode(), digest_size=6).digest()
    return int.from_bytes(digest, "big")


def fresh_seed() -> int:
    """A new seed, short enough to read out to a friend."""
    return secrets.randbelow(1_000_000)


def secret_seed() -> int:
    """For a host. A short seed could be found by trying them all against what is seen."""
    return secrets.randbits(59)


def seed_or_fresh(chosen: int | None) -> int:
    return fresh_seed() if chosen is None else chosen


def daily_seed(game: str, day: date) -> int:
    """The same for everyone on that day."""
    return branch(0, "daily", game, day.isoformat(), "")  # Without the "", each seed would change.
