"""The names that guests go by."""

from collections.abc import Collection

from core.terra.model.things import tidy_name
from core.text import as_name
from tui.host.limits import LONGEST_NAME

OPERATOR = "Host"


def tidy(name: str) -> str:
    """A name that every game accepts for a seat."""
    return tidy_name(" ".join(name.split())) or "Guest"


def unused(name: str, taken: Collection[str]) -> str:
    """`name`, with a number if it reads like one that is taken."""
    spellings = {as_name(other.casefold()) for other in taken}
    numbered = (f"{name[: LONGEST_NAME - 5].strip()} {n}" for n in range(2, len(taken) + 3))
    return next(it for it in (name, *numbered) if as_name(it.casefold()) not in spellings)
