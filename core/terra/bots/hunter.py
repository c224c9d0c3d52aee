"""An explorer who listens to everything, weighs its risks, and fights for the treasure."""

from collections.abc import Iterator, Mapping, Sequence

from core.chance import Chance
from core.grid import DIRECTIONS, Direction, distance, step
from core.terra.bots.bears import BearTracker
from core.terra.bots.dragon import Chase, Foresight, lairs, plan_escape
from core.terra.bots.explorer import Explorer
from core.terra.bots.routes import (
    COSTS,
    WALLS,
    Aim,
    Hazards,
    Move,
    Way,
    leads_somewhere_new,
    may_be_exit,
    moves_from,
    site_at,
)
from core.terra.bots.sight import Odds, line_of_fire, openness
from core.terra.model.commands import Command, Verb
from core.terra.model.items import Item
from core.terra.model.messages import Message, MessageKind
from core.terra.model.things import Setup
from core.terra.notebook.page import Border, Spot

_UNTRIED = (Border.UNKNOWN, Border.RIM, Border.WAS_WALL)
_GRACE = 4  # rounds. A player who is shot on leaving the Hospital has no game.
# In bullets:
_KEPT = 4  # for bears, rivals and the dragon, and not spent on scouting
_LOW = 2  # With fewer it goes for more, and spares the unarmed.
# In moves:
_DEATH = 20
_EXPOSED = 4  # a tile in a rival's line of fire, later on the route
_HANDY = 6  # the detour that an Arsenal is worth, and as much again for each death
_LOOT = 4  # the detour that loose bullets are worth
_WALL, _WALL_IN_A_RACE = 4.5, 3.0  # with a grenade
# As odds:
_TOO_RISKY = 0.6  # more than the safest move
_WORTH_A_SHOT = 0.2
_SURE = 0.95
_IMPATIENCE = 0.3  # of ignoring all danger, when it goes in circles


class Hunter(Explorer):
    joins_maps = True

    def __init__(self, name: str, setup: Setup, seed: int) -> None:
        super().__init__(name, setup, seed)
        self._bears = BearTracker(self.notebook, name)
        self._came: Direction | None = None
        self._spared: dict[str, int] = {}  # the last round of each revived player's grace
        self._avoided: list[Spot] = []  # worked out anew with the hazards of each move

    def hear(self, message: Message) -> None:
        super().hear(message)
        self._bears.hear(message)
        if message.kind is MessageKind.REVIVED:
            self._spared[message.player] = self.tally.round + _GRACE
        if message.kind in (MessageKind.TURN, MessageKind.MOVED):
            self._came = None if message.terrain else message.direction

    @property
    def _bullets(self) -> int:
        return self.me.has(Item.BULLETS)

    # Weapons.

    def worth_a_shot(self, side: Direction) -> bool:
        line = line_of_fire(self.here, side)
        for rival in self.tally.players.values():
            matters = rival.has(Item.TREASURE) or rival.has(Item.BULLETS)
            in_line = line.get(self.notebook.spot(rival.name), 0) > _WORTH_A_SHOT
            fair_game = self._bullets >= _LOW and self.tally.round > self._spared.get(rival.name, 0)
            if rival.alive and in_line and (matters or fair_game):
                return True
        if self._bears.odds_in(line) > _WORTH_A_SHOT / (2 if self._bullets > _KEPT + 1 else 1):
            return True
        chase = self.chase()
        if not chase or chase.wounded or chase.dragon not in line:
            return False
        # The bullet is kept for as long as running will do.
        return max(Foresight(self.notebook.atlas).odds_by_move(chase).values()) < _SURE

    def advance(self, side: Direction) -> Command:
        """A bullet finds a wall without costing the move, and a grenade removes it."""
        if self.border(side) in _UNTRIED and self._bullets > _KEPT:
            return Command(Verb.SHOOT, side)
        if self.border(side) in WALLS and self.me.has(Item.GRENADES):
            return Command(Verb.GRENADE, side)
        return Command(Verb.GO, side)

    def costs(self) -> Mapping[Border, float]:
        costs = dict(COSTS)
        if self._bullets > _KEPT:
            costs |= {Border.UNKNOWN: 1.2, Border.RIM: 0.2}
        if self.me.has(Item.GRENADES):
            costs |= dict.fromkeys(
                WALLS, _WALL_IN_A_RACE if self.notebook.deductions.treasure else _WALL
            )
        return costs

    def after_moving(self) -> Command:
        """It walls off a rival's line of fire or, near the exit with the treasure, its tracks."""
        for side in DIRECTIONS:
            if any(rival in line_of_fire(self.here, side) for rival in self.armed_rivals()):
                return Command(Verb.CONCRETE, side)
        way_out = self.here.page.exit
        nearly_out = way_out and distance(way_out[0], self.here.tile) <= 1
        if self._came and self.me.has(Item.TREASURE) and nearly_out:
            return Command(Verb.CONCRETE, self._came.opposite)
        return Command(Verb.END)

    # Danger.

    def hazards(self, chance: Chance) -> Hazards:
        self._avoided = self._lairs_to_avoid()
        if self.goes_in_circles and chance.happens(_IMPATIENCE):
            return Hazards()
        exposed: Odds = {}
        for rival in self.armed_rivals():
            for side in DIRECTIONS:
                exposed |= line_of_fire(rival, side)
        risks = self._risks(exposed)
        least = min(risks.values())
        moves = {move: _DEATH * (risk - least) for move, risk in risks.items()}
        tiles = {spot: _EXPOSED * odds for spot, odds in exposed.items() if self.me.alive}
        for lair in self._avoided:
            tiles[lair] = _DEATH
            moves |= {side: _DEATH for side in DIRECTIONS if self.here.step(side) == lair}
        return Hazards(moves, tiles, [move for move in risks if risks[move] > least + _TOO_RISKY])

    def _risks(self, exposed: Odds) -> dict[Move, float]:
        """The odds that each move, or staying, is its death."""

        def danger(side: Move, spot: Spot) -> float:
            mortal = self.me.alive or site_at(spot).revives
            return exposed.get(spot, 0) + self._bears.danger(side, spot) if mortal else 0.0

        here, costs, chase = self.here, self.costs(), self.chase()
        foresight = Foresight(self.notebook.atlas)
        risks: dict[Move, float] = {None: danger(None, here) if self.me.alive else 0.0}
        staying = risks[None]
        for move, border, end in moves_from(self.notebook.atlas, here, DIRECTIONS):
            if border is Border.EXIT and self.me.has(Item.TREASURE):
                risks[move] = 0.0
            elif border in costs:
                passes = 1.0 if move is None or border in WALLS else openness(here, move)
                end = end or (here.step(move) if move else None)
                there = danger(move, end) if end and passes else 0.0
                risks[move] = passes * there + (1 - passes) * staying
                if end and (theft := self._chase_after_taking(end)):
                    risks[move] += 1 - foresight.odds_at(theft, end)
        if chase:
            odds = foresight.odds_by_move(chase)
            return {move: risk + 1 - odds.get(move, 0) for move, risk in risks.items()}
        return risks

    def _chase_after_taking(self, spot: Spot) -> Chase | None:
        """How this turn would stand, if the treasure lay at `spot` and a dragon guarded it."""
        watch, dragon = self.tally.dragon, self.notebook.signs.dragon
        lies_there = not self.tally.holder and spot == self.notebook.deductions.treasure
        if not (watch and dragon and lies_there and self.me.alive):
            return None
        wait = watch.due - self.tally.round if watch.awake else watch.pace
        return Chase(self.here, dragon.now, wait, watch.wounded, self._bullets, 0)

    def _lairs_to_avoid(self) -> list[Spot]:
        """It wakes the dragon only with a way out planned, or with the bullets to hold it off."""
        watch = self.tally.dragon
        if not watch or watch.awake or self.me.ghost or self.goes_in_circles:
            return []
        if self._bullets > _KEPT:
            return []
        arms = self._bullets, self.me.has(Item.GRENADES)
        return [
            lair
            for lair in lairs(self.notebook)
            if not plan_escape(
                self.notebook.atlas, Chase(lair, lair, watch.pace - 1, False, *arms), self.costs()
            )
        ]

    # Routes.

    def next_move(self, sides: Sequence[Direction], hazards: Hazards) -> Move:
        chase = self.chase()
        if chase and (escape := plan_escape(self.notebook.atlas, chase, self.costs(), hazards)):
            return escape.first
        return super().next_move(sides, hazards)

    def aims(self) -> Iterator[Aim]:
        holder = self.tally.holder
        if self.me.alive and holder != self.name:
            wanted = 1 if holder else _LOW + bool(self._avoided)
            if self._bullets < min(wanted, self.notebook.setup.rules.bullets):
                far = _HANDY * (1 + self.deaths) if self._bullets else float("inf")
                yield lambda way: Item.BULLETS in site_at(way.end).refills and way.cost <= far
            if self._bullets < min(_LOW + 1, self.notebook.setup.rules.bullets):
                yield _finds_bullets
            if holder:  # Even unarmed: the dragon may make the carrier drop it.
                quarry = self.notebook.spot(holder)
                if quarry.page is self.here.page or self.notebook.atlas.leads:
                    yield lambda way: way.end == quarry
        yield from super().aims()

    def aims_for_the_exit(self) -> Iterator[Aim]:
        """It tries the edge of what it knows before the middle."""
        if not self.notebook.atlas.knows_the_exit:
            yield lambda way: may_be_exit(way) and _at_the_edge(way)
        yield may_be_exit

    def aims_for_the_treasure(self) -> Iterator[Aim]:
        if self._avoided:
            for aim in self.aims_for_the_exit():
                yield _short_of(self._avoided, aim)
        snores = [(spot.now, moves) for spot, moves in self.notebook.signs.snores.items()]
        if snores and not self.notebook.deductions.treasure:
            yield lambda way: leads_somewhere_new(way) and _nearer(way, snores)
        yield from super().aims_for_the_treasure()


def _finds_bullets(way: Way) -> bool:
    return bool(way.end and way.cost <= _LOOT and Item.BULLETS in way.end.page.items(way.end.tile))


def _short_of(avoided: list[Spot], aim: Aim) -> Aim:
    return lambda way: aim(way) and not (way.move and way.start.step(way.move) in avoided)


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
