"""An explorer who listens to the others, and is armed."""

from collections.abc import Iterator, Mapping

from core.grid import Direction, Tile
from core.terra.bots.explorer import Explorer
from core.terra.bots.routes import Aim, Crossing
from core.terra.bots.weapons import SPARE_BULLETS, armed_advance, armed_costs, line_of_fire
from core.terra.model.commands import Command, Verb
from core.terra.model.items import Item
from core.terra.model.locations import Location
from core.terra.model.messages import Message, MessageKind
from core.terra.notebook.page import Border


class Hunter(Explorer):
    joins_maps = True
    _came: Direction | None = None

    def hear(self, message: Message) -> None:
        super().hear(message)
        if message.kind in (MessageKind.TURN, MessageKind.MOVED):
            self._came = message.direction

    def after_moving(self) -> Command:
        """On the way out with the treasure, it walls up the passage behind it."""
        if self._came and self.me.has(Item.TREASURE) and self.page.exit:
            return Command(Verb.CONCRETE, self._came.opposite)
        return Command(Verb.END)

    def worth_a_shot(self, side: Direction) -> bool:
        rivals = self._rivals().values()
        in_sight = any(tile in rivals for tile in line_of_fire(self.page, self.here, side))
        return in_sight or super().worth_a_shot(side)

    def costs(self) -> Mapping[Border, float]:
        return armed_costs(self.me, 4.0 if self.tally.holder or self.treasure() else 7.0)

    def advance(self, side: Direction) -> Command:
        return armed_advance(self.me, side, self.page.border(self.here, side))

    def aims(self) -> Iterator[Aim]:
        bullets = self.me.has(Item.BULLETS)
        if bullets and (quarry := self._rivals().get(self.tally.holder or "")):
            yield lambda way: way.beyond == quarry
        elif self.me.alive and bullets <= SPARE_BULLETS and self._has_time_to_restock():
            yield self._handy_arsenal
        yield from super().aims()

    def _has_time_to_restock(self) -> bool:
        busy = self.me.has(Item.TREASURE) or self.treasure()
        return not busy and Location.ARSENAL in self.page.locations.values()

    def _handy_arsenal(self, way: Crossing) -> bool:
        return self.page.locations.get(way.beyond) is Location.ARSENAL and way.cost <= 6

    def _rivals(self) -> dict[str, Tile]:
        """The living players whose place on this page is known."""
        alive = (player.name for player in self.tally.players.values() if player.alive)
        spots = {name: self.notebook.spot(name) for name in alive if name != self.name}
        return {name: spot.tile for name, spot in spots.items() if spot.page is self.page}
