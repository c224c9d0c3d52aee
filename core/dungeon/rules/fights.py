"""Battles.

Under the 2021 rules, in each round both sides strike at once, as hard as their health allows:

    the player loses   enemy's health x enemy's attack x defence / 10
    the enemy loses    player's health x player's attack x gear / 5, and likewise for each ally
"""

from math import prod

from core.dungeon.model.actors import Creature, Hero, Item
from core.dungeon.model.events import Fought, Round, What
from core.dungeon.model.kinds import Kind
from core.dungeon.model.numbers import Species
from core.dungeon.model.world import World
from core.dungeon.rules.items import in_slot, wear
from core.grid import distance

MOST_ROUNDS = 1000  # Edited numbers could make a battle endless. The player dies after this many.


def fight_all(world: World, hero: Hero) -> bool:
    """Fight everyone hostile on the hero's tile, and say whether there was anyone."""
    if hero.invisible:
        return False
    fought = False
    for creature in [creature for creature in world.creatures if creature.at == hero.at]:
        enemy, is_hostile = world.species(creature), not world.is_ally(creature)
        if hero.health > 0 and is_hostile and world.rules.will_fight(world, hero, enemy):
            fought = True
            if world.rules.battle(world, hero, creature.kind, enemy):
                world.creatures.remove(creature)
    if hero is world.player and world.older_selves and not is_at_peace_with_self(world):
        for older in world.selves_about():
            if older.hero.at != hero.at or hero.health <= 0:
                continue
            if world.rules.will_fight(world, hero, enemy := as_enemy(world, older.hero)):
                fought = True
                if world.rules.battle(world, hero, Kind.OLDER_PLAYER, enemy):
                    world.older_selves.remove(older)
    return fought


def is_at_peace_with_self(world: World) -> bool:
    worn = [armour.kind for armour in in_slot(world, world.player, "armour")[:1]]
    return Kind.MIDNIGHT_ARMOUR in worn or bool(world.player.first(Kind.SUN_STONE))


def as_enemy(world: World, older: Hero) -> Species:
    return Species.model_construct(health=older.health, attack=world.numbers.player_attack)


def hears_the_battle(world: World, creature: Creature) -> bool:
    return (
        world.species(creature).bribable
        and not world.is_ally(creature)
        and distance(creature.at, world.player.at) <= world.numbers.battle_range
    )


def battle(world: World, hero: Hero, kind: Kind, enemy: Species) -> bool:
    if hero.invincible:
        world.events.append(Fought(kind, hero.at, (), hero.health))
        _loot(world, hero, enemy)
        return True
    gear = _gear_against(world, hero, enemy)
    allies = [
        world.numbers.creatures[creature.kind]
        for creature in world.creatures
        if world.is_ally(creature) and distance(creature.at, hero.at) <= world.numbers.battle_range
    ]
    rounds = _rounds(world, hero, enemy, gear, allies)
    used = tuple(item.kind for item in gear)
    world.events.append(Fought(kind, hero.at, rounds, hero.health, used, len(allies)))
    for item in gear:
        wear(world, hero, item)
    if hero.health > 0:
        _loot(world, hero, enemy)
    return rounds[-1].enemy_lost >= rounds[-1].enemy_health


def _gear_against(world: World, hero: Hero, enemy: Species) -> list[Item]:
    weapons, armours, shields = (in_slot(world, hero, s) for s in ("weapon", "armour", "shield"))
    if enemy.boss:
        weapons.sort(key=lambda weapon: not world.numbers.gear[weapon.kind].boss_attack)
    return weapons[:1] + armours[:1] + shields[:1]


def _rounds(
    world: World, hero: Hero, enemy: Species, gear: list[Item], allies: list[Species]
) -> tuple[Round, ...]:
    numbers = world.numbers
    pieces = [numbers.gear[item.kind] for item in gear]
    edge = prod((enemy.boss and piece.boss_attack) or piece.attack for piece in pieces)
    defence = prod(piece.defence for piece in pieces) * world.difficulty.enemy_damage
    sears = any(piece.stops_healing for piece in pieces)

    def dealt(force: float, heal_chance: float) -> float:
        blow = force / numbers.player_blow_divisor
        return -blow if heal_chance and world.chance.happens(heal_chance) else blow

    rounds: list[Round] = []
    left = enemy.health
    while hero.health > 0 and left > 0:
        health = hero.health
        lost = left * enemy.attack * defence / numbers.enemy_blow_divisor
        enemy_lost = dealt(health * numbers.player_attack * edge, 0 if sears else enemy.heal_chance)
        for ally in allies:
            enemy_lost += dealt(ally.health * ally.attack, enemy.heal_chance)
        enemy_lost = max(enemy_lost, left - enemy.health)
        hero.health = max(0.0, health - lost) if len(rounds) < MOST_ROUNDS else 0.0
        if ring := None if hero.health else hero.first(Kind.ONE_RING):
            hero.lose(ring)
            hero.health = world.difficulty.health
        rounds.append(Round(health, left, lost, enemy_lost, revived=bool(ring)))
        left -= enemy_lost
    return tuple(rounds)


def _loot(world: World, hero: Hero, enemy: Species) -> None:
    for kind, chance in sorted((world.numbers.drops | enemy.drops).items()):
        if world.chance.happens(chance):
            hero.inventory += (world.new_item(kind),)
            world.tell(What.LOOTED, kind, hero.at)
