"""Guessing the rival's next army, from nothing but a seat's view."""

from dataclasses import replace

from core.chance import Chance
from core.warband.army import ZONE, Band, Soldier, Tile
from core.warband.deals import stocks
from core.warband.view import SeatView


def guess(view: SeatView, chance: Chance) -> Band:
    """The rival's last army, shifted a little, with a round's gold spent in a likely shop."""
    content, public = view.content, view.public
    soldiers = list(view.rival_band.soldiers)
    tiles = len(ZONE) * public.rows
    for _ in range(chance.below(3) if 0 < len(soldiers) < tiles else 0):
        index = chance.below(len(soldiers))
        soldiers[index] = replace(soldiers[index], at=_likely_tile(view, soldiers, chance))
    gold = content.income if public.last else content.first_gold
    if public.last and public.last.winner == view.seat:
        gold += content.consolation
    offers = [offer.unit for offer in view.shop if offer]
    if clans := view.rival_band.clans:
        offers = [chance.pick(stock) for stock in stocks(content, clans)]
    chance.shuffle(offers)
    for unit in offers:
        if soldiers and content.price(unit) > gold:
            continue
        gold -= content.price(unit)
        if len(soldiers) < min(view.places + bool(clans), tiles):
            soldiers.append(Soldier(unit, _likely_tile(view, soldiers, chance)))
        elif twins := [s for s in soldiers if (s.unit, s.level) == (unit, 1)]:
            soldiers[soldiers.index(twins[0])] = replace(twins[0], level=2)
    return replace(view.rival_band, soldiers=tuple(soldiers))


def _likely_tile(view: SeatView, soldiers: list[Soldier], chance: Chance) -> Tile:
    """A free tile, more often in a lane where either army already stands."""
    taken = {soldier.at for soldier in soldiers}
    lanes = [soldier.at[1] for soldier in (*soldiers, *view.band.soldiers)]
    lanes += range(1, view.public.rows + 1)
    return chance.pick([(col, row) for row in lanes for col in ZONE if (col, row) not in taken])
