"""A match in a save: its commands, and its position for when a rule has been corrected since."""

from dataclasses import replace
from typing import Any, Literal

from pydantic import ValidationError

from core.errors import BadInput
from core.play.stored import StoredGame, stored_by_1_1
from core.store.forms import check_saved
from core.warband.army import ZONE, Band
from core.warband.content import WarbandContent
from core.warband.match import Match
from core.warband.seat import Seat
from core.warband.view import SeatView

VERSION = 2
_SOURCE = "the save"


class StoredMatch(StoredGame):
    version: Literal[2]
    position: tuple[dict[str, Any], dict[str, Any]] | None

    def views(self, content: WarbandContent) -> tuple[SeatView, ...]:
        try:
            return tuple(SeatView.from_json(view, content) for view in self.position or ())
        except (ValidationError, LookupError, TypeError):
            raise BadInput(f"{_SOURCE}: its position is damaged") from None


def read(state: dict[str, Any]) -> StoredMatch:
    if state.get("version") == 1:
        state = stored_by_1_1(state, "warband") | {"position": state.get("position")}
    return check_saved(StoredMatch, state, _SOURCE, VERSION)


def set_up(match: Match, views: tuple[SeatView, ...]) -> None:
    """Put a new match into a stored position."""
    public = views[0].public
    if not all(_playable(view, seat) and view.public == public for seat, view in enumerate(views)):
        raise BadInput(f"{_SOURCE}: its position is not possible")
    mine, theirs = (Seat(match.seed, replace(view, can_undo=False, ready=False)) for view in views)
    match.public, match.seats = public, (mine, theirs)


def _playable(view: SeatView, seat: int) -> bool:
    content, public, due = view.content, view.public, view.due
    if not (view.seat == seat and 1 <= public.round <= len(content.lanes)):
        return False
    last = public.last
    bands = view.band, view.rehearsed or view.band, *(last.bands if last else ())
    picks = {"perk": content.perk.keys(), "relic": content.relic.keys()}
    return (
        len(view.shop) == content.offers
        and all(offer.unit in content.perks_for for offer in view.shop if offer)
        and view.perks.keys() == content.perks_for.keys()
        and all(set(perks) <= content.perk.keys() for perks in view.perks.values())
        and (not due or set(due.options) <= picks.get(due.kind, content.clan.keys()))
        and set(public.first_clans) <= {None, *content.clan}
        and 0 <= view.rehearsals <= content.rehearsals
        and (last is not None or view.rehearsed is None)
        and (not last or last.round == public.round - 1)
        and all(_known(content, band, public.rows) for band in bands)
    )


def _known(content: WarbandContent, band: Band, rows: int) -> bool:
    tiles = {soldier.at for soldier in band.soldiers}
    return (
        set(band.relics) <= content.relic.keys()
        and set(band.clans) <= content.clan.keys()
        and len(tiles) == len(band.soldiers)
        and all(col in ZONE and 1 <= row <= rows for col, row in tiles)
        and all(soldier.unit in content.units.placeable for soldier in band.soldiers)
        and all(1 <= soldier.level <= content.top_level for soldier in band.soldiers)
        and all(set(soldier.perks) <= content.perk.keys() for soldier in band.soldiers)
    )
