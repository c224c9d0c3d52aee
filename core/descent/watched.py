"""Trips for a player who watches every step, and so wants a stop only where there is a choice.

They are recorded step by step, so they can change without changing any recording.
"""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field

from core.descent.events import Happening, News, Noticed
from core.descent.routes import Leg
from core.descent.trips import Trip, edge_of_the_known
from core.descent.view import View
from core.dungeon.forecasts import forecast
from core.dungeon.model.actors import Creature
from core.dungeon.model.commands import Move
from core.dungeon.model.kinds import Kind
from core.dungeon.rules.items import in_slot
from core.dungeon.travel import Halt, Why
from core.grid import Tile, around, distance, flood

_COSTLY = 0.1  # of the player's health
_RARE_GEAR = Kind.ANDURIL, Kind.MIDNIGHT_ARMOUR


@dataclass(slots=True)
class Warned:
    """What the player has been told of on this floor, so that no trip stops for it again."""

    creatures: set[int] = field(default_factory=set)
    sleepers: set[Tile] = field(default_factory=set)


class WatchedTrip(Trip):
    WORTH_A_LOOK = frozenset()  # Items are fetched anyway, and the rest stands in set pieces.

    def __init__(self, targets: Collection[Tile], warned: Warned, *, fight: bool = False) -> None:
        super().__init__(targets, fight=fight)
        self._warned = warned

    def next_move(self, view: View) -> Move | Halt:
        move = super().next_move(view)
        if self._fight:
            self._warned.sleepers.update(at for _, at in self._legs if at in view.sleepers)
        if isinstance(move, Halt) and move.why is Why.IN_THE_WAY:
            awake = [e for e in view.enemies if e.kind is move.kind and not e.asleep]
            self._warned.creatures.update(enemy.id for enemy in awake[:1])
            return move if awake else Halt(Why.SLEEPER, move.kind)
        return move

    def halt_after(self, before: View, view: View, events: Iterable[Happening]) -> Halt | None:
        passed_over = {News.HEARD_STEPS}
        if not any(view.is_boss(enemy.kind) for enemy in view.enemies):
            passed_over.add(News.WOKE)  # The choice comes when it is close.
        if len(view.rooms) <= len(before.rooms):
            passed_over.add(News.FOUND_PIECE)  # It is only the stairs.
        news = [e for e in events if not (isinstance(e, Noticed) and e.news in passed_over)]
        halt = super().halt_after(before, view, news)
        if halt and halt.why is Why.SEEN and isinstance(ahead := self.next_move(view), Halt):
            return ahead  # Or the next key would only stop again.
        return halt

    def _new_route(self, view: View, is_goal: Callable[[Tile], bool]) -> list[Leg]:
        if legs := super()._new_route(view, is_goal):
            return legs
        legs, standing = self._plan(view, is_goal, fight=True), self._standing(view)
        return [] if any(at in standing for _, at in legs) else legs

    def _minds(self, view: View, enemy: Creature) -> bool:
        return view.rules.dungeon.creatures[enemy.kind].gait == "hunts" or _is_costly(view, enemy)

    def _has_found_stairs(self, before: View, view: View) -> bool:
        return view.knows_both_stairs and not before.knows_both_stairs

    def _standing(self, view: View) -> dict[Tile, Kind]:
        """Nobody stops the invisible, and a hunter that was warned of would strike next anyway."""
        if view.player.invisible > 1:
            return {}
        hunters = (enemy for enemy in view.enemies if view.is_hunting(enemy))
        due = {e.at for e in hunters if e.id in self._warned.creatures} | self._warned.sleepers
        return {at: kind for at, kind in super()._standing(view).items() if at not in due}

    def _halt_before_a_fight(self, view: View) -> Halt | None:
        here = view.player.at
        hunters = [e for e in view.enemies if view.is_hunting(e) and distance(e.at, here) <= 2]
        costly = [e for e in self._threats(view) if _is_costly(view, e) or rare_gear_in_use(view)]
        ahead = [at for _, at in self._legs[:2]]
        guards = [e for e in view.enemies if e.id in view.guards and e.at in ahead]
        for enemy in [] if view.player.invisible else hunters + guards + costly:
            # A hydra is slow, so it can be dodged at every step.
            if enemy.id not in self._warned.creatures or enemy.kind is Kind.HYDRA:
                self._warned.creatures.add(enemy.id)
                return Halt(Why.TOO_CLOSE, enemy.kind)
        if any(distance(older.hero.at, here) <= 2 for older in view.older_selves):
            return Halt(Why.TOO_CLOSE, Kind.OLDER_PLAYER)
        return None


class Hurry(WatchedTrip):
    """Looks for the stairs and leaves the loot. They tend to lie far from the entrance."""

    def _goal(self, view: View) -> Callable[[Tile], bool]:
        return edge_of_the_known(view)

    def _new_route(self, view: View, is_goal: Callable[[Tile], bool]) -> list[Leg]:
        if view.stairs:  # The second is beside the first.
            best = _edges_towards(view, min(view.stairs))[:1]
        else:
            steps = _edges(view)
            best = sorted(steps, key=lambda at: steps[at] - distance(at, view.entrance))[:1]
        if legs := self._plan(view, best.__contains__, self._fight):
            return legs
        # Walk up to a wanderer who is in the way. Out of sight it is forgotten, so turning to
        # another edge would only lead back to it, again and again.
        legs = self._plan(view, best.__contains__, fight=True)
        if legs and not any(at in view.sleepers for _, at in legs):
            return legs
        return super()._new_route(view, is_goal)


class Search(WatchedTrip):
    """To a place that there is a way to. Until the way is known, it explores towards the place."""

    _edge: Tile | None = None

    def next_move(self, view: View) -> Move | Halt:
        if self._edge and not edge_of_the_known(view)(self._edge):
            self._edge = None
        move = super().next_move(view)
        if move == Halt(Why.NO_WAY) and (edges := _edges_towards(view, min(self.targets))):
            self._edge = edges[0]
            return super().next_move(view)
        return move

    def _goal(self, view: View) -> Callable[[Tile], bool]:
        return self._edge.__eq__ if self._edge else super()._goal(view)


def rare_gear_in_use(view: View) -> Kind | None:
    """Even a spider takes one of its uses."""
    first = (in_slot(view.surroundings, view.player, slot)[:1] for slot in ("weapon", "armour"))
    return next((item.kind for items in first for item in items if item.kind in _RARE_GEAR), None)


def _is_costly(view: View, enemy: Creature) -> bool:
    left = forecast(view.surroundings, enemy.kind, enemy.at).worst
    return left <= view.player.health * (1 - _COSTLY)


def _edges(view: View) -> dict[Tile, int]:
    """The tiles at the edge of the known that can be walked to, and the steps to each."""
    ground, is_edge = view.known.keys() - view.solid - view.stairs.keys(), edge_of_the_known(view)
    steps = flood([view.player.at], lambda at: filter(ground.__contains__, around(at)))
    return {at: count for at, count in steps.items() if count and is_edge(at)}


def _edges_towards(view: View, place: Tile) -> list[Tile]:
    """The most promising first. Unknown ground winds, so it counts double."""
    steps = _edges(view)
    return sorted(steps, key=lambda at: steps[at] + 2 * distance(at, place))
