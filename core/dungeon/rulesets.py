"""The two rulesets: 2021's, which is the default, and the later one that a config file selects."""

from functools import partial
from operator import itemgetter

from core.dungeon.later import battles, bribes, creatures, portals, spawns, things
from core.dungeon.model.commands import Build, Interact, Move, Use, Wait
from core.dungeon.model.config import Config
from core.dungeon.model.kinds import Kind
from core.dungeon.model.ruleset import Ruleset
from core.dungeon.model.world import World
from core.dungeon.rules import bombs, fights, interact, items, movement, spawning, walking, winning
from core.dungeon.rules.paths import Paths


def _player_timers(world: World) -> None:
    world.rules.run_timers(world, world.player)


RULES_2021 = Ruleset(
    name="2021",
    config=None,
    take_a_tick=(Move, Wait, Use),
    end_of_tick=(winning.check_goal, spawning.spawn, _player_timers),
    remaining=winning.remaining,
    counted_as_treasure=(),
    never_to_spend=(Kind.TREASURE,),
    take_step=walking.take_step,
    door_openers=(Kind.SUN_STONE, Kind.KEY),
    player_paths=Paths,
    creature_paths=Paths,
    move_creatures=movement.move_creatures,
    will_fight=lambda world, hero, enemy: True,
    battle=fights.battle,
    hurries=fights.hears_the_battle,
    drink=items.drink,
    run_timers=items.run_timers,
    can_reach=interact.can_reach,
    win_over=interact.win_over,
    smashing_weapon=itemgetter(0),
    solid_bombs=True,
    bomb_placed=bombs.prime,
    bombs_set_off=bombs.set_off,
    spared_by_blasts=(Kind.EXIT, Kind.TREASURE),
    inputs_of_and=lambda terrain, at: at in terrain.switches,
)


def ruleset(config: Config | None) -> Ruleset:
    if config is None:
        return RULES_2021
    return Ruleset(
        name="2023",
        config=config,
        take_a_tick=(Move, Wait, Use, Build, Interact),
        end_of_tick=(spawns.spawn, _player_timers, bribes.run_timers, winning.check_goal),
        remaining=partial(things.remaining, config),
        counted_as_treasure=(Kind.TREASURE, Kind.SUN_STONE),
        never_to_spend=(),
        take_step=portals.take_step,
        door_openers=(Kind.KEY, Kind.SUN_STONE),
        player_paths=portals.PlayerPaths,
        creature_paths=portals.HunterPaths,
        move_creatures=partial(creatures.move_creatures, config),
        will_fight=partial(battles.will_fight, config),
        battle=partial(battles.battle, config),
        hurries=lambda world, creature: False,
        drink=things.drink,
        run_timers=things.run_timers,
        can_reach=bribes.can_reach,
        win_over=partial(bribes.win_over, config),
        smashing_weapon=things.smashing_weapon,
        solid_bombs=False,
        bomb_placed=lambda world, at: bombs.react(world),
        bombs_set_off=things.bombs_set_off,
        spared_by_blasts=(),
        inputs_of_and=lambda terrain, at: at in terrain.switches or at in terrain.wires,
    )
