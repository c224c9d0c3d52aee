"""Why a change to one army changed a fight: the same dice and the same enemy, fought both ways."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from core.warband.content import WarbandContent
from core.warband.fight import Fight
from core.warband.insight.deeds import Deeds, deeds

LEAST_DAMAGE = 3  # A smaller difference explains nothing.
LONGER = 1500  # ticks of life

Reason = Literal["stronger", "freed", "held up", "idle", "other foe", "lasts", "falls"]


@dataclass(frozen=True, slots=True)
class Shift:
    """One unit in both fights. A unit that was bought has no `before`."""

    before: Deeds | None
    after: Deeds

    @property
    def gain(self) -> int:
        return self.after.damage - (self.before.damage if self.before else 0)

    @property
    def reason(self) -> Reason | None:
        """The earliest thing that went otherwise for it, among those that fit its gain or loss."""
        before, after, better = self.before, self.after, self.gain > 0
        if before is None:
            return None
        if after.soldier.level > before.soldier.level and better:
            return "stronger"
        if before.held_up != after.held_up and before.held_up == better:
            return "freed" if better else "held up"
        if after.struck is None and before.struck is not None:
            return "idle"
        if before.foe and after.foe and before.foe.unit != after.foe.unit:
            return "other foe"
        if better and before.died and after.until >= before.until + LONGER:
            return "lasts"
        if not better and after.died and after.until <= before.until - LONGER:
            return "falls"
        return None


def difference(content: WarbandContent, seat: int, before: Fight, after: Fight) -> list[Shift]:
    """Of `seat`'s army and of the other, the unit that most accounts for how the result moved."""
    if not (before.contested and after.contested) or before.bands == after.bands:
        return []
    way = 1 if _standing(content, after, seat) >= _standing(content, before, seat) else -1
    shifts = list(_paired(deeds(content, before), deeds(content, after)))
    found = []
    for side, sign in (seat, way), (1 - seat, -way):
        own = [shift for shift in shifts if shift.after.seat == side]
        most = max(own, key=lambda shift: sign * shift.gain)
        found += [most] * (sign * most.gain >= LEAST_DAMAGE)
    return found


def _standing(content: WarbandContent, fight: Fight, seat: int) -> tuple[int, int]:
    """The gold that was left over; between like results, the damage done less that taken."""
    damage = (each.damage * (1 if each.seat == seat else -1) for each in deeds(content, fight))
    return fight.surviving_gold[seat] - fight.surviving_gold[1 - seat], sum(damage)


def _paired(before: list[Deeds], after: list[Deeds]) -> Iterator[Shift]:
    """A unit is the one of its kind that stood on its tile, or else one that has left another."""
    gone = {(each.seat, each.soldier.unit, each.soldier.at): each for each in before}
    earlier = [gone.pop((each.seat, each.soldier.unit, each.soldier.at), None) for each in after]
    for was, now in zip(earlier, after, strict=True):
        moved = (key for key in gone if key[:2] == (now.seat, now.soldier.unit))
        key = None if was else next(moved, None)
        yield Shift(gone.pop(key) if key else was, now)
