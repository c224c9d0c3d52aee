"""How a fight would go, tried on copies of the world. The game's own luck is never used."""

from collections.abc import Hashable
from typing import NamedTuple

from core.chance import Chance
from core.dungeon.model.commands import Command, Move
from core.dungeon.model.events import Fought
from core.dungeon.model.kinds import Kind
from core.dungeon.model.numbers import Numbers
from core.dungeon.model.world import World
from core.dungeon.rules.fights import as_enemy
from core.dungeon.rules.turn import after
from core.grid import Tile, distance, step

_SAMPLES = 200
_FIRST_TRIES, _TRIES = 8, 60
_MOST_KEPT = 64


class Forecast(NamedTuple):
    """The player's health after a fight, at worst and at best, and the share of fights won.

    `wins` is 0 or 1 only if no run of luck could change that.
    """

    worst: float
    best: float
    wins: float
    spends_ring: bool


class _FixedLuck(Chance):
    """Everything that may happen does, or nothing does. In a battle, all of it helps the enemy."""

    def __init__(self, bad: bool) -> None:
        super().__init__(0)
        self._bad = bad

    def happens(self, probability: float) -> bool:
        return probability > 0 if self._bad else probability >= 1


_known: dict[Hashable, tuple[Numbers, Forecast]] = {}


def forecast(world: World, kind: Kind, at: Tile) -> Forecast:
    """A fight with the enemy on a tile, were it fought now."""
    if kind is Kind.OLDER_PLAYER:
        enemy = as_enemy(world, next(o.hero for o in world.selves_about() if o.hero.at == at))
    else:
        enemy = world.numbers.creatures[kind]
    arena = world.copy()
    arena.creatures = [creature for creature in arena.creatures if arena.is_ally(creature)]

    def fought(luck: Chance) -> Fought:
        trial = arena.copy()
        trial.chance = luck
        if trial.rules.will_fight(trial, trial.player, enemy):
            trial.rules.battle(trial, trial.player, kind, enemy)
        battles = (event for event in trial.events if isinstance(event, Fought))
        return next(battles, Fought(kind, at, (), trial.player.health))

    lucky = fought(_FixedLuck(bad=False))
    # The luckiest fight shows both sides' strength, so it tells one case from another.
    case = kind, lucky.rounds, lucky.health, world.player.inventory
    if (known := _known.get(case)) and known[0] is world.numbers:
        return known[1]
    harmless = not any(each.lost for each in lucky.rounds)
    extremes = [lucky, lucky if harmless else fought(_FixedLuck(bad=True))]
    samples = [fought(Chance(seed)) for seed in range(_SAMPLES * (extremes[1] != lucky))]
    healths = [battle.health for battle in extremes + samples]
    wins = sum(health > 0 for health in healths) / len(healths)
    revived = any(each.revived for battle in extremes + samples for each in battle.rounds)
    if len(_known) >= _MOST_KEPT:
        _known.clear()
    result = Forecast(min(healths), max(healths), wins, revived)
    _known[case] = world.numbers, result
    return result


def likely_killer(world: World, command: Command) -> Kind | None:
    """The enemy that would probably kill the player in the tick of a step."""
    if not isinstance(command, Move) or world.over:
        return None
    ahead = step(world.player.at, command.direction)
    places = [ahead]
    if twin := world.terrain.twins.get(ahead):
        paths = world.rules.player_paths(world.terrain, world.solid_tiles(), ())
        places += [twin, *paths.landings(world.player.at, command.direction)]
    taken = [*(c.at for c in world.creatures), *(o.hero.at for o in world.selves_about())]
    if all(distance(at, place) > 2 for at in taken for place in places):
        return None
    near, reach = world.copy(), world.numbers.battle_range + 2
    near.creatures = [
        c
        for c in near.creatures
        if near.is_ally(c) or any(distance(c.at, p) <= reach for p in places)
    ]
    near.older_selves = near.selves_about()  # One who has yet to appear cannot be warned of.
    killers = []
    for tries in range(1, _TRIES + 1):
        near.chance = Chance(tries)
        if (outcome := after(near, command)).dead:
            killers += [event.enemy for event in outcome.events if isinstance(event, Fought)][-1:]
        if tries == _FIRST_TRIES and len(killers) in (0, tries):
            break
    return killers[0] if 2 * len(killers) >= tries else None
