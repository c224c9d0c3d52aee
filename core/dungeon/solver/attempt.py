"""The second stage: carrying out a plan in the living dungeon, one real tick at a time.

Each attempt picks its own settings, such as how far it goes for gear and how often it waits. Other
moves draw other random numbers, so a later attempt may win where an earlier one died.
"""

from collections.abc import Iterator
from typing import NamedTuple

from core.chance import Chance
from core.dungeon.advice import routes, way_to
from core.dungeon.history import Moment
from core.dungeon.model.actors import Creature
from core.dungeon.model.commands import MOVES, WAIT, Build, Command, Interact, Use
from core.dungeon.model.events import Happened, What
from core.dungeon.model.goals import Task
from core.dungeon.model.kinds import Kind
from core.dungeon.model.world import World
from core.dungeon.rules.crafting import bill_for, buildables
from core.dungeon.rules.interact import targets_in_reach
from core.dungeon.rules.movement import CIRCLE
from core.dungeon.solver.effort import Effort
from core.dungeon.solver.needs import enemies_to_spare, kills_needed
from core.dungeon.solver.plan import PlanStage
from core.errors import Refused
from core.grid import DIRECTIONS, Tile, around, distance

_POTIONS = Kind.INVINCIBILITY_POTION, Kind.INVISIBILITY_POTION, Kind.HEALTH_POTION
_PATIENCE = 12  # Ticks to wait for a way to clear.
_LONGEST_HUNT = 250


class Step(NamedTuple):
    command: Command
    purpose: str


class Ended(Exception):
    """The attempt is over: won, lost or stuck."""


class Attempt:
    def __init__(self, now: Moment, tasks: tuple[Task, ...], effort: Effort, number: int) -> None:
        self.now, self.tasks, self.effort = now, tasks, effort
        self.steps: list[Step] = []
        self._whim = whim = Chance(number)
        # The first attempt goes straight for the goal.
        self._detour = whim.pick((0, 3, 6, 12, 40)) if number else 0
        self._dodges = whim.happens(0.6) if number else False
        self._dawdling = whim.pick((0.01, 0.03, 0.1)) if number else 0
        self._eager = whim.pick((0, 3, 8, 20)) if number else 3

    @property
    def world(self) -> World:
        return self.now.world

    def wins(self, plan: list[PlanStage]) -> bool:
        try:
            for stage in plan:
                if stage is plan[-1] and Task.EXIT in self.tasks:
                    break
                self._run(stage)
            for _ in range(_PATIENCE):
                self._hunt(within=None)
                if Task.EXIT in self.tasks:
                    self._run(plan[-1])
                if not self.world.creatures or Task.ENEMIES not in self.tasks:
                    self._play(WAIT, "wait a moment")
        except Ended:
            pass
        return self.world.won

    def _run(self, stage: PlanStage) -> None:
        assert stage.errand is not None
        stand, command, purpose = stage.errand
        self._hunt(within=self._eager)
        self._equip()
        if isinstance(command, Interact) and self._needs_more_zombies():
            self._hunt(within=None)
        for _ in range(_PATIENCE):
            self._go(stand, purpose)
            if command is None or (isinstance(command, Build) and self._has(command.kind)):
                return
            self._play(command, purpose)
            while any(isinstance(e, Happened) and e.what is What.STUCK for e in self.world.events):
                self._play(command, purpose)
            # A creature may have been in a boulder's way.
            if self.world.boulders == stage.world.boulders:
                return
        raise Ended

    def _needs_more_zombies(self) -> bool:
        """Under the later rules, smashing a spawner too soon may leave too few enemies to kill."""
        prey = sum(not creature.bribed for creature in self.world.creatures)
        return kills_needed(self.world) > prey

    def _has(self, kind: Kind) -> bool:
        return self.world.player.first(kind) is not None

    def _go(self, target: Tile, purpose: str) -> None:
        while self.world.player.at != target:
            self._walk(target, purpose, dodge=self._dodges)

    def _walk(self, target: Tile, purpose: str, dodge: bool = False) -> None:
        """One tick on the way to a tile."""
        self._seize_chances()
        self.effort.spend(self.world, 1.5)
        if not (direction := way_to(self.world, target)):
            raise Ended
        wanted: Command = WAIT if self._whim.happens(self._dawdling) else MOVES[direction]
        outcome, health = self._peek(wanted), self.world.player.health
        if outcome and outcome.world.player.health < health and not outcome.world.won:
            left, full = outcome.world.player.health, self.world.difficulty.health
            escapes = [Step(WAIT, "let the enemy pass")] if dodge and self._whim.below(8) else []
            if left < full * 0.4 or health - left > full * 0.25:
                escapes += [Step(Use(kind), f"drink the {kind.label}") for kind in _POTIONS]
            for escape in escapes:
                if (other := self._peek(escape.command)) and other.world.player.health >= health:
                    self._accept(other, escape)
                    return
        self._accept(outcome, Step(wanted, purpose))

    def _seize_chances(self) -> None:
        """Build and bribe, where that takes nothing that the plan may need."""
        world = self.world
        if not world.player.inventory:
            return
        precious = {Kind.KEY, Kind.SUN_STONE}
        if Task.TREASURE in self.tasks:
            precious.update(world.rules.never_to_spend)
        for kind in buildables(world):
            if precious.isdisjoint(item.kind for item in bill_for(world, world.player, kind).takes):
                self._play(Build(kind), f"build a {kind.label}")
                return
        for at, kind in targets_in_reach(world).items():
            deal = self._peek(Interact(at)) if kind is not Kind.SPAWNER else None
            if deal and not self._spoils_the_goal(deal.world):
                self._accept(deal, Step(Interact(at), f"win over the {kind.label}"))
                return

    def _spoils_the_goal(self, world: World) -> bool:
        if Task.TREASURE in self.tasks and world.treasure_spent:
            return True
        return Task.ENEMIES in self.tasks and enemies_to_spare(world) < 0

    def _equip(self) -> None:
        """Fetch the gear and potions that lie within a detour."""
        while self._detour:
            world = self.world
            useful = {*world.numbers.gear, *_POTIONS, Kind.ONE_RING}
            loot = {
                at: i.kind for at, pile in world.items.items() for i in pile if i.kind in useful
            }
            self.effort.spend(world)
            ticks = routes(world).ticks_to(world.player.at, loot.keys() - {world.player.at})
            nearest = min(ticks, key=ticks.__getitem__, default=None)
            if nearest is None or ticks[nearest] > self._detour:
                return
            self._go(nearest, f"fetch the {loot[nearest].label}")

    def _hunt(self, within: int | None) -> None:
        """Kill the enemies within so many ticks, or else as many as the goal needs."""
        if Task.ENEMIES not in self.tasks:
            return
        for _ in range(_LONGEST_HUNT):
            if not kills_needed(self.world):
                return
            prey = [creature for creature in self.world.creatures if not creature.bribed]
            meeting = min(self._meetings(prey), default=None)
            if within is not None and (meeting is None or meeting[0] > within):
                return
            beside = around(self.world.player.at)
            if not prey and not self.world.spawners.isdisjoint(beside):
                self._play(MOVES[self._whim.pick(DIRECTIONS)], "make room for a zombie")
            elif meeting is None:
                self._play(WAIT, "wait for an enemy to come out")
            elif meeting[1] == self.world.player.at:
                self._play(WAIT, f"lie in wait for the {meeting[2].label}")
            else:
                self._walk(meeting[1], f"fight the {meeting[2].label}")
        raise Ended

    def _meetings(self, prey: list[Creature]) -> Iterator[tuple[int, Tile, Kind]]:
        """When and where each creature could be met."""
        here = self.world.player.at
        prey = sorted(prey, key=lambda creature: distance(creature.at, here))[:6]
        courses = [(creature.kind, _course(self.world, creature)) for creature in prey]
        self.effort.spend(self.world, 2)
        ticks = routes(self.world).ticks_to(here, [at for _, course in courses for at in course])
        for kind, course in courses:
            for due, at in enumerate(course):
                if at in ticks:
                    laps = max(0, -(-(ticks[at] - 1 - due) // len(course)))
                    yield max(ticks[at], due + laps * len(course)), at, kind

    def _peek(self, command: Command) -> Moment | None:
        self.effort.spend(self.world)
        try:
            return self.now.then(command)
        except Refused:
            return None

    def _play(self, command: Command, purpose: str) -> None:
        self._accept(self._peek(command), Step(command, purpose))

    def _accept(self, moment: Moment | None, step: Step) -> None:
        """Go on from `moment`, which is None after a refusal."""
        if moment is None:
            raise Ended
        if self.steps:
            self.now.thin()
        self.now = moment
        self.steps.append(step)
        if self.world.over:
            raise Ended


def _course(world: World, creature: Creature) -> list[Tile]:
    """A guess at a creature's tile now and in each later tick. The list repeats."""
    if world.species(creature).gait != "circles":
        return [creature.at]
    x, y = creature.centre
    circle = [(x + dx, y + dy) for dx, dy in (CIRCLE if creature.clockwise else CIRCLE[::-1])]
    place = circle.index(creature.at) if creature.at in circle else circle.index((x, y - 1)) - 1
    return circle[place:] + circle[:place]
