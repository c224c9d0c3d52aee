"""A careful mapper in the Wilds, who trusts only its own steps."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from core.chance import Chance
from core.grid import DIRECTIONS, Direction
from core.terra.bots.explorer import COSTS, PASSABLE
from core.terra.bots.mapper import Mapper
from core.terra.bots.routes import best
from core.terra.bots.wilds.routes import Aim, Move, Way, site_at, ways
from core.terra.model.commands import Command, Verb
from core.terra.model.items import Item
from core.terra.model.messages import Message, MessageKind
from core.terra.model.things import Setup
from core.terra.notebook.page import Border
from core.terra.referee.tally import Phase

_STRAYING = 0.12  # the chance of a random step for each death, so that no fatal route is repeated
_MOST_DEATHS_MINDED = 3


class WildExplorer(Mapper):
    def __init__(self, name: str, setup: Setup, seed: int) -> None:
        super().__init__(name, setup, seed)
        self.here = self.notebook.spot(name)
        self.deaths = 0

    def hear(self, message: Message) -> None:
        super().hear(message)
        if message.kind is MessageKind.KILLED and message.player == self.name:
            self.deaths += 1

    def choose(self, chance: Chance) -> Command:
        self.here = self.notebook.spot(self.name)
        if self.tally.phase is Phase.POST_MOVE:
            return self.after_moving()
        sides = list(DIRECTIONS)
        chance.shuffle(sides)
        for side in sides if self.me.has(Item.BULLETS) else ():
            if side not in self.fired and self.worth_a_shot(side):
                return Command(Verb.SHOOT, side)
        if self.tally.stuck:
            return Command(Verb.PASS)
        if self._strays(chance) and (side_step := self._open(sides)):
            return Command(Verb.GO, side_step)
        way = self._best_way(sides, self.shunned()) or self._best_way(sides, ())
        return self.advance(way.first) if way and way.first else Command(Verb.PASS)

    def border(self, side: Direction) -> Border:
        return self.here.page.border(self.here.tile, side)

    def after_moving(self) -> Command:
        return Command(Verb.END)

    def worth_a_shot(self, side: Direction) -> bool:
        warned = self.name in self.notebook.signs.warnings
        return warned and self.border(side) in (*PASSABLE, Border.UNKNOWN)

    def costs(self) -> Mapping[Border, float]:
        return COSTS

    def shunned(self) -> Collection[Move]:
        """Moves to avoid if there is any other."""
        return ()

    def advance(self, side: Direction) -> Command:
        return Command(Verb.GO, side)

    def aims(self) -> Iterator[Aim]:
        """What it would like to reach, the most wanted first."""
        if self.me.ghost:
            yield lambda way: site_at(way.end).revives
        elif self.me.has(Item.TREASURE):
            yield from self.aims_for_the_exit()
        elif self.tally.holder is None:
            yield from self.aims_for_the_treasure()
        yield leads_somewhere_new
        yield lambda way: way.border is Border.RIM
        # With nothing left to learn it keeps moving, which also shifts a bear that is in the way.
        yield lambda way: way.border in PASSABLE and way.end is not None

    def aims_for_the_exit(self) -> Iterator[Aim]:
        if any(page.exit for page in self.notebook.atlas.pages):
            yield lambda way: way.border is Border.EXIT
        yield may_be_exit

    def aims_for_the_treasure(self) -> Iterator[Aim]:
        if treasure := self.notebook.deductions.treasure:
            yield lambda way: way.end == treasure
        yield self._may_hide_treasure

    def _may_hide_treasure(self, way: Way) -> bool:
        if way.end is None:
            return leads_somewhere_new(way)
        return way.end.page.visited[way.end.tile] < self._treasure_dropped

    def _best_way(self, sides: Sequence[Direction], shunned: Collection[Move]) -> Way | None:
        options = ways(self.notebook.atlas, self.here, self.costs(), sides, shunned)
        return best(options, list(self.aims()))

    def _strays(self, chance: Chance) -> bool:
        calm = not self.tally.holder
        return calm and chance.happens(_STRAYING * min(self.deaths, _MOST_DEATHS_MINDED))

    def _open(self, sides: Sequence[Direction]) -> Direction | None:
        return next((side for side in sides if self.border(side) is Border.OPEN), None)


def leads_somewhere_new(way: Way) -> bool:
    return way.end is None and way.border not in (Border.RIM, Border.EXIT)


def may_be_exit(way: Way) -> bool:
    """Or leads to a part of the map where it may be."""
    return way.end is None and way.border not in (Border.WALL, Border.WAS_WALL)
