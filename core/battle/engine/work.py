"""The limit on one battle's work, and the way to stop a battle that is under way."""

from core.batch import Stop, Stopped
from core.errors import BadInput

# A point is a microsecond or two of work: a step counts 1, an attack 3, a path search 6.
MOST_WORK = 3_000_000
BETWEEN_CHECKS = 20_000


def check_work(work: int, stop: Stop) -> int:
    """Ends a battle that must not go on. Returns the amount of work at which to check again."""
    if work > MOST_WORK:
        raise BadInput(
            f"this battle takes more work than the limit of {MOST_WORK:,} points: "
            "too many units act too often for too long"
        )
    if stop():
        raise Stopped
    return min(work + BETWEEN_CHECKS, MOST_WORK)
