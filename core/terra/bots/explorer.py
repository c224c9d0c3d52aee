"""A careful mapper who minds its own business."""

from collections.abc import Iterator, Mapping

from core.chance import Chance
from core.grid import DIRECTIONS, Direction, Tile
from core.terra.bots.mapper import Mapper
from core.terra.bots.routes import Aim, Crossing, best, crossings
from core.terra.model.commands import Command, Verb
from core.terra.model.items import Item
from core.terra.model.locations import Location
from core.terra.model.messages import Message, MessageKind
from core.terra.model.things import Setup
from core.terra.notebook.page import Border
from core.terra.referee.tally import Phase

# About how many moves it takes to get across, counting the risk of a wall.
COSTS = {
    Border.OPEN: 1.0,
    Border.CLEAR: 1.0,
    Border.EXIT: 1.0,
    Border.WAS_OPEN: 1.1,
    Border.RIM: 1.5,
    Border.UNKNOWN: 2.0,
    Border.WAS_WALL: 12.0,
}
PASSABLE = (Border.OPEN, Border.CLEAR, Border.WAS_OPEN)


class Explorer(Mapper):
    def __init__(self, name: str, setup: Setup, seed: int) -> None:
        super().__init__(name, setup, seed)
        self.page, self.here = self.notebook.spot(name)
        self.warned = False

    def hear(self, message: Message) -> None:
        super().hear(message)
        match message.kind:
            case MessageKind.MOVED | MessageKind.BEAR_KILLED:
                self.warned = False  # If it still holds, a new warning follows the next move.
            case MessageKind.WARNED if message.player == self.name:
                self.warned = True
        if message.player == self.name and message.kind is MessageKind.BLOCKED:
            self.warned = False  # The bear has not moved, and has been shot at.

    def choose(self, chance: Chance) -> Command:
        self.page, self.here = self.notebook.spot(self.name)
        if self.tally.phase is Phase.POST_MOVE:
            return self.after_moving()
        sides = list(DIRECTIONS)
        chance.shuffle(sides)
        if self.me.has(Item.BULLETS):
            for side in sides:
                if side not in self.fired and self.worth_a_shot(side):
                    return Command(Verb.SHOOT, side)
        if self.tally.stuck:
            return Command(Verb.PASS)
        way = best(crossings(self.page, self.here, self.costs(), sides), list(self.aims()))
        return self.advance(way.first) if way else Command(Verb.PASS)

    def after_moving(self) -> Command:
        return Command(Verb.END)

    def worth_a_shot(self, side: Direction) -> bool:
        return self.warned and self.page.border(self.here, side) in (*PASSABLE, Border.UNKNOWN)

    def costs(self) -> Mapping[Border, float]:
        return COSTS

    def advance(self, side: Direction) -> Command:
        return Command(Verb.GO, side)

    def aims(self) -> Iterator[Aim]:
        """What it would like to reach, the most wanted first."""
        page = self.page
        if self.me.ghost:
            if Location.HOSPITAL in page.locations.values():
                yield lambda way: page.locations.get(way.beyond) is Location.HOSPITAL
        elif self.me.has(Item.TREASURE):
            yield self.may_be_exit
        elif self.tally.holder is None:
            if treasure := self.treasure():
                yield lambda way: way.beyond == treasure
            else:
                yield self.may_hide_treasure
        yield self.leads_somewhere_new
        yield self.may_be_exit_unseen
        # With nothing left to learn it keeps moving, which also shifts a bear that is in the way.
        yield lambda way: way.border in PASSABLE and way.beyond in page.visited

    def treasure(self) -> Tile | None:
        return self.page.find(Item.TREASURE)

    def leads_somewhere_new(self, way: Crossing) -> bool:
        return way.beyond not in self.page.visited and way.border not in (Border.RIM, Border.EXIT)

    def may_hide_treasure(self, way: Crossing) -> bool:
        seen = self.page.visited.get(way.beyond)
        return seen < self._treasure_dropped if seen else self.leads_somewhere_new(way)

    def may_be_exit(self, way: Crossing) -> bool:
        if way.border is Border.EXIT:
            return True
        if self.page.exit or way.border in (Border.WALL, Border.WAS_WALL):
            return False
        if way.border is Border.RIM or self.page.may_be_exit(way.tile, way.side):
            return True
        return self.leads_somewhere_new(way)

    def may_be_exit_unseen(self, way: Crossing) -> bool:
        return way.border is Border.RIM
