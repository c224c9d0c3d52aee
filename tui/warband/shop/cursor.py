"""Where the player points and what they hold. It changes nothing in the match."""

from dataclasses import dataclass
from typing import Literal

from core.battle.model.board import Side
from core.errors import Refused
from core.warband.army import ZONE, Band, Soldier, Tile, across
from core.warband.commands import Buy, Merge, Move, Step
from core.warband.shopping import after, partners, suggested_tile
from core.warband.view import SeatView

Area = Literal["shop", "board", "relics"]

_COLUMNS = [*ZONE, *Side.OPPONENT.zone]  # The cursor skips the ground between the armies.


@dataclass(slots=True)
class Cursor:
    area: Area = "shop"
    offer: int = 1
    tile: Tile = (9, 1)
    relic: int = 0  # among one's own, and then the rival's
    held: int | Tile | None = None  # an offer's number, or the tile of a unit that is picked up

    def soldier(self, view: SeatView) -> Soldier | None:
        """The unit of either army that it is on."""
        if self.area != "board":
            return None
        return view.band.at(self.tile) or view.rival_band.at(across(self.tile))

    def in_hand(self, view: SeatView) -> Soldier | None:
        if isinstance(self.held, int) and (offer := view.shop[self.held - 1]):
            return Soldier(offer.unit, self.tile)
        return view.band.at(self.held) if isinstance(self.held, tuple) else None

    def merge_tiles(self, view: SeatView) -> list[Tile]:
        """Where the unit that is held, or else pointed at, could merge."""
        soldier = self.in_hand(view)
        if not soldier and self.area == "board":
            soldier = view.band.at(self.tile)
        elif not soldier and self.area == "shop" and (offer := self.offered(view)):
            soldier = Soldier(offer, self.tile)
        return [partner.at for partner in partners(view, soldier)] if soldier else []

    def offered(self, view: SeatView) -> str | None:
        offer = view.shop[self.offer - 1] if view.shop else None
        return offer.unit if offer else None

    def putting_down(self, view: SeatView) -> Step | None:
        """What letting go here would do. None if that is nothing."""
        if isinstance(self.held, int):
            return Buy(self.held, self.tile)
        if self.held is None or self.held == self.tile:
            return None
        return (Merge if self.tile in self.merge_tiles(view) else Move)(self.held, self.tile)

    def landing(self, view: SeatView) -> tuple[Band, Soldier] | None:
        """The army and the unit in hand, if that were put down here. None if it cannot be."""
        if self.held is None:
            return None
        step = self.putting_down(view)
        try:
            band = after(view, step).band if step else view.band
        except Refused:
            return None
        return (band, soldier) if (soldier := band.at(self.tile)) else None

    def hold_offer(self, view: SeatView, number: int, unit: str) -> None:
        self.area, self.offer, self.held = "board", number, number
        self.tile = suggested_tile(view, unit) or (ZONE[-1], 1)

    def let_go(self) -> None:
        if isinstance(self.held, int):
            self.area = "shop"
        self.held = None

    def to_next_offer(self, view: SeatView) -> None:
        """Back to the shop after a purchase, and off the gap that it leaves."""
        numbers = [n for n, offer in enumerate(view.shop, 1) if offer and n != self.offer]
        self.area = "shop"
        self.offer = next((n for n in numbers if n > self.offer), min(numbers, default=self.offer))

    def point_at(self, tile: Tile) -> None:
        self.area, self.tile = "board", tile

    def step(self, view: SeatView, dx: int, dy: int) -> None:
        """An arrow key. The shop is below the board, and the relics are to its right."""
        rows, (col, row) = view.public.rows, self.tile
        relics = len(view.band.relics + view.rival_band.relics)
        if self.held is not None:
            self.tile = col + dx if col + dx in ZONE else col, (row + dy - 1) % rows + 1
        elif self.area == "shop" and dy:
            self.point_at((col, rows if dy < 0 else 1))
        elif self.area == "shop":
            self.offer = (self.offer + dx - 1) % max(1, len(view.shop)) + 1
        elif self.area == "relics" and dx:
            self.point_at((_COLUMNS[0 if dx > 0 else -1], row))
        elif self.area == "relics":
            self.relic = (self.relic + dy) % relics
        elif not 1 <= row + dy <= rows and view.shop:
            self.area = "shop"
        else:
            index = _COLUMNS.index(col) + dx
            if relics and not 0 <= index < len(_COLUMNS):
                self.area = "relics"
            else:
                self.tile = _COLUMNS[index % len(_COLUMNS)], (row + dy - 1) % rows + 1

    def jump(self, view: SeatView) -> None:
        """To the next merge while a unit is held; else to the next unit, relic, or the shop."""
        if self.held is not None:
            if tiles := sorted(self.merge_tiles(view)):
                self.tile = next((tile for tile in tiles if tile > self.tile), tiles[0])
            return
        tiles = [soldier.at for soldier in view.band.soldiers]
        tiles += [across(soldier.at) for soldier in view.rival_band.soldiers]
        relics = len(view.band.relics + view.rival_band.relics)
        later = [tile for tile in sorted(tiles) if self.area == "shop" or tile > self.tile]
        relic = self.relic + 1 if self.area == "relics" else 0
        if later and self.area != "relics":
            self.point_at(later[0])
        elif relic < relics:
            self.area, self.relic = "relics", relic
        elif view.shop:
            self.area = "shop"
        elif tiles:
            self.point_at(min(tiles))

    def fit(self, view: SeatView) -> None:
        """Keep to what this view has, which may be less than the last one had."""
        self.tile = self.tile[0], min(self.tile[1], view.public.rows)
        if self.in_hand(view) is None:
            self.held = None
        if self.relic >= len(view.band.relics + view.rival_band.relics):
            self.relic = 0
            self.area = "board" if self.area == "relics" else self.area
        if (view.over or not view.shop) and self.area == "shop":
            self.point_at(min((soldier.at for soldier in view.band.soldiers), default=self.tile))
