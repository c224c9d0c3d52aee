"""How creatures move."""

from collections.abc import Iterable

from core.dungeon.later.bribes import within
from core.dungeon.later.portals import ways_out
from core.dungeon.model.actors import Creature
from core.dungeon.model.config import Config
from core.dungeon.model.kinds import Kind
from core.dungeon.model.world import World
from core.dungeon.rules.movement import GAITS, Movers, flee, in_turn, wander
from core.grid import Direction, Tile, distance

_FLEEING = Kind.ZOMBIE, Kind.MERCENARY, Kind.ASSASSIN


class _Movers(Movers):
    def beyond(self, creature: Creature, portal: Tile, direction: Direction) -> Tile | None:
        return next(ways_out(portal, self.world.terrain.twins, self.world.is_solid), None)

    def is_held(self, creature: Creature, direction: Direction) -> bool:
        return False  # Swamps are dealt with before a creature chooses its way.


def move_creatures(config: Config, world: World, movers: Iterable[Creature]) -> None:
    crowd, allies = _Movers(world), []
    for creature in in_turn(movers):
        if world.is_ally(creature):
            allies.append(creature)
        elif not _is_held(world, creature):
            _move_enemy(config, crowd, creature)
    for ally in allies:
        _follow(crowd, ally)


def _is_held(world: World, creature: Creature) -> bool:
    """Count a tick in a swamp, and say whether the swamp still holds the creature."""
    held = creature.tries < world.terrain.swamps.get(creature.at, 0)
    creature.tries += held
    return held


def _move_enemy(config: Config, crowd: Movers, creature: Creature) -> None:
    player, gait = crowd.world.player, crowd.world.species(creature).gait
    sight = config.assassin_recon_radius if creature.kind is Kind.ASSASSIN else 0
    if player.invincible and creature.kind in _FLEEING:
        flee(crowd, creature)
    elif gait != "hunts":
        GAITS[gait](crowd, creature)
    elif player.invisible and not (sight and within(sight, creature.at, player.at)):
        wander(crowd, creature)
    else:
        crowd.chase(creature, player.at)


def _follow(crowd: Movers, ally: Creature) -> None:
    world, player = crowd.world, crowd.world.player
    ally.at_heel |= distance(ally.at, player.at) <= 1
    if not ally.at_heel:
        if not _is_held(world, ally):
            crowd.chase(ally, player.at)
        ally.at_heel = distance(ally.at, player.at) <= 1
    elif distance(ally.at, player.at) != 1 and not world.is_solid(player.previous):
        crowd.put(ally, player.previous)
