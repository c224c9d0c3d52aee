"""The names that guests go by."""

from collections.abc import Collection
from itertools import chain, count

from disarm import skeleton_key

from core.terra.model.things import tidy_name
from core.text import as_name
from tui.host.limits import LONGEST_NAME

OPERATOR = "Host"


def tidy(name: str) -> str:
    """A name that every game accepts for a seat."""
    return tidy_name(" ".join(name.split())) or "Guest"


def unused(name: str, taken: Collection[str]) -> str:
    """`name`, with a number if it reads like one that is taken."""
    readings = {reading for other in taken for reading in _readings(other)}
    numbered = (f"{name[: LONGEST_NAME - 5].strip()} {n}" for n in count(2))
    return next(it for it in chain([name], numbered) if readings.isdisjoint(_readings(it)))


def _readings(name: str) -> set[str]:
    """By Unicode's table of confusables. "Ian" looks like "lan", and is the same name as "ian"."""
    return {as_name(skeleton_key(spelling)) for spelling in (name, name.casefold())}
