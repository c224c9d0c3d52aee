"""A fight against the rival's last army. It follows from the seat's view, so it tells no secret."""

from functools import lru_cache, partial
from heapq import nsmallest

from core.chance import Chance, branch
from core.warband.army import Band
from core.warband.fight import Fight, fight
from core.warband.insight.guess import guess
from core.warband.view import Offer, PublicView, SeatView

GUESSES = 5
SIFTED = 3  # times as many are made, and those kept that best answer this seat's last army

_fight = lru_cache(64)(fight)


def rehearsal(view: SeatView) -> Fight | None:
    """This round's last one."""
    if view.rehearsed is None:
        return None
    bands = by_seat(view.seat, view.rehearsed, view.rival_band)
    return _fight(view.content, view.public.round, bands, rehearsal_seed(view.public))


def guesses_beaten(view: SeatView) -> int | None:
    """Of GUESSES at the rival's next army, by the army of this round's last rehearsal.

    Most rehearsals are won, since the last army is a round's gold weaker and has not answered.
    """
    if view.rehearsed is None or not view.public.last:
        return None
    margin = partial(_margin, view.public, view.seat, view.rehearsed)
    return sum(margin(answer) > 0 for answer in _answers(view.public, view.seat, view.public.last))


@lru_cache(2)
def _answers(public: PublicView, seat: int, last: Fight) -> list[Band]:
    """They follow from what any watcher knows, so a round's rehearsals all meet the same."""
    own, chance = last.bands[seat], Chance(rehearsal_seed(public))
    then = SeatView(seat, public, 0, own, tuple(map(Offer, public.content.for_sale)), {})
    guesses = [guess(then, chance) for _ in range(GUESSES * SIFTED)]
    return nsmallest(GUESSES, guesses, key=partial(_margin, public, seat, own))


def _margin(public: PublicView, seat: int, own: Band, rival: Band) -> int:
    fought = _fight(public.content, public.round, by_seat(seat, own, rival), rehearsal_seed(public))
    return fought.surviving_gold[seat] - fought.surviving_gold[1 - seat]


def rehearsal_seed(public: PublicView) -> int:
    """One for the whole round: two rehearsals then differ only by what was changed between them."""
    return branch(public.last.seed if public.last else 0, "rehearsal")


def by_seat(seat: int, own: Band, rival: Band) -> tuple[Band, Band]:
    return (rival, own) if seat else (own, rival)
