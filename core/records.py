"""Which games count for a player's records, and the streak of daily games."""

from collections.abc import Mapping
from datetime import date, timedelta
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from core.store.files import DATA, read_json

if TYPE_CHECKING:
    from core.play.packs import Packed  # With it comes Pydantic, which some games do without.

FINGERPRINTS = DATA / "editions" / "fingerprints.json"  # `scripts/seal_content.py` writes it.
_APART = {"practice", "program", "played_on"}  # options of a game that sets no record


def unusual(content: "Packed") -> tuple[str, ...]:
    """What sets a game apart, for its title: its packs, or edited data. Empty if nothing does."""
    return content.packs or (() if content.fingerprint in _released() else ("edited data",))


def counts(content: "Packed", options: Mapping[str, str]) -> bool:
    return not (options.keys() & _APART or unusual(content))


@cache
def _released() -> set[str]:
    return {each for editions in read_json(FINGERPRINTS).values() for each in editions.values()}


def daily_options(day: str, has_played: bool, own: "Packed | None") -> dict[str, str]:
    """A second go knows what is coming, so it is only practice. So is one with unusual content.

    `own` is the content if the player can change it. A host's is the same for all of its guests.
    """
    return {"practice" if has_played or (own and unusual(own)) else "daily": day}


class Streak(NamedTuple):
    """The days in a row with a daily game, and the last of them."""

    days: int = 0
    last: str | None = None

    def on(self, today: str) -> int:
        """It still stands if today's game is yet to come."""
        yesterday = date.fromisoformat(today) - timedelta(1)
        return self.days if self.last and self.last >= yesterday.isoformat() else 0

    def after(self, today: str) -> "Streak":
        return self if self.last == today else Streak(self.on(today) + 1, today)
