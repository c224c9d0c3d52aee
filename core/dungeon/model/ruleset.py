"""All that differs between the years' rules. The engine asks `world.rules`, and never the year."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from core.dungeon.model.actors import Creature, Hero, Item
from core.dungeon.model.commands import Command
from core.dungeon.model.config import Config
from core.dungeon.model.goals import Task
from core.dungeon.model.kinds import Kind
from core.dungeon.model.numbers import Species
from core.dungeon.model.terrain import Terrain
from core.dungeon.rules.paths import Paths
from core.grid import Direction, Tile

if TYPE_CHECKING:
    from core.dungeon.model.world import World


@dataclass(frozen=True, slots=True, eq=False)
class Ruleset:
    """`core.dungeon.rulesets` fills this in, once for 2021 and once for the later years."""

    name: str
    config: Config | None

    take_a_tick: tuple[type[Command], ...]
    end_of_tick: tuple[Callable[[World], None], ...]
    """What follows the last battles, in order, until the game is over."""
    remaining: Callable[[World, Task], int]
    """How many things are still to be done for a task."""
    counted_as_treasure: Collection[Kind]
    """Picking up one of these adds to `Hero.treasures`."""
    never_to_spend: Collection[Kind]
    """Spending one of these fails the treasure goal for good."""

    take_step: Callable[[World, Hero, Direction], None]
    door_openers: tuple[Kind, ...]
    """In the order in which they are tried."""
    player_paths: Callable[[Terrain, Iterable[Tile], Collection[Tile]], Paths]
    creature_paths: Callable[[Terrain, Iterable[Tile]], Paths]
    move_creatures: Callable[[World, Iterable[Creature]], None]

    will_fight: Callable[[World, Hero, Species], bool]
    battle: Callable[[World, Hero, Kind, Species], bool]
    """Fights to a death, and says whether it was the enemy's."""
    hurries: Callable[[World, Creature], bool]
    """Whether a creature takes an extra step after one of the player's battles."""

    drink: Callable[[World, Hero, Kind], None]
    """A potion that lasts."""
    run_timers: Callable[[World, Hero], None]
    can_reach: Callable[[World, Hero, Creature], bool]
    """Whether a creature is near enough to be won over."""
    win_over: Callable[[World, Hero, Creature], None]
    smashing_weapon: Callable[[list[Item]], Item]

    solid_bombs: bool
    """Whether a placed bomb blocks its tile."""
    bomb_placed: Callable[[World, Tile], None]
    bombs_set_off: Callable[[World, dict[Tile, int]], list[Tile]]
    """Is given what was live before the circuits last changed."""
    spared_by_blasts: Collection[Kind]
    inputs_of_and: Callable[[Terrain, Tile], bool]
    """Whether an `and` beside this tile needs it to be live."""
