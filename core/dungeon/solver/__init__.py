"""Finding commands that win. Every step of an answer has been played by the real engine."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import Literal

from core.batch import Stop, never
from core.dungeon.game import Dungeon
from core.dungeon.history import Moment
from core.dungeon.model.goals import Task, ways_to_meet
from core.dungeon.solver.attempt import Attempt, Step
from core.dungeon.solver.effort import USUAL_EFFORT, Effort, Exhausted
from core.dungeon.solver.explore import explore
from core.dungeon.solver.plan import Planner, PlanStage
from core.dungeon.solver.unwinnable import doom_of

Way = tuple[Task, ...]

_FOR_PLANS, _FOR_ATTEMPTS = 0.6, 0.85  # Each is a share of the effort that is left by then.


@dataclass(frozen=True, slots=True)
class Solution:
    """'impossible' is proved. 'not found' means only that the search gave up."""

    verdict: Literal["won", "not found", "impossible"]
    steps: tuple[Step, ...] = ()
    reason: str = ""

    @property
    def commands(self) -> list[str]:
        return [str(step.command) for step in self.steps]


def solve(game: Dungeon, effort: int = USUAL_EFFORT) -> Solution:
    """A way to win from the game's present state, which is left as it is."""
    return solve_from(game.now, effort)


def solve_from(moment: Moment, effort: float = USUAL_EFFORT, stop: Stop = never) -> Solution:
    world = moment.world
    # A copy of the moment, since the game on another thread may drop the original's world.
    now = Moment(moment.tick, world, moment.before, moment.command, moment.departed)
    if world.won:
        return Solution("won")
    if world.dead or world.level.goal is None:
        return Solution("impossible", reason="you are dead" if world.dead else "there is no goal")
    ways = ways_to_meet(world.level.goal)
    disproofs = {way: reason for way in ways if not stop() and (reason := doom_of(world, way))}
    plans: dict[Way, list[PlanStage]] = {}
    open_ways = [way for way in ways if way not in disproofs]
    for index, way in enumerate(open_ways):
        share = Effort(allowed := effort * _FOR_PLANS / (len(open_ways) - index), stop)
        with suppress(Exhausted):
            planner = Planner(world, way, share)
            if (plan := planner.plan()) is not None:
                plans[way] = plan
            elif planner.thorough and Task.ENEMIES not in way:
                disproofs[way] = "no order of pushes, keys and doors meets the goal"
        effort -= allowed - share.left
    if len(disproofs) == len(ways):
        return Solution("impossible", reason=", and ".join(dict.fromkeys(disproofs.values())))

    steps = None
    if plans:
        steps = _carry_out(now, plans, Effort(effort * _FOR_ATTEMPTS, stop))
        effort *= 1 - _FOR_ATTEMPTS
    with suppress(Exhausted):
        steps = steps or explore(now, Effort(effort, stop))
    if steps:
        return Solution("won", tuple(steps))
    if plans:
        return Solution("not found", reason="the enemies foiled every attempt")
    return Solution("not found", reason="no plan of pushes, keys and doors was found")


def _carry_out(now: Moment, plans: dict[Way, list[PlanStage]], effort: Effort) -> list[Step] | None:
    with suppress(Exhausted):
        for number in count():
            for way in sorted(plans, key=lambda way: (Task.ENEMIES in way, len(plans[way]))):
                effort.spend(now.world)
                attempt = Attempt(now, way, effort, number)
                if attempt.wins(plans[way]):
                    return attempt.steps
    return None
