"""Why a fight ended as it did. Every name and number comes from the fight's events."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from core.battle.analysis.report import records
from core.battle.engine import events
from core.battle.model.board import Side
from core.text import joined, plural
from core.warband.army import Soldier
from core.warband.content import WarbandContent
from core.warband.fight import SIDES, Fight, roll_of
from core.warband.shopping import is_healer

MATTERS = 0.2  # of an army's gold: fewer that never struck, came late or fell first are no cause
OWN_SHARE = 0.25  # of the damage that it took: with less, its own side is no cause
OUTWEIGHS = 1.25  # times the gold in a lane
LONG_WAIT = 1500  # ticks behind a friend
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


class _Inquest:
    """Placed units are known by the engine's numbers. A summoned unit counts for its summoner."""

    def __init__(self, content: WarbandContent, fight: Fight, winner: int) -> None:
        self._content, self._winner = content, winner
        replay, roll = fight.replay(content), roll_of(fight.bands)
        self._soldiers = [soldier for _, soldier in roll]
        self._losers = [number for number, (seat, _) in enumerate(roll) if seat != winner]
        self._waited = {record.who.number: record.blocked for record in records(replay)}
        self._struck: dict[int, int] = {}  # the tick of each one's first attack
        self._deaths: dict[int, int] = {}  # the tick of each one's last
        self._damage: Counter[int] = Counter()  # that the losers took, by who did it
        self._helped: set[int] = set()  # those whose summons did a part of that
        self._read(replay.events, SIDES[1 - winner])

    def _read(self, happened: Iterable[events.Event], losing: Side) -> None:
        maker = {number: number for number, _ in enumerate(self._soldiers)}
        for event in happened:
            match event:
                case events.Summon(who=who, target=target):
                    maker[target.number] = maker[who.number]
                case events.Launch(who=who):
                    self._struck.setdefault(who.number, event.tick)
                case events.Hit(who=who, target=target, lost=lost):
                    if who.side is not target.side:
                        self._struck.setdefault(who.number, event.tick)
                    if target.side is losing and target.number < len(self._soldiers):
                        self._damage[maker[who.number]] += lost
                        if lost and maker[who.number] != who.number:
                            self._helped.add(maker[who.number])
                case events.Death(who=who):
                    self._deaths[who.number] = event.tick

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
        pointed = [tuple(self._soldiers[n] for n in numbers) for numbers in (losers, winners)]
        return Cause(kind, f"{words}.", self._winner, *pointed)

    def _idle(self) -> tuple[Kind, str, list[int]] | None:
        """The dearest group of units that never struck for one reason."""
        groups: dict[tuple[Kind, str], list[int]] = defaultdict(list)
        for number in self._fighters():
            if number not in self._struck:
                groups[self._why_idle(number)].append(number)
        if not groups:
            return None
        (kind, why), idle = max(groups.items(), key=lambda group: self._gold(group[1]))
        if self._gold(idle) < MATTERS * self._gold(self._losers):
            return None
        return kind, f"{{loser}} {self._named(idle)} never struck, {why}", idle

    def _why_idle(self, number: int) -> tuple[Kind, str]:
        if self._waited[number] >= LONG_WAIT:
            return "held up", "held up behind friends"
        lane = self._soldiers[number].at[1]
        if all(other in self._losers for other in self._in_lane(lane)):
            return "empty lane", "placed in a lane with no enemy"
        return "felled", "cut down on the way in"

    def _own_side(self) -> tuple[Kind, str, list[int]] | None:
        own = [number for number in self._losers if self._damage[number]]
        if not own or self._share(own) < OWN_SHARE:
            return None
        harm = f"did {self._share(own):.0%} of the damage that {{loser}} army took"
        return "own side", f"{{loser}} own {self._named(own)} {harm}", own

    def _late(self) -> tuple[Kind, str, list[int]] | None:
        """Those whose first attack came when half of their army's gold had fallen."""
        whole, by_death = (
            self._gold(self._losers),
            sorted(self._losers, key=self._deaths.__getitem__),
        )
        half = next(n for i, n in enumerate(by_death, 1) if 2 * self._gold(by_death[:i]) >= whole)
        late = [n for n in self._fighters() if self._struck.get(n, 0) > self._deaths[half]]
        if self._gold(late) < MATTERS * whole:
            return None
        queued = all(self._waited[number] >= LONG_WAIT for number in late)
        how = "held up until" if queued else "after"
        return "late", f"{{loser}} {self._named(late)} struck late, {how} half the army fell", late

    def _behind_the_front(self) -> tuple[Kind, str, list[int]] | None:
        """Those who fell while the unit at the head of their lane still stood."""
        by_column = sorted(self._losers, key=lambda number: self._soldiers[number].at)
        heads = {self._soldiers[number].at[1]: self._deaths[number] for number in by_column}
        early = [n for n in self._losers if self._deaths[n] < heads[self._soldiers[n].at[1]]]
        if self._gold(early) < MATTERS * self._gold(self._losers):
            return None
        return "behind", f"{{loser}} {self._named(early)} died before those in front", early

    def _lane(self, only_outspent: bool) -> tuple[Kind, str, list[int]] | None:
        """The first in which all the loser's units had fallen, if it stood in several."""
        lanes: dict[int, list[int]] = defaultdict(list)
        for number in self._losers:
            lanes[self._soldiers[number].at[1]].append(number)
        ends = {lane: max(self._deaths[n] for n in fallen) for lane, fallen in lanes.items()}
        first = [lane for lane in lanes if ends[lane] == min(ends.values())]
        if len(lanes) < 2 or len(first) > 1:
            return None
        lane, fallen = first[0], lanes[first[0]]
        if self._gold(fallen) < MATTERS * self._gold(self._losers):
            return None
        words = f"{{loser}} lane {lane} fell first"
        theirs = self._gold(n for n in self._in_lane(lane) if n not in fallen)
        if theirs >= OUTWEIGHS * self._gold(fallen):
            words += f", outspent {theirs} to {self._gold(fallen)}"
        elif only_outspent:
            return None
        return "lane", words, fallen

    def _top_damage(self) -> tuple[str, list[int]]:
        kinds: dict[str, list[int]] = defaultdict(list)
        for number in +self._damage:
            if number not in self._losers:
                kinds[self._soldiers[number].unit].append(number)
        if not kinds:
            return "", []
        best = max(kinds.values(), key=self._share)
        share = "all" if self._share(best) == 1 else f"{min(self._share(best), 0.99):.0%} of"
        helped = ", with summons," * any(number in self._helped for number in best)
        return f"{{winner}} {self._named(best)}{helped} did {share} the damage", best

    def _fighters(self) -> list[int]:
        """The losers whose work is to attack."""
        units = [(n, self._content.units.by_id[self._soldiers[n].unit]) for n in self._losers]
        return [number for number, unit in units if unit.attack and not is_healer(unit)]

    def _in_lane(self, lane: int) -> list[int]:
        return [number for number, soldier in enumerate(self._soldiers) if soldier.at[1] == lane]

    def _share(self, numbers: list[int]) -> float:
        return sum(self._damage[number] for number in numbers) / self._damage.total()

    def _gold(self, numbers: Iterable[int]) -> int:
        return sum(self._soldiers[number].worth(self._content) for number in numbers)

    def _named(self, numbers: list[int]) -> str:
        """'Archers and Bard'. More than two kinds are counted, to keep the sentence short."""
        kinds = Counter(self._soldiers[number].unit for number in numbers)
        if len(kinds) > 2:
            dearest = max(numbers, key=lambda number: self._gold([number]))
            return f"{self._named([dearest])} and {len(numbers) - 1} more"
        names = [
            "captain" if unit in self._content.captains else self._content.unit_name(unit)
            for unit in kinds
        ]
        return joined(
            [plural(name) if n > 1 else name for name, n in zip(names, kinds.values(), strict=True)]
        )
