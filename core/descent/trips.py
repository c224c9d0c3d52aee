"""Exploring and travelling, by what the player knows. A trip is recorded as its steps."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from functools import partial

from core.descent.events import Happening, News, Noticed
from core.descent.fights.fray import Deed
from core.descent.routes import Leg, edge_of_the_known, near_sleepers, route
from core.descent.view import View
from core.dungeon.model.commands import MOVES, Move
from core.dungeon.model.kinds import Kind
from core.dungeon.travel import Halt, Why, halt_for, reason
from core.grid import Tile, around, distance

DANGER = Halt(Why.TOO_CLOSE)
"""Something could hurt the player, so no trip goes on, however often it is asked."""

# A route goes this many steps round each. Whoever is met in water cannot be dodged.
_PAST_SLEEPER, _PAST_WATER = 200, 8


class Trip:
    """A walk to the nearest of `targets`. With none, it collects what is known and explores, or
    in a `hurry` looks only for the stairs. One that may `fight` goes through whoever is in the way.

    Its route takes no notice of creatures that are awake. Out of sight they are forgotten, so a
    route that turned away from one would turn back, again and again.
    """

    def __init__(
        self, targets: Collection[Tile] = (), *, fight: bool = False, hurry: bool = False
    ) -> None:
        self.targets, self._fight, self._hurry = frozenset(targets), fight, hurry
        self._legs: list[Leg] = []
        self._planned: object = None

    def next_move(self, view: View) -> Move | Halt:
        if view.player.at in self.targets:
            return Halt(Why.ARRIVED)
        if view.in_danger:
            return DANGER
        if not (legs := self.legs(view)):
            return Halt(Why.NO_WAY if self.targets else Why.NOTHING_LEFT)
        direction, to = legs[0]
        if not self._fight and view.player.invisible <= 1:
            for enemy in view.enemies:
                if enemy.at == to:
                    return Halt(Why.IN_THE_WAY, enemy.kind)
            for foe in view.foes:
                if foe.at == to and not foe.ally:
                    return Halt(Why.IN_THE_WAY, name=foe.breed.name)
        return MOVES[direction]

    def halt_after(self, before: View, view: View, events: Iterable[Happening]) -> Halt | None:
        """Why the player would want to look up after a step."""
        was, here = before.player.at, view.player.at
        entered_portal = distance(was, here) > 1 and not self.targets.isdisjoint(around(was))
        if view.over or view.offer or view.floor != before.floor:
            return Halt(Why.ARRIVED)
        if view.in_danger:
            return DANGER
        for event in events:
            if isinstance(event, Noticed) and event.news is News.SIGN:
                return Halt(Why.NEWS)
            if isinstance(event, Noticed) and event.news is News.HUNTER_CAME:
                return Halt(Why.HUNTED)
            if not isinstance(event, Noticed | Deed | Halt) and (halt := halt_for(event)):
                return halt
        if here in self.targets or entered_portal:
            return Halt(Why.ARRIVED)
        were_close = _close(before)
        for who, kind in _close(view).items():
            if who not in were_close:
                return Halt(Why.TOO_CLOSE, kind)
        for enemy in view.enemies:
            if enemy.id not in before.met:
                return Halt(Why.SEEN, enemy.kind)
        strangers = [foe for foe in view.foes if foe.is_hostile and foe.id not in before.met]
        if strangers and not any(foe.is_hostile for foe in before.foes):
            return Halt(Why.SEEN)
        if len(view.rooms) > len(before.rooms):
            return Halt(Why.FOUND)
        if not self.targets and view.knows_both_stairs and not before.knows_both_stairs:
            return Halt(Why.STAIRS)
        return None

    def legs(self, view: View) -> list[Leg]:
        """The rest of the way. It is kept until its goal is gone, or the way may have changed."""
        here, is_edge, loot = view.player.at, edge_of_the_known(view), view.loot()
        if self._legs and here == self._legs[0][1]:
            self._legs.pop(0)

        def is_worth_it(at: Tile) -> bool:
            return is_edge(at) or (at in loot and not self._hurry)

        if self._legs and self._planned == (view.floor, view.sleepers.keys()):
            (_, ahead), (_, goal) = self._legs[0], self._legs[-1]
            is_open = distance(here, ahead) == 1 and ahead not in view.solid
            if is_open and (goal in self.targets or (not self.targets and is_worth_it(goal))):
                return self._legs
        self._planned = view.floor, view.sleepers.keys()
        self._legs = self._plan(view, is_worth_it if not self.targets else is_edge)
        return self._legs

    def _plan(self, view: View, is_worth_it: Callable[[Tile], bool]) -> list[Leg]:
        closed = view.solid - self.targets.intersection(view.lying(Kind.DOOR))
        risks = Counter(near_sleepers(view) | dict.fromkeys(view.sleepers, _PAST_SLEEPER))
        risks.update(dict.fromkeys(view.fray.ground.water if view.fray else (), _PAST_WATER))
        to = partial(route, view, closed=closed, risks=risks)
        if self.targets and (legs := to(self.targets.__contains__)):
            return legs
        places = {*view.stairs, *(room.at for room in view.rooms)}
        if sought := self.targets & places or (self._hurry and view.stairs):
            # There is a way to these, so it explores towards them. Unknown ground winds.
            return to(is_worth_it, lean=lambda at: 2 * distance(at, min(sought)))
        if self._hurry:  # The stairs tend to lie far from the entrance.
            return to(is_worth_it, lean=lambda at: -distance(at, view.entrance))
        return [] if self.targets else to(is_worth_it)


def why_stopped(halt: Halt, view: View) -> str:
    """As a phrase, since it may be a refusal."""
    if not view.fray:
        return reason(halt)
    if halt == DANGER:
        who = f"the {view.menaces[0].breed.name}" if view.menaces else "what is marked"
        return f"{who} could hurt you"
    if halt.why is Why.IN_THE_WAY:
        return f"the {halt.name} is in the way"
    if halt.why is Why.SEEN:
        return f"you see {view.content.named(foe.kind for foe in view.foes if foe.is_hostile)}"
    return "there is something to try here" if halt == Halt(Why.NEWS) else reason(halt)


def _close(view: View) -> dict[int, Kind]:
    """Those who could start a battle after the next step, by their ids."""
    here = view.player.at
    close = {e.id: e.kind for e in view.enemies if not e.asleep and distance(e.at, here) <= 2}
    if any(distance(older.hero.at, here) <= 2 for older in view.older_selves):
        close[0] = Kind.OLDER_PLAYER
    return {} if view.player.invisible else close
