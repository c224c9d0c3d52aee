"""The commands that would be accepted now."""

from collections.abc import Collection, Iterable
from contextlib import suppress

from core.dungeon.model.commands import MOVES, WAIT, Build, Command, Interact, Rewind, Use
from core.dungeon.model.kinds import Kind
from core.dungeon.model.world import World
from core.dungeon.rules.crafting import buildables
from core.dungeon.rules.interact import targets_in_reach
from core.dungeon.rules.items import EFFECTS
from core.dungeon.rules.turn import after
from core.errors import Refused
from core.grid import Tile


def interactions(world: World) -> dict[Tile, Kind]:
    """Those within reach whom the player can bribe, and the spawners that they can smash."""
    possible = {}
    for at, kind in targets_in_reach(world).items():
        with suppress(Refused):
            after(world, Interact(at))
            possible[at] = kind
    return possible


def possible_commands(world: World, bombs: Collection[Tile] | None = None) -> list[Command]:
    """What would be accepted now. `bombs` are those placed, if `world` does not hold them."""
    on_a_bomb = world.player.at in (world.bombs if bombs is None else bombs)
    commands = commands_with(world, interactions(world))
    return [each for each in commands if not (on_a_bomb and each == Use(Kind.BOMB))]


def commands_with(world: World, targets: Iterable[Tile]) -> list[Command]:
    """The steps, what the pack allows, and an `interact` for each of the targets."""
    player = world.player
    commands: list[Command] = [*MOVES.values(), WAIT]
    commands += [Use(kind) for kind in EFFECTS if player.first(kind)]
    commands += map(Build, buildables(world))
    commands += map(Interact, targets)
    if player.first(Kind.TIME_TURNER):
        commands += map(Rewind, world.numbers.rewinds)
    return commands
