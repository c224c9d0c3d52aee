"""Why a fight ended as it did. Every name and number comes from the fight's events."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from typing import Literal

from core.text import joined, plural
from core.warband.army import Soldier
from core.warband.content import WarbandContent
from core.warband.fight import Fight
from core.warband.insight.deeds import Deeds, deeds
from core.warband.shopping import is_healer

MATTERS = 0.2  # of an army's gold: fewer that never struck, came late or fell first are no cause
OWN_SHARE = 0.25  # of the damage that it took: with less, its own side is no cause
OUTWEIGHS = 1.25  # times the gold in a lane
WHOSE = "your", "their"

Kind = Literal[
    "held up",
    "empty lane",
    "felled",
    "late",
    "behind",
    "own side",
    "lane",
    "damage",
    "draw",
    "unfought",
]

_DRAWS = {
    "all fell": "The last units of both sides fell together.",
    "stalemate": "Neither army could get at the other.",
    "time": "Neither army had won when time ran out.",
}


@dataclass(frozen=True, slots=True)
class Cause:
    """`words` has {loser} and {winner} for whose units they are."""

    kind: Kind
    words: str
    winner: int | None = None
    losers: tuple[Soldier, ...] = ()  # the units that it points at
    winners: tuple[Soldier, ...] = ()

    def sentence(self, seat: int, whose: Sequence[str] = WHOSE) -> str:
        """`whose` is for this seat's units, and then for the other's."""
        winner, loser = whose if self.winner == seat else reversed(whose)
        words = self.words.replace("{winner}", winner).replace("{loser}", loser)
        return words[0].upper() + words[1:] if words.startswith(WHOSE) else words

    def points_at(self, seat: int) -> tuple[Soldier, ...]:
        return self.winners if seat == self.winner else self.losers


@lru_cache(16)
def cause(content: WarbandContent, fight: Fight) -> Cause:
    if not fight.contested:
        empty = not all(band.soldiers for band in fight.bands)
        return Cause("unfought", "An army was empty." if empty else "The fight was called off.")
    if fight.winner is None:
        return Cause("draw", _DRAWS[fight.replay(content).outcome.reason])
    return _Inquest(content, fight, fight.winner).cause()


Fault = tuple[Kind, str, list[Deeds]] | None


class _Inquest:
    def __init__(self, content: WarbandContent, fight: Fight, winner: int) -> None:
        self._content, self._winner = content, winner
        self._losers = [each for each in deeds(content, fight) if each.seat != winner]
        self._winners = [each for each in deeds(content, fight) if each.seat == winner]
        self._own_harm = sum(each.friendly_fire for each in self._losers)
        self._harm = self._own_harm + sum(each.damage for each in self._winners)

    def cause(self) -> Cause:
        found = (
            self._idle()
            or self._own_side()
            or self._lane(only_outspent=True)
            or self._late()
            or self._behind_the_front()
            or self._lane(only_outspent=False)
        )
        kind, fault, losers = found or ("damage", "", [])
        deed, winners = self._top_damage()
        words = "; ".join(filter(None, (fault, deed))) or "{loser} units fell to no enemy"
        pointed = [tuple(each.soldier for each in units) for units in (losers, winners)]
        return Cause(kind, f"{words}.", self._winner, *pointed)

    def _idle(self) -> Fault:
        """The dearest group of units that never struck for one reason."""
        groups: dict[tuple[Kind, str], list[Deeds]] = defaultdict(list)
        for each in self._fighters():
            if each.struck is None:
                groups[self._why_idle(each)].append(each)
        (kind, why), idle = max(
            groups.items(), key=lambda group: self._gold(group[1]), default=(("felled", ""), [])
        )
        if not self._matters(idle):
            return None
        return kind, f"{{loser}} {self._named(idle)} never struck, {why}", idle

    def _why_idle(self, idle: Deeds) -> tuple[Kind, str]:
        if idle.held_up:
            return "held up", "held up behind friends"
        if all(enemy.lane != idle.lane for enemy in self._winners):
            return "empty lane", "placed in a lane with no enemy"
        return "felled", "cut down on the way in"

    def _own_side(self) -> Fault:
        own = [each for each in self._losers if each.friendly_fire]
        if not own or (share := self._own_harm / self._harm) < OWN_SHARE:
            return None
        harm = f"did {share:.0%} of the damage that {{loser}} army took"
        return "own side", f"{{loser}} own {self._named(own)} {harm}", own

    def _late(self) -> Fault:
        """Those whose first attack came when half of their army's gold had fallen."""
        whole, by_death = self._gold(self._losers), sorted(self._losers, key=attrgetter("until"))
        half = next(it for n, it in enumerate(by_death, 1) if 2 * self._gold(by_death[:n]) >= whole)
        late = [each for each in self._fighters() if (each.struck or 0) > half.until]
        if not self._matters(late):
            return None
        how = "held up until" if all(each.held_up for each in late) else "after"
        return "late", f"{{loser}} {self._named(late)} struck late, {how} half the army fell", late

    def _behind_the_front(self) -> Fault:
        """Those who fell while the unit at the head of their lane still stood."""
        by_column = sorted(self._losers, key=attrgetter("soldier.at"))
        heads = {each.lane: each for each in by_column}
        early = [each for each in self._losers if each.until < heads[each.lane].until]
        if not self._matters(early):
            return None
        return "behind", f"{{loser}} {self._named(early)} died before those in front", early

    def _lane(self, only_outspent: bool) -> Fault:
        """The first in which all the loser's units had fallen, if it stood in several."""
        lanes: dict[int, list[Deeds]] = defaultdict(list)
        for each in self._losers:
            lanes[each.lane].append(each)
        ends = {lane: max(each.until for each in fallen) for lane, fallen in lanes.items()}
        first = [lane for lane in lanes if ends[lane] == min(ends.values())]
        lane, fallen = first[0], lanes[first[0]]
        if len(lanes) < 2 or len(first) > 1 or not self._matters(fallen):
            return None
        words = f"{{loser}} lane {lane} fell first"
        theirs = self._gold(enemy for enemy in self._winners if enemy.lane == lane)
        if theirs >= OUTWEIGHS * self._gold(fallen):
            words += f", outspent {theirs} to {self._gold(fallen)}"
        elif only_outspent:
            return None
        return "lane", words, fallen

    def _top_damage(self) -> tuple[str, list[Deeds]]:
        kinds: dict[str, list[Deeds]] = defaultdict(list)
        for each in self._winners:
            if each.damage:
                kinds[each.soldier.unit].append(each)
        if not kinds:
            return "", []
        best = max(kinds.values(), key=self._share)
        share = "all" if self._share(best) == 1 else f"{min(self._share(best), 0.99):.0%} of"
        helped = ", with summons," * any(each.helped for each in best)
        return f"{{winner}} {self._named(best)}{helped} did {share} the damage", best

    def _fighters(self) -> list[Deeds]:
        """The losers whose work is to attack."""
        units = [(each, self._content.units.by_id[each.soldier.unit]) for each in self._losers]
        return [each for each, unit in units if unit.attack and not is_healer(unit)]

    def _share(self, winners: list[Deeds]) -> float:
        return sum(each.damage for each in winners) / self._harm

    def _matters(self, losers: list[Deeds]) -> bool:
        return bool(losers) and self._gold(losers) >= MATTERS * self._gold(self._losers)

    def _gold(self, units: Iterable[Deeds]) -> int:
        return sum(each.soldier.worth(self._content) for each in units)

    def _named(self, units: list[Deeds]) -> str:
        """'Archers and Bard'. More than two kinds are counted, to keep the sentence short."""
        kinds = Counter(each.soldier.unit for each in units)
        if len(kinds) > 2:
            dearest = max(units, key=lambda each: self._gold([each]))
            return f"{self._named([dearest])} and {len(units) - 1} more"
        names = [
            "captain" if unit in self._content.captains else self._content.unit_name(unit)
            for unit in kinds
        ]
        return joined(
            [plural(name) if n > 1 else name for name, n in zip(names, kinds.values(), strict=True)]
        )
