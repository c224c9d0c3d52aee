"""A match in a save: its recording, and its position for when the rules have changed since."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from core.errors import BadInput
from core.play.recording import Recording, replayed
from core.store.forms import Form, check
from core.warband.army import ZONE, Band
from core.warband.game import UNRECORDED, Warband
from core.warband.rules import rules
from core.warband.seat import Seat
from core.warband.view import SeatView

SOURCE = "the save"


class _Position(Form):
    position: tuple[SeatView, SeatView]


def to_state(game: Warband) -> dict[str, Any]:
    return game.recording.to_json() | {"position": [view.to_json() for view in _views(game)]}


def from_state(state: dict[str, Any]) -> Warband:
    """If the commands no longer lead to the position, the match goes on without its past."""
    recording = Recording.from_json({k: v for k, v in state.items() if k != "position"}, SOURCE)
    if "position" not in state:
        return replayed(Warband, recording, SOURCE)
    views = check(_Position, {"position": state["position"]}, SOURCE).position
    with suppress(BadInput):
        game = replayed(Warband, recording, SOURCE)
        if _views(game) == views:
            return game
    if not all(
        _playable(view, seat) and view.public == views[0].public for seat, view in enumerate(views)
    ):
        raise BadInput(f"{SOURCE}: its position is not possible under this release's rules")
    game = Warband(recording.seed, recording.options | UNRECORDED)
    mine, theirs = (Seat(recording.seed, replace(view, can_undo=False)) for view in views)
    game.match.public, game.match.seats = views[0].public, (mine, theirs)
    return game


def _views(game: Warband) -> tuple[SeatView, SeatView]:
    return game.match.view(0), game.match.view(1)


def _playable(view: SeatView, seat: int) -> bool:
    book, public, due = rules(), view.public, view.due
    if not (view.seat == seat and 1 <= public.round <= len(book.lanes)) or view.ready:
        return False
    last = public.last
    return (
        len(view.shop) == book.offers
        and all(offer.unit in book.perks_for for offer in view.shop if offer)
        and view.perks.keys() == book.perks_for.keys()
        and all(set(perks) <= book.perk.keys() for perks in view.perks.values())
        and (not due or set(due.options) <= (book.perk if due.at else book.relic).keys())
        and (not last or last.round == public.round - 1)
        and all(_known(band, public.rows) for band in (view.band, *(last.bands if last else ())))
    )


def _known(band: Band, rows: int) -> bool:
    book, tiles = rules(), {soldier.at for soldier in band.soldiers}
    return (
        set(band.relics) <= book.relic.keys()
        and len(tiles) == len(band.soldiers)
        and all(col in ZONE and 1 <= row <= rows for col, row in tiles)
        and all(s.unit in book.perks_for and 1 <= s.level <= book.top_level for s in band.soldiers)
        and all(set(soldier.perks) <= book.perk.keys() for soldier in band.soldiers)
    )
