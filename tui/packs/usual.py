"""Which games count for the records: those with the content that a release came with."""

from functools import cache

from core.play.packs import Packed
from core.store.files import DATA, read_json

FINGERPRINTS = DATA / "editions" / "fingerprints.json"  # `scripts/seal_content.py` writes it.


def unusual(content: Packed) -> tuple[str, ...]:
    """What sets a game apart, for its title: its packs, or edited data. Empty if nothing does."""
    return content.packs or (() if content.fingerprint in _released() else ("edited data",))


@cache
def _released() -> set[str]:
    return {each for editions in read_json(FINGERPRINTS).values() for each in editions.values()}
