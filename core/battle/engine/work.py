"""The limits on the work of one battle and of a search, and the way to stop a battle."""

from core.batch import Stop, Stopped
from core.errors import BadInput

# A point is a microsecond or two of work: a step counts 1, an attack 3, a path search 6.
MOST_WORK = 3_000_000
BETWEEN_CHECKS = 20_000
SEARCH_WORK = 5_000_000  # for one draft, or one piece of advice
USUAL_WORK = 30_000  # A full board of the shipped units takes less.
USUAL_WORK_A_UNIT = 400  # The shipped ones take about 100.


class Allowance:
    """A `Stop` that also ends a search once its long battles have taken too much work in all.

    Only work beyond what is usual for a battle's size counts, and quick battles make up for long
    ones. The rest is bounded by the search's number of battles.
    It counts points and not seconds, so that a seed gives one result on every machine.
    """

    def __init__(self, stop: Stop, points: int) -> None:
        self.stop, self.left = stop, points

    def __call__(self) -> bool:
        return self.left < 0 or self.stop()

    def settle(self, work: int, units: int) -> None:
        """A battle has ended. Its work beyond USUAL_WORK was counted as it went."""
        self.left -= min(work, USUAL_WORK) - min(units * USUAL_WORK_A_UNIT, USUAL_WORK)


def check_work(work: int, stop: Stop) -> int:
    """Ends a battle that must not go on. Returns the amount of work at which to check again."""
    if work > MOST_WORK:
        raise BadInput(
            f"this battle takes more work than the limit of {MOST_WORK:,} points: "
            "too many units act too often for too long"
        )
    if work > USUAL_WORK and isinstance(stop, Allowance):
        stop.left -= BETWEEN_CHECKS
    if stop():
        raise Stopped
    return min(work + BETWEEN_CHECKS, MOST_WORK)
