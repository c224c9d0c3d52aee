"""Battles. Health plays no part in a blow, so every round of a battle is the same:

    the player loses   (enemy's attack - shields - midnight armour - allies) / 10, at least 0
    the enemy loses    (player's attack + swords + midnight armour + allies) x (2 with a bow) / 5

Armour and Anduril, which only the 2021 rules know, still multiply as they did then.
"""

from math import ceil, inf, prod
from typing import NamedTuple

from core.dungeon.model.actors import Hero, Item
from core.dungeon.model.config import Config
from core.dungeon.model.events import Fought, Round
from core.dungeon.model.kinds import Kind
from core.dungeon.model.numbers import Species
from core.dungeon.model.world import World
from core.dungeon.rules.items import wear

_ROUNDS_LISTED = 20  # The rest of a battle is reported as one round.
# A config can make a battle last billions of rounds. After these, the rest is worked out at once.
_MOST_ROUNDS, _MOST_ROUNDS_BY_CHANCE = 10_000, 1_000


class Blows(NamedTuple):
    """What each round does."""

    taken: float
    dealt: float
    heal_chance: float
    healing: float


def will_fight(config: Config, world: World, hero: Hero, enemy: Species) -> bool:
    """Not if neither can hurt the other."""
    blows = _blows(config, world, hero, enemy)
    hurts = blows.taken > 0 or (blows.dealt > 0 and blows.heal_chance < 1)
    return hurts or bool(hero.invincible) or enemy.health <= 0


def battle(config: Config, world: World, hero: Hero, kind: Kind, enemy: Species) -> bool:
    if hero.invincible:
        world.events.append(Fought(kind, hero.at, (), hero.health))
        beaten = True
    else:
        gear = _gear(world, hero)
        rounds, left = _rounds(world, hero, enemy, _blows(config, world, hero, enemy))
        used = tuple(item.kind for item in gear)
        world.events.append(Fought(kind, hero.at, rounds, hero.health, used, _allies(world)))
        for item in gear:
            if item.uses:
                wear(world, hero, item)
        beaten = left <= 0
    hero.kills += beaten and kind is not Kind.OLDER_PLAYER
    return beaten


def _gear(world: World, hero: Hero) -> list[Item]:
    return [item for item in hero.inventory if item.kind in world.numbers.gear]


def _allies(world: World) -> int:
    return sum(map(world.is_ally, world.creatures))


def _blows(config: Config, world: World, hero: Hero, enemy: Species) -> Blows:
    numbers, allies = world.numbers, _allies(world)
    kinds = [item.kind for item in _gear(world, hero)]
    armours = kinds.count(Kind.MIDNIGHT_ARMOUR)
    attack = numbers.player_attack + kinds.count(Kind.SWORD) * config.sword_attack
    attack += armours * config.midnight_armour_attack + allies * config.ally_attack
    defence = kinds.count(Kind.SHIELD) * config.shield_defence
    defence += armours * config.midnight_armour_defence + allies * config.ally_defence
    pieces = [numbers.gear[kind] for kind in dict.fromkeys(kinds)]  # Two bows double only once.
    edge = prod((enemy.boss and piece.boss_attack) or piece.attack for piece in pieces)
    cover = prod(piece.defence for piece in pieces)
    return Blows(
        taken=max(0, enemy.attack - defence) * cover / numbers.enemy_blow_divisor,
        dealt=attack * edge / numbers.player_blow_divisor,
        heal_chance=0 if any(piece.stops_healing for piece in pieces) else enemy.heal_chance,
        healing=config.hydra_health_increase_amount,
    )


def _rounds(
    world: World, hero: Hero, enemy: Species, blows: Blows
) -> tuple[tuple[Round, ...], float]:
    """Also gives the health that the enemy has left."""
    rounds: list[Round] = []
    left = enemy.health
    while True:
        health, enemy_health = hero.health, left
        is_last = len(rounds) >= _ROUNDS_LISTED
        most = _MOST_ROUNDS_BY_CHANCE if blows.heal_chance else _MOST_ROUNDS
        hero.health, left = _trade(world, blows, health, left, enemy.health, most if is_last else 1)
        if is_last and hero.health > 0 and left > 0:
            hero.health, left = _outcome(blows, hero.health, left)
        lost, hero.health = health - hero.health, max(0.0, hero.health)
        if ring := None if hero.health else hero.first(Kind.ONE_RING):
            hero.lose(ring)
            hero.health = world.difficulty.health
        rounds.append(Round(health, enemy_health, lost, enemy_health - left, revived=bool(ring)))
        if not hero.health or left <= 0 or (is_last and not ring):
            return tuple(rounds), left


def _trade(
    world: World, blows: Blows, health: float, left: float, full: float, rounds: int
) -> tuple[float, float]:
    """Both healths after so many rounds, or at a death. It rounds as the course's engines do."""
    taken, dealt, heal_chance, healing = blows
    for _ in range(rounds):
        if health <= 0 or left <= 0:
            break
        health -= taken
        if heal_chance and world.chance.happens(heal_chance):
            left = min(full, left + healing)
        else:
            left -= dealt
    return health, left


def _outcome(blows: Blows, health: float, left: float) -> tuple[float, float]:
    """Both healths at the end of a very long battle, with a hydra's luck at its average."""
    dealt = blows.dealt * (1 - blows.heal_chance) - blows.healing * blows.heal_chance
    if not blows.taken:  # The player cannot lose, so any chance to hurt wins in the end.
        return health, 0.0 if blows.dealt and blows.heal_chance < 1 else left
    to_lose, to_win = health / blows.taken, left / dealt if dealt > 0 else inf
    if to_win >= to_lose:
        return 0.0, left - max(0.0, min(left, dealt * to_lose))
    return health - (ceil(to_win) * blows.taken), 0.0
