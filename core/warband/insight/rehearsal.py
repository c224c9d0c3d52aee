"""A fight against the rival's last army. It follows from the seat's view, so it tells no secret."""

from functools import lru_cache

from core.chance import branch
from core.warband.army import Band
from core.warband.fight import Fight, fight
from core.warband.view import SeatView

_fight = lru_cache(16)(fight)


def rehearsal(view: SeatView) -> Fight | None:
    """This round's last one."""
    if view.rehearsed is None:
        return None
    bands = by_seat(view.seat, view.rehearsed, view.rival_band)
    return _fight(view.content, view.public.round, bands, rehearsal_seed(view))


def rehearsal_seed(view: SeatView) -> int:
    """One for the whole round: two rehearsals then differ only by what was changed between them."""
    return branch(view.public.last.seed if view.public.last else 0, "rehearsal")


def by_seat(seat: int, own: Band, rival: Band) -> tuple[Band, Band]:
    return (rival, own) if seat else (own, rival)
