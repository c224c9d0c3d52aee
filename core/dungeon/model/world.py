"""Everything about a dungeon at one moment."""

from dataclasses import dataclass, field

from core.chance import Chance
from core.dungeon.model.actors import Creature, Hero, Item, OlderSelf
from core.dungeon.model.events import Event, Happened, What
from core.dungeon.model.goals import Task
from core.dungeon.model.kinds import Kind, Logic, Mode
from core.dungeon.model.level import Level
from core.dungeon.model.numbers import ModeNumbers, Numbers, Species
from core.dungeon.model.ruleset import Ruleset
from core.dungeon.model.terrain import Terrain
from core.dungeon.rules.paths import Paths
from core.grid import Tile


@dataclass(slots=True, eq=False)
class World:
    """Copies share their sets and dicts, so a rule must replace one and never change it.

    That keeps `copy` cheap, which undo, time travel and the solver all need.
    """

    level: Level
    numbers: Numbers
    rules: Ruleset
    mode: Mode
    terrain: Terrain
    chance: Chance
    player: Hero
    creatures: list[Creature]
    older_selves: list[OlderSelf]
    boulders: frozenset[Tile]
    spawners: frozenset[Tile]
    locked: frozenset[Tile]
    items: dict[Tile, tuple[Item, ...]]
    bombs: dict[Tile, Logic | None]
    """Those that have been placed."""
    live: dict[Tile, int]
    """The switches and wires that are on, each with the tick in which it came on."""
    active: frozenset[Tile] = frozenset()
    """The lit bulbs and the open switch doors."""
    primed: frozenset[Tile] = frozenset()
    """The logic bombs whose condition held when they were placed, and has ever since."""
    tick: int = 0
    unrest: int = 0
    """Ticks towards the next mercenary."""
    born: int = 0
    treasure_spent: bool = False
    won: bool = False
    events: list[Event] = field(default_factory=list)
    """What the last command led to."""
    _paths: tuple[object, Paths] | None = None

    def copy(self) -> "World":
        return World(
            self.level,
            self.numbers,
            self.rules,
            self.mode,
            self.terrain,
            Chance(self.chance.state),
            self.player.copy(),
            [creature.copy() for creature in self.creatures],
            [older.copy() for older in self.older_selves],
            self.boulders,
            self.spawners,
            self.locked,
            self.items,
            self.bombs,
            self.live,
            self.active,
            self.primed,
            self.tick,
            self.unrest,
            self.born,
            self.treasure_spent,
            self.won,
            [],
            self._paths,
        )

    def tell(self, what: What, kind: Kind, at: Tile, amount: int = 0) -> None:
        self.events.append(Happened(what, kind, at, amount))

    @property
    def difficulty(self) -> ModeNumbers:
        return self.numbers.modes[self.mode]

    @property
    def dead(self) -> bool:
        return self.player.health <= 0

    @property
    def over(self) -> bool:
        return self.won or self.player.health <= 0

    def selves_about(self) -> list[OlderSelf]:
        return [older for older in self.older_selves if older.arrives <= self.tick]

    def species(self, creature: Creature) -> Species:
        return self.numbers.creatures[creature.kind]

    def is_ally(self, creature: Creature) -> bool:
        if not self.numbers.creatures[creature.kind].bribable:
            return False
        if creature.bribed or creature.controlled or self.player.controlling:
            return True
        return bool(self.older_selves) and any(o.hero.controlling for o in self.selves_about())

    def obstacle(self, tile: Tile) -> Kind | None:
        """What makes a tile solid, a boulder aside."""
        terrain = self.terrain
        if tile in terrain.walls:
            return Kind.WALL
        if tile in self.spawners:
            return Kind.SPAWNER
        if tile in self.bombs and tile != self.player.at and self.rules.solid_bombs:
            return Kind.BOMB
        if tile in terrain.bulbs:
            return Kind.BULB_OFF
        if tile in terrain.switch_doors and tile not in self.active:
            return Kind.SWITCH_DOOR
        return Kind.DOOR if tile in self.locked else None

    def is_solid(self, tile: Tile) -> bool:
        return tile in self.boulders or self.obstacle(tile) is not None

    def solid_tiles(self) -> list[Tile]:
        """The solid tiles that can change: all but walls and bulbs."""
        changing = *self.spawners, *self.bombs, *self.terrain.switch_doors, *self.locked
        return [*self.boulders, *filter(self.obstacle, changing)]

    def paths(self) -> Paths:
        """The creatures' paths, which are kept until something solid changes."""
        on_a_bomb = self.player.at in self.bombs and self.player.at
        layout = self.terrain, self.boulders, self.spawners, self.locked, self.bombs, self.active
        if self._paths is None or self._paths[0] != (layout, on_a_bomb):
            paths = self.rules.creature_paths(self.terrain, self.solid_tiles())
            self._paths = (layout, on_a_bomb), paths
        return self._paths[1]

    def new_item(self, kind: Kind) -> Item:
        gear = self.numbers.gear.get(kind)
        return Item(kind, gear.uses if gear else None)

    def add_creature(self, kind: Kind, at: Tile) -> None:
        self.born += 1
        self.creatures.append(Creature(self.born, kind, at, at, at not in self.boulders))

    def lying(self, kind: Kind) -> list[Tile]:
        """The tile of each item of a kind on the floor."""
        return [at for at, pile in self.items.items() for item in pile if item.kind is kind]

    def remaining(self, task: Task) -> int:
        """How many things are still to be done for a task."""
        return self.rules.remaining(self, task)

    def is_done(self, task: Task) -> bool:
        return not (task is Task.TREASURE and self.treasure_spent) and not self.remaining(task)
