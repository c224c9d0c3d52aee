"""A careful mapper, who finds its way by its own steps and fights only in defence."""

from collections.abc import Iterator, Mapping, Sequence

from core.chance import Chance
from core.grid import DIRECTIONS, Direction
from core.terra.bots.bot import NotebookBot
from core.terra.bots.dragon import Chase, Foresight
from core.terra.bots.routes import (
    COSTS,
    PASSABLE,
    Aim,
    Hazards,
    Move,
    Way,
    best,
    leads_somewhere_new,
    may_be_exit,
    revives,
    ways,
)
from core.terra.bots.sight import line_of_fire
from core.terra.model.commands import Command, Verb
from core.terra.model.items import Item
from core.terra.model.messages import Message, MessageKind
from core.terra.model.things import Setup
from core.terra.notebook.notebook import Notebook
from core.terra.notebook.page import Border, Spot
from core.terra.referee.tally import Phase

_STRAYING = 0.12  # the chance of a random step for each death, so that no fatal route is repeated
_MOST_DEATHS_MINDED = 3
_TOO_RISKY = 0.4  # the odds of death, beyond those of the safest move
_TRAIL, _PATIENCE = 24, 4  # Back on one tile this often within so many turns, it takes a risk.


class Explorer(NotebookBot):
    def __init__(self, name: str, setup: Setup, seed: int) -> None:
        super().__init__(name, setup, seed)
        # To see danger coming takes everyone's steps, even for one who walks by its own.
        self.lookout = self.notebook if self.joins_maps else Notebook(setup)
        self.here = self.notebook.spot(name)
        self.deaths = 0
        self.fired: list[Direction] = []  # in this turn
        self._trail: list[Spot] = []  # where its turns began since the treasure last changed hands
        self._treasure_dropped = 0  # Tiles visited before this message may hold it now.

    def hear(self, message: Message) -> None:
        super().hear(message)
        if self.lookout is not self.notebook:
            self.lookout.hear(message)
        match message.kind:
            case MessageKind.TURN if message.player == self.name:
                self.fired = []
                self._trail = [*self._trail[-_TRAIL:], self.notebook.spot(self.name)]
            case MessageKind.SHOT if message.direction:
                self.fired.append(message.direction)
            case MessageKind.KILLED if message.player == self.name:
                self.deaths += 1
            case MessageKind.TOOK if Item.TREASURE in message.counts:
                self._trail = []
            case MessageKind.DROPPED if Item.TREASURE in message.counts:
                self._treasure_dropped = self.notebook.heard

    def choose(self, chance: Chance) -> Command:
        self.here = self.notebook.spot(self.name)
        if self.tally.phase is Phase.POST_MOVE:
            return self.after_moving()
        sides = chance.shuffled(DIRECTIONS)
        for side in sides if self.me.has(Item.BULLETS) else ():
            if side not in self.fired and self.worth_a_shot(side):
                return Command(Verb.SHOOT, side)
        if self.tally.stuck:
            return Command(Verb.PASS)
        hazards = self.hazards(chance)
        for side in sides if self._strays(chance) else ():
            if self.border(side) is Border.OPEN and hazards.moves.get(side, 0) < 1:
                return Command(Verb.GO, side)
        move = self.next_move(sides, hazards)
        return self.advance(move) if move else Command(Verb.PASS)

    def next_move(self, sides: Sequence[Direction], hazards: Hazards) -> Move:
        options = ways(self.notebook.atlas, self.here, self.costs(), sides, hazards)
        way = best(options, list(self.aims()))
        return way.first if way else None

    def border(self, side: Direction) -> Border:
        return self.here.page.border(self.here.tile, side)

    def after_moving(self) -> Command:
        return Command(Verb.END)

    def worth_a_shot(self, side: Direction) -> bool:
        """At whoever could shoot first, at a dragon that chases it, or at a bear nearby."""
        line, chase = line_of_fire(self.lookout.spot(self.name), side), self.chase()
        if any(rival in line for rival in self.armed_rivals()):
            return True
        if chase and not chase.wounded and chase.dragon in line:
            return True
        warned = self.name in self.notebook.signs.warnings
        return warned and self.border(side) in (*PASSABLE, Border.UNKNOWN)

    def armed_rivals(self) -> list[Spot]:
        """On the lookout's pages."""
        rivals = (player for player in self.tally.players.values() if player is not self.me)
        return [self.lookout.spot(rival.name) for rival in rivals if rival.has(Item.BULLETS)]

    def chase(self) -> Chase | None:
        """How things stand on the lookout's pages, if the dragon is after this bot."""
        watch, dragon = self.tally.dragon, self.lookout.signs.dragon
        if not (watch and watch.awake and dragon and self.me.has(Item.TREASURE)):
            return None
        here, wait = self.lookout.spot(self.name), watch.due - self.tally.round
        arms = self.me.has(Item.BULLETS), self.me.has(Item.GRENADES)
        near = dragon.now if dragon.now.page is here.page else None
        return Chase(here, near, wait, watch.wounded, *arms)

    @property
    def goes_in_circles(self) -> bool:
        return sum(spot.now == self.here for spot in self._trail) >= _PATIENCE

    def costs(self) -> Mapping[Border, float]:
        return COSTS

    def hazards(self, chance: Chance) -> Hazards:
        chase = self.chase()
        if not chase or self.goes_in_circles:
            return Hazards()
        odds = Foresight(self.lookout.atlas).odds_by_move(chase)
        return Hazards(
            shunned=[move for move in odds if odds[move] < max(odds.values()) - _TOO_RISKY]
        )

    def advance(self, side: Direction) -> Command:
        return Command(Verb.GO, side)

    def aims(self) -> Iterator[Aim]:
        """What it would like to reach, the most wanted first.

        An aim that no page can serve is left out, since it would have every page searched.
        """
        pages = self.notebook.atlas.pages
        if self.me.ghost:
            if any(known.site.revives for page in pages for known in page.locations.values()):
                yield revives
        elif self.me.has(Item.TREASURE):
            if any(page.shows_the_exit for page in pages):
                yield lambda way: way.border is Border.EXIT
            yield from self.aims_for_the_exit()
        elif self.tally.holder is None:
            yield from self.aims_for_the_treasure()
        yield leads_somewhere_new
        yield lambda way: way.border is Border.RIM
        # With nothing left to learn it keeps moving, which also shifts a bear that is in the way.
        yield lambda way: way.border in PASSABLE and way.end is not None

    def aims_for_the_exit(self) -> Iterator[Aim]:
        """While it knows no way there."""
        yield may_be_exit

    def aims_for_the_treasure(self) -> Iterator[Aim]:
        if treasure := self.notebook.deductions.treasure:
            yield lambda way: way.end == treasure
        yield self._may_hide_treasure

    def _may_hide_treasure(self, way: Way) -> bool:
        if way.end is None:
            return leads_somewhere_new(way)
        return way.end.page.visited[way.end.tile] < self._treasure_dropped

    def _strays(self, chance: Chance) -> bool:
        calm = not self.tally.holder
        return calm and chance.happens(_STRAYING * min(self.deaths, _MOST_DEATHS_MINDED))
