"""The first world of a level, and the order of things in a tick."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from core.chance import Chance
from core.dungeon.model.actors import Hero, OlderSelf
from core.dungeon.model.commands import Build, Command, Interact, Move, Use
from core.dungeon.model.events import Happened, What
from core.dungeon.model.kinds import CREATURES, ITEMS, Kind, Mode
from core.dungeon.model.level import Level
from core.dungeon.model.numbers import Numbers
from core.dungeon.model.ruleset import Ruleset
from core.dungeon.model.terrain import Terrain
from core.dungeon.model.world import World
from core.dungeon.rules.bombs import react
from core.dungeon.rules.circuits import settle
from core.dungeon.rules.crafting import build
from core.dungeon.rules.fights import fight_all
from core.dungeon.rules.interact import interact
from core.dungeon.rules.items import use
from core.dungeon.rules.walking import walk
from core.dungeon.rules.winning import check_goal
from core.dungeon.rulesets import RULES_2021
from core.errors import Refused

_STILL_SHOWN = What.EXPLODED, What.DESTROYED, What.CAME_ON, What.WENT_OFF


def first_world(
    level: Level, numbers: Numbers, mode: Mode, seed: int, rules: Ruleset = RULES_2021
) -> World:
    terrain = Terrain(level, numbers)
    world = World(
        level,
        numbers,
        rules,
        mode,
        terrain,
        Chance(seed),
        player=Hero(level.start, level.start, numbers.modes[mode].health),
        creatures=[],
        older_selves=[],
        boulders=frozenset(thing.at for thing in level.things if thing.kind is Kind.BOULDER),
        spawners=frozenset(thing.at for thing in level.things if thing.kind is Kind.SPAWNER),
        locked=frozenset(terrain.doors),
        items={},
        bombs={},
        live={},
    )
    piles = defaultdict(list)
    for thing in level.things:
        if thing.kind in CREATURES:
            world.add_creature(thing.kind, thing.at)
        elif thing.kind in ITEMS:
            item = world.new_item(thing.kind)
            piles[thing.at].append(item._replace(key=thing.key, logic=thing.logic))
    world.items = {at: tuple(pile) for at, pile in piles.items()}
    settle(world)
    world.events.clear()
    return world


def after(before: World, command: Command) -> World:
    """The world that a command leads to, journeys in time aside. `before` stays as it is."""
    world = before.copy()
    if not isinstance(command, world.rules.take_a_tick):
        act(world, world.player, command)
        check_goal(world)
        return world
    world.tick += 1
    act(world, world.player, command)
    if world.tick == 1:
        react(world)  # A logic bomb's condition may have held from the start.
    _fight_and_move(world)
    if world.dead:
        world.tell(What.DIED, Kind.PLAYER, world.player.at)
    for phase in world.rules.end_of_tick:
        if not world.over:
            phase(world)
    return world


def act(world: World, hero: Hero, command: Command) -> None:
    """The hero's own part of a command."""
    match command:
        case Move(direction):
            walk(world, hero, direction)
        case Use(kind):
            use(world, hero, kind)
        case Build(kind):
            build(world, hero, kind)
        case Interact(at):
            interact(world, hero, at)


def _fight_and_move(world: World) -> None:
    move_creatures = world.rules.move_creatures
    alerted = _battles(world)
    if world.dead:
        return
    for older in world.older_selves[:]:
        if older.arrives < world.tick:
            _repeat(world, older)
    move_creatures(world, world.creatures)
    alerted |= _battles(world)
    if alerted and not world.dead:
        move_creatures(world, [creature for creature in world.creatures if creature.id in alerted])
        _battles(world)
    for older in world.selves_about():
        if older.arrives < world.tick:
            with _hidden(world, older):
                fight_all(world, older.hero)
                world.rules.run_timers(world, older.hero)


def _battles(world: World) -> set[int]:
    """The player's battles. Returns the ids of the creatures who then take an extra step."""
    if not fight_all(world, world.player):
        return set()
    return {creature.id for creature in world.creatures if world.rules.hurries(world, creature)}


def _repeat(world: World, older: OlderSelf) -> None:
    """One tick of an older self's script. What the world no longer allows is left out."""
    departing = world.tick >= older.departs
    with _hidden(world, older, departing):
        while older.script:
            command, older.script = older.script[0], older.script[1:]
            with suppress(Refused):
                act(world, older.hero, command)
            if isinstance(command, world.rules.take_a_tick):
                fight_all(world, older.hero)
                if not departing:
                    break


@contextmanager
def _hidden(world: World, older: OlderSelf, departing: bool = False) -> Iterator[None]:
    """Hide the older self's events from the player, and remove it when its moves run out."""
    told = len(world.events)
    yield
    world.events[told:] = [
        event
        for event in world.events[told:]
        if isinstance(event, Happened) and event.what in _STILL_SHOWN
    ]
    if departing or older.hero.health <= 0:
        world.older_selves.remove(older)
        world.tell(What.VANISHED, Kind.OLDER_PLAYER, older.hero.at)
