"""Bots that follow a routine, and never look ahead."""

from collections.abc import Collection

from core.descent.commands import Act, Bash, Fire, Throw
from core.descent.fights.fray import Fray
from core.descent.fights.ground import square
from core.descent.fights.verbs import DRINK, options
from core.descent.trips import Trip
from core.descent.view import NOTHING, View
from core.dungeon.model.commands import MOVES, WAIT, Interact
from core.dungeon.model.kinds import Kind
from core.grid import DIRECTIONS, Direction, Tile, distance, step
from core.play.bots import Bot

_PATIENCE = 14  # ticks of a fight in which nobody is hurt


class Rusher(Bot[View]):
    """Explores until it finds stairs, and takes them. It strikes only what is in its way."""

    def __init__(self) -> None:
        self._trips: dict[tuple[int, frozenset[Tile]], Trip] = {}

    def command(self, view: View) -> str:
        return self.pick(view) if view.offer else self.decide(view)

    def pick(self, view: View) -> str:
        return "pick 1"

    def decide(self, view: View) -> str:
        goals = view.stairs or [foe.at for foe in view.foes if foe.breed.massive]
        return (goals and self.towards(view, goals)) or self.towards(view, ()) or "wait"

    def towards(self, view: View, targets: Collection[Tile]) -> str | None:
        """The next step to the nearest target, or of exploring if there are none."""
        trip = self._trips.setdefault((view.floor, frozenset(targets)), Trip(targets))
        return str(legs[0][0]) if (legs := trip.legs(view)) else None


class Careful(Rusher):
    """Explores, bribes, buys, drinks when low and strikes the nearest. It never dodges or aims."""

    def __init__(self) -> None:
        super().__init__()
        self._explored = 0
        """The last floor that it has finished with."""
        self._idle, self._healths = 0, dict[int, int]()
        self._progress: object = None

    def pick(self, view: View) -> str:
        """The first boon, or the dearest ware that it can pay for."""
        offers = [offer for offer in view.offer if view.price(offer) <= view.treasure]
        best = max(offers, key=view.price) if NOTHING in offers else offers[0]
        return f"pick {view.offer.index(best) + 1}"

    def decide(self, view: View) -> str:
        if (fray := view.fray) is None:
            return super().decide(view)
        if fray.potions and fray.health <= fray.terms.full_health // 3:
            return str(DRINK)
        if self._is_stalled(view, fray):
            return self.charge(view) or self.go_on(view, fray)
        return str(self.fight(view, fray) or self.go_on(view, fray))

    def fight(self, view: View, fray: Fray) -> Act | str | None:
        bribes = (act for act in options(fray) if isinstance(act, Interact))
        return next(bribes, None) or self.charge(view)

    def charge(self, view: View) -> str | None:
        return self.towards(view, [view.menaces[0].at]) if view.menaces else None

    def go_on(self, view: View, fray: Fray) -> str:
        hunted = view.floor_tick > view.depth.hunters_after + view.rules.descent.head_start
        if self._explored < view.floor and not (hunted and view.knows_both_stairs):
            doors = view.player.first(Kind.KEY) and fray.ground.doors
            if move := (doors and self.towards(view, doors)) or self.towards(view, ()):
                return move
            self._explored = view.floor
        is_fit = fray.health > 0.6 * fray.terms.full_health
        shops = [way for way, told in view.promises.items() if told.wares and view.treasure >= 4]
        rich = is_fit and shops != ["quiet"]
        wanted = [at for at, way in view.stairs.items() if (way == "rich") == rich]
        onward = self.towards(view, wanted or [*view.sleepers]) if wanted or view.heads else None
        return onward or super().decide(view)

    def _is_stalled(self, view: View, fray: Fray) -> bool:
        """Two who wait for each other, or dodge each other, could go on for ever."""
        hurt = any(foe.health < self._healths.get(foe.id, 0) for foe in fray.foes)
        progress = view.floor, sum(view.score), len(view.known)
        self._idle = 0 if hurt or progress != self._progress else self._idle + 1
        self._healths, self._progress = {foe.id: foe.health for foe in fray.foes}, progress
        return self._idle > _PATIENCE and self._idle % (2 * _PATIENCE) > _PATIENCE


class Skirmisher(Careful):
    """Steps off marks, uses each verb by a rule of thumb, and lets the enemy come to it."""

    def fight(self, view: View, fray: Fray) -> Act | str | None:
        here, acts = fray.at, list(options(fray))
        enemies = [foe.at for foe in view.foes if foe.is_hostile]
        if view.marks.get(here) and not fray.held:
            safe = [
                d for d in DIRECTIONS if fray.is_free(t := step(here, d)) and t not in view.marks
            ]
            if safe:
                return MOVES[
                    min(safe, key=lambda d: sum(distance(step(here, d), at) == 1 for at in enemies))
                ]
        for act in acts:
            crowd = square(act.at) if isinstance(act, Throw) else frozenset()
            if len(crowd.intersection(enemies)) > 1 and here not in crowd and not fray.fuses:
                return act
            if isinstance(act, Interact):
                return act
        if not view.menaces:
            return WAIT if view.in_danger else None
        nearest = view.menaces[0]
        if distance(nearest.at, here) == 1:
            way = next(d for d in DIRECTIONS if step(here, d) == nearest.at)
            slams = len(fray.ground.ray(nearest.at, (way.dx, way.dy), 2)) < 2
            if slams and Bash(way) in acts and nearest.health > fray.terms.blow:
                return Bash(way)
            is_better = fray.terms.rules.arrow > fray.terms.blow and Fire(nearest.at) in acts
            return Fire(nearest.at) if is_better else MOVES[way]
        if shots := [Fire(foe.at) for foe in view.menaces if Fire(foe.at) in acts]:
            return shots[0]
        move = self.charge(view) if nearest.breed.keeps_off or nearest.breed.reach > 1 else None
        return move if move and step(here, Direction(move)) not in view.marks else WAIT
