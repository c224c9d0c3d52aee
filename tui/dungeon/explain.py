"""What each thing is and does, with the game's own numbers."""

from core.dungeon.advice import forecast
from core.dungeon.model.config import Config
from core.dungeon.model.kinds import CREATURES, Kind
from core.dungeon.model.level import Thing
from core.dungeon.model.numbers import Numbers
from core.dungeon.model.world import World
from core.dungeon.rules.fights import is_at_peace_with_self
from core.dungeon.view import Seen
from core.grid import around
from core.text import plain
from tui.dungeon.about_later import about_later
from tui.dungeon.wording import capital, number

_ABOUT = {
    Kind.PLAYER: "That is you.",
    Kind.OLDER_PLAYER: "Repeats what you did. A sun stone or midnight armour keeps the peace.",
    Kind.WALL: "Stops all but spiders.",
    Kind.EXIT: "Stand here once the rest of the goal is done.",
    Kind.BOULDER: "Walk into it to push it. It cannot be pulled.",
    Kind.SWITCH: "On while a boulder rests on it.",
    Kind.DOOR: "Opens to its own key or a sun stone.",
    Kind.PORTAL: "Leads to the tile beyond its twin.",
    Kind.SWAMP: "Leaving takes several tries, for enemies too.",
    Kind.SPAWNER: "Makes zombies. Smash it from beside it with a weapon.",
    Kind.WIRE: "Carries a switch's signal.",
    Kind.BULB_OFF: "Lights up with its circuit.",
    Kind.BULB_ON: "Lit by its circuit.",
    Kind.SWITCH_DOOR: "Open only while its circuit says so.",
    Kind.TIME_PORTAL: "Sends you {n.time_portal_ticks} ticks into the past.",
    Kind.ASSASSIN: "Hunts you. Its bribe is a treasure and the One Ring.",
    Kind.MERCENARY: "Hunts you. A treasure bribes it from {n.bribe_range} tiles away.",
    Kind.ZOMBIE: "Wanders at random.",
    Kind.SPIDER: "Circles over walls, and turns at boulders.",
    Kind.HYDRA: "Wanders. Any blow but Anduril's may heal it.",
    Kind.TREASURE: "For goals, bribes and recipes.",
    Kind.KEY: "Opens its door. You can carry one at a time.",
    Kind.WOOD: "For bows, shields and sceptres.",
    Kind.ARROW: "For bows and sceptres.",
    Kind.HEALTH_POTION: "Restores all health.",
    Kind.INVINCIBILITY_POTION: "For {n.invincibility_ticks} ticks enemies flee, or die at a "
    "touch. Useless on hard.",
    Kind.INVISIBILITY_POTION: "No battles and no pursuit for {n.invisibility_ticks} ticks.",
    Kind.BOMB: "Once placed, it blasts the tiles around when a switch or wire beside it comes on.",
    Kind.SCEPTRE: "Makes allies of all mercenaries and assassins for {n.sceptre_ticks} ticks.",
    Kind.ONE_RING: "Brings you back from one death.",
    Kind.SUN_STONE: "Opens any door and pays bribes, and is kept.",
    Kind.TIME_TURNER: "Turns back time. You keep your place, health and pack.",
}
_LOGIC = {
    "or": "any live neighbour",
    "and": "two or more live neighbours, with every switch beside it on",
    "xor": "exactly one live neighbour",
    "not": "no live neighbour",
    "co_and": "two neighbours that came on in the same tick",
}
_LATER_LOGIC = {"and": "two or more wires or switches beside it, all live"}
_WHEN_ON = {
    Kind.DOOR: "open",
    Kind.SWITCH_DOOR: "open",
    Kind.SWITCH: "on",
    Kind.WIRE: "live",
    Kind.BOMB: "placed",
    Kind.MERCENARY: "ally",
    Kind.ASSASSIN: "ally",
}


def name_of(seen: Seen) -> str:
    """'Door 2 (open)'."""
    thing, on = seen
    detail = thing.key or thing.colour or thing.movement_factor
    detail = f"'{thing.logic}'" if thing.logic else detail
    state = f" ({_WHEN_ON[thing.kind]})" if on and thing.kind in _WHEN_ON else ""
    return capital(thing.kind.label) + (f" {plain(str(detail))}" if detail else "") + state


def about(thing: Thing, numbers: Numbers, config: Config | None = None) -> str:
    wants = _LOGIC | (_LATER_LOGIC if config else {})
    logic = f" It wants {wants[thing.logic]}." if thing.logic else ""
    if config and (text := about_later(thing, config)):
        return text + logic
    if gear := numbers.gear.get(thing.kind):
        effects = [f"attack ×{gear.attack:g}"] if gear.attack != 1 else []
        effects += [f"×{gear.boss_attack:g} against bosses"] if gear.boss_attack else []
        effects += [f"damage taken ×{gear.defence:g}"] if gear.defence != 1 else []
        return capital(", ".join([*effects, f"lasts {gear.uses} battles."]))
    if thing.logic and thing.kind is Kind.BOMB:
        return f"Blasts the tiles around when it has {_LOGIC[thing.logic]}."
    if thing.movement_factor:
        return f"Leaving takes {thing.movement_factor} tries, for enemies too."
    return _ABOUT.get(thing.kind, "").format(n=numbers) + logic


def in_play(world: World, seen: Seen) -> str:
    """What a thing means for the player right now."""
    thing, on = seen
    config = world.rules.config
    if thing.kind in CREATURES and on:
        reach = "at any distance" if config else f"within {world.numbers.battle_range} tiles"
        return f"Follows you, and joins battles {reach}."
    text = about(thing, world.numbers, config)
    if thing.logic:
        return f"{text} Live beside it now: {sum(at in world.live for at in around(thing.at))}."
    if thing.kind in (*CREATURES, Kind.OLDER_PLAYER) and not world.over:
        return f"{_forecast(world, thing)} {text}"
    if thing.kind is Kind.PORTAL:
        twin = world.terrain.twins.get(thing.at)
        return f"{text[:-1]} at {twin[0]}, {twin[1]}." if twin else "It has no twin: plain floor."
    return text


def _forecast(world: World, enemy: Thing) -> str:
    player = world.player
    if player.invisible or (enemy.kind is Kind.OLDER_PLAYER and is_at_peace_with_self(world)):
        return "It would not fight you now."
    species = world.numbers.creatures.get(enemy.kind)
    if species and not world.rules.will_fight(world, player, species):
        return "Neither of you can hurt the other."
    worst, best, wins, spends_ring = forecast(world, enemy.kind, enemy.at)
    if not wins:
        return "A fight now would kill you."
    left = number(best) if number(worst) == number(best) else f"{number(worst)} to {number(best)}"
    outcome = f"leave you {left}"
    if wins < 1:
        outcome = f"kill you about {1 - wins:.0%} of the time, and at best leave you {number(best)}"
    ring = " It may cost the One Ring." if spends_ring else ""
    return f"A fight now would {outcome} of your {number(player.health)} health.{ring}"
