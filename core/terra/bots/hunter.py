"""An explorer who listens to the others, and is armed."""

from collections.abc import Iterator, Mapping

from core.grid import Direction, Tile, step
from core.terra.bots.explorer import COSTS, PASSABLE, Explorer
from core.terra.bots.routes import Aim, Crossing
from core.terra.model.commands import Command, Verb
from core.terra.model.items import Item
from core.terra.model.locations import Location
from core.terra.model.messages import Message, MessageKind
from core.terra.notebook.page import Border

_SPARE_BULLETS = 3  # kept for bears and rivals
_WALLS = (Border.WALL, Border.WAS_WALL)
_UNTRIED = (Border.UNKNOWN, Border.RIM, Border.WAS_WALL)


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
        in_sight = any(tile in rivals for tile in self._line_of_fire(self.here, side))
        return in_sight or super().worth_a_shot(side)

    def costs(self) -> Mapping[Border, float]:
        costs = dict(COSTS)
        if self.me.has(Item.BULLETS) > _SPARE_BULLETS:
            costs |= {Border.UNKNOWN: 1.2, Border.RIM: 0.2}
        if self.me.has(Item.GRENADES):
            costs |= dict.fromkeys(_WALLS, 4.0 if self.tally.holder or self.treasure() else 7.0)
        return costs

    def advance(self, side: Direction) -> Command:
        """A bullet finds a wall without costing the move, and a grenade removes it."""
        border = self.page.border(self.here, side)
        if border in _UNTRIED and self.me.has(Item.BULLETS) > _SPARE_BULLETS:
            return Command(Verb.SHOOT, side)
        if border in _WALLS and self.me.has(Item.GRENADES):
            return Command(Verb.GRENADE, side)
        return Command(Verb.GO, side)

    def aims(self) -> Iterator[Aim]:
        bullets = self.me.has(Item.BULLETS)
        if bullets and (quarry := self._rivals().get(self.tally.holder or "")):
            yield lambda way: way.beyond == quarry
        elif self.me.alive and bullets <= _SPARE_BULLETS and self._has_time_to_restock():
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

    def _line_of_fire(self, tile: Tile, side: Direction) -> Iterator[Tile]:
        while self.page.border(tile, side) in (*PASSABLE, Border.UNKNOWN):
            tile = step(tile, side)
            yield tile
