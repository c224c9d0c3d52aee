"""What a watcher and what a seat may know. Neither type has a place for anything else."""

from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import Field, InstanceOf, TypeAdapter

from core.warband.army import Band, Soldier, Tile, led_by
from core.warband.content import Terms, WarbandContent
from core.warband.fight import Fight

Verdict = Literal["won", "lost", "draw"]


@dataclass(frozen=True, slots=True)
class Ending:
    winner: int | None  # a seat
    reason: Literal["no lives left", "more lives", "surviving gold", "level", "resigned"]


@dataclass(frozen=True, slots=True)
class PublicView:
    """The match as it stood after the last fight. Pairs are by seat."""

    content: Annotated[InstanceOf[WarbandContent], Field(exclude=True)] = field(repr=False)
    round: int
    lives: tuple[int, int]
    winners: tuple[int | None, ...] = ()  # of each fight so far
    last: Fight | None = None
    ending: Ending | None = None
    first_clans: tuple[str | None, str | None] = (None, None)  # unless one is picked in round 1

    @property
    def rows(self) -> int:
        return self.content.lanes[self.round - 1]

    def to_json(self) -> dict[str, Any]:
        return dict(_adapter(PublicView).dump_python(self, mode="json"))

    @staticmethod
    def from_json(fields: dict[str, Any], content: WarbandContent) -> "PublicView":
        view: PublicView = _adapter(PublicView).validate_python(fields | {"content": content})
        return view


@dataclass(frozen=True, slots=True)
class Offer:
    unit: str
    frozen: bool = False


@dataclass(frozen=True, slots=True)
class Due:
    """A pick that must be made before anything else: a relic, a perk for the unit `at`, or `of`."""

    options: tuple[str, ...]
    at: Tile | None = None
    of: Literal["captain", "clan"] | None = None  # The options of both are clans.

    @property
    def kind(self) -> str:
        return self.of or ("perk" if self.at else "relic")


@dataclass(frozen=True, slots=True)
class SeatView:
    """The public view, and one seat's own round so far."""

    seat: int
    public: PublicView
    gold: int
    band: Band
    shop: tuple[Offer | None, ...]  # None is the gap that a purchase left
    perks: dict[str, tuple[str, ...]]  # by unit, in the order in which this round offers them
    due: Due | None = None
    rerolls: int = 0
    can_undo: bool = False
    ready: bool = False  # It has said `fight`, and waits for the other seat.
    rehearsals: int = 0
    rehearsed: Band | None = None  # the army of this round's last rehearsal

    @property
    def content(self) -> WarbandContent:
        return self.public.content

    @property
    def lives(self) -> int:
        return self.public.lives[self.seat]

    @property
    def rival_lives(self) -> int:
        return self.public.lives[1 - self.seat]

    @property
    def rival_band(self) -> Band:
        """As it stood in the last fight, or as it began, in the rival's own columns."""
        if self.public.last:
            return self.public.last.bands[1 - self.seat]
        return led_by(self.content, self.public.first_clans[1 - self.seat])

    @property
    def places(self) -> int:
        return self.content.places(self.public.round)

    @property
    def is_full(self) -> bool:
        return self.band.size(self.content) >= self.places

    @property
    def rehearsals_left(self) -> int:
        """There is nobody to rehearse against before the first fight."""
        return self.content.rehearsals - self.rehearsals if self.public.last else 0

    @property
    def over(self) -> Verdict | None:
        return self.verdict(self.public.ending.winner) if self.public.ending else None

    @property
    def terms(self) -> Terms:
        return self.content.terms(self.band.relics)

    @property
    def moves_left(self) -> int:
        moved = sum(soldier.moved for soldier in self.band.soldiers)
        return self.content.moves + self.terms.moves - moved

    @property
    def reroll_cost(self) -> int:
        return 0 if self.rerolls < self.terms.free_rerolls else self.content.reroll_cost

    def verdict(self, winner: int | None) -> Verdict:
        return "draw" if winner is None else "won" if winner == self.seat else "lost"

    def name(self, soldier: Soldier) -> str:
        return self.content.unit_name(soldier.unit)

    def cost(self, unit: str) -> int:
        price = self.content.price(unit)
        return price - price * self.terms.discount_percent // 100

    def refund(self, paid: int) -> int:
        return paid * min(100, self.content.refund_percent + self.terms.refund_percent) // 100

    def to_json(self) -> dict[str, Any]:
        return dict(_adapter(SeatView).dump_python(self, mode="json"))

    @staticmethod
    def from_json(fields: dict[str, Any], content: WarbandContent) -> "SeatView":
        public = PublicView.from_json(fields["public"], content)
        view: SeatView = _adapter(SeatView).validate_python(fields | {"public": public})
        return view


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
