"""Getting away from the dragon, whose flights can be worked out in advance."""

from collections.abc import Iterator, Mapping
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from core.grid import DIRECTIONS, Direction, distance
from core.terra.bots.routes import NO_HAZARDS, WALLS, Hazards, Move, moves_from, site_at, ways
from core.terra.bots.sight import line_of_fire, openness
from core.terra.model.locations import CARRYING
from core.terra.model.things import flight
from core.terra.notebook.atlas import Atlas
from core.terra.notebook.notebook import Notebook
from core.terra.notebook.page import Border, Spot

_FORESIGHT = 4  # turns
_BLIND_FALL = 0.8  # the odds of landing out of its reach
_CERTAIN = 0.8
_SAFE = 4  # tiles from the dragon, beyond which a plan forgets it
_MOST_STATES = 1000  # so that no turn takes long


class Chase(NamedTuple):
    """The start of the carrier's turn."""

    carrier: Spot
    dragon: Spot | None  # None once it is far away, or on another page
    wait: int  # rounds before the one that ends in a flight
    wounded: bool
    bullets: int
    grenades: int
    stuck: bool = False

    def after(self, end: Spot, pace: int) -> "Chase | None":
        """When the carrier has moved to `end` and the round is over. None if that is death."""
        dragon, wait, wounded = self.dragon, self.wait - 1, self.wounded
        stuck = end != self.carrier and site_at(end).bogs
        if not dragon or dragon.page is not end.page or distance(dragon.tile, end.tile) > _SAFE:
            return Chase(end, None, 0, False, self.bullets, self.grenades, stuck)
        if wait < 0:
            if not wounded:
                if distance(dragon.tile, end.tile) <= 1:
                    return None
                dragon = dragon.step(flight(dragon.tile, end.tile) or Direction.UP)
            wait, wounded = pace - 1, False
        return Chase(end, dragon, wait, wounded, self.bullets, self.grenades, stuck)

    def clear_shot(self) -> bool:
        """Whether a bullet would certainly wound the dragon."""
        if not self.dragon or self.wounded or not self.bullets:
            return False
        (x, y), (column, row) = self.carrier.tile, self.dragon.tile
        side = flight((x, y), (column, row)) if x == column or y == row else None
        return bool(side and line_of_fire(self.carrier, side).get(self.dragon, 0) > _CERTAIN)

    def shot(self) -> "Chase":
        return self._replace(wounded=True, bullets=self.bullets - 1)


class Escape(NamedTuple):
    """A turn of the carrier's, or the first of a plan."""

    cost: float
    first: Move


def lairs(notebook: Notebook) -> list[Spot]:
    """Where the sleeping dragon may be, once it has been seen or heard close by."""
    if treasure := notebook.deductions.treasure:
        return [treasure]
    close = [spot.now for spot, moves in notebook.signs.snores.items() if moves == 1]
    beside = (spot.step(side) for spot in close for side in DIRECTIONS if openness(spot, side))
    return [spot for spot in beside if not spot.page.knows(spot.tile)]


class Foresight:
    """The odds of outliving the next flights at best. An untried border may be a wall."""

    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        self._known: dict[tuple[Chase, int], float] = {}

    def odds_by_move(self, chase: Chase, turns: int = _FORESIGHT) -> dict[Move, float]:
        here, odds = chase.carrier, {}
        stays = self.odds_at(chase, here, turns - 1)
        for move, border, end in moves_from(self._atlas, here, () if chase.stuck else DIRECTIONS):
            passes = openness(here, move) if move else 1.0
            if border is Border.EXIT:
                odds[move] = 1.0
            elif not passes:
                odds[move] = stays
            else:
                there = self._odds_beyond(chase, move, end, turns - 1)
                odds[move] = passes * there + (1 - passes) * stays
        return {None: stays} | odds

    def _odds_beyond(self, chase: Chase, move: Move, end: Spot | None, turns: int) -> float:
        if not end and move:
            beyond = chase.carrier.step(move)
            end = None if beyond.page.terrain.get(beyond.tile) in CARRYING else beyond
        return self.odds_at(chase, end, turns) if end else _BLIND_FALL

    def odds_at(self, before: Chase, end: Spot, turns: int = _FORESIGHT) -> float:
        """Having moved to `end`."""
        chase = before.after(end, self._atlas.setup.rules.pace)
        if chase is None or not chase.dragon or not turns:
            return float(chase is not None)
        if (chase, turns) not in self._known:
            armed = chase.shot() if chase.clear_shot() else chase
            self._known[chase, turns] = max(self.odds_by_move(armed, turns).values())
        return self._known[chase, turns]


def plan_escape(
    atlas: Atlas, start: Chase, costs: Mapping[Border, float], hazards: Hazards = NO_HAZARDS
) -> Escape | None:
    """The cheapest way to a known exit on which the dragon never catches up (Dijkstra's)."""
    on_foot = ways(atlas, start.carrier, costs, DIRECTIONS) if atlas.knows_the_exit else ()
    if not any(way.border is Border.EXIT for way in on_foot):
        return None
    number = count(1)
    queue: list[tuple[float, int, Chase | None, Escape | None]] = [(0.0, 0, start, None)]
    seen: set[object] = set()
    while queue and len(seen) < _MOST_STATES:
        cost, _, chase, opening = heappop(queue)
        if chase is None:
            return opening
        # Away from the dragon, the first arrival on a tile is the only one that matters.
        if (key := chase if chase.dragon else (chase.carrier, chase.stuck)) in seen:
            continue
        seen.add(key)
        for turn, after in _turns(atlas, chase, costs):
            if opening or turn.first not in hazards.shunned:
                toll = hazards.toll(turn.first, after.carrier if after else None, not opening)
                heappush(queue, (cost + turn.cost + toll, next(number), after, opening or turn))
    return None


def _turns(
    atlas: Atlas, chase: Chase, costs: Mapping[Border, float]
) -> Iterator[tuple[Escape, Chase | None]]:
    """Each turn that the carrier lives through, and what follows: None when they are out."""
    here = chase.carrier
    moves = [(None, Border.OPEN, here)] if chase.stuck else moves_from(atlas, here, DIRECTIONS)
    for move, border, end in moves:
        grenades = chase.grenades - (border in WALLS)
        if border is Border.EXIT:
            yield Escape(1.0, move), None
        elif end and border in costs and grenades >= 0:
            for armed in (chase, chase.shot()) if chase.clear_shot() else (chase,):
                if after := armed._replace(grenades=grenades).after(end, atlas.setup.rules.pace):
                    yield Escape(costs[border], move), after
