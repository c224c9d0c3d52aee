"""An explorer in the Wilds who listens to everything, and fights for the treasure."""

from collections.abc import Collection, Iterator, Mapping

from core.grid import DIRECTIONS, Direction, Tile, distance, step
from core.terra.bots.explorer import PASSABLE
from core.terra.bots.weapons import WALLS, armed_advance, armed_costs, line_of_fire
from core.terra.bots.wilds.explorer import WildExplorer, leads_somewhere_new
from core.terra.bots.wilds.routes import Aim, Move, Way, moves_from, site_at
from core.terra.model.commands import Command, Verb
from core.terra.model.items import Item
from core.terra.model.messages import Message, MessageKind
from core.terra.model.things import Setup, flight
from core.terra.notebook.page import Border, Spot

_HANDY = 6  # moves that an Arsenal is worth, and as many again for each death
_FORESIGHT = 4  # turns, when it flees from the dragon
_TRAIL, _PATIENCE = 24, 4  # Back on one tile this often within so many steps, it stops fleeing.


class WildHunter(WildExplorer):
    joins_maps = True

    def __init__(self, name: str, setup: Setup, seed: int) -> None:
        super().__init__(name, setup, seed)
        self._came: Direction | None = None
        self._trail: list[Spot] = []  # where it has stepped since the treasure was last taken

    def hear(self, message: Message) -> None:
        super().hear(message)
        if message.kind in (MessageKind.TURN, MessageKind.MOVED):
            self._came = None if message.terrain else message.direction
        if Item.TREASURE in message.counts:
            self._trail = []
        elif message.kind is MessageKind.MOVED and message.player == self.name:
            self._trail = [*self._trail[-_TRAIL:], self.notebook.spot(self.name)]

    def after_moving(self) -> Command:
        """Near the exit with the treasure, it walls up the passage behind it."""
        way_out = self.here.page.exit
        nearly_out = way_out and distance(way_out[0], self.here.tile) <= 2
        if self._came and self.me.has(Item.TREASURE) and nearly_out:
            return Command(Verb.CONCRETE, self._came.opposite)
        return Command(Verb.END)

    def worth_a_shot(self, side: Direction) -> bool:
        targets = {spot.tile for spot in self._rivals() if spot.page is self.here.page}
        watch = self.tally.dragon
        if watch and not watch.wounded and (dragon := self._pursuer()):
            targets.add(dragon)
        in_sight = not targets.isdisjoint(line_of_fire(self.here.page, self.here.tile, side))
        return in_sight or super().worth_a_shot(side)

    def costs(self) -> Mapping[Border, float]:
        return armed_costs(self.me, 5.0 if self.notebook.deductions.treasure else 9.0)

    def shunned(self) -> Collection[Move]:
        """The moves after which the dragon cannot be escaped on known ground."""
        dragon, watch = self._pursuer(), self.tally.dragon
        if not (dragon and watch) or self._trail.count(self.here) >= _PATIENCE:
            return ()
        wait = watch.next_flight - self.tally.round
        return [
            move
            for move, border, end in moves_from(self.notebook.atlas, self.here, DIRECTIONS)
            if end and border in PASSABLE and not self._survives(end, dragon, wait, _FORESIGHT)
        ]

    def advance(self, side: Direction) -> Command:
        return armed_advance(self.me, side, self.border(side))

    def aims(self) -> Iterator[Aim]:
        holder = self.tally.holder
        if self.me.alive and holder != self.name:
            if self._low_on_bullets():
                far = _HANDY * (1 + self.deaths)
                yield lambda way: Item.BULLETS in site_at(way.end).refills and way.cost <= far
            if holder:  # Even unarmed: the dragon may make the carrier drop it.
                quarry = self.notebook.spot(holder)
                yield lambda way: way.end == quarry
        yield from super().aims()

    def aims_for_the_exit(self) -> Iterator[Aim]:
        """It tries the edge of what it knows before the middle."""
        *known, anywhere = super().aims_for_the_exit()
        yield from known
        if not known:
            yield lambda way: anywhere(way) and _at_the_edge(way)
        yield anywhere

    def aims_for_the_treasure(self) -> Iterator[Aim]:
        if treasure := self.notebook.deductions.treasure:
            yield lambda way: way.end == treasure
            return
        snores = [(spot.now, moves) for spot, moves in self.notebook.signs.snores.items()]
        if snores:
            yield lambda way: leads_somewhere_new(way) and _nearer(way, snores)

    def _low_on_bullets(self) -> bool:
        return self.me.has(Item.BULLETS) < min(
            1 if self.tally.holder else 2, self.notebook.setup.rules.bullets
        )

    def _rivals(self) -> list[Spot]:
        """Those who are worth a bullet: the carrier, and whoever could shoot first."""
        return [
            self.notebook.spot(player.name)
            for player in self.tally.players.values()
            if player is not self.me and (player.has(Item.TREASURE) or player.has(Item.BULLETS))
        ]

    def _pursuer(self) -> Tile | None:
        """Where on its own page the dragon is, if it is after this bot."""
        dragon = self.notebook.signs.dragon
        if dragon and self.me.has(Item.TREASURE) and dragon.now.page is self.here.page:
            return dragon.now.tile
        return None

    def _survives(self, spot: Spot, dragon: Tile, wait: int, turns: int) -> bool:
        """Having moved to `spot`, with `wait` more rounds before the one that ends in a flight."""
        if spot.page is not self.here.page or not turns:
            return True
        if not wait:
            if distance(dragon, spot.tile) <= 1:
                return False
            dragon = step(dragon, flight(dragon, spot.tile) or Direction.UP)
            wait = self.notebook.setup.rules.pace
        if site_at(spot).bogs and wait == 1 and distance(dragon, spot.tile) <= 1:
            return False
        return any(
            end is None or self._survives(end, dragon, wait - 1, turns - 1)
            for _, border, end in moves_from(self.notebook.atlas, spot, DIRECTIONS)
            if border in (*PASSABLE, Border.UNKNOWN, Border.EXIT)
        )


def _at_the_edge(way: Way) -> bool:
    return way.move is not None and way.start.page.may_be_exit(way.start.tile, way.move)


def _nearer(way: Way, snores: list[tuple[Spot, int]]) -> bool:
    """Whether the move could be on the way to the dragon, by all the snores heard on its page."""
    if way.move is None or way.border in WALLS:
        return False
    page, tile = way.start
    heard = [(spot.tile, moves) for spot, moves in snores if spot.page is page]
    beyond = step(tile, way.move)
    if any(moves == 1 for _, moves in heard):
        return all(distance(beyond, at) == moves for at, moves in heard)
    return any(at == tile for at, _ in heard)
